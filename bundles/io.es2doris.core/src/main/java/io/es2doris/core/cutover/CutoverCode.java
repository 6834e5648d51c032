package io.es2doris.core.cutover;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum CutoverCode implements Code {
    CUTOVER_RUNNING(ERROR),
    CUTOVER_STATE_UNREADABLE(ERROR),
    LIVE_TABLE_IS_VIEW(ERROR),
    LIVE_TABLE_BEING_COPIED(ERROR),
    STAGING_DIFFERS(ERROR),
    STAGING_EMPTY(ERROR),
    STAGING_REJECTS(ERROR),
    STAGING_COLLAPSES(ERROR),
    STAGING_INCOMPLETE(ERROR),
    SWAP_FORBIDDEN(ERROR),
    SWAP_IN_DOUBT(ERROR),
    SWAP_UNSETTLED(ERROR),
    SWAP_UNFINISHED(ERROR),
    NOTHING_TO_SWAP_BACK(ERROR),
    STAGING_SMALLER(WARNING),
    RETIRED_ROWS_NOT_REBUILT(WARNING),
    STAGING_LEFT(NOTE),
    STAGING_VERIFIED(NOTE),
    OLD_TABLE_KEPT(NOTE),
    SWAPPED_BACK(NOTE);

    private final Severity severity;

    CutoverCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
