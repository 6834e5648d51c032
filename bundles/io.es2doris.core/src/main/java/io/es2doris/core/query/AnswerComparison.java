package io.es2doris.core.query;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Verdict;
import java.time.Duration;
import java.util.List;

/** @param findings where the answers differ, then a document and the cause; or why they were not compared */
public record AnswerComparison(Verdict verdict, Duration clusterTime, Duration dorisTime, List<Diagnostic> findings) {
    public static AnswerComparison notChecked(List<Diagnostic> why) {
        return new AnswerComparison(Verdict.NOT_CHECKED, Duration.ZERO, Duration.ZERO, why);
    }
}
