package io.es2doris.core.row;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.types.DorisVersion;
import java.math.BigDecimal;
import java.math.BigInteger;

/** What each of Doris's ways of holding JSON keeps unchanged. */
enum JsonRules {
    /** A string column, which keeps everything. */
    TEXT,
    JSON,
    /** A JSON column that must also print every digit: before 4.0 Doris prints a double in it with 15. */
    RESCUED,
    VARIANT,
    /** Before 4.0: no booleans, and no integers above 2^63-1. */
    OLD_VARIANT;

    /** Doris stops at 100; {@code _rescued} and merged values add a few levels of their own. */
    static final int MAX_DEPTH = 95;

    static final int MAX_KEY_BYTES = 254;
    static final int SAFE_DIGITS = 15;

    static JsonRules variantOf(DorisVersion version) {
        return version.atLeast(4, 0) ? VARIANT : OLD_VARIANT;
    }

    boolean isVariant() {
        return this == VARIANT || this == OLD_VARIANT;
    }

    boolean takesKey(String key) {
        return this == TEXT || (!key.isEmpty() && !Characters.exceed(key, MAX_KEY_BYTES) && Characters.fitJson(key));
    }

    boolean keepsInteger(Tokens tokens, int token) {
        if (tokens.length(token) > 20) {
            return false;
        }
        BigInteger value = new BigInteger(tokens.text(token));
        return value.bitLength() <= (this == OLD_VARIANT || value.signum() < 0 ? Long.SIZE - 1 : Long.SIZE);
    }

    boolean keepsDecimal(String text) {
        if (this != RESCUED) {
            return Numbers.fitsDouble(text);
        }
        BigDecimal value = Numbers.read(text);
        return value != null && value.stripTrailingZeros().precision() <= SAFE_DIGITS && Numbers.fitsDouble(value);
    }
}
