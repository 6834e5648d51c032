package io.es2doris.core.source;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum SourceCode implements Code {
    NOT_ONE_QUERY(Severity.ERROR),
    PAGE_INCOMPLETE(Severity.ERROR),
    PAGE_UNREADABLE(Severity.ERROR),
    DOCUMENT_TOO_LARGE(Severity.ERROR),
    NUMBER_SHARED_WIDELY(Severity.ERROR),
    SCROLL_BROKEN(Severity.ERROR),
    COPY_NEEDS_DOCUMENTS(Severity.ERROR),
    CANNOT_CATCH_UP(Severity.WARNING),
    SOURCE_CHANGED(Severity.ERROR),
    INDEX_RECREATED(Severity.ERROR),
    ALIAS_REPOINTED(Severity.ERROR),
    INDEX_IS_A_COPY(Severity.WARNING),
    ORIGINAL_LEFT_EARLY(Severity.ERROR),
    INDEX_LIFE_UNKNOWN(Severity.NOTE),
    UPDATE_REACHED_DUPLICATE(Severity.ERROR),
    LATE_WRITES_UNPLACED(Severity.ERROR),
    WRITES_NOT_SEARCHABLE(Severity.WARNING),
    NO_TUNNEL(Severity.ERROR),
    NOTHING_MATCHED(Severity.ERROR),
    NAME_NOT_FOUND(Severity.ERROR),
    INDEX_SKIPPED(Severity.NOTE),
    HIDDEN_SKIPPED(Severity.NOTE),
    DOCS_NEED_ONE_TABLE(Severity.ERROR),
    DELETE_UNCONFIRMED(Severity.ERROR);

    private final Severity severity;

    SourceCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
