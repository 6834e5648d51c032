package io.es2doris.core.query.dsl;

import io.es2doris.core.diagnostic.Diagnostic;

/** Ends a translation. It is unchecked because it must pass through Lucene's parsers. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Diagnostic diagnostic;

    Refusal(Diagnostic diagnostic) {
        super(diagnostic.message(), null, false, false);
        this.diagnostic = diagnostic;
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
