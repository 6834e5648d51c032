package io.es2doris.core.settings;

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
    ONE_NAME_MANY_TABLES(ERROR),
    TABLE_NAME_IGNORED(WARNING),
    CHOSEN_TYPE_TOO_NARROW(WARNING),
    OPTION_MATCHES_NOTHING(WARNING),
    NO_DATABASE(ERROR),
    DATABASE_MISSING(ERROR),
    BAD_DATABASE_NAME(ERROR),
    VERSION_AHEAD_OF_SERVER(ERROR),
    OUTPUT_IS_INPUT(ERROR),
    STOPPED_EARLY(NOTE),
    COPY_OPTION_NEEDS(ERROR),
    COPY_OPTION_CLASH(ERROR);

    private final Severity severity;

    JobCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
