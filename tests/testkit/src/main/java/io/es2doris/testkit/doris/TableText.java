package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V4;

import io.es2doris.testkit.doris.TableDefinition.Index;
import io.es2doris.testkit.doris.TableDefinition.Model;
import io.es2doris.testkit.doris.TableDefinition.Partitioning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** SHOW CREATE TABLE, in Doris's own spelling and with the defaults that it adds. */
final class TableText {
    private final TableDefinition table;
    private final DorisVersion version;

    TableText(TableDefinition table, DorisVersion version) {
        this.table = table;
        this.version = version;
    }

    String create(String name) {
        Stream<String> members = Stream.concat(
                table.columns().stream().map(this::column),
                table.indexes().stream().map(this::index));
        List<String> lines = new ArrayList<>();
        lines.add(members.collect(Collectors.joining(",\n  ", "CREATE TABLE `" + name + "` (\n  ", "\n) ENGINE=OLAP")));
        if (!table.keys().isEmpty()) {
            lines.add(table.model() + " KEY" + names(table.keys()));
        }
        if (!table.clustered().isEmpty()) {
            lines.add("CLUSTER BY " + names(table.clustered()));
        }
        if (!table.comment().isEmpty()) {
            lines.add("COMMENT '" + table.comment() + "'");
        }
        if (table.partitioning() != null) {
            lines.add(partitioning(table.partitioning()));
        }
        lines.add("DISTRIBUTED BY " + (table.hashed().isEmpty() ? "RANDOM" : "HASH" + names(table.hashed()))
                + " BUCKETS " + table.buckets());
        lines.add("PROPERTIES (\n" + pairs(properties(), ",\n") + "\n);");
        return String.join("\n", lines);
    }

    String indexFormat() {
        return table.properties()
                .getOrDefault("inverted_index_storage_format", version.indexFormat)
                .toUpperCase(Locale.ROOT);
    }

    String indexProperties(Index index) {
        Map<String, String> properties = version == V4 || index.method().equals("NGRAM_BF")
                ? new TreeMap<>(index.properties())
                : new LinkedHashMap<>(index.properties());
        if (properties.containsKey("parser")) {
            properties.putIfAbsent("lower_case", "true");
            properties.putIfAbsent("support_phrase", "true");
        }
        return properties.isEmpty() ? "" : "(" + pairs(properties, ", ") + ")";
    }

    private String column(Column column) {
        String value = column.defaultValue();
        String defaultClause =
                value == null ? "" : " DEFAULT " + (value.startsWith(Column.NOW) ? value : '"' + value + '"');
        return "`" + column.name() + "` " + column.type() + (column.nullable() ? " NULL" : " NOT NULL") + defaultClause
                + comment(column.comment(), version == V2_1);
    }

    private String index(Index index) {
        String properties = indexProperties(index);
        return "INDEX " + index.name() + " " + names(index.columns()) + " USING " + index.method()
                + (properties.isEmpty() ? "" : " PROPERTIES" + properties) + comment(index.comment(), version != V4);
    }

    private static String comment(String text, boolean singleQuotes) {
        char quote = singleQuotes ? '\'' : '"';
        return text.isEmpty() ? "" : " COMMENT " + quote + text.replace("\"", "\\\"") + quote;
    }

    private static String partitioning(Partitioning partitioning) {
        String column = "`" + partitioning.column() + "`";
        return (partitioning.auto() ? "AUTO " : "") + "PARTITION BY " + (partitioning.range() ? "RANGE" : "LIST")
                + (partitioning.auto() ? " (" : "(")
                + (partitioning.unit().isEmpty() ? column : "date_trunc(" + column + ", '" + partitioning.unit() + "')")
                + ")\n(" + partitioning.listed() + ")";
    }

    private Map<String, String> properties() {
        Map<String, String> shown = new LinkedHashMap<>();
        shown.put("replication_allocation", "tag.location.default: " + table.replicas());
        shown.put("min_load_replica_num", "-1");
        shown.put("is_being_synced", "false");
        shown.put("storage_medium", "hdd");
        shown.put("storage_format", "V2");
        shown.put("inverted_index_storage_format", indexFormat());
        String usual = version == V4 ? "ZSTD" : "LZ4F";
        String compression =
                table.properties().getOrDefault("compression", usual).toUpperCase(Locale.ROOT);
        if (!compression.equals(usual)) {
            shown.put("compression", compression);
        }
        if (table.model() == Model.UNIQUE) {
            shown.put(TableDefinition.MERGE_ON_WRITE, "true");
        }
        shown.put("light_schema_change", "true");
        shown.put("disable_auto_compaction", "false");
        shown.put("enable_single_replica_compaction", "false");
        shown.put("group_commit_interval_ms", "10000");
        shown.put("group_commit_data_bytes", "134217728");
        if (table.isMergeOnWrite()) {
            shown.put("enable_mow_light_delete", "false");
        }
        Map<String, String> given = new LinkedHashMap<>(table.properties());
        given.keySet()
                .removeAll(Set.of(
                        "replication_num", "replication_allocation", "compression", "inverted_index_storage_format"));
        shown.putAll(given);
        return shown;
    }

    private static String names(List<String> names) {
        return names.stream().collect(Collectors.joining("`, `", "(`", "`)"));
    }

    static String pairs(Map<String, String> pairs, String separator) {
        return pairs.entrySet().stream()
                .map(pair -> "\"" + pair.getKey() + "\" = \"" + pair.getValue() + "\"")
                .collect(Collectors.joining(separator));
    }
}
