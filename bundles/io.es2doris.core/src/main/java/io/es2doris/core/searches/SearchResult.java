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
        String name,
        String table,
        String shape,
        long count,
        Translation translation,
        Optional<AnswerComparison> comparison) {
    private static final Texts TEXTS = Texts.beside(SearchResult.class);

    public Fidelity fidelity() {
        return translation.fidelity();
    }

    private AnswerComparison compared() {
        return comparison.orElse(AnswerComparison.notChecked(List.of()));
    }

    public List<Diagnostic> diagnostics() {
        return Lists.concat(compared().findings(), translation.diagnostics());
    }

    public Severity severity() {
        return comparison
                        .filter(compared -> compared.verdict() != Verdict.EQUAL)
                        .isPresent()
                ? Severity.ERROR
                : Severity.worstOf(translation.diagnostics());
    }

    public String title() {
        return Texts.oneLine(count == 1 ? name : TEXTS.get("alike", name, Texts.count(count)));
    }

    /** For people: its fidelity, and how it compared. */
    public String label() {
        String fidelity = TEXTS.get("fidelity." + fidelity().name());
        AnswerComparison compared = compared();
        String theirs = Texts.count(compared.clusterTime().toMillis());
        String ours = Texts.count(compared.dorisTime().toMillis());
        return compared.verdict() == Verdict.NOT_CHECKED
                ? fidelity
                : TEXTS.get("compared", fidelity, compared.verdict().label(), theirs, ours);
    }

    public String statements() {
        return Lists.join(translation.sql(), statement -> statement + ";\n", "\n");
    }

    /** Under a comment that names it. */
    public String script() {
        return "-- " + title() + ": " + label() + "\n" + statements();
    }

    SearchCheck check(long at) {
        List<Diagnostic> faults = Lists.filter(translation.diagnostics(), found -> found.severity() != Severity.NOTE);
        List<SearchCheck.Reason> reasons = Lists.map(
                Lists.concat(compared().findings(), faults),
                found -> new SearchCheck.Reason(found.code().name(), found.field(), found.cause()));
        long theirs = compared().clusterTime().toMillis();
        long ours = compared().dorisTime().toMillis();
        return new SearchCheck(name, count, fidelity(), compared().verdict(), at, theirs, ours, reasons);
    }
}
