package io.es2doris.core.query.input;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;

public enum InputCode implements Code {
    NO_SEARCH_FOUND(ERROR),
    NOT_A_SEARCH(ERROR),
    SEARCH_TOO_LARGE(ERROR),
    TOO_MANY_SHAPES(ERROR),
    SEARCH_BODY_ELSEWHERE(ERROR),
    SLOW_LOG_CUT(ERROR),
    SEARCH_KEY_REPEATED(ERROR),
    SEARCH_LANGUAGE_UNKNOWN(ERROR),
    SEARCH_IS_TEMPLATE(ERROR),
    SEARCH_PARAMETER_IGNORED(WARNING),
    NOT_SEARCHES(NOTE),
    STRING_READ_AS(NOTE),
    SLOW_LOG_REWRITTEN(NOTE),
    SAVED_WITHOUT_REQUEST(NOTE),
    SAVED_WITHOUT_SEARCH(NOTE);

    private final Severity severity;

    InputCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
