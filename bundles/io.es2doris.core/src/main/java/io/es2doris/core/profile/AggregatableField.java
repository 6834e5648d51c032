package io.es2doris.core.profile;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What aggregations can tell about one field of {@code _source}, without loading anything into the cluster's heap.
 *
 * @param counted the field whose doc values hold its values: itself or a multi-field; empty if there is none
 * @param countsAll whether every value shows there: keywords lose repeats, and limits lose values
 * @param findsAll whether {@code exists} finds every document that has a value, and no other
 */
record AggregatableField(String path, String counted, boolean countsAll, boolean findsAll, boolean date) {
    private static final Set<String> WITH_DOC_VALUES = Set.of(
            "byte",
            "short",
            "integer",
            "long",
            "unsigned_long",
            "double",
            "float",
            "half_float",
            "scaled_float",
            "boolean",
            "date",
            "date_nanos",
            "ip",
            "keyword",
            "version",
            "geo_point");

    /** One for each field of any of the mappings, in their order, where what it says holds for all that map it. */
    static Map<String, AggregatableField> of(List<IndexMapping> mappings) {
        Map<String, AggregatableField> byPath = new LinkedHashMap<>();
        for (IndexMapping mapping : mappings) {
            // What copy_to adds is indexed, but is not in _source.
            Set<String> copiedTo = mapping.allFields()
                    .flatMap(field -> field.parameter("copy_to").stream())
                    .flatMap(targets -> Stream.of(targets.split(",", -1)))
                    .collect(Collectors.toSet());
            add(byPath, mapping.fields(), copiedTo, false);
        }
        return byPath;
    }

    private static void add(
            Map<String, AggregatableField> byPath, List<Field> fields, Set<String> copiedTo, boolean apart) {
        for (Field field : fields) {
            boolean blind = apart || copiedTo.contains(field.path());
            byPath.merge(field.path(), blind ? blind(field) : of(field), AggregatableField::both);
            // Nested documents are indexed apart from the document that holds them.
            add(
                    byPath,
                    field.children(),
                    copiedTo,
                    apart || field.kind() == FieldKind.NESTED || field.has("enabled", "false"));
        }
    }

    private static AggregatableField blind(Field field) {
        return new AggregatableField(field.path(), "", false, false, false);
    }

    private static AggregatableField of(Field field) {
        FieldKind kind = field.kind();
        if (field.has(Field.RUNTIME, "true") || field.type().equals("constant_keyword")) {
            return blind(field);
        }
        boolean own = hasDocValues(field);
        String counted = own
                ? field.path()
                : field.multiFields().stream()
                        .filter(other -> kind.isString() && other.type().equals("keyword") && hasDocValues(other))
                        .map(other -> field.path() + "." + other.name())
                        .findFirst()
                        .orElse("");
        // The stand-in for null is indexed, but is not in _source.
        boolean literal = field.parameter("null_value").isEmpty();
        boolean countsAll = own && (kind.isNumber() || kind.isDate() || kind == FieldKind.BOOLEAN);
        boolean searchable =
                field.isIndexed() && (kind == FieldKind.VECTOR || field.type().equals("text"));
        boolean findsAll = (own || searchable)
                && literal
                && field.parameter("ignore_above").isEmpty();
        return new AggregatableField(field.path(), counted, countsAll, findsAll, own && literal && kind.isDate());
    }

    private static boolean hasDocValues(Field field) {
        return WITH_DOC_VALUES.contains(field.type()) && !field.has("doc_values", "false");
    }

    private static AggregatableField both(AggregatableField one, AggregatableField other) {
        return new AggregatableField(
                one.path,
                one.counted.equals(other.counted) ? one.counted : "",
                one.countsAll && other.countsAll,
                one.findsAll && other.findsAll,
                one.date && other.date);
    }

    boolean isUseful() {
        return findsAll || !counted.isEmpty();
    }
}
