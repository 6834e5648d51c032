package io.es2doris.core.cutover;

import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.run.TableOutcome;
import java.util.List;
import java.util.Optional;

/**
 * What became of handing one table over.
 *
 * @param copy its last; none if it had been handed over before
 * @param kept the table as it was, if another had to take its place
 */
public record FinishedTable(
        TableRef table, Optional<CopiedTable> copy, Optional<TableRef> kept, List<Diagnostic> diagnostics)
        implements TableOutcome {
    public FinishedTable {
        diagnostics = List.copyOf(diagnostics);
    }

    @Override
    public String report() {
        return RebuiltTable.report(isDone() ? "summary.finished" : "summary.unfinished", table, copy, kept);
    }
}
