package io.es2doris.core.copy;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum CopyCode implements Code {
    NOT_A_DATE_FIELD(ERROR),
    CATCH_UP_NEEDS_UNIQUE(ERROR),
    FOLLOW_NEEDS_FIELD(ERROR),
    TABLE_NOT_EMPTY(ERROR),
    ROUTING_FIRST_SEEN(ERROR),
    SOURCE_STILL_WRITTEN(WARNING),
    VERIFY_INCONCLUSIVE(WARNING),
    DELETES_NOT_COPIED(WARNING),
    DOCUMENTS_REJECTED(WARNING),
    USER_SQL_FAILED(ERROR),
    SQL_BEFORE_TOO_LATE(ERROR),
    SQL_TAKEN_AS_RUN(WARNING),
    REJECTS_SUPERSEDED(NOTE),
    RESCUED_DOCUMENTS(NOTE),
    CLOSED_INDEX_NOT_COPIED(ERROR),
    NEW_COLUMN_STARTS_LATE(WARNING),
    NEW_COLUMN_ADDED(NOTE);

    private final Severity severity;

    CopyCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
