package io.es2doris.core.export.format;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.types.DorisType;

/** Doris expressions that exported jobs convert values with. */
public final class Expressions {
    private Expressions() {}

    public static String cast(String value, DorisType type) {
        return "CAST(" + value + " AS " + type.sql() + ")";
    }

    /** An IPV6 column refuses plain IPv4 text. */
    public static String asIpv6Text(String text) {
        return "IF(instr(" + text + ", ':') > 0, " + text + ", concat('::ffff:', " + text + "))";
    }

    public static String moved(String time, String fromZone, String toZone) {
        return fromZone.equals(toZone)
                ? time
                : "convert_tz(" + time + ", " + Sql.literal(fromZone) + ", " + Sql.literal(toZone) + ")";
    }
}
