package io.es2doris.core.copy;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum CopyCode implements Code {
    NOT_A_DATE_FIELD(Severity.ERROR),
    CATCH_UP_NEEDS_UNIQUE(Severity.ERROR),
    FOLLOW_NEEDS_FIELD(Severity.ERROR),
    TABLE_NOT_EMPTY(Severity.ERROR),
    SWAP_UNDER_WAY(Severity.ERROR),
    ROUTING_FIRST_SEEN(Severity.ERROR),
    SOURCE_STILL_WRITTEN(Severity.WARNING),
    VERDICT_OUTDATED(Severity.WARNING),
    SQL_AFTER_WAITS(Severity.WARNING),
    TABLE_ADOPTED(Severity.NOTE),
    OVERSIZED_KEPT(Severity.NOTE),
    DOCUMENTS_REJECTED(Severity.WARNING),
    USER_SQL_FAILED(Severity.ERROR),
    SQL_BEFORE_TOO_LATE(Severity.ERROR),
    SQL_TAKEN_AS_RUN(Severity.WARNING),
    REJECTS_SUPERSEDED(Severity.NOTE),
    RESCUED_DOCUMENTS(Severity.NOTE),
    CLOSED_INDEX_NOT_COPIED(Severity.ERROR),
    NEW_COLUMN_STARTS_LATE(Severity.WARNING),
    NEW_COLUMN_ADDED(Severity.NOTE);

    private final Severity severity;

    CopyCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
