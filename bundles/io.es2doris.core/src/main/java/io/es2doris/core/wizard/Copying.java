package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.state.JournalCode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Creates the tables that are missing, copies and verifies. */
record Copying(Migration migration) implements Run {
    private static final Texts TEXTS = Texts.beside(Copying.class);
    private static final Set<Code> STALE_JOURNAL =
            Set.of(JournalCode.PLAN_CHANGED, SourceCode.SOURCE_CHANGED, LoadCode.TARGET_CHANGED);

    @Override
    public RunReport execute(Progress progress) throws MigrationException {
        RunResult<CopiedTable> result = migration.copy(progress);
        migration.target().refresh(Progress.NONE);
        return RunReport.of(result, this::line, offers(result), progress);
    }

    private RunReport.Line line(CopiedTable table) {
        Stream<Diagnostic> planned = migration.shown().stream()
                .flatMap(shown -> shown.tables().stream())
                .filter(shown -> shown.name().equals(table.table().table()))
                .flatMap(Creation::warnings);
        List<Diagnostic> diagnostics =
                Stream.concat(table.diagnostics().stream(), planned).distinct().toList();
        Severity severity = table.isDone() ? Severity.worstOf(diagnostics) : Severity.ERROR;
        return new RunReport.Line(
                table.table().toString(),
                severity,
                table.rejected() > 0 && table.isDone()
                        ? TEXTS.get("copy.withRejects", Texts.count(table.rejected()))
                        : TEXTS.get("copy." + table.status()),
                Texts.count(table.loaded()),
                verification(table),
                RunReport.details(table.summary(), diagnostics));
    }

    private static String verification(CopiedTable table) {
        return table.verification()
                .map(found -> found.passed()
                        ? TEXTS.get("verification.counted", Texts.count(found.compared()))
                        : TEXTS.get(table.isDone() ? "verification.differs" : "verification.failed"))
                .orElse("");
    }

    private List<RunReport.Offer> offers(RunResult<CopiedTable> result) {
        Job next = nextJob();
        List<String> filled = tablesWith(result, Set.of(CopyCode.TABLE_NOT_EMPTY));
        List<String> stale = tablesWith(result, STALE_JOURNAL);
        if (!stale.isEmpty() && stale.size() == result.tables().size()) {
            return List.of(RunReport.Offer.asking("restart", again(next.with(CopyKeys.RESTART, true)), stale));
        }
        if (!filled.isEmpty()) {
            return List.of(RunReport.Offer.asking("append", again(next.with(CopyKeys.APPEND, true)), filled));
        }
        if (!result.isComplete()) {
            return List.of(RunReport.Offer.of("resume", again(next)));
        }
        return laterRounds();
    }

    /** What can follow a copy that is complete. */
    List<RunReport.Offer> laterRounds() {
        Job next = nextJob().without(CopyKeys.FOLLOW);
        return SourceChoice.isLive(next)
                ? List.of(
                        RunReport.Offer.of("catchUp", again(next)),
                        RunReport.Offer.of("follow", again(next.with(CopyKeys.FOLLOW, true))),
                        RunReport.Offer.of("findDeleted", new Reconciling(migration.with(next), false)))
                : List.of();
    }

    /** What was agreed for one round is not carried into the next. */
    private Job nextJob() {
        return migration.job().without(CopyKeys.RESTART, JobKeys.ALTER);
    }

    private static List<String> tablesWith(RunResult<CopiedTable> result, Set<Code> codes) {
        return result.tables().stream()
                .filter(table ->
                        table.diagnostics().stream().map(Diagnostic::code).anyMatch(codes::contains))
                .map(table -> table.table().toString())
                .toList();
    }

    private Copying again(Job next) {
        return new Copying(migration.with(next));
    }
}
