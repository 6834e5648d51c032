package io.es2doris.core.views;

import io.es2doris.core.diagnostic.Diagnostic;
import java.util.List;

/** The statements of the views that can be made, and what there is to say of all. */
public record ViewScript(String sql, List<Diagnostic> diagnostics) {}
