package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V3_0;
import static io.es2doris.testkit.doris.DorisVersion.V4;
import static io.es2doris.testkit.doris.SqlError.refuseIf;

import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.TableDefinition.Model;
import io.es2doris.testkit.doris.TableDefinition.Partitioning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Judges a table's properties. */
final class PropertyRules {
    private static final String FLAG = "true|false";
    private static final String NUMBER = "-?\\d{1,18}";
    private static final String ANY = ".*";
    private static final int MAX_DYNAMIC_PARTITIONS = 500;

    private static final Map<String, String> VALUES = Map.ofEntries(
            Map.entry("replication_num", NUMBER),
            Map.entry("replication_allocation", "tag\\.location\\.\\w+ *: *\\d+"),
            Map.entry("min_load_replica_num", NUMBER),
            Map.entry("is_being_synced", FLAG),
            Map.entry("storage_medium", "hdd"),
            Map.entry("storage_format", "V2"),
            Map.entry("inverted_index_storage_format", "V1|V2"),
            Map.entry("compression", "NO_COMPRESSION|LZ4|LZ4F|LZ4HC|ZLIB|ZSTD|SNAPPY"),
            Map.entry("compaction_policy", "time_series|size_based"),
            Map.entry("time_series_compaction_goal_size_mbytes", NUMBER),
            Map.entry("time_series_compaction_file_count_threshold", NUMBER),
            Map.entry("time_series_compaction_time_threshold_seconds", NUMBER),
            Map.entry("disable_auto_compaction", FLAG),
            Map.entry("enable_single_replica_compaction", FLAG),
            Map.entry("enable_duplicate_without_keys_by_default", FLAG),
            Map.entry("enable_mow_light_delete", FLAG),
            Map.entry("group_commit_interval_ms", NUMBER),
            Map.entry("group_commit_data_bytes", NUMBER),
            Map.entry("light_schema_change", FLAG),
            Map.entry("store_row_column", FLAG),
            Map.entry("bloom_filter_columns", ANY),
            Map.entry("estimate_partition_size", "\\d+[KMGT]B?"),
            Map.entry(TableDefinition.MERGE_ON_WRITE, FLAG),
            Map.entry(TableDefinition.SEQUENCE_COLUMN, ANY),
            Map.entry("function_column.sequence_type", "(tiny|small|big|large)?int|date|datetime"),
            Map.entry("dynamic_partition.enable", FLAG),
            Map.entry("dynamic_partition.time_unit", "HOUR|DAY|WEEK|MONTH|YEAR"),
            Map.entry("dynamic_partition.start", NUMBER),
            Map.entry("dynamic_partition.end", NUMBER),
            Map.entry("dynamic_partition.buckets", NUMBER),
            Map.entry("dynamic_partition.prefix", "[a-z]\\w*"),
            Map.entry("dynamic_partition.create_history_partition", FLAG));

    private final TableDefinition table;
    private final DorisVersion version;

    PropertyRules(TableDefinition table, DorisVersion version) {
        this.table = table;
        this.version = version;
    }

    static List<String> bloomFiltered(TableDefinition table) {
        String names = table.properties().getOrDefault("bloom_filter_columns", "");
        return names.isBlank() ? List.of() : List.of(names.strip().split(" *, *"));
    }

    void check() {
        Map<String, String> allowed = new HashMap<>(VALUES);
        if (version == V3_0) {
            allowed.put("variant_enable_flatten_nested", FLAG);
        } else if (version == V4) {
            allowed.put("inverted_index_storage_format", "V1|V2|V3");
            allowed.put("partition.retention_count", NUMBER);
        }
        table.properties().forEach((key, value) -> {
            refuseIf(!allowed.containsKey(key), "Unknown properties: {%s=%s}", key, value);
            refuseIf(!value.matches("(?i)" + allowed.get(key)), "unknown %s type: %s", key, value);
        });
        refuseIf(table.replicas() < 1 || table.replicas() > 32_767, "Replication num should between 1 and 32767");
        checkModel();
        checkColumns();
        if (table.properties().keySet().stream().anyMatch(key -> key.startsWith("dynamic_partition."))) {
            checkDynamicPartitions(table.partitioning());
        }
    }

    private boolean has(String key, String value) {
        return value.equalsIgnoreCase(table.properties().get(key));
    }

    private void checkModel() {
        boolean unique = table.model() == Model.UNIQUE;
        refuseIf(
                !table.keys().isEmpty() && has("enable_duplicate_without_keys_by_default", "true"),
                "table property 'enable_duplicate_without_keys_by_default' only can set 'true' when create olap table by default.");
        refuseIf(
                !unique && table.properties().keySet().stream().anyMatch(key -> key.startsWith("function_column.")),
                "sequence column only support UNIQUE_KEYS");
        refuseIf(
                !unique && table.properties().containsKey(TableDefinition.MERGE_ON_WRITE),
                "enable_unique_key_merge_on_write property only support unique key table");
        refuseIf(
                unique && version == V4 && has("compaction_policy", "time_series"),
                "Time series compaction policy is not supported for unique key table");
        refuseIf(
                table.isMergeOnWrite() && has("enable_single_replica_compaction", "true"),
                "enable_single_replica_compaction property is not supported for merge-on-write table");
    }

    private void checkColumns() {
        refuseIf(
                has("light_schema_change", "false")
                        && table.columns().stream()
                                .anyMatch(column -> column.type().is(Kind.VARIANT)),
                "Variant type rely on light schema change,  please use light_schema_change = true.");
        String sequence = table.properties().get(TableDefinition.SEQUENCE_COLUMN);
        if (sequence != null) {
            ColumnType type = typeOf(sequence, "The specified sequence column[%s] not exists");
            refuseIf(!type.isInteger() && !type.isTime(), "Sequence type only support integer types and date types");
        }
        for (String name : bloomFiltered(table)) {
            ColumnType type = typeOf(name, "Bloom filter column does not exist in table. invalid column: %s");
            refuseIf(
                    type.isFloating() || type.isComplex() || type.is(Kind.TINYINT, Kind.BOOLEAN, Kind.JSON),
                    "%s is not supported in bloom filter index. invalid column: %s",
                    type.kind(),
                    name);
        }
    }

    private void checkDynamicPartitions(@Nullable Partitioning partitioning) {
        if (partitioning == null || !partitioning.range()) {
            throw new SqlError("Only support dynamic partition properties on range partition table");
        }
        for (String key : List.of("time_unit", "end", "prefix")) {
            refuseIf(
                    !table.properties().containsKey("dynamic_partition." + key),
                    "Must assign dynamic_partition.%s properties",
                    key);
        }
        refuseIf(
                has("dynamic_partition.time_unit", "HOUR")
                        && typeOf(partitioning.column(), "%s").is(Kind.DATE),
                "dynamic_partition.time_unit could not be HOUR when type of partition column is DATE");
        long count = number("dynamic_partition.end")
                - (has("dynamic_partition.create_history_partition", "true") ? number("dynamic_partition.start") : 0);
        refuseIf(
                count > MAX_DYNAMIC_PARTITIONS,
                "Too many dynamic partitions: %d. Limit: %d",
                count,
                MAX_DYNAMIC_PARTITIONS);
    }

    private long number(String key) {
        return Long.parseLong(table.properties().getOrDefault(key, "0"));
    }

    private ColumnType typeOf(String name, String refusal) {
        return table.column(name)
                .orElseThrow(() -> new SqlError(refusal.formatted(name)))
                .type();
    }
}
