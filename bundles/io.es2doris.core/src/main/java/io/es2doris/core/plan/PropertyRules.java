package io.es2doris.core.plan;

import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The table's properties: ours, then those of the user's that this version and table accept. */
record PropertyRules(TableDraft draft, Layout layout, List<TableIndex> indexes) {
    private static final int USUAL_REPLICAS = 3;
    private static final String REPLICAS = "replication_num";
    private static final String SEQUENCE_COLUMN = "function_column.sequence_col";
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_.]+");
    private static final Pattern VALUE = Pattern.compile("[^\"\\\\\\p{Cc}]*");

    Map<String, String> properties(OptionalInt liveBackends) {
        Map<String, String> properties = new LinkedHashMap<>();
        int backends = liveBackends.orElse(Integer.MAX_VALUE);
        Optional<Integer> replicas = draft.job.get(TableKeys.REPLICAS);
        properties.put(REPLICAS, String.valueOf(replicas.orElse(Math.max(1, Math.min(USUAL_REPLICAS, backends)))));
        properties.put("compression", draft.job.value(TableKeys.COMPRESSION).name());
        properties.put("inverted_index_storage_format", "V2");
        // Not time_series compaction for logs: it lets 2,000 loads pile up, which is also where Doris refuses more.
        if (layout.model() == Model.UNIQUE) {
            properties.put("enable_unique_key_merge_on_write", "true");
        } else if (layout.keys().isEmpty()) {
            properties.put("enable_duplicate_without_keys_by_default", "true");
        }
        if (draft.has(Content.Meta.SEQ_NO)) {
            properties.put(SEQUENCE_COLUMN, Content.Meta.SEQ_NO.columnName());
        }
        draft.job.byName(TableKeys.PROPERTY).forEach((name, value) -> {
            if (!NAME.matcher(name).matches() || !VALUE.matcher(value).matches()) {
                draft.report(PlanCode.PROPERTY_MALFORMED, name);
            } else if (accepts(name, value)) {
                properties.put(name, value);
            } else {
                draft.report(PlanCode.PROPERTY_REFUSED, name, draft.version, value);
            }
        });
        if (properties.containsKey("replication_allocation")) {
            properties.remove(REPLICAS);
        } else if (backends < USUAL_REPLICAS
                && backends > 0
                && replicas.isEmpty()
                && !draft.job.has(TableKeys.PROPERTY.of(REPLICAS))) {
            draft.report(PlanCode.REPLICAS_REDUCED, REPLICAS, backends);
        }
        return properties;
    }

    /** What is refused from some later version on is refused for all, since DDL for one version must pass on the next. */
    private boolean accepts(String name, String value) {
        boolean unique = layout.model() == Model.UNIQUE;
        boolean on = value.equalsIgnoreCase("true");
        boolean off = value.equalsIgnoreCase("false");
        return switch (name) {
            case REPLICAS -> value.matches("[1-9]\\d{0,3}");
            case "compression" -> value.matches("(?i)NO_COMPRESSION|LZ4|LZ4F|LZ4HC|ZLIB|ZSTD|SNAPPY");
            case "inverted_index_storage_format" ->
                value.matches(draft.version.has(Feature.INDEX_FORMAT_V3) ? "[Vv][23]" : "[Vv]2");
            case "compaction_policy" -> value.equals("size_based") || (value.equals("time_series") && !unique);
            case "enable_single_replica_compaction" -> off || (on && !unique);
            case "enable_unique_key_merge_on_write" -> on && unique;
            case "light_schema_change" ->
                on
                        || (off
                                && draft.columns.stream()
                                        .noneMatch(column -> column.type().isVariant()));
            case "store_row_column" -> on || off;
            case "variant_enable_flatten_nested" -> false;
            case "partition.retention_count" ->
                draft.version.has(Feature.PARTITION_RETENTION)
                        && layout.partition().isPresent();
            case SEQUENCE_COLUMN -> unique && namesColumns(value, column -> isSequence(column.type()));
            // It would need a header on every load, which a copy does not send.
            case "function_column.sequence_type" -> {
                boolean free = unique && !draft.forCopy && !draft.job.has(TableKeys.PROPERTY.of(SEQUENCE_COLUMN));
                yield free && DorisType.parse(value).stream().anyMatch(PropertyRules::isSequence);
            }
            case "bloom_filter_columns" -> namesColumns(value, this::takesBloomFilter);
            case "colocate_with" ->
                !layout.hashColumns().isEmpty() && layout.buckets().isPresent() && unchecked(name);
            default -> unchecked(name);
        };
    }

    private boolean unchecked(String name) {
        draft.report(PlanCode.PROPERTY_UNCHECKED, name);
        return true;
    }

    /** Each of them once. */
    private boolean namesColumns(String list, Predicate<Column> fitting) {
        Set<String> free = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        draft.columns.stream().filter(fitting).forEach(column -> free.add(column.name()));
        return Stream.of(list.split(",", -1)).map(String::strip).allMatch(free::remove);
    }

    private static boolean isSequence(DorisType type) {
        return type.isInteger() || type.isTime();
    }

    private boolean takesBloomFilter(Column column) {
        boolean filtered = indexes.stream()
                .anyMatch(index -> index.kind() == TableIndex.Kind.NGRAM_BF
                        && index.column().equals(column.name()));
        return !filtered && (column.type().isString() || isSequence(column.type())) && column.type() != Plain.TINYINT;
    }
}
