package io.es2doris.core.schema;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Lists;
import java.util.List;

/**
 * What became of one table in Doris.
 *
 * @param statements the ALTER TABLE statements that it needs, or that were run
 * @param diagnostics never empty; the first says what happened
 */
public record TableResult(TableRef table, Status status, List<String> statements, List<Diagnostic> diagnostics) {
    public enum Status {
        CREATED,
        EXISTS,
        NEEDS_ALTER,
        ALTERED,
        CANNOT_HOLD,
        FAILED,
        NOT_RUN
    }

    public TableResult {
        statements = List.copyOf(statements);
        diagnostics = List.copyOf(diagnostics);
    }

    public static TableResult of(TableRef table, Status status, Diagnostic what) {
        return new TableResult(table, status, List.of(), List.of(what));
    }

    TableResult with(Diagnostic more) {
        return new TableResult(table, status, statements, Lists.concat(diagnostics, List.of(more)));
    }

    /** With its child's, which speaks for both if it is not ready. */
    TableResult plus(TableResult child) {
        List<String> all = Lists.concat(statements, child.statements);
        return child.isReady()
                ? new TableResult(table, status, all, Lists.concat(diagnostics, child.diagnostics))
                : new TableResult(table, child.status, all, Lists.concat(child.diagnostics, diagnostics));
    }

    /** Whether the table is there and can take the plan's rows. */
    public boolean isReady() {
        return status == Status.CREATED || status == Status.EXISTS || status == Status.ALTERED;
    }
}
