package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.convert.Conversion;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.cutover.CutoverCode;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.schema.TableResult.Status;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.wizard.RunReport.Offer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs each verb of a migration, and chooses what to offer after it. */
record Runs(Migration migration) {
    private static final Set<Code> STALE_JOURNAL =
            Set.of(JournalCode.PLAN_CHANGED, SourceCode.SOURCE_CHANGED, LoadCode.TARGET_CHANGED);
    private static final Set<Code> NEED_CONSENT =
            Set.of(CutoverCode.STAGING_REJECTS, CutoverCode.STAGING_COLLAPSES, CutoverCode.STAGING_INCOMPLETE);

    RunReport create(Progress progress) throws MigrationException {
        Conversion done = migration.createTables(progress);
        migration.target().refresh(Progress.NONE);
        boolean unfinished = done.results().stream()
                .anyMatch(table -> table.status() == Status.FAILED || table.status() == Status.NOT_RUN);
        ResultLines worded = new ResultLines(Optional.of(done.plan()));
        List<Offer> offers = unfinished ? List.of(Offer.of("retry", this::create)) : List.of();
        return RunReport.of(
                done.results().stream().map(worded::of).toList(),
                done.plan().diagnostics(),
                progress.isCancelled(),
                offers);
    }

    RunReport copy(Progress progress) throws MigrationException {
        RunResult<CopiedTable> result = migration.copy(progress);
        return report(result, new ResultLines(migration.shown())::of, afterCopy(result), progress);
    }

    private List<Offer> afterCopy(RunResult<CopiedTable> result) {
        List<String> filled = names(result, table -> Diagnostic.any(table.diagnostics(), CopyCode.TABLE_NOT_EMPTY));
        List<String> stale = names(
                result, table -> !among(table.diagnostics(), STALE_JOURNAL).isEmpty());
        if (!stale.isEmpty() && stale.size() == result.tables().size()) {
            return List.of(Offer.asking("restart", next().with(CopyKeys.RESTART, true)::copy, stale));
        } else if (!filled.isEmpty()) {
            return List.of(Offer.asking("append", next().with(CopyKeys.APPEND, true)::copy, filled));
        }
        return result.isComplete() ? laterRounds(true) : List.of(Offer.of("resume", next()::copy));
    }

    /** What can follow a copy that is complete. */
    private List<Offer> laterRounds(boolean findDeleted) {
        Runs later = next().without(CopyKeys.FOLLOW, CutoverKeys.ENABLED, CutoverKeys.ACCEPT_REJECTS);
        Stream<Offer> offers = Stream.of(
                Offer.of("catchUp", later::copy),
                Offer.of("follow", later.with(CopyKeys.FOLLOW, true)::copy),
                Offer.of("findDeleted", progress -> later.reconcile(false, progress)));
        return SourceChoice.isLive(migration.job())
                ? offers.limit(findDeleted ? 3 : 2).toList()
                : List.of();
    }

    /** Counts the rows whose documents have left the source, and offers to remove them; or, once agreed, removes them. */
    private RunReport reconcile(boolean removes, Progress progress) throws MigrationException {
        Migration asked = with(CutoverKeys.DELETES, removes).migration;
        RunResult<Reconciliation> result = asked.reconcile(counted -> {}, progress);
        long deleted = result.tables().stream()
                .mapToLong(table -> removes ? 0 : table.deleted())
                .sum();
        List<Offer> offers = new ArrayList<>(laterRounds(deleted == 0));
        if (deleted > 0) {
            String connection = migration.target().name();
            Confirmation question =
                    Confirmation.of("remove", result.summary().strip(), Texts.count(deleted), connection);
            offers.add(Offer.of("remove", then -> reconcile(true, then), question));
        }
        return report(result, table -> ResultLines.of(table, removes), offers, Progress.NONE);
    }

    RunReport replace(Progress progress) throws MigrationException {
        RunResult<RebuiltTable> result = migration.replace(progress);
        List<Offer> offers = new ArrayList<>(result.isComplete() ? laterRounds(true) : List.of(goingOn(result)));
        List<String> swapped = result.tables().stream()
                .filter(table -> table.status() == RebuiltTable.Status.SWAPPED
                        && table.kept().isPresent())
                .map(table -> table.table().table())
                .toList();
        if (!swapped.isEmpty()) {
            offers.add(Offer.asking("swapBack", then -> swapBack(swapped, then), swapped));
        }
        return report(result, ResultLines::rebuilt, offers, progress);
    }

    /** Consent to rejects holds for one attempt, after they were shown. */
    private Offer goingOn(RunResult<RebuiltTable> result) {
        String rejects = among(result.allDiagnostics(), NEED_CONSENT);
        Run again = with(CutoverKeys.ACCEPT_REJECTS, !rejects.isEmpty())::replace;
        return rejects.isEmpty() ? Offer.of("resume", again) : Offer.asking("acceptRejects", again, List.of(rejects));
    }

    private RunReport swapBack(List<String> tables, Progress progress) throws MigrationException {
        Migration back = migration.with(migration.job().with(CutoverKeys.SWAP_BACK, tables));
        return report(back.swapBack(progress), ResultLines::rebuilt, List.of(), progress);
    }

    private <T extends TableOutcome> RunReport report(
            RunResult<T> result, Function<T, RunReport.Line> line, List<Offer> offers, Progress progress) {
        migration.target().refresh(Progress.NONE);
        boolean stopped = progress.isCancelled() && !result.isComplete();
        return RunReport.of(result.tables().stream().map(line).toList(), result.diagnostics(), stopped, offers);
    }

    private static String among(List<Diagnostic> diagnostics, Set<Code> codes) {
        Stream<Diagnostic> found = diagnostics.stream().filter(one -> codes.contains(one.code()));
        return found.map(Diagnostic::message).collect(Collectors.joining("\n\n"));
    }

    private static List<String> names(RunResult<CopiedTable> result, Predicate<CopiedTable> wanted) {
        return result.tables().stream()
                .filter(wanted)
                .map(table -> table.table().toString())
                .toList();
    }

    /** What was agreed for one round is not carried into the next. */
    private Runs next() {
        return without(CopyKeys.RESTART, JobKeys.ALTER);
    }

    private Runs with(Key<Boolean> key, boolean on) {
        return new Runs(migration.with(migration.job().with(key, on)));
    }

    private Runs without(Key<?>... keys) {
        return new Runs(migration.with(migration.job().without(keys)));
    }
}
