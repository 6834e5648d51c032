package io.es2doris.core.cutover;

import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.run.TableOutcome;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What became of one table's cut-over.
 *
 * @param table the live name
 * @param kept the table that had that name before
 */
public record RebuiltTable(
        TableRef table,
        Status status,
        Optional<TableRef> kept,
        Optional<CopiedTable> copy,
        List<Diagnostic> diagnostics)
        implements TableOutcome {
    public enum Status {
        SWAPPED,
        SWAPPED_BACK,
        NOT_SWAPPED,
        /** The reply was lost; the next run finds out. */
        IN_DOUBT
    }

    public RebuiltTable {
        diagnostics = List.copyOf(diagnostics);
    }

    /** Whether it has changed places, and every step after that has run. */
    @Override
    public boolean isDone() {
        return (status == Status.SWAPPED || status == Status.SWAPPED_BACK) && TableOutcome.super.isDone();
    }

    @Override
    public String report() {
        return report("summary." + status, table, copy, kept);
    }

    /** A line, and an indented one for each thing more that there is to say. */
    static String report(String key, TableRef table, Optional<CopiedTable> copy, Optional<TableRef> kept) {
        Texts texts = Texts.beside(RebuiltTable.class);
        StringJoiner lines = new StringJoiner("\n  ", "", "\n").add(texts.get(key, table));
        copy.ifPresent(done -> done.summary().lines().skip(1).map(String::strip).forEach(lines::add));
        kept.ifPresent(old -> lines.add(texts.get("summary.kept", old)));
        return lines.toString();
    }
}
