package io.es2doris.core.ddl;

import io.es2doris.core.plan.Content;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Statements that delete the rows of given documents. Each may be sent twice. */
public final class DeleteRows {
    /** Without it, Doris 2.1 refuses a DELETE on a partitioned table unless that names the partitions. */
    public static final String IN_ANY_PARTITION = "SET delete_without_partition = true";

    private static final String ID = Sql.name(Content.Meta.ID.columnName());

    private DeleteRows() {}

    /**
     * The one form that a DUPLICATE table takes: conditions joined by AND.
     *
     * @param shared what else the rows have in common, such as their index
     */
    public static String withIds(TableRef table, Map<Content.Meta, String> shared, Collection<String> ids) {
        StringJoiner conditions = new StringJoiner(" AND ", "DELETE FROM " + table.sql() + " WHERE ", "");
        conditions.add(idIn(ids));
        new TreeMap<>(shared).forEach((meta, value) -> conditions.add(equal(meta, value)));
        return conditions.toString();
    }

    /** Just these versions, so that a newer one stays whenever it lands. Each row has an id and a sequence number. */
    public static String versions(TableRef table, List<Map<Content.Meta, String>> rows) {
        List<String> ids = rows.stream()
                .map(row -> row.getOrDefault(Content.Meta.ID, ""))
                .distinct()
                .toList();
        return rows.stream()
                .map(row -> new TreeMap<>(row)
                        .entrySet().stream()
                                .map(value -> equal(value.getKey(), value.getValue()))
                                .collect(Collectors.joining(" AND ", "(", ")")))
                .collect(Collectors.joining(" OR ", withIds(table, Map.of(), ids) + " AND (", ")"));
    }

    public static String ofIndex(TableRef table, String index) {
        return "DELETE FROM " + table.sql() + " WHERE " + equal(Content.Meta.INDEX, index);
    }

    /** From the one batch up to, but without, the other. */
    public static String inBatches(long from, long to) {
        String batch = Sql.name(Content.Meta.BATCH.columnName());
        return batch + " >= " + from + " AND " + batch + " < " + to;
    }

    public static String idIn(Collection<String> ids) {
        return ids.stream().map(Sql::literal).collect(Collectors.joining(", ", ID + " IN (", ")"));
    }

    private static String equal(Content.Meta meta, String value) {
        return Sql.name(meta.columnName()) + " = "
                + (meta == Content.Meta.SEQ_NO ? String.valueOf(Long.parseLong(value)) : Sql.literal(value));
    }
}
