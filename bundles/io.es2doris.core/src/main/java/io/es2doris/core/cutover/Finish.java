package io.es2doris.core.cutover;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.Copy;
import io.es2doris.core.copy.CopyRules;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Shard;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Ends migrations, so that their tables take ordinary writes; and opens them again. */
public final class Finish {
    /** Shippers send what they have at least this often. */
    private static final Duration QUIET = Duration.ofSeconds(10);

    private Finish() {}

    /** The job of a last copy, which compares everything. No I/O. */
    public static Job checked(Job job) throws MigrationException {
        for (Key<?> key : List.of(CopyKeys.TO_DIR, CopyKeys.PART)) {
            if (job.has(key)) {
                throw JobCode.COPY_OPTION_CLASH.failure(key.toString(), "finish");
            }
        }
        return CopyRules.checked(
                job.without(CopyKeys.FOLLOW, CopyKeys.VERIFY, VerifyKeys.SAMPLE, JobKeys.REOPEN, CutoverKeys.ENABLED));
    }

    public static RunResult<FinishedTable> run(RunContext context, Plan plan, Progress progress)
            throws MigrationException {
        context.target().require(Target.Access.CREATE_TABLES);
        plan.requireUnblocked();
        List<FinishedTable> tables = new ArrayList<>();
        List<TablePlan> open = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            List<Diagnostic> already =
                    Lists.filter(table.diagnostics(), said -> said.code() == CutoverCode.FINISHED_ALREADY);
            if (table.hasErrors() || (already.isEmpty() && !new Twin(context, table, progress).hasBeenHandedOver())) {
                open.add(table);
            } else {
                // A run that was killed just after its swap has not said so in the record.
                context.sink().guard().claim(already.isEmpty() ? List.of(table) : List.of(), progress);
                tables.add(new FinishedTable(context.table(table.name()), Optional.empty(), Optional.empty(), already));
            }
        }
        if (open.isEmpty()) {
            return new RunResult<>(tables, plan.diagnostics());
        }
        RunResult<CopiedTable> last = Copy.run(context, plan.withTables(open), progress);
        if (context.source().isLive()
                && last.tables().stream().anyMatch(copy -> copy.isDone() && copy.loadedNow() > 0)) {
            // Writers that are still at work may only have paused.
            context.clock().sleep(QUIET, progress);
        }
        for (int i = 0; i < open.size(); i++) {
            tables.add(handOver(
                    context,
                    open.get(i),
                    last.tables().get(i),
                    progress.forTable(open.get(i).name())));
        }
        return new RunResult<>(tables, last.diagnostics());
    }

    private static FinishedTable handOver(RunContext context, TablePlan table, CopiedTable copy, Progress progress) {
        List<Diagnostic> diagnostics = new ArrayList<>(copy.diagnostics());
        Verdict verdict = copy.verification().map(Verification::verdict).orElse(Verdict.NOT_CHECKED);
        Optional<TableRef> kept = Optional.empty();
        try {
            if (!copy.isDone() || verdict != Verdict.EQUAL) {
                throw CutoverCode.NOT_EQUAL_YET.failure(copy.table().toString(), verdict.label());
            }
            if (hasBeenWritten(context, table, copy, progress)) {
                throw CutoverCode.WRITERS_STILL_AT_WORK.failure(table.source().name());
            }
            kept = new Twin(context, table, progress).handOver(diagnostics::add);
            warnOfLateWrites(context, table, copy).ifPresent(diagnostics::add);
        } catch (MigrationException e) {
            diagnostics.add(e.diagnostic());
        }
        return new FinishedTable(copy.table(), Optional.of(copy), kept, diagnostics);
    }

    /** The table has been handed over, whatever the source now says. */
    private static Optional<Diagnostic> warnOfLateWrites(RunContext context, TablePlan table, CopiedTable copy) {
        try {
            return hasBeenWritten(context, table, copy, Progress.NONE)
                    ? Optional.of(
                            CutoverCode.WRITTEN_DURING_FINISH.at(table.source().name()))
                    : Optional.empty();
        } catch (MigrationException sourceGone) {
            return Optional.empty();
        }
    }

    /** Whether the source has another count or newer documents than that copy compared. */
    private static boolean hasBeenWritten(RunContext context, TablePlan table, CopiedTable copy, Progress progress)
            throws MigrationException {
        if (!context.source().isLive()) {
            return false;
        }
        Comparison comparison = Comparison.reading(context, table, progress);
        List<Shard> shards = comparison.documents().shards(progress);
        return shards.stream().mapToLong(Shard::documents).sum()
                        != copy.verdict().documents()
                || comparison.ledger().stream()
                        .anyMatch(ledger -> shards.stream().anyMatch(shard -> isAhead(shard, ledger)));
    }

    private static boolean isAhead(Shard shard, Ledger ledger) {
        Ranges read = ledger.checkpoint(shard.key()).covered();
        return shard.isNumbered() && !read.isEmpty() && shard.end() > read.end();
    }

    /** If the job says so, makes finished tables fit for a copy again. What that found is among their diagnostics. */
    public static Plan reopened(RunContext context, Plan plan, Progress progress) throws MigrationException {
        List<TablePlan> tables = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            List<Diagnostic> found = new ArrayList<>();
            try {
                if (context.job().isOn(JobKeys.REOPEN) && context.sink().isReadable() && !table.hasErrors()) {
                    new Twin(context, table, progress.forTable(table.name())).reopen(found::add);
                }
            } catch (MigrationException e) {
                progress.stopIfCancelled();
                found.add(e.diagnostic());
            }
            tables.add(table.with(found));
        }
        return plan.withTables(tables);
    }
}
