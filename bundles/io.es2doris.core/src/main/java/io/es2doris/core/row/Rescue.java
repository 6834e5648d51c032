package io.es2doris.core.row;

/** Why values went to {@code _rescued}. */
public final class Rescue {
    /** The names are saved in copy journals. */
    public enum Reason {
        MALFORMED,
        OUT_OF_RANGE,
        DIGITS,
        TOO_LONG,
        SEVERAL_VALUES,
        UNMAPPED,
        CHARACTERS,
        TIME_DIGITS,
        REPEATED_HOUR,
        PAIRING,
        DETAIL,
        JSON_NUMBER,
        JSON_BOOLEAN,
        JSON_SHAPE,
        OVERSIZED
    }

    public record Key(String field, Reason reason) {}

    private Rescue() {}
}
