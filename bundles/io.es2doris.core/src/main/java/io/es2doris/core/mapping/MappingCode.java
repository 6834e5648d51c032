package io.es2doris.core.mapping;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum MappingCode implements Code {
    EMPTY_INPUT(ERROR),
    NOT_A_MAPPING(ERROR),
    ERROR_REPLY(ERROR),
    NO_MAPPING_REQUEST(ERROR),
    UNCLOSED_QUOTE(ERROR),
    NO_MAPPING_FILES(ERROR),
    FIELD_MALFORMED(ERROR),
    MAPPING_TOO_DEEP(ERROR),
    TOO_MANY_FIELDS(ERROR),
    POLICY_AGE_INVALID(ERROR),
    POLICY_NOT_CARRIED(NOTE),
    KEY_REPEATED(WARNING),
    BODY_IN_FILE(WARNING),
    VALUE_PASSED_OVER(WARNING),
    MAPPING_PASSED_OVER(WARNING),
    REQUEST_WITHOUT_BODY(WARNING),
    NAME_HAS_VARIABLE(WARNING),
    REQUESTS_PASSED_OVER(NOTE),
    COMPONENT_MISSING(WARNING),
    INDEX_NAME_REPEATED(WARNING),
    SEVERAL_TYPES(NOTE),
    TYPES_WIDENED(NOTE),
    TYPES_CLASH(WARNING);

    private final Severity severity;

    MappingCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
