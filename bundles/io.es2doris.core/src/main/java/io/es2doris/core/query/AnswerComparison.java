package io.es2doris.core.query;

import io.es2doris.core.diagnostic.Diagnostic;
import java.time.Duration;
import java.util.List;

/** @param differences none if the answers are equal; else where they differ, then a document and the cause */
public record AnswerComparison(
        Translation translation, Duration clusterTime, Duration dorisTime, List<Diagnostic> differences) {
    public boolean isEqual() {
        return differences.isEmpty();
    }
}
