package io.es2doris.core.ddl;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Lists;
import java.util.Collection;
import java.util.Map;

/** Quoting. */
public final class Sql {
    private Sql() {}

    public static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String names(Collection<String> names) {
        return Lists.join(names, Sql::name, ", ");
    }

    /** A value, exactly. It needs a session without NO_BACKSLASH_ESCAPES, as {@code DorisSession} opens. */
    public static String literal(String value) {
        // Older front ends read "" as one quote even between single quotes.
        String escaped = value.replace("\\", "\\\\").replace("'", "\\'").replace("\"", "\\\"");
        return "'" + escaped.replace("\n", "\\n").replace("\r", "\\r").replace("\0", "\\0") + "'";
    }

    /**
     * A comment. Doris drops backslashes from comments, keeps doubled quotes doubled, and reads escapes by the session's
     * mode; so the characters that would need an escape are replaced by ones that look alike.
     */
    public static String comment(String text) {
        return '"' + Texts.oneLine(text).replace('"', '\'').replace('\\', '＼') + '"';
    }

    /** Properties as {@code "key" = "value"}, with a separator between them. */
    public static String properties(Map<String, String> properties, String separator) {
        return Lists.join(
                properties.entrySet(),
                property -> doubleQuoted(property.getKey()) + " = " + doubleQuoted(property.getValue()),
                separator);
    }

    private static String doubleQuoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
