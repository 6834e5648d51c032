package io.es2doris.core.ddl.view;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum ViewCode implements Code {
    VIEW_CLAUSE_REFUSED,
    VIEW_FIELD_REFUSED,
    VIEW_FIELD_HAS_NO_COLUMN,
    VIEW_VALUE_REFUSED,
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
