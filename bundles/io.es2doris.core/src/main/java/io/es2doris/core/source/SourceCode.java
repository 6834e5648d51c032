package io.es2doris.core.source;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum SourceCode implements Code {
    NOT_ONE_QUERY(ERROR),
    PAGE_INCOMPLETE(ERROR),
    PAGE_UNREADABLE(ERROR),
    DOCUMENT_TOO_LARGE(ERROR),
    NUMBER_SHARED_WIDELY(ERROR),
    SCROLL_BROKEN(ERROR),
    COPY_NEEDS_DOCUMENTS(ERROR),
    CANNOT_CATCH_UP(WARNING),
    SOURCE_CHANGED(ERROR),
    INDEX_RECREATED(ERROR),
    ALIAS_REPOINTED(ERROR),
    INDEX_IS_A_COPY(WARNING),
    INDEX_LEFT_CLOSED(WARNING),
    INDEX_IS_DOWNSAMPLED(NOTE),
    INDEX_LIFE_UNKNOWN(NOTE),
    UPDATE_REACHED_DUPLICATE(ERROR),
    LATE_WRITES_UNPLACED(ERROR),
    WRITES_NOT_SEARCHABLE(WARNING),
    WRITES_HIDDEN(ERROR),
    CLOSED_INDEX_UNCOPIED(ERROR),
    INDEX_COPY_WRITTEN(ERROR),
    DOCUMENTS_HIDDEN(ERROR),
    STATISTICS_UNSEEN(NOTE),
    STATISTICS_NOT_OFFERED(NOTE),
    VALUE_COUNTS_UNSEEN(NOTE),
    NO_TUNNEL(ERROR),
    NOTHING_MATCHED(ERROR),
    NAME_NOT_FOUND(ERROR),
    REMOTE_NOT_FOUND(ERROR),
    DATE_MATH_INVALID(ERROR),
    INDEX_SKIPPED(NOTE),
    HIDDEN_SKIPPED(NOTE),
    DOCS_NEED_ONE_TABLE(ERROR);

    private final Severity severity;

    SourceCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
