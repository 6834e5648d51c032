package io.es2doris.core.views;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum ViewCode implements Code {
    VIEW_CLAUSE_REFUSED,

    VIEW_FIELD_HAS_NO_COLUMN,

    VIEW_LACKS_INDICES,
    VIEW_TYPES_DIFFER,
    VIEW_NAME_TAKEN,
    VIEW_IGNORES_ROUTING,
    VIEW_CREATED;

    @Override
    public Severity severity() {
        return this == VIEW_CREATED ? Severity.NOTE : this == VIEW_IGNORES_ROUTING ? Severity.WARNING : Severity.ERROR;
    }
}
