package io.es2doris.core.export;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum ExportCode implements Code {
    EXPORT_NEEDS_KIND,
    EXPORT_NEEDS_FILE,
    EXPORT_NEEDS_CLUSTER,
    EXPORT_NEEDS_DATABASE,
    EXPORT_HAS_NO_TABLE,
    EXPORT_LOSES_DATA;

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }
}
