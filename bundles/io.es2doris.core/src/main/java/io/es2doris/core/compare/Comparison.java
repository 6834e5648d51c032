package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.types.Model;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * Holds one table against its source, allowing for what its copy is known to have done. Every verb compares through this.
 *
 * @param table with the columns that its copy wrote
 * @param ledger of that copy, if there was one
 */
public record Comparison(RunContext context, TablePlan table, Optional<Ledger> ledger, int readers) {
    @FunctionalInterface
    private interface Way {
        Verification of(Verifier verifier) throws MigrationException;
    }

    /** Each call draws another sample. */
    public Verification wholeSource(Progress progress) throws MigrationException {
        return compare(documents(), false, verifier -> verifier.run(progress), progress);
    }

    /**
     * For a source that is being written. The rows of documents that have changed since they were read are passed
     * over.
     */
    public Verification unchangedDocuments(Progress progress) throws MigrationException {
        DocumentSet unchanged = documents().unchangedSince(ledger.orElseThrow().checkpoints());
        return compare(unchanged, true, verifier -> verifier.run(progress), progress);
    }

    /** See {@link Verifier#survey}. */
    public Verification survey(Consumer<String> faultyIds, Progress progress) throws MigrationException {
        return compare(documents(), false, verifier -> verifier.survey(faultyIds, progress), progress);
    }

    /** See {@link Verifier#recheck}. */
    public Verification recheck(List<String> ids, Consumer<String> faultyIds, Progress progress)
            throws MigrationException {
        return compare(documents(), false, verifier -> verifier.recheck(ids, faultyIds, progress), progress);
    }

    /** What a copy owes the user even without a verification. */
    public List<Diagnostic> collapsed(Progress progress) throws MigrationException {
        boolean idsMayRepeat = !context.source().isLive();
        if (table.layout().model() != Model.UNIQUE || !(idsMayRepeat || Verifier.mayCollapse(table))) {
            return List.of();
        }
        long documents = idsMayRepeat ? counts().loaded() : documents().count(progress) - counts().rejected();
        long lost = documents - context.sessions().count(context.table(table.name()), "", progress);
        String keys = String.join(", ", table.layout().keys());
        return lost > 0 ? List.of(VerifyCode.VERIFY_COLLAPSED.at(table.name(), Texts.count(lost), keys)) : List.of();
    }

    private Verification compare(DocumentSet documents, boolean passesOver, Way way, Progress progress)
            throws MigrationException {
        Job job = context.job();
        boolean otherRows = passesOver
                || job.isOn(VerifyKeys.OTHER_ROWS)
                || job.isOn(CopyKeys.APPEND)
                || !CopyKeys.part(job).isWhole()
                || ledger.filter(known -> known.hasRun(Ledger.APPENDED)).isPresent();
        Set<String> retired = new TreeSet<>(copiedIndices().keySet());
        table.source().indices().forEach(retired::remove);
        VerifyOptions options = new VerifyOptions(
                job.isOn(VerifyKeys.EVERYTHING) ? VerifyOptions.EVERYTHING : job.value(VerifyKeys.SAMPLE),
                ThreadLocalRandom.current().nextLong(),
                context.sink().limits(table, progress),
                counts().rejected(),
                Optional.of(context.sink().rejects(table.name())).filter(Files::exists),
                otherRows,
                retired);
        String database = job.text(JobKeys.DATABASE);
        return context.sessions()
                .repeatable(session -> way.of(new Verifier(session, table, database, documents, options)), progress);
    }

    private DocumentSet documents() throws MigrationException {
        return context.source().documents(table.source(), copiedIndices(), readers);
    }

    private Map<String, IndexLife> copiedIndices() {
        return ledger.map(Ledger::indices).orElse(Map.of());
    }

    private Counts counts() {
        return ledger.map(Ledger::tally).orElse(Counts.ZERO);
    }
}
