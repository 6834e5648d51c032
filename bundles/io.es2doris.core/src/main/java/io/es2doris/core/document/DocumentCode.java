package io.es2doris.core.document;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum DocumentCode implements Code {
    DUMP_BAD_LINE(Severity.WARNING),
    DUMP_HOLDS_NO_DOCUMENT(Severity.ERROR),
    DUMP_HAS_MANY_INDICES(Severity.ERROR),
    DUMP_LINE_TOO_LONG(Severity.ERROR),
    DUMP_MALFORMED(Severity.ERROR),
    DUMP_CHANGES_DOCUMENTS(Severity.ERROR),
    DUMP_HAS_NO_FILES(Severity.ERROR),
    DUMP_HAS_FOLDER(Severity.ERROR),
    DUMP_NOT_UTF8(Severity.WARNING),
    DUMP_HAS_ONE_PAGE(Severity.WARNING),
    DUMP_VALUE_PASSED_OVER(Severity.WARNING),
    MAPPING_INFERRED(Severity.NOTE),
    DUMP_IS_EMPTY(Severity.ERROR),
    DUMP_INTEGERS_ROUNDED(Severity.NOTE),
    DUMP_NOT_A_FILE(Severity.ERROR);

    private final Severity severity;

    DocumentCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
