package io.es2doris.core.reconcile;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum ReconcileCode implements Code {
    RECONCILE_NEEDS_CLUSTER(ERROR),
    RECONCILE_NEEDS_JOURNAL(ERROR),
    RECONCILE_SHARED_TABLE(WARNING),
    UNMARKED_ROWS_KEPT(WARNING),
    ROWS_OUTLIVE_DOCUMENTS(WARNING),
    SHARED_ROWS_REMOVED(WARNING),
    ROWS_REMOVED(NOTE),
    RETIRED_ROWS_KEPT(NOTE);

    private final Severity severity;

    ReconcileCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
