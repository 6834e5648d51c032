package io.es2doris.core.state;

import static io.es2doris.core.diagnostic.Severity.ERROR;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum JournalCode implements Code {
    COPY_RUNNING(ERROR),
    JOURNAL_DAMAGED(ERROR),
    JOURNAL_TOO_NEW(ERROR),
    STATE_UNWRITABLE(ERROR),
    PLAN_CHANGED(ERROR);

    private final Severity severity;

    JournalCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
