package io.es2doris.core.document;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Tokens.Kind;
import java.math.BigDecimal;
import java.util.List;

/** Watches a dump for signs that JavaScript has rounded its large integers. */
final class RoundedIntegers {
    private static final BigDecimal LAST_SAFE_INTEGER = BigDecimal.valueOf(1L << 53);
    private static final int SAFE_DIGITS = 15;

    private List<Diagnostic> first = List.of();
    private boolean provedExact;

    void see(Tokens tokens, int source, String file, long line) {
        for (int token = source; token < tokens.after(source) && !provedExact; token++) {
            BigDecimal value = tokens.is(token, Kind.INTEGER) && tokens.length(token) > SAFE_DIGITS
                    ? Numbers.read(tokens.text(token))
                    : null;
            if (value != null && value.abs().compareTo(LAST_SAFE_INTEGER) >= 0) {
                BigDecimal printed = Numbers.read(Numbers.text(Numbers.toDouble(value)));
                provedExact = printed == null || printed.compareTo(value) != 0;
                first = first.isEmpty()
                        ? List.of(DocumentCode.DUMP_INTEGERS_ROUNDED.at(file, tokens.text(token), line))
                        : first;
            }
        }
    }

    List<Diagnostic> diagnostics() {
        return provedExact ? List.of() : first;
    }
}
