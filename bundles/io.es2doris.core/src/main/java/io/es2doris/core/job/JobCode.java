package io.es2doris.core.job;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum JobCode implements Code {
    UNKNOWN_KEY(ERROR),
    BAD_VALUE(ERROR),
    VALUE_REPEATED(ERROR),
    NOT_A_SECTION(ERROR),
    NEITHER_FILE_NOR_YAML(ERROR),
    JOB_FILE_TOO_NEW(ERROR),
    VARIABLE_UNSET(ERROR),
    SEVERAL_SOURCES(ERROR),
    NO_SOURCE(ERROR),
    NO_TUNNEL(ERROR),
    CLOSED_INDEX_NOT_COPIED(ERROR),
    NOTHING_MATCHED(ERROR),
    NAME_NOT_FOUND(ERROR),
    INDEX_SKIPPED(NOTE),
    ONE_NAME_MANY_TABLES(ERROR),
    TABLE_NAME_IGNORED(WARNING),
    CHOSEN_TYPE_TOO_NARROW(WARNING),
    OPTION_MATCHES_NOTHING(WARNING),
    DOCS_NEED_ONE_TABLE(ERROR),
    NO_DATABASE(ERROR),
    DATABASE_MISSING(ERROR),
    BAD_DATABASE_NAME(ERROR),
    CONNECTION_READ_ONLY(ERROR),
    VERSION_AHEAD_OF_SERVER(ERROR),
    OUTPUT_IS_INPUT(ERROR),
    STOPPED_EARLY(NOTE),
    TOO_FEW_BACKENDS(ERROR),
    HIDDEN_SKIPPED(NOTE),
    TABLE_CREATED(NOTE),
    TABLE_EXISTS(NOTE),
    TABLE_NEEDS_ALTER(WARNING),
    TABLE_ALTERED(NOTE),
    TABLE_CANNOT_HOLD(ERROR);

    private final Severity severity;

    JobCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
