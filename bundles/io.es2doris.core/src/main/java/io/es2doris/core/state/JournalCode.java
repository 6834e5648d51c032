package io.es2doris.core.state;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum JournalCode implements Code {
    COPY_RUNNING(Severity.ERROR),
    JOURNAL_DAMAGED(Severity.ERROR),
    JOURNAL_TOO_NEW(Severity.ERROR),
    STATE_UNWRITABLE(Severity.ERROR),
    PLAN_CHANGED(Severity.ERROR);

    private final Severity severity;

    JournalCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
