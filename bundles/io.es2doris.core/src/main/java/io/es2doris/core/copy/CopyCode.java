package io.es2doris.core.copy;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum CopyCode implements Code {
    COPY_NEEDS_DOCUMENTS(ERROR),
    COPY_OPTION_NEEDS(ERROR),
    COPY_OPTION_CLASH(ERROR),
    NOT_A_DATE_FIELD(ERROR),
    CATCH_UP_NEEDS_UNIQUE(ERROR),
    FOLLOW_NEEDS_FIELD(ERROR),
    CANNOT_CATCH_UP(WARNING),
    TABLE_NOT_EMPTY(ERROR),
    PLAN_CHANGED(ERROR),
    SOURCE_CHANGED(ERROR),
    TARGET_CHANGED(ERROR),
    COPY_UNFINISHED_ELSEWHERE(ERROR),
    INDEX_RECREATED(ERROR),
    ALIAS_REPOINTED(ERROR),
    INDEX_IS_A_COPY(WARNING),
    ORIGINAL_LEFT_EARLY(ERROR),
    INDEX_LIFE_UNKNOWN(NOTE),
    UPDATE_REACHED_DUPLICATE(ERROR),
    LATE_WRITES_UNPLACED(ERROR),
    ROUTING_FIRST_SEEN(ERROR),
    SOURCE_STILL_WRITTEN(WARNING),
    VERIFY_INCONCLUSIVE(WARNING),
    DELETES_NOT_COPIED(WARNING),
    DOCUMENTS_REJECTED(WARNING),
    USER_SQL_FAILED(ERROR),
    SQL_BEFORE_TOO_LATE(ERROR),
    SQL_TAKEN_AS_RUN(WARNING),
    DDL_WRITTEN(NOTE),
    WRITES_NOT_SEARCHABLE(WARNING),
    FILES_MISSING(ERROR),
    REJECTS_SUPERSEDED(NOTE),
    RESCUED_DOCUMENTS(NOTE);

    private final Severity severity;

    CopyCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
