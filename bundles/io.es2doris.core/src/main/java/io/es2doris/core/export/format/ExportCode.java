package io.es2doris.core.export.format;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum ExportCode implements Code {
    EXPORT_NEEDS_KIND(ERROR),
    EXPORT_NEEDS_FILE(ERROR),
    EXPORT_NEEDS_CLUSTER(ERROR),
    EXPORT_NEEDS_DATABASE(ERROR),
    EXPORT_HAS_NO_TABLE(ERROR),
    EXPORT_LOSES_DATA(ERROR),
    ENGINE_CANNOT_SPELL(ERROR),
    ENGINE_LOGIN(WARNING),
    ENGINE_UNPROFILED(WARNING),
    ENGINE_SAMPLE_ONLY(NOTE),
    ENGINE_DROPS_UNMAPPED(WARNING),
    ENGINE_DROPS_DOTTED(WARNING),
    ENGINE_DROPS_IDENTITY(WARNING),
    ENGINE_IGNORES_ALIAS(WARNING),
    ENGINE_COPIES_SKIPPED(WARNING),
    ENGINE_VARIANT_CHANGES(WARNING),
    ENGINE_DATE_FORMAT(WARNING),
    ENGINE_ROUNDS_NUMBERS(WARNING),
    ENGINE_STOPS(WARNING),
    SEATUNNEL_GUESSES_TYPE(WARNING),
    CATALOG_CANNOT_READ(WARNING),
    CATALOG_NEEDS_ARRAY_HINT(WARNING),
    CATALOG_DROPS_FRACTION(WARNING),
    HIVE_DATABASE_NAME(ERROR),
    HIVE_NOT_RUN(ERROR),
    HIVE_RENAMED(NOTE),
    HIVE_RANGE_NARROWER(WARNING),
    HIVE_JSON_AS_TEXT(NOTE),
    HIVE_COMMENT_LONG(WARNING),
    HIVE_NEEDS_UTF8(NOTE),
    HIVE_COLUMN_IS_PARTITION(NOTE),
    HIVE_PARTITION_RENAMED(NOTE);
    private final Severity severity;

    ExportCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
