package io.es2doris.core.export.format;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.plan.Content;
import io.es2doris.core.types.DorisType;
import java.util.List;

/** Doris expressions that exported jobs convert values with. */
public final class Expressions {
    /** A string or a bare value of a JSON array, with the brackets, commas and nulls around it. */
    private static final String ELEMENT =
            "(?:[\\[,\\s]|null)*(?:\"((?:[^\"\\\\]|\\\\.)*)\"|([-+.0-9eE]+|true|false))(?:[\\],\\s]|null)*";

    private Expressions() {}

    public static String cast(String value, DorisType type) {
        return "CAST(" + value + " AS " + type.sql() + ")";
    }

    /** An IPV6 column refuses plain IPv4 text. */
    public static String asIpv6Text(String text) {
        return "IF(instr(" + text + ", ':') > 0, " + text + ", concat('::ffff:', " + text + "))";
    }

    public static String firstOf(List<String> values) {
        return values.size() == 1 ? values.get(0) : "coalesce(" + String.join(", ", values) + ")";
    }

    public static String replaced(String text, String regex, String replacement) {
        return "regexp_replace(" + text + ", " + Sql.literal(regex) + ", " + Sql.literal(replacement) + ")";
    }

    /** The text of a JSON array, or of a lone value, as an ARRAY. A load on 2.1 takes no lambda, so none is used. */
    public static String array(String text, DorisType.Array type) {
        String json = "IF(" + text + " LIKE '[%' AND json_valid(" + text + ") = 1, " + text
                + ", concat('[', json_quote(" + text + "), ']'))";
        if (!type.element().isString()) {
            return cast(
                    type.element() == DorisType.Plain.IPV6 ? replaced(json, "\"([0-9.]+)\"", "\"::ffff:\\1\"") : json,
                    type);
        }
        // Doris's own cast damages escapes. So the elements become one JSON string, each ended by a control character.
        String ended = replaced(json, ELEMENT, "\\1\\2\\\\u001f");
        return "array_popback(split_by_string(json_unquote(concat('\\\"', " + ended + ", '\\\"')), unhex('1F')))";
    }

    /** Where a column's value lies in a document. */
    public static String path(Content.Value value) {
        return value.field().path()
                + switch (value.part()) {
                    case WHOLE -> "";
                    case COUNT -> ".value_count";
                    default -> value.part().suffix().replace('_', '.');
                };
    }
}
