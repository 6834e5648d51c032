package io.es2doris.core.searches;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.convert.PlanJson;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.query.AnswerComparison;
import io.es2doris.core.query.Fidelity;
import io.es2doris.core.text.Json;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** @param diagnostics those of the file as a whole; each result has its own */
public record SearchResults(List<SearchResult> results, List<Diagnostic> diagnostics) {
    private static final Texts TEXTS = Texts.beside(SearchResults.class);

    /** A warning about the file or the record says nothing of a translation, and does not count. */
    public Severity severity() {
        return Stream.concat(
                        results.stream().map(SearchResult::severity),
                        Severity.ERROR.among(diagnostics).stream().map(Diagnostic::severity))
                .max(Comparator.naturalOrder())
                .orElse(Severity.NOTE);
    }

    public String totals() {
        String translated = TEXTS.get(
                "totals",
                Texts.count(results.stream().mapToLong(SearchResult::count).sum()),
                Texts.count(results.size()),
                count(Fidelity.EXACT),
                count(Fidelity.APPROXIMATE),
                count(Fidelity.REFUSED));
        List<Verdict> verdicts = results.stream()
                .flatMap(result -> result.comparison().stream())
                .map(AnswerComparison::verdict)
                .toList();
        int equal = Collections.frequency(verdicts, Verdict.EQUAL);
        int differing = Collections.frequency(verdicts, Verdict.DIFFERS);
        return translated + (verdicts.isEmpty() ? "" : TEXTS.get("totals.compared", equal, differing));
    }

    private String count(Fidelity fidelity) {
        return Texts.count(
                results.stream().filter(result -> result.fidelity() == fidelity).count());
    }

    public String json() {
        ObjectNode all = Json.object();
        ArrayNode queries = all.putArray("queries");
        for (SearchResult result : results) {
            ObjectNode query = queries.addObject()
                    .put("name", result.name())
                    .put("fidelity", result.fidelity().label());
            result.translation().sql().forEach(query.putArray("sql")::add);
            PlanJson.diagnostics(query, result.diagnostics());
            query.put("table", result.table().isEmpty() ? null : result.table()).put("count", result.count());
            result.comparison().ifPresent(compared -> query.put(
                            "verdict", compared.verdict().word())
                    .put("elasticsearch_ms", compared.clusterTime().toMillis())
                    .put("doris_ms", compared.dorisTime().toMillis()));
        }
        PlanJson.diagnostics(all, diagnostics);
        return all.toPrettyString() + "\n";
    }
}
