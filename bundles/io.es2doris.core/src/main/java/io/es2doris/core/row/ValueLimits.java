package io.es2doris.core.row;

import io.es2doris.core.types.DorisVersion;

/**
 * The largest values that the target takes, in bytes.
 *
 * @param column a STRING, JSON or VARIANT value; a larger one is rescued
 * @param rescued all that one row rescues; a document that needs more is rejected
 */
public record ValueLimits(int column, int rescued) {
    /** The default of the back ends' {@code string_type_length_soft_limit_bytes}, which binds JSON too. */
    public static ValueLimits of(DorisVersion version) {
        return ofBytes(version.atLeast(4, 0) ? 10 << 20 : 1 << 20);
    }

    public static ValueLimits ofBytes(int limit) {
        return new ValueLimits(limit, limit);
    }

    /** A file holds a row of any size. */
    public ValueLimits forFiles() {
        return new ValueLimits(column, Integer.MAX_VALUE);
    }
}
