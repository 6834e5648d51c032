package io.es2doris.core.row;

/** Why values went to {@code _rescued}. */
public final class Rescue {
    /** The names are saved in copy journals. */
    public enum Reason {
        MALFORMED(RowCode.RESCUED_MALFORMED),
        OUT_OF_RANGE(RowCode.RESCUED_OUT_OF_RANGE),
        DIGITS(RowCode.RESCUED_DIGITS),
        TOO_LONG(RowCode.RESCUED_TOO_LONG),
        SEVERAL_VALUES(RowCode.RESCUED_SEVERAL_VALUES),
        UNMAPPED(RowCode.RESCUED_UNMAPPED),
        CHARACTERS(RowCode.RESCUED_CHARACTERS),
        TIME_DIGITS(RowCode.RESCUED_TIME_DIGITS),
        REPEATED_HOUR(RowCode.RESCUED_REPEATED_HOUR),
        PAIRING(RowCode.RESCUED_PAIRING),
        DETAIL(RowCode.RESCUED_DETAIL),
        JSON_NUMBER(RowCode.RESCUED_JSON_NUMBER),
        JSON_BOOLEAN(RowCode.RESCUED_JSON_BOOLEAN),
        JSON_SHAPE(RowCode.RESCUED_JSON_SHAPE);

        final RowCode code;

        Reason(RowCode code) {
            this.code = code;
        }
    }

    public record Key(String field, Reason reason) {}

    private Rescue() {}
}
