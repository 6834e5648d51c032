package io.es2doris.core.row;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.Tokens;
import java.math.BigDecimal;
import java.math.BigInteger;

/** What one of Doris's ways of holding JSON keeps unchanged. */
record JsonRules(Holder holder, int keyBytes) {
    enum Holder {
        /** A string column, which keeps everything. */
        TEXT,
        JSON,
        /** A JSON column that must also print every digit: before 4.0 Doris prints a double in it with 15. */
        RESCUED,
        /** It keeps a boolean only in an array of objects. */
        VARIANT,
        /** Before 4.0: no integers above 2^63-1, and no boolean is relied on. */
        OLD_VARIANT
    }

    static final JsonRules TEXT = new JsonRules(Holder.TEXT, Integer.MAX_VALUE);

    /** Doris stops at 100; {@code _rescued} and merged values add a few levels of their own. */
    static final int MAX_DEPTH = 95;

    static final int MAX_KEY_BYTES = 254;
    static final int SAFE_DIGITS = 15;

    boolean isText() {
        return holder == Holder.TEXT;
    }

    boolean isVariant() {
        return holder == Holder.VARIANT || holder == Holder.OLD_VARIANT;
    }

    boolean takesKey(String key) {
        return isText() || (!key.isEmpty() && !Characters.exceed(key, keyBytes) && Characters.fitJson(key));
    }

    /** Another row may have the same path as nested objects, and before 4.0 an index cannot take both. */
    boolean takesDottedKeyAt(JsonPosition place) {
        return holder != Holder.OLD_VARIANT || place.literalKeys() || place.room() == IndexFileNames.UNLIMITED;
    }

    /** Of a VARIANT. The mapping tells what 1 and 0 mean in a boolean field. */
    boolean keepsBoolean(JsonPosition place) {
        return (place.node() != null && place.node().mappedBoolean)
                || (holder == Holder.VARIANT && place.inListedObject());
    }

    boolean keepsInteger(Tokens tokens, int token) {
        if (tokens.length(token) > 20) {
            return false;
        }
        BigInteger value = new BigInteger(tokens.text(token));
        return value.bitLength() <= (holder == Holder.OLD_VARIANT || value.signum() < 0 ? Long.SIZE - 1 : Long.SIZE);
    }

    boolean keepsDecimal(String text) {
        if (holder != Holder.RESCUED) {
            return Numbers.fitsDouble(text);
        }
        BigDecimal value = Numbers.read(text);
        return value != null && value.stripTrailingZeros().precision() <= SAFE_DIGITS && Numbers.fitsDouble(value);
    }
}
