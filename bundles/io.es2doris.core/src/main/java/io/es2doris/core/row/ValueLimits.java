package io.es2doris.core.row;

import io.es2doris.core.types.DorisVersion;

/**
 * The largest values that the target takes, in bytes.
 *
 * @param column a STRING, JSON or VARIANT value; a larger one is rescued
 * @param rescued all that one row rescues; a document that needs more is rejected
 * @param jsonKey a key in a JSON column
 */
public record ValueLimits(int column, int rescued, int jsonKey) {
    /** Before 4.0, in a back end without AVX2, as on ARM. */
    private static final int SHORT_JSON_KEY = 64;
    /** The default of the back ends' {@code string_type_length_soft_limit_bytes}, which binds JSON too. */
    public static ValueLimits of(DorisVersion version) {
        return ofBytes(version.atLeast(4, 0) ? 10 << 20 : 1 << 20);
    }

    public static ValueLimits ofBytes(int limit) {
        return new ValueLimits(limit, limit, JsonRules.MAX_KEY_BYTES);
    }

    /** For a Doris that refuses a longer key. */
    public ValueLimits withShortJsonKeys() {
        return new ValueLimits(column, rescued, SHORT_JSON_KEY);
    }

    /** A file holds a row of any size. */
    public ValueLimits forFiles() {
        return new ValueLimits(column, Integer.MAX_VALUE, jsonKey);
    }
}
