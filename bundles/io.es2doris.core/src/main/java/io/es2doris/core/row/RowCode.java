package io.es2doris.core.row;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

/** Rescues that leave the column wanting are warnings, as are rejects; those that add to a filled column are notes. */
public enum RowCode implements Code {
    RESCUED_MALFORMED(Severity.WARNING),
    RESCUED_OUT_OF_RANGE(Severity.WARNING),
    RESCUED_DIGITS(Severity.WARNING),
    RESCUED_TOO_LONG(Severity.WARNING),
    RESCUED_SEVERAL_VALUES(Severity.WARNING),
    RESCUED_UNMAPPED(Severity.WARNING),
    RESCUED_CHARACTERS(Severity.WARNING),
    RESCUED_JSON_NUMBER(Severity.WARNING),
    RESCUED_JSON_SHAPE(Severity.WARNING),
    RESCUED_TIME_DIGITS(Severity.NOTE),
    RESCUED_REPEATED_HOUR(Severity.NOTE),
    RESCUED_PAIRING(Severity.NOTE),
    RESCUED_DETAIL(Severity.NOTE),
    RESCUED_JSON_BOOLEAN(Severity.NOTE),
    REJECT_NO_SOURCE(Severity.WARNING),
    REJECT_NOT_JSON(Severity.WARNING),
    REJECT_VALUE_MISSING(Severity.WARNING),
    REJECT_VALUE_UNFIT(Severity.WARNING),
    REJECT_NO_KEY(Severity.WARNING),
    REJECT_TOO_LARGE(Severity.WARNING),
    REJECT_NOWHERE_TO_RESCUE(Severity.WARNING);

    private final Severity severity;

    RowCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
