package io.es2doris.core.row;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

/** Rescues that leave the column wanting are warnings, as are rejects; those that add to a filled column are notes. */
public enum RowCode implements Code {
    RESCUED_MALFORMED,
    RESCUED_OUT_OF_RANGE,
    RESCUED_DIGITS,
    RESCUED_TOO_LONG,
    RESCUED_SEVERAL_VALUES,
    RESCUED_UNMAPPED,
    RESCUED_CHARACTERS,
    RESCUED_JSON_NUMBER,
    RESCUED_JSON_SHAPE,
    RESCUED_OVERSIZED,
    RESCUED_TIME_DIGITS,
    RESCUED_REPEATED_HOUR,
    RESCUED_PAIRING,
    RESCUED_DETAIL,
    RESCUED_JSON_BOOLEAN,
    REJECT_NO_SOURCE,
    REJECT_NOT_JSON,
    REJECT_VALUE_MISSING,
    REJECT_VALUE_UNFIT,
    REJECT_NO_KEY,
    REJECT_TOO_LARGE,
    REJECT_NOWHERE_TO_RESCUE;

    @Override
    public Severity severity() {
        boolean adds = compareTo(RESCUED_TIME_DIGITS) >= 0 && compareTo(RESCUED_JSON_BOOLEAN) <= 0;
        return adds ? Severity.NOTE : Severity.WARNING;
    }
}
