package io.es2doris.core.mapping.datax;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum DataxCode implements Code {
    DATAX_WRONG_WRITER(ERROR),
    DATAX_KEY_MISSING(ERROR),
    DATAX_VALUE_UNUSABLE(ERROR),
    DATAX_COLUMN_TWICE(ERROR),
    DATAX_COLUMN_COUNT(ERROR),
    DATAX_NEEDS_ASCII(ERROR),
    DATAX_NOT_AN_INSERT(ERROR),
    DATAX_NAMES_CLUSTER(ERROR),
    DATAX_READS_LESS(WARNING),
    DATAX_NULL_REFUSED(WARNING),
    DATAX_BYTES_AS_TEXT(NOTE),
    DATAX_BYTES_FOLDED(WARNING),
    DATAX_ONLY_FIRST(NOTE),
    DATAX_DYNAMIC(NOTE),
    DATAX_OPTION_DROPPED(WARNING),
    DATAX_COLUMN_DROPPED(WARNING),
    DATAX_VALUE_DAMAGED(WARNING),
    DATAX_POINT_AS_WRITTEN(WARNING),
    DATAX_DATES_RESPELT(NOTE),
    DATAX_ZONE_ASSUMED(WARNING),
    DATAX_SECRET_REMOVED(NOTE),
    DATAX_SETTING_IGNORED(NOTE),
    DATAX_VALUE_SKIPPED(WARNING),
    DATAX_SQL_UNCONFIRMED(WARNING),
    EXPORT_NEEDS_DATAX(ERROR);
    private final Severity severity;

    DataxCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
