package io.es2doris.core.export.format;

import io.es2doris.core.diagnostic.Diagnostic;
import java.util.List;

/**
 * A job or script for another tool.
 *
 * @param losses what that tool would damage or leave behind, field by field
 */
public record JobText(String text, List<Diagnostic> diagnostics, List<Diagnostic> losses) {
    public JobText {
        diagnostics = List.copyOf(diagnostics);
        losses = List.copyOf(losses);
    }
}
