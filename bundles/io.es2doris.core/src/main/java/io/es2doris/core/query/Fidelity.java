package io.es2doris.core.query;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import java.util.List;
import java.util.Locale;

/** How far a translation answers as Elasticsearch does. Relevance scores are never claimed. */
public enum Fidelity {
    EXACT,
    APPROXIMATE,
    REFUSED;

    static Fidelity of(List<Diagnostic> diagnostics) {
        return switch (Severity.worstOf(diagnostics)) {
            case NOTE -> EXACT;
            case WARNING -> APPROXIMATE;
            case ERROR -> REFUSED;
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
