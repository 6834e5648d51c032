package io.es2doris.core.profile;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What aggregations can tell about one field of {@code _source}, without loading anything into the cluster's heap.
 *
 * @param counted the field whose doc values hold its values: itself or a multi-field; empty if there is none
 * @param countsAll whether every value shows there: keywords lose repeats, and limits lose values
 * @param findsAll whether {@code exists} finds every document that has a value, and no other
 */
record AggregatableField(String path, String counted, boolean countsAll, boolean findsAll, boolean date) {
    private static final Set<String> OTHERS_WITH_DOC_VALUES =
            Set.of("boolean", "ip", "keyword", "version", "geo_point");

    /** One for each field of any of the mappings, in their order, where what it says holds for all that map it. */
    static Map<String, AggregatableField> of(List<IndexMapping> mappings) {
        Map<String, AggregatableField> byPath = new LinkedHashMap<>();
        for (IndexMapping mapping : mappings) {
            // What copy_to adds is indexed, but is not in _source.
            add(byPath, mapping.fields(), Field.copyTargets(mapping.allFields()), false);
        }
        return byPath;
    }

    private static void add(
            Map<String, AggregatableField> byPath, List<Field> fields, Set<String> copiedTo, boolean apart) {
        for (Field field : fields) {
            boolean blind = apart
                    || copiedTo.contains(field.path())
                    || field.has(Field.RUNTIME, "true")
                    || field.type().equals("constant_keyword");
            AggregatableField found = blind ? new AggregatableField(field.path(), "", false, false, false) : of(field);
            byPath.merge(field.path(), found, AggregatableField::and);
            // Nested documents are indexed apart from the document that holds them.
            boolean hides = field.kind() == FieldKind.NESTED || field.has("enabled", "false");
            add(byPath, field.children(), copiedTo, apart || hides);
        }
    }

    private static AggregatableField of(Field field) {
        FieldKind kind = field.kind();
        boolean own = hasDocValues(field);
        Optional<Field> keyword = field.multiFields().stream()
                .filter(other -> kind.isString() && other.type().equals("keyword") && hasDocValues(other))
                .findFirst();
        String counted = own
                ? field.path()
                : keyword.map(other -> field.path() + "." + other.name()).orElse("");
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
        boolean number = field.kind().isNumber() && !field.type().equals("rank_feature");
        boolean usually = number || field.kind().isDate() || OTHERS_WITH_DOC_VALUES.contains(field.type());
        return usually && !field.has("doc_values", "false");
    }

    private AggregatableField and(AggregatableField other) {
        String same = counted.equals(other.counted) ? counted : "";
        return new AggregatableField(
                path, same, countsAll && other.countsAll, findsAll && other.findsAll, date && other.date);
    }
}
