package io.es2doris.core.searches;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum SearchCode implements Code {
    NO_TABLE_FOR_INDEX(ERROR),
    SEVERAL_TABLES_SEARCHED(ERROR),
    SEARCHED_TABLE_MISSING(ERROR),
    RUN_TAKES_ONE(ERROR),
    COMPARE_NEEDS_CLUSTER(ERROR),
    INDICES_BEYOND_TABLE(WARNING),
    INDICES_WITHIN_TABLE(WARNING),
    TYPES_WITHIN_TABLE(WARNING),
    SEARCH_NEED_UNMET(WARNING),
    ROWS_NOT_SCANNED(NOTE),
    INDEX_TAKEN_FOR_TABLE(NOTE),
    SEARCHES_OF_OTHER_TABLES(NOTE);

    private final Severity severity;

    SearchCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
