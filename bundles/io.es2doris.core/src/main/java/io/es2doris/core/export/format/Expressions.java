package io.es2doris.core.export.format;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.types.DorisType;
import java.util.List;

/** Doris expressions that exported jobs convert values with. */
public final class Expressions {
    /** A string or a bare value of a JSON array, with the brackets, commas and nulls around it. */
    private static final String ELEMENT =
            "(?:[\\[,\\s]|null)*(?:\"((?:[^\"\\\\]|\\\\.)*)\"|([-+.0-9eE]+|true|false))(?:[\\],\\s]|null)*";

    private static final String NUMBER = "(-?[0-9]+(?:[.][0-9]+)?)";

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

    /** A point in the form that a copy gives it; NULL for a rarer spelling, such as a geohash. */
    public static String point(String text, FieldKind kind) {
        boolean geo = kind == FieldKind.GEO_POINT;
        String pair = "^ *" + NUMBER + " *, *" + NUMBER + " *$";
        String listed = "^(?:\\[|POINT *\\() *" + NUMBER + "[ ,]+" + NUMBER + " *[\\])]$";
        String object = geo ? "{\"lat\":\\%s,\"lon\":\\%s}" : "{\"x\":\\%s,\"y\":\\%s}";
        return "CASE WHEN " + matches(text, "^[ \\[]*[{].*\"" + (geo ? "lat" : "x") + "\"") + " THEN " + text
                + " WHEN " + matches(text, pair) + " THEN " + replaced(text, pair, object.formatted(1, 2))
                + " WHEN " + matches(text, listed) + " THEN "
                + replaced(text, listed, geo ? object.formatted(2, 1) : object.formatted(1, 2))
                + " END";
    }

    public static String matches(String text, String regex) {
        return text + " REGEXP " + Sql.literal(regex);
    }

    /** Fails the load where text gave no value. Strict mode checks no derived column, and before 3.1 only bad JSON throws. */
    public static String orFail(String text, String value) {
        String json =
                "IF(" + text + " <> '' AND (" + value + ") IS NULL, concat('unreadable value: ', " + text + "), '0')";
        return "IF(CAST(json_parse(" + json + ") AS STRING) = '0', " + value + ", NULL)";
    }
}
