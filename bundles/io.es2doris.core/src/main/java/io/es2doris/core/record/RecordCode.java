package io.es2doris.core.record;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum RecordCode implements Code {
    TABLE_HELD(ERROR),
    TABLE_TAKEN_OVER(ERROR),
    TABLE_FINISHED(ERROR),
    NOTHING_RECORDED(ERROR),
    RECORD_TOO_NEW(ERROR),
    RECORDED_SECRET_MISSING(ERROR),
    RECORDED_SETTING_UNTRUSTED(ERROR),
    RECORDED_ADDRESS_UNTRUSTED(ERROR),
    MIRROR_NOT_AGREED(WARNING),
    RECORD_DAMAGED(WARNING),
    REPORT_LACKS_CLUSTER(WARNING),
    NOT_RECORDED(NOTE),
    RECORD_BEHIND(NOTE),
    RECORDED_SOURCE(NOTE);

    private final Severity severity;

    RecordCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
