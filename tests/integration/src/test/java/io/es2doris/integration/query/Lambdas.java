package io.es2doris.integration.query;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.regex.Pattern;

/** Finds the SQL on which a Doris 2.1 back end crashes: a lambda whose body names a column. */
final class Lambdas {
    private static final Pattern QUOTED = Pattern.compile("`[^`]*+`|'(?:[^'\\\\]++|\\\\.)*+'");

    private Lambdas() {}

    /** Returns how many lambdas there are. */
    static int assertNoneNamesAColumn(String sql) {
        String code = QUOTED.matcher(sql).replaceAll(quoted -> quoted.group().substring(0, 1));
        int lambdas = 0;
        for (int arrow = code.indexOf("->"); arrow >= 0; arrow = code.indexOf("->", arrow + 1), lambdas++) {
            for (int at = arrow, depth = 0; depth > 0 || code.charAt(at) != ','; at++) {
                assertNotEquals('`', code.charAt(at), sql);
                depth += code.charAt(at) == '(' ? 1 : code.charAt(at) == ')' ? -1 : 0;
            }
        }
        return lambdas;
    }
}
