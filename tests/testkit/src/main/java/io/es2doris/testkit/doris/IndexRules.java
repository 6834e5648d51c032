package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V3_0;
import static io.es2doris.testkit.doris.DorisVersion.V4;
import static io.es2doris.testkit.doris.SqlError.refuseIf;

import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.TableDefinition.Index;
import io.es2doris.testkit.doris.TableDefinition.Model;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Judges a table's indexes. */
final class IndexRules {
    private static final String FLAG = "true|false";
    private static final String BUILT_IN_ANALYZERS = "none|english|unicode|chinese|standard|ik|icu|basic";
    private static final String POSITIVE = "[1-9]\\d{0,9}";

    private static final Map<String, String> INVERTED = Map.of(
            "parser", "none|english|unicode|chinese|standard",
            "parser_mode", "fine_grained|coarse_grained",
            "support_phrase", FLAG,
            "lower_case", FLAG,
            "ignore_above", POSITIVE,
            "stopwords", "none",
            "char_filter_type", "char_replace",
            "char_filter_pattern", ".+",
            "char_filter_replacement", ".?");

    private static final Map<String, String> INVERTED_SINCE_4 = Map.of(
            "parser", INVERTED.get("parser") + "|ik|icu|basic",
            "analyzer", ".+",
            "normalizer", "lowercase",
            "field_pattern", ".+");

    private static final Map<String, String> ANN = Map.of(
            "index_type",
            "hnsw",
            "metric_type",
            "l2_distance|inner_product",
            "dim",
            POSITIVE,
            "max_degree",
            POSITIVE,
            "ef_construction",
            POSITIVE,
            "quantizer",
            "flat|sq4|sq8");

    private final TableDefinition table;
    private final NameRules names;
    private final DorisVersion version;
    private final Set<String> analyzers;

    IndexRules(TableDefinition table, Session session) {
        this.table = table;
        this.names = new NameRules(session);
        this.version = session.version();
        this.analyzers = session.cluster.analyzers;
    }

    void check() {
        Set<String> indexNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Set<List<Object>> purposes = new HashSet<>();
        for (Index index : table.indexes()) {
            names.checkIndex(index.name());
            refuseIf(!indexNames.add(index.name()), "index name must be unique.");
            refuseIf(index.columns().size() > 1, "%s index can only apply to a single column.", index.method());
            String name = index.columns().get(0);
            Column column = table.column(name)
                    .orElseThrow(() -> new SqlError("Column does not exist in table. invalid column: " + name));
            switch (index.method()) {
                case "INVERTED" -> checkInverted(index, column);
                case "NGRAM_BF" -> checkNgram(index, column);
                default -> checkAnn(index, column);
            }
            String pattern = index.properties().getOrDefault("field_pattern", "");
            refuseIf(
                    !pattern.isEmpty() && !column.type().members().containsKey(pattern),
                    "can not find field pattern: %s in column: %s",
                    pattern,
                    name);
            refuseIf(
                    !purposes.add(List.of(column.name(), index.method(), version == V4 && isParsed(index), pattern)),
                    "same index columns have multiple same type index is not allowed.");
        }
    }

    private static boolean isParsed(Index index) {
        return !index.properties().getOrDefault("parser", "none").equals("none")
                || index.properties().containsKey("analyzer");
    }

    private void checkInverted(Index index, Column column) {
        ColumnType type = column.type();
        boolean array = type.is(Kind.ARRAY);
        ColumnType item = array ? type.element() : type;
        boolean floatsRefused = array ? version == V2_1 : version != V4;
        boolean complexRefused = !array || version != V3_0;
        refuseIf(
                item.is(Kind.JSON) || (item.isFloating() && floatsRefused) || (item.isComplex() && complexRefused),
                "%s is not supported in INVERTED index. invalid index: %s",
                type,
                index.name());
        Map<String, String> allowed = new HashMap<>(INVERTED);
        if (version == V4) {
            allowed.putAll(INVERTED_SINCE_4);
            String analyzer = index.properties().getOrDefault("analyzer", "none");
            refuseIf(
                    !analyzer.matches(BUILT_IN_ANALYZERS) && !analyzers.contains(analyzer),
                    "Invalid custom analyzer: Analyzer '%s' does not exist",
                    analyzer);
            refuseIf(
                    index.properties().containsKey("analyzer")
                            && index.properties().containsKey("parser"),
                    "Cannot specify more than one of 'analyzer', 'parser', or 'normalizer' properties.");
            if ("ik".equals(index.properties().get("parser"))) {
                allowed.put("parser_mode", "ik_smart|ik_max_word");
            }
        }
        checkProperties(index, allowed);
        refuseIf(
                index.properties().containsKey("parser_mode")
                        && !index.properties().getOrDefault("parser", "").matches("chinese|ik"),
                "parser_mode is only available for chinese parser");
        if (isParsed(index)) {
            refuseIf(
                    !(item.isText() || item.is(Kind.VARIANT)) || (array && version != V2_1),
                    "invalid INVERTED index:INVERTED index with parser: %s is not supported for column: %s of type %s",
                    index.properties().get("parser"),
                    column.name(),
                    type);
            refuseIf(
                    table.model() == Model.UNIQUE && !table.isMergeOnWrite() && !table.isKey(column.name()),
                    "INVERTED index with parser can NOT be used in value columns of UNIQUE_KEYS table with merge_on_write disable.");
        }
        refuseIf(
                type.is(Kind.VARIANT)
                        && version != V2_1
                        && "V1".equalsIgnoreCase(table.properties().get("inverted_index_storage_format")),
                "variant is not supported in inverted index format V1");
    }

    private void checkNgram(Index index, Column column) {
        refuseIf(
                !column.type().isText(),
                "%s is not supported in ngram_bf index. invalid column: %s",
                column.type(),
                column.name());
        checkProperties(index, Map.of("gram_size", POSITIVE, "bf_size", POSITIVE));
        int slack = version == V2_1 ? 1 : 0;
        long gram = Long.parseLong(index.properties().getOrDefault("gram_size", "2"));
        long size = Long.parseLong(index.properties().getOrDefault("bf_size", "256"));
        refuseIf(
                gram > 255 + slack,
                "invalid ngram bf index params:'gram_size' should be an integer between 1 and 255.");
        refuseIf(
                size < 64 || size > 65_535 + slack,
                "invalid ngram bf index params:'bf_size' should be an integer between 64 and 65535.");
        refuseIf(
                PropertyRules.bloomFiltered(table).stream().anyMatch(column.name()::equalsIgnoreCase),
                "%s should have only one ngram bloom filter index or bloom filter index",
                column.name());
    }

    private void checkAnn(Index index, Column column) {
        refuseIf(table.model() != Model.DUPLICATE, "ANN index can only be used in DUP_KEYS table");
        refuseIf(column.nullable(), "ANN index must be built on a column that is not nullable");
        refuseIf(
                !column.type().equals(ColumnType.arrayOf(ColumnType.of(Kind.FLOAT))),
                "ANN index column item type must be float type, invalid index: %s",
                index.name());
        checkProperties(index, ANN);
        for (String key : List.of("index_type", "metric_type", "dim")) {
            refuseIf(!index.properties().containsKey(key), "%s of ann index must be specified", key);
        }
    }

    private static void checkProperties(Index index, Map<String, String> allowed) {
        index.properties().forEach((key, value) -> {
            refuseIf(!allowed.containsKey(key), "invalid %s index:Invalid index property key: %s", index.method(), key);
            refuseIf(
                    !value.matches(allowed.get(key)),
                    "invalid %s index:Invalid index '%s' value: %s, %s must be %s",
                    index.method(),
                    key,
                    value,
                    key,
                    allowed.get(key));
        });
    }
}
