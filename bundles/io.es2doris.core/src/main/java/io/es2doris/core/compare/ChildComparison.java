package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Child;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.TableShapes;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Holds a child table against its parent table, which a {@link Comparison} holds against the source. In the repairs, a
 * group's documents are the parent's rows whose objects are to be loaded; rows without a parent are of the kind DELETED.
 */
public record ChildComparison(Comparison parent, Child child) {
    @FunctionalInterface
    private interface Search {
        void run(ChildExamination examination) throws MigrationException;
    }

    /** Of the child's journal. The parent must have one. */
    public Path folder() {
        return CopyState.childJournal(parent.folder(), parent.ledger().orElseThrow(), child.path());
    }

    /** The mark in that journal below which the parent's batches have their children. New columns make it another. */
    public String mark() {
        return "parent " + TableShapes.of(child.table()).fingerprint().hashCode();
    }

    /** Of the job's part of a copy. */
    public boolean hasRows(Progress progress) throws MigrationException {
        StoredRows rows = StoredRows.of(parent.context(), child.table(), progress);
        return !parent.retrying(() -> rows.some(1, progress), progress).isEmpty();
    }

    /** @param journal the child's, if the caller holds it; only then are proofs used and kept */
    public Comparison.Outcome run(Optional<Journal> journal, Progress progress) throws MigrationException {
        return examine(examination -> examination.all(journal), progress);
    }

    /** Only the children of rows that the parent's journal has loaded from that batch on. */
    public Comparison.Outcome since(long batch, Progress progress) throws MigrationException {
        return examine(examination -> examination.since(batch), progress);
    }

    Comparison.Outcome sample(int size, Progress progress) throws MigrationException {
        return examine(examination -> examination.some(size), progress);
    }

    private Comparison.Outcome examine(Search search, Progress progress) throws MigrationException {
        return parent.retrying(
                () -> {
                    Repairs repairs = new Repairs();
                    try {
                        ChildExamination examination = new ChildExamination(this, repairs, progress);
                        search.run(examination);
                        return new Comparison.Outcome(examination.conclude(), repairs);
                    } catch (MigrationException | RuntimeException e) {
                        repairs.close();
                        throw e;
                    }
                },
                progress);
    }

    /** Whether a parent's row arrived after a copy, which may be running, last brought the child up to it. */
    Predicate<Entry> newRows() throws MigrationException {
        Optional<Long> reached = parent.journal().isEmpty() && parent.ledger().isPresent()
                ? Journal.peek(folder()).flatMap(ledger -> ledger.mark(mark()))
                : Optional.empty();
        return row -> reached.filter(batch -> row.batch() >= batch && row.batch() < BatchNumbers.journalEnd(batch))
                .isPresent();
    }
}
