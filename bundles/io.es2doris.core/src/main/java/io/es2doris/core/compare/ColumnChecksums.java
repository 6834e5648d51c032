package io.es2doris.core.compare;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Optional;

/** Tells whether two tables hold the same values in some of their columns, without reading them. */
public final class ColumnChecksums {
    private ColumnChecksums() {}

    /**
     * One for each column; 0 for one that is absent, or has only NULLs.
     *
     * @param where a clause that starts with a space
     */
    public static List<Long> of(
            RunContext context, TablePlan table, List<Optional<Column>> columns, String where, Progress progress)
            throws MigrationException {
        StoredRows rows = StoredRows.of(context, table, progress);
        String id = Sql.name(Content.Meta.ID.columnName());
        List<String> sums = Lists.map(columns, column -> column.map(
                        there -> "SUM(murmur_hash3_32(" + id + ", " + RowChecksum.text(there, rows.printing()) + "))")
                .orElse("SUM(0)"));
        return sums.isEmpty()
                ? List.of()
                : rows.where(where.replaceFirst(" WHERE ", "")).sums(sums, progress);
    }
}
