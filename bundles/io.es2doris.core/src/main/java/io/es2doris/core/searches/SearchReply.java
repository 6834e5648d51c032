package io.es2doris.core.searches;

import io.es2doris.core.diagnostic.Diagnostic;
import java.util.List;

/** @param json Doris's answer, in the shape of Elasticsearch's */
public record SearchReply(String json, List<Diagnostic> diagnostics) {}
