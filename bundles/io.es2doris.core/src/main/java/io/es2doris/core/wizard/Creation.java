package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.convert.Conversion;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableResult;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Creates the tables, and copies nothing. */
record Creation(Migration migration) implements Run {
    private static final Texts TEXTS = Texts.beside(Creation.class);

    @Override
    public RunReport execute(Progress progress) throws MigrationException {
        Conversion done = migration.createTables(progress);
        List<TableResult> results = done.results();
        Plan plan = done.plan();
        migration.target().refresh(Progress.NONE);
        List<RunReport.Line> lines = IntStream.range(0, results.size())
                .mapToObj(at -> line(results.get(at), plan.tables().get(at)))
                .toList();
        boolean unfinished = results.stream()
                .anyMatch(result ->
                        result.status() == TableResult.Status.FAILED || result.status() == TableResult.Status.NOT_RUN);
        return RunReport.of(
                lines,
                plan.diagnostics(),
                progress.isCancelled(),
                unfinished ? List.of(RunReport.Offer.of("retry", this)) : List.of());
    }

    /** The plan's warnings are repeated, since the user may have finished without seeing the preview. */
    private static RunReport.Line line(TableResult result, TablePlan table) {
        List<Diagnostic> rest = Stream.concat(result.diagnostics().stream().skip(1), warnings(table))
                .toList();
        Severity severity = Collections.max(
                List.of(Severity.worstOf(rest), result.diagnostics().get(0).severity()));
        return new RunReport.Line(
                result.table().toString(),
                result.status() == TableResult.Status.NOT_RUN ? Severity.ERROR : severity,
                TEXTS.get("table." + result.status()),
                "",
                "",
                RunReport.details(result.message(), rest));
    }

    static Stream<Diagnostic> warnings(TablePlan table) {
        return Severity.WARNING.among(table.diagnostics()).stream();
    }
}
