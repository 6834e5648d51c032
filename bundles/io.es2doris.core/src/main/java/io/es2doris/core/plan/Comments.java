package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.types.DorisType;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;

/** Comments that tell a reader of the table where a column came from. They are data, so they are not translated. */
public final class Comments {
    private static final List<String> TELLING = List.of(
            "format",
            "scaling_factor",
            "analyzer",
            "normalizer",
            "ignore_above",
            "dims",
            "dimension",
            "element_type",
            "similarity",
            "value",
            "null_value",
            "enabled",
            "dynamic",
            Field.RUNTIME,
            Field.WIDENED_FROM);
    private static final String WORDS = ": its words, for MATCH";
    private static final String UNIT = ": at unit length, for inner_product";
    private static final int MAX_LENGTH = 250;

    /** How the comment of a table begins, unless the user wrote it. */
    public static final String TABLE_PREFIX = "From Elasticsearch: ";

    private Comments() {}

    static String of(Source source) {
        return TABLE_PREFIX + shortened(source.name());
    }

    /** Whether what follows {@link #TABLE_PREFIX} in a table's comment is this source. */
    public static boolean names(String said, Source source) {
        return said.equals(shortened(source.name()));
    }

    static String of(Field field, String columnName) {
        StringJoiner comment = new StringJoiner(", ", field.path().equals(columnName) ? "" : field.path() + ": ", "")
                .add(field.type());
        TELLING.forEach(key -> field.parameter(key).ifPresent(parameter -> comment.add(key + "=" + parameter)));
        if (field.has("index", "false")) {
            comment.add("index=false");
        }
        return shortened(comment.toString());
    }

    static String ofDerived(Content.Value value) {
        return value.field().path() + (value.part() == Content.Part.WORDS ? WORDS : UNIT);
    }

    public static boolean isOfDerived(String comment) {
        return comment.endsWith(WORDS) || comment.endsWith(UNIT);
    }

    /** A DATETIME has no zone of its own, so its comment says which. */
    public static Column withZone(Column column, ZoneId zone) {
        String said = "(" + Zones.name(zone) + ")";
        boolean lacks = column.type().scalar() instanceof DorisType.DateTime
                && !column.comment().endsWith(said);
        return lacks ? column.withComment((column.comment() + " " + said).strip()) : column;
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= MAX_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_LENGTH)) + "...";
    }
}
