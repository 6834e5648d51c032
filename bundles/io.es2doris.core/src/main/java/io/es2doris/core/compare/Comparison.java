package io.es2doris.core.compare;

import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.document.Document;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.Identity;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Lookup;
import io.es2doris.core.source.Shard;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Proofs;
import io.es2doris.core.state.RepairState;
import io.es2doris.core.state.Spool;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.types.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Holds one table against its source. Every verb compares through this.
 *
 * @param table with the columns that its copy wrote
 * @param folder of its journal, which need not exist
 * @param journal if the caller holds it. Only then are proofs used and kept; otherwise every value is read.
 * @param newcomers the indices that have only just joined the source
 * @param loadedNow whether a row of the migration's is of this very run
 * @param wasAtFault whether a document was, in the comparison before this one in the same run
 */
public record Comparison(
        RunContext context,
        TablePlan table,
        Path folder,
        Optional<Ledger> ledger,
        Optional<Journal> journal,
        int readers,
        Set<String> newcomers,
        Predicate<Entry> loadedNow,
        Predicate<Identity> wasAtFault) {
    /** The result, and what would mend the table. Closing it frees their temporary files. */
    public record Outcome(Verification verification, Repairs repairs) implements AutoCloseable {
        @Override
        public void close() throws MigrationException {
            repairs.close();
        }
    }

    /**
     * The source and the table, as one comparison found them.
     *
     * @param read how far each shard has been copied; none if that is not known
     */
    record Sides(
            DocumentSet documents,
            Map<String, Shard> shards,
            Optional<Map<String, Checkpoint>> read,
            StoredRows rows,
            History history,
            ValueLimits limits) {
        Shard shard(String key) {
            return Objects.requireNonNull(shards.get(key), key);
        }

        /** Whether the document was written after the copy, or else this comparison, had looked. */
        boolean isUnread(Entry document) {
            Shard shard = shard(document.shard());
            return shard.isNumbered()
                    && (document.number() >= shard.end()
                            || read.filter(all -> !all.getOrDefault(shard.key(), Checkpoint.START)
                                            .hasRead(document.number()))
                                    .isPresent());
        }
    }

    /** Of a table whose journal, if it has one, may be in use. */
    public static Comparison reading(RunContext context, TablePlan planned, Progress progress)
            throws MigrationException {
        Optional<Ledger> ledger = context.state().copied(planned.name());
        TablePlan table = ledger.isPresent()
                ? context.state().asCopied(planned)
                : context.withExistingChildren(
                        context.sink()
                                .existing(planned, progress)
                                .map(found -> TableShapes.fit(planned, found))
                                .orElse(planned),
                        progress);
        return new Comparison(
                context,
                table,
                context.state().journal(planned.name()),
                ledger,
                Optional.empty(),
                CopyKeys.readers(context.job()),
                Set.of(),
                any -> false,
                any -> true);
    }

    public static Comparison holding(
            RunContext context,
            TablePlan table,
            Journal journal,
            int readers,
            Set<String> newcomers,
            Predicate<Entry> loadedNow) {
        return new Comparison(
                context,
                table,
                journal.folder(),
                Optional.of(journal.ledger()),
                Optional.of(journal),
                readers,
                newcomers,
                loadedNow,
                any -> true);
    }

    public Comparison after(Repairs before) {
        return new Comparison(
                context, table, folder, ledger, journal, readers, newcomers, loadedNow, before.wereAtFault());
    }

    /** Every document and every row. It starts again if the connection to Doris breaks. */
    public Outcome run(Progress progress) throws MigrationException {
        return retrying(() -> new Examination(this, progress).whole(), progress);
    }

    /** The counts and so many documents. None if that shows any difference, which only the whole can explain. */
    public Optional<Verification> sample(int size, Progress progress) throws MigrationException {
        Optional<Verification> found = retrying(() -> new Examination(this, progress).sample(size), progress);
        for (Child child : found.isPresent() ? table.children() : List.<Child>of()) {
            try (Outcome outcome = new ChildComparison(this, child).sample(size, progress)) {
                found = found.map(parent -> parent.plus(outcome.verification()));
            }
        }
        return found.filter(all -> all.verdict() == Verdict.SAMPLED);
    }

    /** What a copy owes the user even without a comparison. */
    public List<Diagnostic> collapsed(Progress progress) throws MigrationException {
        boolean idsMayRepeat = !context.source().isLive();
        if (table.layout().model() != Model.UNIQUE || !(idsMayRepeat || Entries.mayCollapse(table))) {
            return List.of();
        }
        Counts counts = ledger.map(Ledger::tally).orElse(Counts.ZERO);
        long documents = idsMayRepeat ? counts.loaded() : documents().count(progress) - counts.rejected();
        long lost = documents - context.sessions().count(context.table(table.name()), "", progress);
        String keys = String.join(", ", table.layout().keys());
        return lost > 0 ? List.of(VerifyCode.VERIFY_COLLAPSED.at(table.name(), Texts.count(lost), keys)) : List.of();
    }

    /** Whether the table's rows are evidently of these documents, whoever loaded them. */
    public boolean isOfSource(Progress progress) throws MigrationException {
        return table.has(Content.Meta.ID) && twins(progress).areMostlyEqual();
    }

    /** The highest {@code _batch} of the journal that loaded such rows; none if they have no batch. */
    public OptionalLong lastBatch(Progress progress) throws MigrationException {
        long batch = twins(progress).batch();
        if (batch <= 0) {
            return OptionalLong.empty();
        }
        StoredRows own = StoredRows.of(context, table, progress)
                .where(DeleteRows.inBatches(batch, BatchNumbers.journalEnd(batch)));
        String highest = "MAX(" + Sql.name(Content.Meta.BATCH.columnName()) + ")";
        return OptionalLong.of(
                retrying(() -> own.sums(List.of(highest), progress).get(0), progress));
    }

    private Twins twins(Progress progress) throws MigrationException {
        return retrying(
                () -> Twins.of(StoredRows.of(context, table, progress), documents(), limits(progress), progress),
                progress);
    }

    public History history(Progress progress) throws MigrationException {
        return retrying(
                () -> new History(this, StoredRows.of(context, table, progress), documents(), progress), progress);
    }

    /** Those of the journal that the caller holds. */
    public Proofs proofs(Progress progress) throws MigrationException {
        if (journal.isEmpty()) {
            return Proofs.NONE;
        }
        String checksum =
                RowChecksum.sql(table, StoredRows.of(context, table, progress).printing());
        return Proofs.of(
                journal.get(),
                RowConverter.VERSION + checksum + TableShapes.of(table).fingerprint() + limits(progress));
    }

    public Supplier<ChecksumForecast> forecasts(Progress progress) throws MigrationException {
        Printing printing = StoredRows.of(context, table, progress).printing();
        return () -> new ChecksumForecast(table, printing);
    }

    <T> T retrying(RetryPolicy.Attempt<T> attempt, Progress progress) throws MigrationException {
        return context.sessions().retries().run(attempt, Sessions::judge, progress);
    }

    public DocumentSet documents() throws MigrationException {
        return context.source().documents(table.source(), copied(), readers);
    }

    public Function<Document, Identity> identities(Progress progress) throws MigrationException {
        return new Entries(table, StoredRows.of(context, table, progress).printing(), false)::identityOf;
    }

    Map<String, IndexLife> copied() {
        return ledger.map(Ledger::indices).orElse(Map.of());
    }

    RepairState repairs() {
        return ledger.map(Ledger::repairs).orElse(RepairState.NONE);
    }

    boolean mayHaveRead(String index) {
        return ledger.isEmpty() || repairs().claims() || copied().containsKey(index);
    }

    boolean isNewcomer(String index) {
        return newcomers.contains(index) || !copied().containsKey(index);
    }

    /** Whether the table is meant to have rows of other writers. */
    boolean sharesTable() {
        Job job = context.job();
        return job.isOn(VerifyKeys.OTHER_ROWS)
                || job.isOn(CopyKeys.APPEND)
                || !CopyKeys.part(job).isWhole()
                || ledger.filter(known -> known.hasRun(Ledger.APPENDED)).isPresent();
    }

    Lookup lookup() throws MigrationException {
        return context.source().lookup(table.source(), table.has(Content.Meta.ROUTING), table.has(Content.Meta.TYPE));
    }

    ValueLimits limits(Progress progress) throws MigrationException {
        return context.sink().limits(table, progress);
    }

    Path rejectsFile() {
        return folder.resolve(Spool.REJECTS);
    }
}
