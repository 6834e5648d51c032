package io.es2doris.core.wizard;

import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.wizard.RunReport.Line;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words what became of a table. The plan's warnings are repeated, since the user may have skipped the preview. */
record ResultLines(Optional<Plan> shown) {
    private static final Texts TEXTS = Texts.beside(ResultLines.class);

    private List<Diagnostic> withPlanned(TableRef table, List<Diagnostic> found) {
        Stream<Diagnostic> planned = shown.stream()
                .flatMap(plan -> plan.tables().stream())
                .filter(plan -> plan.name().equals(table.table()))
                .flatMap(plan -> Severity.WARNING.among(plan.diagnostics()).stream());
        return Stream.concat(found.stream(), planned).distinct().toList();
    }

    Line of(TableResult table) {
        List<Diagnostic> all = withPlanned(table.table(), table.diagnostics());
        Severity severity = table.status() == TableResult.Status.NOT_RUN ? Severity.ERROR : Severity.worstOf(all);
        String details = RunReport.details(table.message(), all.subList(1, all.size()));
        return new Line(table.table().toString(), severity, TEXTS.get("table." + table.status()), "", "", details);
    }

    Line of(CopiedTable table) {
        List<Diagnostic> all = withPlanned(table.table(), table.diagnostics());
        Severity severity = table.isDone() ? Severity.worstOf(all) : Severity.ERROR;
        String status = table.rejected() > 0 && table.isDone() ? "copy.withRejects" : "copy." + table.status();
        String result = TEXTS.get(status, Texts.count(table.rejected()));
        String verification =
                table.verification().map(found -> found.verdict().label()).orElse("");
        String details = RunReport.details(table.summary(), all);
        return new Line(table.table().toString(), severity, result, Texts.count(table.loaded()), verification, details);
    }

    static Line of(Reconciliation table, boolean removes) {
        Severity severity = Severity.worstOf(table.diagnostics());
        String key = severity == Severity.ERROR ? "table.FAILED" : removes ? "deleted.removed" : "deleted.found";
        String result = TEXTS.get(key, Texts.count(removes ? table.removed() : table.deleted()));
        String details = RunReport.details(table.findings(), table.diagnostics());
        return new Line(table.table().toString(), severity, result, "", "", details);
    }

    static Line rebuilt(RebuiltTable table) {
        // No table is swapped in that has not passed.
        boolean passed =
                table.status() == RebuiltTable.Status.SWAPPED && table.copy().isPresent();
        return new Line(
                table.table().toString(),
                table.isDone() ? Severity.worstOf(table.diagnostics()) : Severity.ERROR,
                TEXTS.get("cutover." + table.status()),
                table.copy().map(copy -> Texts.count(copy.loaded())).orElse(""),
                passed ? TEXTS.get("verification.passed") : "",
                RunReport.details(table.report(), table.diagnostics()));
    }
}
