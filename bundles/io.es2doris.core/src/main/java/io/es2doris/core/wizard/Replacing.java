package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.cutover.CutoverCode;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CutoverKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Rebuilds the tables beside the live ones, and swaps them in. */
record Replacing(Migration migration) implements Run {
    private static final Texts TEXTS = Texts.beside(Replacing.class);

    private static final Set<Code> NEED_CONSENT =
            Set.of(CutoverCode.STAGING_REJECTS, CutoverCode.STAGING_COLLAPSES, CutoverCode.STAGING_INCOMPLETE);

    @Override
    public RunReport execute(Progress progress) throws MigrationException {
        RunResult<RebuiltTable> result = migration.replace(progress);
        Copying later =
                new Copying(migration.with(migration.job().without(CutoverKeys.ENABLED, CutoverKeys.ACCEPT_REJECTS)));
        List<RunReport.Offer> offers =
                new ArrayList<>(result.isComplete() ? later.laterRounds() : List.of(goingOn(result)));
        List<String> swapped = result.tables().stream()
                .filter(table -> table.status() == RebuiltTable.Status.SWAPPED
                        && table.kept().isPresent())
                .map(table -> table.table().table())
                .toList();
        if (!swapped.isEmpty()) {
            offers.add(RunReport.Offer.asking("swapBack", then -> swapBack(swapped, then), swapped));
        }
        return outcome(result, offers, progress);
    }

    /** Consent to rejects holds for one attempt, after they were shown. */
    private RunReport.Offer goingOn(RunResult<RebuiltTable> result) {
        List<String> rejects = result.allDiagnostics().stream()
                .filter(found -> NEED_CONSENT.contains(found.code()))
                .map(Diagnostic::message)
                .toList();
        Run again = new Replacing(migration.with(migration.job().with(CutoverKeys.ACCEPT_REJECTS, !rejects.isEmpty())));
        return rejects.isEmpty()
                ? RunReport.Offer.of("resume", again)
                : RunReport.Offer.of(
                        "acceptRejects", again, Confirmation.of("acceptRejects", String.join("\n\n", rejects)));
    }

    private RunReport swapBack(List<String> tables, Progress progress) throws MigrationException {
        Migration back = migration.with(migration.job().with(CutoverKeys.SWAP_BACK, tables));
        return outcome(back.swapBack(progress), List.of(), progress);
    }

    private RunReport outcome(RunResult<RebuiltTable> result, List<RunReport.Offer> offers, Progress progress) {
        migration.target().refresh(Progress.NONE);
        return RunReport.of(result, Replacing::line, offers, progress);
    }

    private static RunReport.Line line(RebuiltTable table) {
        boolean swapped = table.status() == RebuiltTable.Status.SWAPPED;
        return new RunReport.Line(
                table.table().toString(),
                table.isDone() ? Severity.worstOf(table.diagnostics()) : Severity.ERROR,
                TEXTS.get("cutover." + table.status()),
                table.copy().map(copy -> Texts.count(copy.loaded())).orElse(""),
                // No table is swapped in that has not passed.
                swapped && table.copy().isPresent() ? TEXTS.get("verification.passed") : "",
                RunReport.details(table.report(), table.diagnostics()));
    }
}
