package io.es2doris.core.export.engine;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Content;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Where a column's value lies in a document. Both engines read only top-level keys.
 *
 * @param inner the path below {@code top}; empty for the whole of it
 */
record FieldLocation(Field top, String inner) {
    /** By the path of every field of the table. */
    static Map<String, Field> tops(List<Field> fields) {
        Map<String, Field> tops = new HashMap<>();
        fields.forEach(top -> top.tree().forEach(field -> tops.put(field.path(), top)));
        return tops;
    }

    static FieldLocation of(Content.Value value, Map<String, Field> tops) {
        Field top = Objects.requireNonNull(tops.get(value.field().path()));
        String path = value.documentPath();
        return new FieldLocation(
                top, path.equals(top.path()) ? "" : path.substring(top.path().length() + 1));
    }
}
