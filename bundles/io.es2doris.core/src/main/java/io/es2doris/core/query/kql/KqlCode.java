package io.es2doris.core.query.kql;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum KqlCode implements Code {
    KQL_SYNTAX,
    KQL_TOO_DEEP;

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }
}
