package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import java.util.ArrayList;
import java.util.List;

/** Counts the rows whose documents have left the source, and offers to remove them; or, once agreed, removes them. */
record Reconciling(Migration migration, boolean removes) implements Run {
    private static final Texts TEXTS = Texts.beside(Reconciling.class);

    @Override
    public RunReport execute(Progress progress) throws MigrationException {
        Job job = migration.job().with(CutoverKeys.DELETES, removes);
        RunResult<Reconciliation> result = migration.with(job).reconcile(counted -> {}, progress);
        List<RunReport.Offer> offers = new ArrayList<>(new Copying(migration).laterRounds());
        long deleted =
                result.tables().stream().mapToLong(Reconciliation::deleted).sum();
        if (!removes && deleted > 0) {
            offers.removeIf(offer -> offer.run() instanceof Reconciling);
            Confirmation question = Confirmation.of(
                    "remove",
                    result.summary().strip(),
                    Texts.count(deleted),
                    migration.target().name());
            offers.add(RunReport.Offer.of("remove", new Reconciling(migration, true), question));
        }
        return RunReport.of(result, this::line, offers, Progress.NONE);
    }

    private RunReport.Line line(Reconciliation table) {
        Severity severity = Severity.worstOf(table.diagnostics());
        String result = severity == Severity.ERROR
                ? TEXTS.get("table.FAILED")
                : removes
                        ? TEXTS.get("deleted.removed", Texts.count(table.removed()))
                        : TEXTS.get("deleted.found", Texts.count(table.deleted()));
        return new RunReport.Line(
                table.table().toString(),
                severity,
                result,
                "",
                "",
                RunReport.details(table.findings(), table.diagnostics()));
    }
}
