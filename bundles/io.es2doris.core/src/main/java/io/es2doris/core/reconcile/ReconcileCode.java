package io.es2doris.core.reconcile;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum ReconcileCode implements Code {
    RECONCILE_NEEDS_CLUSTER(Severity.ERROR),
    RECONCILE_NEEDS_JOURNAL(Severity.ERROR),
    RECONCILE_SHARED_TABLE(Severity.WARNING);

    private final Severity severity;

    ReconcileCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
