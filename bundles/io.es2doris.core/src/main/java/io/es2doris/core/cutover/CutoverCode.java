package io.es2doris.core.cutover;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum CutoverCode implements Code {
    CUTOVER_RUNNING(Severity.ERROR),
    CUTOVER_STATE_UNREADABLE(Severity.ERROR),
    LIVE_TABLE_IS_VIEW(Severity.ERROR),
    LIVE_TABLE_BEING_COPIED(Severity.ERROR),
    STAGING_DIFFERS(Severity.ERROR),
    STAGING_EMPTY(Severity.ERROR),
    STAGING_REJECTS(Severity.ERROR),
    STAGING_COLLAPSES(Severity.ERROR),
    STAGING_INCOMPLETE(Severity.ERROR),
    STAGING_LOSES_ROWS(Severity.ERROR),
    STAGING_LOSES_HISTORY(Severity.ERROR),
    NOT_EQUAL_YET(Severity.ERROR),
    WRITERS_STILL_AT_WORK(Severity.ERROR),
    TWIN_DIFFERS(Severity.ERROR),
    WRITTEN_DURING_SWAP(Severity.WARNING),
    WRITTEN_DURING_FINISH(Severity.WARNING),
    FINISHED_ALREADY(Severity.NOTE),
    TABLE_REOPENED(Severity.NOTE),
    SWAP_FORBIDDEN(Severity.ERROR),
    SWAP_IN_DOUBT(Severity.ERROR),
    SWAP_UNSETTLED(Severity.ERROR),
    SWAP_UNFINISHED(Severity.ERROR),
    NOTHING_TO_SWAP_BACK(Severity.ERROR),
    STAGING_SMALLER(Severity.WARNING),
    HISTORY_NOT_CARRIED(Severity.WARNING),
    HISTORY_CHANGED(Severity.WARNING),
    HISTORY_SEARCH_PARTIAL(Severity.WARNING),
    STAGING_LEFT(Severity.NOTE),

    OLD_TABLE_KEPT(Severity.NOTE),
    SWAPPED_BACK(Severity.NOTE);

    private final Severity severity;

    CutoverCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
