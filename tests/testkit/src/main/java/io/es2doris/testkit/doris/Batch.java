package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V4;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.es2doris.testkit.doris.TableDefinition.Partitioning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of one transaction, checked as a back end checks them before it writes. */
final class Batch {
    private static final int MAX_VARIANT_PATHS = 2048;
    private static final int MAX_INDEXED_PATH_BYTES = 198;

    final TableDefinition definition;
    final List<String> filtered = new ArrayList<>();

    private final Cluster cluster;
    private final Table table;
    private final Casts casts;
    private final List<Table.Write> writes = new ArrayList<>();
    private final Set<String> variantPaths = new HashSet<>();
    private long accepted;

    Batch(Cluster cluster, Table table, Casts casts) {
        this.cluster = cluster;
        this.table = table;
        this.definition = table.definition();
        this.casts = casts;
    }

    long loaded() {
        return accepted;
    }

    void filter(String reason, String source) {
        filtered.add("Reason: " + reason + ". src line [" + source + "]; ");
    }

    void add(Object[] values, boolean deleted, String source) {
        for (int i = 0; i < values.length; i++) {
            Column column = definition.columns().get(i);
            if (values[i] == null && !column.nullable()) {
                filter("column(" + column.name() + ") values is null while columns is not nullable", source);
                return;
            }
            if (isTooLong(values[i], column.type())) {
                filter("column_name[" + column.name() + "], the length of input is too long than schema", "");
                return;
            }
        }
        cluster.failingRows.forEach((matches, message) -> SqlError.refuseIf(
                matches.test(new ValueText(cluster.version).row(definition.columns(), values)), "%s", message));
        if (cluster.refusedRows.stream()
                .anyMatch(refused -> refused.test(new ValueText(cluster.version).row(definition.columns(), values)))) {
            filter("the row is refused on purpose", source);
            return;
        }
        if (definition.partitioning() != null && !findPartition(definition.partitioning(), values)) {
            filter("no partition for this tuple", source);
            return;
        }
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof Document document) {
                check(definition.columns().get(i), document);
            }
        }
        writes.add(new Table.Write(values, deleted));
        accepted++;
    }

    /** These faults show only when the rows are written, and so fail the load without naming one. */
    private void check(Column column, Document document) {
        SqlError.refuseIf(
                document.binarySize() > valueLimit(),
                "[NOT_IMPLEMENTED_ERROR]Not support string len over than `string_type_length_soft_limit_bytes` in vec engine.");
        Set<String> paths = new HashSet<>();
        if (document.variant()) {
            document.addPaths(column.name(), paths);
        }
        boolean indexed =
                definition.indexes().stream().anyMatch(index -> index.columns().contains(column.name()));
        SqlError.refuseIf(
                indexed
                        && cluster.version != V4
                        && paths.stream()
                                .anyMatch(path ->
                                        path.replaceAll("[._]", "%2E").getBytes(UTF_8).length > MAX_INDEXED_PATH_BYTES),
                "[INTERNAL_ERROR]failed to check exists: File name too long");
        variantPaths.addAll(paths);
    }

    private int valueLimit() {
        return cluster.valueLimit > 0 ? cluster.valueLimit : (cluster.version == V4 ? 10 : 1) << 20;
    }

    /** Cuts strings to as many characters as the column has bytes. */
    static @Nullable Object cut(@Nullable Object value, ColumnType type) {
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> cut(element, type.element()))
                    .toList();
        }
        if (value instanceof String text && type.size() > 0 && text.codePointCount(0, text.length()) > type.size()) {
            return text.substring(0, text.offsetByCodePoints(0, type.size()));
        }
        return value;
    }

    /** Counts paths for the whole table. Doris counts them for each tablet, so it may hold more. */
    void checkVariantPaths() {
        variantPaths.addAll(table.variantPaths);
        SqlError.refuseIf(
                cluster.version != V4 && variantPaths.size() > MAX_VARIANT_PATHS,
                "[DATA_QUALITY_ERROR]Reached max column size limit %d",
                MAX_VARIANT_PATHS);
        table.variantPaths.addAll(variantPaths);
    }

    void publish() {
        table.write(definition.columns(), writes, casts);
        writes.clear();
    }

    private boolean isTooLong(@Nullable Object value, ColumnType type) {
        if (value instanceof List<?> elements) {
            return elements.stream().anyMatch(element -> isTooLong(element, type.element()));
        }
        int limit = type.size() > 0 ? type.size() : valueLimit();
        return value instanceof String text && text.length() > limit / 3 && text.getBytes(UTF_8).length > limit;
    }

    /** Partitions that a failed load made stay. */
    private boolean findPartition(Partitioning partitioning, Object[] values) {
        if (!partitioning.auto()) {
            if (!partitioning.listed().isEmpty() || definition.properties().containsKey("dynamic_partition.end")) {
                throw SqlError.notModelled("loads into listed or dynamic partitions");
            }
            return false;
        }
        Object value = values[Column.indexOf(definition.columns(), partitioning.column())];
        Object partition =
                partitioning.range() ? ((Timestamp) value).startOf(partitioning.unit()) : String.valueOf(value);
        synchronized (cluster) {
            if (!table.partitions.contains(partition)) {
                cluster.checkReplicas(definition);
                SqlError.refuseIf(
                        table.partitions.size() >= cluster.maxAutoPartitions,
                        "create partition failed. partition numbers %d exceeded limit of variable max_auto_partition_num %d",
                        table.partitions.size() + 1,
                        cluster.maxAutoPartitions);
                table.partitions.add(partition);
            }
        }
        return true;
    }
}
