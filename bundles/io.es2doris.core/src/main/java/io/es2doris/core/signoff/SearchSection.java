package io.es2doris.core.signoff;

import static io.es2doris.core.export.report.Html.element;
import static io.es2doris.core.export.report.Html.number;

import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.export.report.Html;
import io.es2doris.core.query.Fidelity;
import io.es2doris.core.record.SearchCheck;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The searches that were run on both sides, those that need a look first. */
record SearchSection(List<String> tables, Map<String, List<SearchCheck>> searches, boolean examples) {
    private static final Texts TEXTS = Texts.beside(SearchSection.class);

    Html html() {
        List<Map.Entry<String, SearchCheck>> all = tables.stream()
                .flatMap(table ->
                        searches.getOrDefault(table, List.of()).stream().map(check -> Map.entry(table, check)))
                .sorted(Comparator.comparing((Map.Entry<String, SearchCheck> one) -> severity(one.getValue()))
                        .reversed()
                        .thenComparing(Map.Entry::getKey)
                        .thenComparing(one -> one.getValue().name()))
                .toList();
        long equal = all.stream()
                .filter(one -> one.getValue().verdict() == Verdict.EQUAL)
                .count();
        return SignOff.section(
                "searches",
                all.isEmpty()
                        ? element("p", TEXTS.get("noSearches"))
                        : Html.of(
                                element(
                                        "p class=\"" + (equal == all.size() ? "NOTE" : "WARNING") + "\"",
                                        TEXTS.get("searchesEqual", Texts.count(equal), Texts.count(all.size()))),
                                Html.table(
                                        TEXTS,
                                        "search table #requests translation verdict #clusterTime #dorisTime checked reasons",
                                        all.stream().map(one -> row(one.getKey(), one.getValue())))));
    }

    private static Severity severity(SearchCheck check) {
        return check.verdict() != Verdict.EQUAL
                ? Severity.ERROR
                : check.fidelity() == Fidelity.EXACT ? Severity.NOTE : Severity.WARNING;
    }

    private Html row(String table, SearchCheck check) {
        boolean ran = check.verdict() != Verdict.NOT_CHECKED;
        return element(
                "tr",
                element("td", check.name()),
                element("td", table),
                number(check.count()),
                element("td", TEXTS.get("fidelity." + check.fidelity().name())),
                element(
                        "td class=\"time " + severity(check) + "\"",
                        check.verdict().label()),
                number(ran ? check.clusterMillis() : ""),
                number(ran ? check.dorisMillis() : ""),
                element("td class=\"time\"", Texts.moment(check.at())),
                element(
                        "td",
                        check.reasons().stream()
                                .map(reason -> element(
                                        "div",
                                        reason.code(),
                                        " ",
                                        reason.field(),
                                        Html.of(" ", reason.cause()).when(examples)))));
    }
}
