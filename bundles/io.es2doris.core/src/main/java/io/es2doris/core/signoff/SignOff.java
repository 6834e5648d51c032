package io.es2doris.core.signoff;

import static io.es2doris.core.export.report.Html.element;
import static io.es2doris.core.export.report.Html.number;

import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.export.report.Html;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.record.Check;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.SearchCheck;
import io.es2doris.core.record.StatusColumn;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextTemplate;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sign-off report: one page with no script and no outside resource.
 *
 * @param tables those that it is about
 * @param all of the database, since an index that another table holds has been migrated
 * @param history by table, each day's last verdict
 * @param searches by table, how each shape of search last compared
 * @param examples whether it may quote documents
 */
public record SignOff(
        String database,
        List<MigrationStatus> tables,
        List<MigrationStatus> all,
        Map<String, SortedMap<LocalDate, Check>> history,
        Map<String, List<SearchCheck>> searches,
        ClusterFacts clusters,
        boolean examples) {
    private static final Texts TEXTS = Texts.beside(SignOff.class);
    private static final int NAMES_SHOWN = 8;

    public String html(long now) {
        long equal = tables.stream().filter(SignOff::isEqual).count();
        String title = TEXTS.get("title", database);
        Html body = element(
                "body",
                element("h1", title),
                element("p", TEXTS.get("written", Texts.moment(now), ZoneId.systemDefault())),
                element(
                        "p class=\"headline " + (equal == tables.size() ? "NOTE" : "WARNING") + "\"",
                        TEXTS.get(
                                equal == tables.size() ? "allEqual" : "notAllEqual",
                                Texts.count(equal),
                                Texts.count(tables.size()))),
                element("p class=\"WARNING\"", TEXTS.get("lookBelow")).when(hasUnevenDays() || hasUnequalSearches()),
                cards(),
                section("moved", moved()),
                differences(),
                byEventDay(),
                byCalendarDay(),
                new SearchSection(Lists.map(tables, MigrationStatus::table), searches, examples).html(),
                section("left", leftOut()),
                section("unmigrated", unmigrated()),
                element(
                        "p class=\"signature\"",
                        Stream.of("signedBy", "signedOn").map(key -> element("span", TEXTS.get(key)))));
        return Html.page(TEXTS, title, new Html(new TextTemplate(SignOff.class, "style.html").text()), body);
    }

    private boolean hasUnevenDays() {
        return clusters.days.values().stream()
                .flatMap(days -> days.values().stream())
                .anyMatch(DayCount::differs);
    }

    private boolean hasUnequalSearches() {
        return tables.stream()
                .flatMap(table -> searches.getOrDefault(table.table(), List.of()).stream())
                .anyMatch(search -> search.verdict() != Verdict.EQUAL);
    }

    private static boolean isEqual(MigrationStatus table) {
        return table.severity() == Severity.NOTE && check(table).verdict() == Verdict.EQUAL;
    }

    private static Check check(MigrationStatus table) {
        return table.verdict().orElse(Check.NONE);
    }

    static Html section(String title, Object... content) {
        return element("section", element("h2", TEXTS.get(title)), Html.of(content));
    }

    private Html cards() {
        return element(
                "div class=\"cards\"",
                card("tables", table -> 1),
                card("documents", table -> check(table).documents()),
                card("rows", table -> check(table).rows()),
                card("rescued", MigrationStatus::rescuedValues),
                card("rejected", MigrationStatus::rejected));
    }

    private Html card(String title, ToLongFunction<MigrationStatus> figure) {
        return element(
                "div",
                element("b", Texts.count(tables.stream().mapToLong(figure).sum())),
                TEXTS.get("card." + title));
    }

    private Html moved() {
        String addresses = Texts.list(
                tables.stream().map(MigrationStatus::address).distinct().toList(), NAMES_SHOWN);
        Stream<Html> rows = tables.stream()
                .map(table -> element(
                        "tr",
                        element(
                                "td",
                                table.source(),
                                element(
                                                "small",
                                                " ",
                                                TEXTS.get(
                                                        "indices",
                                                        table.indices().size()))
                                        .when(table.indices().size() > 1)),
                        element("td", String.join(", ", Lists.concat(List.of(table.table()), table.children()))),
                        element(
                                "td class=\"time\"",
                                Texts.moment(table.runs()
                                        .get(table.runs().size() - 1)
                                        .began())),
                        element("td class=\"time\"", StatusColumn.STATE.text(table)),
                        number(StatusColumn.DOCUMENTS.text(table)),
                        number(StatusColumn.ROWS.text(table)),
                        element("td class=\"time " + table.severity() + "\"", StatusColumn.VERDICT.text(table)),
                        element("td class=\"time\"", StatusColumn.CHECKED.text(table))));
        return Html.of(
                element("p", TEXTS.get("from", addresses)),
                Html.table(TEXTS, "source table begun state #documents #rows verdict checked", rows),
                element("p", element("small", TEXTS.get("verdicts"))));
    }

    private Html differences() {
        List<MigrationStatus> differing = Lists.filter(
                tables,
                table -> check(table).missing()
                                + check(table).extra()
                                + check(table).differing()
                        > 0);
        Stream<Html> rows = differing.stream()
                .map(table -> element(
                        "tr",
                        element("td", table.table()),
                        number(check(table).missing()),
                        number(check(table).extra()),
                        number(check(table).differing()),
                        element("td", check(table).examples().stream().map(line -> element("div", line)))
                                .when(examples)));
        return section(
                        "differences",
                        Html.table(TEXTS, "table #missing #extra #differing" + (examples ? " examples" : ""), rows))
                .when(!differing.isEmpty());
    }

    private Html byEventDay() {
        SortedMap<LocalDate, DayCount> sums = new TreeMap<>();
        clusters.days.values().forEach(days -> days.forEach((day, count) -> sums.merge(day, count, DayCount::plus)));
        List<Html> uneven = new ArrayList<>();
        clusters.days.forEach((table, days) -> {
            List<String> dates = days.entrySet().stream()
                    .filter(day -> day.getValue().differs())
                    .map(day -> day.getValue().label(day.getKey()))
                    .toList();
            if (!dates.isEmpty()) {
                uneven.add(element("li", TEXTS.get("uneven", table, Texts.list(dates, NAMES_SHOWN))));
            }
        });
        return section(
                        "byEventDay",
                        element(
                                "p",
                                TEXTS.get("eventDays", Texts.list(clusters.days.keySet(), NAMES_SHOWN)),
                                " ",
                                Html.of(TEXTS.get("latestDays", DayChart.MOST_DAYS))
                                        .when(sums.size() > DayChart.MOST_DAYS)),
                        new DayChart(sums).html(),
                        uneven.isEmpty()
                                ? element("p class=\"NOTE\"", TEXTS.get("even"))
                                : Html.of(
                                        element("ul", uneven.stream()),
                                        element("p", element("small", TEXTS.get("unevenMeans")))))
                .when(!sums.isEmpty());
    }

    /** A table that was not compared on some day counts as it last was. */
    private Html byCalendarDay() {
        List<SortedMap<LocalDate, Check>> shown =
                Lists.map(tables, table -> history.getOrDefault(table.table(), new TreeMap<>()));
        SortedMap<LocalDate, DayCount> sums = new TreeMap<>();
        for (LocalDate day : shown.stream()
                .flatMap(days -> days.keySet().stream())
                .distinct()
                .toList()) {
            shown.stream()
                    .map(days -> days.headMap(day.plusDays(1)))
                    .filter(days -> !days.isEmpty())
                    .map(days -> days.getOrDefault(days.lastKey(), Check.NONE))
                    .forEach(check -> sums.merge(day, new DayCount(check.documents(), check.rows()), DayCount::plus));
        }
        return section("byCalendarDay", element("p", TEXTS.get("calendarDays")), new DayChart(sums).html())
                .when(sums.size() > (clusters.days.isEmpty() ? 0 : 1));
    }

    private Html leftOut() {
        List<Html> rows = tables.stream()
                .filter(table -> table.rescuedValues() + table.rejected() > 0)
                .map(table -> {
                    List<String> fields = table.rescued().entrySet().stream()
                            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                            .map(field -> field.getKey() + " (" + Texts.count(field.getValue()) + ")")
                            .toList();
                    return element(
                            "tr",
                            element("td", table.table()),
                            number(table.rescuedValues()),
                            element("td", Texts.list(fields, NAMES_SHOWN)),
                            number(table.rejected()),
                            element("td", table.rejectsAt()));
                })
                .toList();
        return rows.isEmpty()
                ? element("p", TEXTS.get("nothingLeft"))
                : Html.of(
                        element("p", TEXTS.get("leftMeans")),
                        Html.table(TEXTS, "table #rescued fields #rejected rejectsAt", rows.stream()));
    }

    private Html unmigrated() {
        Stream<Html> failures = clusters.failures.stream()
                .map(failure -> element("p class=\"WARNING\"", failure.field() + ": " + failure.cause()));
        return Html.of(
                failures,
                clusters.indices.entrySet().stream().map(cluster -> unmigrated(cluster.getKey(), cluster.getValue())),
                element("p", TEXTS.get("noCluster")).when(clusters.indices.isEmpty() && clusters.failures.isEmpty()));
    }

    /** One cluster can have several addresses, so an index counts as migrated under any. */
    private Html unmigrated(String address, List<Catalog.Entry> listed) {
        Set<String> migrated = all.stream()
                .flatMap(table -> Stream.concat(Stream.of(table.source()), table.indices().stream()))
                .collect(Collectors.toSet());
        List<Html> rows = listed.stream()
                .filter(entry ->
                        !entry.hidden() && entry.kind() != Source.Kind.ALIAS && !migrated.contains(entry.name()))
                .map(entry -> element(
                        "tr",
                        element("td", entry.name()),
                        number(entry.documents(), Texts::count),
                        number(entry.bytes(), Texts::bytes)))
                .toList();
        return rows.isEmpty()
                ? element("p", TEXTS.get("allMigrated", address))
                : Html.of(
                        element("p", TEXTS.get("someUnmigrated", address, database)),
                        Html.table(TEXTS, "index #documents #size", rows.stream()));
    }
}
