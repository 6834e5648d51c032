package io.es2doris.core.copy;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum CopyCode implements Code {
    NOT_A_DATE_FIELD(Severity.ERROR),
    CATCH_UP_NEEDS_UNIQUE(Severity.ERROR),
    FOLLOW_NEEDS_FIELD(Severity.ERROR),
    TABLE_NOT_EMPTY(Severity.ERROR),
    ROUTING_FIRST_SEEN(Severity.ERROR),
    SOURCE_STILL_WRITTEN(Severity.WARNING),
    VERIFY_INCONCLUSIVE(Severity.WARNING),
    DELETES_NOT_COPIED(Severity.WARNING),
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
