package io.es2doris.core.repair;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum RepairCode implements Code {
    REPAIR_NEEDS_CONSENT(Severity.ERROR),
    TABLE_REPAIRED(Severity.NOTE);

    private final Severity severity;

    RepairCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
