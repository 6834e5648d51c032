package io.es2doris.core.run;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a verb did. A verb throws only if nothing could start; a table's failure is in here.
 *
 * @param diagnostics those of the job as a whole; each table has its own
 * @param totals a line under the tables, or nothing
 */
public record RunResult<T extends TableOutcome>(List<T> tables, List<Diagnostic> diagnostics, String totals) {
    public RunResult {
        tables = List.copyOf(tables);
        diagnostics = List.copyOf(diagnostics);
    }

    public RunResult(List<T> tables, List<Diagnostic> diagnostics) {
        this(tables, diagnostics, "");
    }

    /** Of two jobs, whose totals would each be mistaken for the whole. */
    public RunResult<T> plus(RunResult<T> other) {
        return new RunResult<>(Lists.concat(tables, other.tables), Lists.concat(diagnostics, other.diagnostics));
    }

    public RunResult<T> with(List<Diagnostic> more) {
        return new RunResult<>(tables, Lists.concat(diagnostics, more), totals);
    }

    public List<Diagnostic> allDiagnostics() {
        return Stream.concat(diagnostics.stream(), tables.stream().flatMap(table -> table.diagnostics().stream()))
                .toList();
    }

    /** Whether every table is done, and nothing that the job chose was left out. */
    public boolean isComplete() {
        return tables.stream().allMatch(TableOutcome::isDone) && Severity.worstOf(diagnostics) != Severity.ERROR;
    }

    public Severity severity() {
        return isComplete() ? Severity.worstOf(allDiagnostics()) : Severity.ERROR;
    }

    public String summary() {
        return tables.stream().map(TableOutcome::report).collect(Collectors.joining()) + totals;
    }
}
