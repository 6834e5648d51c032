package io.es2doris.core.sink;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum LoadCode implements Code {
    LOAD_ADDRESS_INVALID(ERROR),
    LOAD_PROPERTY_RESERVED(ERROR),
    LOAD_PROPERTY_INVALID(ERROR),
    FRONTEND_UNREACHABLE(ERROR),
    BACKEND_UNREACHABLE(ERROR),
    BACKEND_NOT_ENCRYPTED(ERROR),
    LOADING_BY_INSERT(NOTE),
    LOAD_REFUSED(ERROR),
    LOAD_KEEPS_FAILING(ERROR),
    LOAD_STILL_OPEN(ERROR),
    LOAD_SHORT(ERROR),
    BATCH_PARTLY_THERE(ERROR),
    TOO_MANY_ROWS_REFUSED(ERROR),
    ROW_REFUSED(WARNING),
    TARGET_CHANGED(ERROR),
    COPY_UNFINISHED_ELSEWHERE(ERROR),
    FILES_MISSING(ERROR),
    DDL_WRITTEN(NOTE);

    private final Severity severity;

    LoadCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
