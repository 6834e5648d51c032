package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum WizardCode implements Code {
    NO_DISPLAY,
    NO_CONNECTION,
    NOT_A_PAIR,
    ROWS_UNREADABLE,
    REMEMBERED_CHOICES_UNREADABLE;

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }
}
