package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum VerifyCode implements Code {
    VERIFY_COUNTS_DIFFER(Severity.ERROR),
    VERIFY_MISSING(Severity.ERROR),
    VERIFY_EXTRA(Severity.ERROR),
    VERIFY_DOUBLED(Severity.ERROR),
    VERIFY_DIFFERING(Severity.ERROR),
    VERIFY_SOURCE_CHANGED(Severity.ERROR),
    VERIFY_NEEDS_ID(Severity.ERROR),
    NOT_VERIFIED(Severity.ERROR),
    VERIFY_COLLAPSED(Severity.WARNING),
    VERIFY_REJECTED(Severity.WARNING),
    VERIFY_OTHER_ROWS(Severity.NOTE),
    VERIFY_STALE(Severity.WARNING);

    private final Severity severity;

    VerifyCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
