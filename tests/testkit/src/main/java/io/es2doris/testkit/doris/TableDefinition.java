package io.es2doris.testkit.doris;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What CREATE TABLE said.
 *
 * @param hashed the distribution columns; none for random buckets
 */
record TableDefinition(
        List<Column> columns,
        List<Index> indexes,
        Model model,
        List<String> keys,
        List<String> clustered,
        String comment,
        @Nullable Partitioning partitioning,
        List<String> hashed,
        String buckets,
        Map<String, String> properties) {
    static final String SEQUENCE_COLUMN = "function_column.sequence_col";
    static final String MERGE_ON_WRITE = "enable_unique_key_merge_on_write";

    enum Model {
        DUPLICATE,
        UNIQUE
    }

    record Index(String name, List<String> columns, String method, Map<String, String> properties, String comment) {}

    /**
     * @param unit the argument of {@code date_trunc}, or empty
     * @param listed the partitions written out, as text
     */
    record Partitioning(boolean auto, boolean range, String column, String unit, String listed) {}

    Optional<Column> column(String name) {
        int position = Column.indexOf(columns, name);
        return position < 0 ? Optional.empty() : Optional.of(columns.get(position));
    }

    boolean isKey(String name) {
        return keys.stream().anyMatch(name::equalsIgnoreCase);
    }

    boolean isMergeOnWrite() {
        return model == Model.UNIQUE && !"false".equalsIgnoreCase(properties.get(MERGE_ON_WRITE));
    }

    int replicas() {
        String allocation =
                properties.getOrDefault("replication_allocation", "3").replaceFirst(".*:", "");
        String count = properties.getOrDefault("replication_num", allocation).strip();
        return count.matches("\\d{1,5}") ? Integer.parseInt(count) : 0;
    }

    TableDefinition with(List<Column> otherColumns, List<Index> otherIndexes) {
        return new TableDefinition(
                otherColumns, otherIndexes, model, keys, clustered, comment, partitioning, hashed, buckets, properties);
    }

    TableDefinition with(String otherComment, Map<String, String> otherProperties) {
        return new TableDefinition(
                columns, indexes, model, keys, clustered, otherComment, partitioning, hashed, buckets, otherProperties);
    }
}
