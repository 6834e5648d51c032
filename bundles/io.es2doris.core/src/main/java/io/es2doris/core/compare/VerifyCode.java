package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum VerifyCode implements Code {
    VERIFY_MISSING(Severity.ERROR),
    VERIFY_EXTRA(Severity.ERROR),
    VERIFY_DELETED(Severity.WARNING),
    VERIFY_DOUBLED(Severity.ERROR),
    VERIFY_DIFFERING(Severity.ERROR),
    VERIFY_VALUES_UNREAD(Severity.ERROR),
    CHILD_ROWS_MISSING(Severity.ERROR),
    VERIFY_SOURCE_CHANGED(Severity.ERROR),
    VERIFY_NEEDS_ID(Severity.ERROR),
    NOT_VERIFIED(Severity.ERROR),
    VERIFY_BEHIND(Severity.WARNING),
    VERIFY_COLLAPSED(Severity.WARNING),
    VERIFY_REJECTED(Severity.WARNING),
    CHILD_ROWS_LACKING(Severity.WARNING),
    VERIFY_OTHER_ROWS(Severity.NOTE),
    VERIFY_STALE(Severity.WARNING),
    UNMARKED_ROWS_KEPT(Severity.WARNING),
    RETIRED_ROWS_KEPT(Severity.NOTE),
    INDEX_SUCCEEDED(Severity.NOTE);

    private final Severity severity;

    VerifyCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
