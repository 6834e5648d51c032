package io.es2doris.core.imports.dictionary;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum DictionaryCode implements Code {
    NOT_A_WORKBOOK(ERROR),
    NO_DICTIONARY(ERROR),
    HEADERS_UNKNOWN(ERROR),
    SHEET_NOT_UNDERSTOOD(WARNING),
    ROW_UNCLEAR(ERROR),
    TABLE_UNNAMED(ERROR),
    TABLE_LISTED_TWICE(ERROR),
    CSV_QUOTE_UNCLOSED(ERROR),
    SHEET_SKIPPED(NOTE),
    SHEET_IS_TABLE(NOTE),
    HEADER_ASSUMED(NOTE),
    CELL_EMPTY(ERROR),
    CELL_TYPE_UNKNOWN(ERROR),
    COLUMN_LISTED_TWICE(ERROR),
    TABLE_NAMES_DIFFER(ERROR),
    TABLE_NAMES_ALIKE(WARNING),
    ROW_MATCHES_NOTHING(WARNING),
    ROW_OF_COPY(NOTE),
    COLUMN_IS_FIXED(WARNING),
    DIGITS_ASSUMED(NOTE),
    TOO_MANY_DIGITS(WARNING),
    FRACTION_SHORTENED(NOTE),
    OFFSET_NOT_KEPT(WARNING),
    MAYBE_ROW_VERSION(NOTE),
    TYPE_KEPT_AS_TEXT(NOTE);
    private final Severity severity;

    DictionaryCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
