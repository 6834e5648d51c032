package io.es2doris.core.plan;

import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The table's properties: ours, then those of the user's that this version and model accept. */
final class PropertyRules {
    private static final int USUAL_REPLICAS = 3;
    private static final String REPLICAS = "replication_num";
    private static final String ALLOCATION = "replication_allocation";
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_.]+");
    private static final Pattern VALUE = Pattern.compile("[^\"\\\\\\p{Cc}]*");

    /** A property that a user asks for, on the table that it is meant for. */
    record Case(String value, DorisVersion version, Model model, List<Column> columns) {
        boolean is(String... values) {
            return Stream.of(values).anyMatch(value::equalsIgnoreCase);
        }

        boolean isFlag() {
            return is("true", "false");
        }

        boolean isUnique() {
            return model == Model.UNIQUE;
        }

        boolean hasVariant() {
            return columns.stream().anyMatch(column -> column.type() == DorisType.Plain.VARIANT);
        }

        boolean namesColumns(Predicate<DorisType> fitting) {
            return Stream.of(value.split(",", -1)).allMatch(name -> columns.stream()
                    .anyMatch(column -> column.name().equalsIgnoreCase(name.strip()) && fitting.test(column.type())));
        }
    }

    /** What is refused from some later version on is refused for all, since DDL for one version must pass on the next. */
    static final Map<String, Predicate<Case>> ACCEPTED = Map.ofEntries(
            Map.entry(REPLICAS, asked -> asked.value.matches("[1-9]\\d{0,3}")),
            Map.entry(
                    "compression",
                    asked -> asked.is("NO_COMPRESSION", "LZ4", "LZ4F", "LZ4HC", "ZLIB", "ZSTD", "SNAPPY")),
            Map.entry(
                    "inverted_index_storage_format",
                    asked -> asked.is("V2") || (asked.is("V3") && asked.version.has(Feature.INDEX_FORMAT_V3))),
            Map.entry(
                    "compaction_policy",
                    asked -> asked.value.equals("size_based")
                            || (asked.value.equals("time_series") && !asked.isUnique())),
            Map.entry(
                    "enable_single_replica_compaction",
                    asked -> asked.is("false") || (asked.is("true") && !asked.isUnique())),
            Map.entry("enable_unique_key_merge_on_write", asked -> asked.is("true") && asked.isUnique()),
            Map.entry("light_schema_change", asked -> asked.is("true") || (asked.is("false") && !asked.hasVariant())),
            Map.entry("store_row_column", Case::isFlag),
            Map.entry("variant_enable_flatten_nested", asked -> false),
            Map.entry("partition.retention_count", asked -> asked.version.has(Feature.PARTITION_RETENTION)),
            Map.entry(
                    "function_column.sequence_col",
                    asked -> asked.isUnique() && asked.namesColumns(type -> type.isInteger() || type.isTime())),
            Map.entry(
                    "function_column.sequence_type",
                    asked -> asked.isUnique()
                            && DorisType.parse(asked.value)
                                    .filter(type -> type.isInteger() || type.isTime())
                                    .isPresent()),
            Map.entry(
                    "bloom_filter_columns",
                    asked -> asked.namesColumns(type -> type.isString()
                            || type.isTime()
                            || (type.isInteger() && type != DorisType.Plain.TINYINT))));

    private PropertyRules() {}

    static Map<String, String> properties(TableDraft draft, Layout layout, List<TableIndex> indexes) {
        Map<String, String> properties = new LinkedHashMap<>();
        int backends = draft.request.liveBackends().orElse(Integer.MAX_VALUE);
        properties.put(
                REPLICAS,
                String.valueOf(draft.options.replicas().orElse(Math.max(1, Math.min(USUAL_REPLICAS, backends)))));
        properties.put("compression", draft.options.compression());
        properties.put("inverted_index_storage_format", "V2");
        if (layout.model() == Model.UNIQUE) {
            properties.put("enable_unique_key_merge_on_write", "true");
        } else if (layout.partition().isPresent()) {
            properties.put("compaction_policy", "time_series");
        } else if (layout.keys().isEmpty()) {
            properties.put("enable_duplicate_without_keys_by_default", "true");
        }
        if (draft.columns.stream().anyMatch(column -> column.content() == Content.Meta.SEQ_NO)) {
            properties.put("function_column.sequence_col", Content.Meta.SEQ_NO.columnName());
        }
        draft.options.properties().forEach((name, value) -> {
            if (conflicts(draft, layout, indexes, name, value)) {
                draft.report(PlanCode.PROPERTY_REFUSED, name, draft.version, value);
            } else if (accepts(draft, layout, name, value)) {
                properties.put(name, value);
            }
        });
        if (properties.containsKey(ALLOCATION)) {
            properties.remove(REPLICAS);
        } else if (backends < USUAL_REPLICAS
                && backends > 0
                && draft.options.replicas().isEmpty()) {
            draft.report(PlanCode.REPLICAS_REDUCED, REPLICAS, backends);
        }
        return properties;
    }

    /** Properties that are sound alone, but not beside the rest of this table. */
    private static boolean conflicts(
            TableDraft draft, Layout layout, List<TableIndex> indexes, String name, String value) {
        return switch (name) {
            case "colocate_with" ->
                layout.hashColumns().isEmpty() || layout.buckets().isEmpty();
            case "partition.retention_count" -> layout.partition().isEmpty();
            // It would need a header on every load, which a copy does not send.
            case "function_column.sequence_type" ->
                draft.request.forCopy() || draft.options.properties().containsKey("function_column.sequence_col");
            case "bloom_filter_columns" -> {
                Set<String> filtered = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
                indexes.stream()
                        .filter(index -> index.kind() == TableIndex.Kind.NGRAM_BF)
                        .forEach(index -> filtered.add(index.column()));
                yield !Stream.of(value.split(",", -1)).map(String::strip).allMatch(filtered::add);
            }
            default -> false;
        };
    }

    private static boolean accepts(TableDraft draft, Layout layout, String name, String value) {
        Predicate<Case> rule = ACCEPTED.get(name);
        if (!NAME.matcher(name).matches() || !VALUE.matcher(value).matches()) {
            draft.report(PlanCode.PROPERTY_MALFORMED, name);
            return false;
        }
        if (rule == null) {
            draft.report(PlanCode.PROPERTY_UNCHECKED, name);
        } else if (!rule.test(new Case(value, draft.version, layout.model(), draft.columns))) {
            draft.report(PlanCode.PROPERTY_REFUSED, name, draft.version, value);
            return false;
        }
        return true;
    }
}
