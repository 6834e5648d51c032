package io.es2doris.core.reconcile;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.run.TableOutcome;
import java.util.List;

/**
 * What looking for one table's deleted documents found.
 *
 * @param gone rows whose documents have been deleted
 * @param filteredOut rows whose documents exist, outside the alias's filter or the job's query
 */
public record Reconciliation(
        TableRef table, long rows, long gone, long filteredOut, long removed, List<Diagnostic> diagnostics)
        implements TableOutcome {
    private static final Texts TEXTS = Texts.beside(Reconciliation.class);

    public Reconciliation {
        diagnostics = List.copyOf(diagnostics);
    }

    public static Reconciliation failed(TableRef table, Diagnostic cause) {
        return new Reconciliation(table, 0, 0, 0, 0, List.of(cause));
    }

    /** All the rows that are due to be removed. */
    public long deleted() {
        return gone + filteredOut;
    }

    /** One line on what was found. */
    public String findings() {
        return rows == 0 && Severity.worstOf(diagnostics) == Severity.ERROR
                ? TEXTS.get("failed", table)
                : TEXTS.get("found", table, Texts.count(rows), Texts.count(gone), Texts.count(filteredOut));
    }

    @Override
    public String report() {
        return findings() + "\n" + (removed > 0 ? TEXTS.get("removed", table, Texts.count(removed)) + "\n" : "");
    }
}
