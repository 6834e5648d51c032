package io.es2doris.core.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** How much attention a diagnostic needs. The worst severity of a run is its exit code. */
public enum Severity {
    /** Tells what was done; nothing to decide. */
    NOTE,
    /** The work is done, but the user has a decision to make. */
    WARNING,
    /** The work, or this table's part of it, is not done. */
    ERROR;

    public static Severity worstOf(Collection<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(Diagnostic::severity)
                .max(Comparator.naturalOrder())
                .orElse(NOTE);
    }

    /** Those of this severity. */
    public List<Diagnostic> among(Collection<Diagnostic> diagnostics) {
        return diagnostics.stream().filter(found -> found.severity() == this).toList();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
