package io.es2doris.core.searches;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.query.AnswerComparison;
import io.es2doris.core.query.Fidelity;
import io.es2doris.core.query.Translation;
import io.es2doris.core.record.SearchCheck;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What became of one shape of request: of its requests, the one that did worst.
 *
 * @param table empty if none was found
 * @param count of the requests of this shape
 * @param comparison where one was asked for
 */
public record SearchResult(
        String name, String table, String shape, long count, Translation translation, Optional<Compared> comparison) {
    private static final Texts TEXTS = Texts.beside(SearchResult.class);

    /** @param findings the differences, or why it was not checked */
    public record Compared(Verdict verdict, Duration clusterTime, Duration dorisTime, List<Diagnostic> findings) {
        static Compared of(AnswerComparison both) {
            return new Compared(
                    both.isEqual() ? Verdict.EQUAL : Verdict.DIFFERS,
                    both.clusterTime(),
                    both.dorisTime(),
                    both.differences());
        }

        static Compared notChecked(List<Diagnostic> why) {
            return new Compared(Verdict.NOT_CHECKED, Duration.ZERO, Duration.ZERO, why);
        }
    }

    public Fidelity fidelity() {
        return translation.fidelity();
    }

    public List<Diagnostic> diagnostics() {
        return Lists.concat(comparison.map(Compared::findings).orElse(List.of()), translation.diagnostics());
    }

    public Severity severity() {
        return comparison.filter(compared -> compared.verdict != Verdict.EQUAL).isPresent()
                ? Severity.ERROR
                : Severity.worstOf(translation.diagnostics());
    }

    public String title() {
        return Texts.oneLine(count == 1 ? name : TEXTS.get("alike", name, Texts.count(count)));
    }

    /** For people: its fidelity, and how it compared. */
    public String label() {
        String fidelity = TEXTS.get("fidelity." + fidelity().name());
        return comparison
                .filter(compared -> compared.verdict != Verdict.NOT_CHECKED)
                .map(compared -> TEXTS.get(
                        "compared",
                        fidelity,
                        compared.verdict.label(),
                        Texts.count(compared.clusterTime.toMillis()),
                        Texts.count(compared.dorisTime.toMillis())))
                .orElse(fidelity);
    }

    public String statements() {
        return Lists.join(translation.sql(), statement -> statement + ";\n", "\n");
    }

    /** Under a comment that names it. */
    public String script() {
        return "-- " + title() + ": " + label() + "\n" + statements();
    }

    SearchCheck check(long at) {
        Compared compared = comparison.orElseThrow();
        List<Diagnostic> reasons = Lists.filter(translation.diagnostics(), found -> found.severity() != Severity.NOTE);
        return new SearchCheck(
                name,
                count,
                fidelity(),
                compared.verdict,
                at,
                compared.clusterTime.toMillis(),
                compared.dorisTime.toMillis(),
                Lists.map(
                        Lists.concat(compared.findings, reasons),
                        found -> new SearchCheck.Reason(found.code().name(), found.field(), found.cause())));
    }
}
