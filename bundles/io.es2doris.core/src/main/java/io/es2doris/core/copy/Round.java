package io.es2doris.core.copy;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.Position;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import java.util.List;
import java.util.function.Consumer;

/** One run of documents into one table: readers fill batches while the loader delivers the ones before. */
record Round(
        Journal journal,
        Loader loader,
        Batcher.Rules rules,
        TaskGroup tasks,
        Watch watch,
        Consumer<Diagnostic> findings)
        implements Intake {
    @Override
    public Position position() {
        return journal.ledger();
    }

    @Override
    public Pages open(String slice) {
        return new Batcher(journal, loader, rules, slice, tasks);
    }

    @Override
    public void met(List<IndexLife> indices) throws MigrationException {
        journal.append(new JournalEntry.Met(indices));
        indices.forEach(index -> watch.newcomers.add(index.index()));
    }

    @Override
    public void reborn(IndexLife index) throws MigrationException {
        journal.commit(new JournalEntry.Reborn(index, rules.clock().millis()));
        watch.newcomers.add(index.index());
        watch.rebirths++;
    }

    @Override
    public void doubt() throws MigrationException {
        journal.note(state -> state.withDoubt(true));
    }

    @Override
    public void edition(String shard, String edition) {
        watch.editions.put(shard, edition);
    }

    @Override
    public void reached(long nanos, boolean written) {
        watch.reached(nanos, written);
    }

    @Override
    public void correct(String shard, Checkpoint checkpoint) throws MigrationException {
        journal.append(new JournalEntry.Corrected(shard, checkpoint));
    }

    @Override
    public void mark(String slice, long time) throws MigrationException {
        journal.append(new JournalEntry.Scrolled(slice, time));
    }

    @Override
    public void rewind(String slice) throws MigrationException {
        loader.rewind(slice);
    }

    @Override
    public void report(Diagnostic diagnostic) {
        findings.accept(diagnostic);
    }
}
