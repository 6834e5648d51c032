package io.es2doris.core.query.sql;

import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Writes every call that takes a lambda, since a Doris 2.1 back end crashes on one whose body names a column. */
final class Lambda {
    static final String ITEM = "item";
    static final String START = ITEM + " -> ";

    private static final Pattern LITERAL = Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'");

    private Lambda() {}

    static String map(UnaryOperator<String> change, String array) {
        String changed = change.apply(ITEM);
        return changed.equals(ITEM) ? array : call("array_map", changed, array);
    }

    /** @param body of {@link #ITEM} and constants alone. A column is always quoted, and so can be told */
    static String call(String function, String body, String array) {
        if (LITERAL.matcher(body).replaceAll("").contains("`")) {
            throw new IllegalArgumentException("A lambda names a column: " + body);
        }
        return function + "(" + START + body + ", " + array + ")";
    }
}
