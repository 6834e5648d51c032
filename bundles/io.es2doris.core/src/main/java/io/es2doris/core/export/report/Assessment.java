package io.es2doris.core.export.report;

import static io.es2doris.core.export.report.Html.element;
import static io.es2doris.core.export.report.Html.number;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The assessment report: a self-contained page with no script and no outside resource. */
public final class Assessment {
    /** What changes for those who query the data, as against what the DBA must decide. */
    private static final Set<Code> QUERY_LOSSES = Set.of(
            PlanCode.NESTED_AS_VARIANT,
            PlanCode.POINT_AS_VARIANT,
            PlanCode.JOIN_AS_COLUMNS,
            PlanCode.RANGE_AS_COLUMNS,
            PlanCode.SEARCH_ONLY_TYPE,
            PlanCode.FIELD_COMPUTED,
            PlanCode.COPY_TO_TARGET,
            PlanCode.ANALYZER_APPROXIMATED,
            PlanCode.ANALYZER_DROPPED,
            PlanCode.IK_UNAVAILABLE,
            PlanCode.ARRAY_NOT_PARSED,
            PlanCode.CASE_NOT_FOLDED,
            PlanCode.WORDS_IN_OWN_COLUMN,
            PlanCode.WORD_SEARCH_LOST,
            PlanCode.SEMANTIC_SEARCH_LOST,
            PlanCode.NORMALIZER_LOST,
            PlanCode.NULL_VALUE_LOST,
            PlanCode.VECTOR_NOT_INDEXED,
            PlanCode.NANOSECONDS_CUT);

    private final Texts texts = Texts.beside(Assessment.class);
    private final List<Table> tables;
    private final boolean examples;

    /** {@code ddl} is empty for a table that has an error. */
    private record Table(TablePlan plan, Profile profile, String ddl) {
        long bytes() {
            return profile.bytes().orElse(0);
        }

        Severity severity() {
            return Severity.worstOf(plan.diagnostics());
        }
    }

    private Assessment(List<Table> tables, boolean examples) {
        this.tables = tables.stream()
                .sorted(Comparator.comparingLong(Table::bytes).reversed())
                .toList();
        this.examples = examples;
    }

    /** Values from documents appear only if the job asks for examples. */
    public static String html(Job job, Plan plan) {
        List<Table> tables = plan.tables().stream()
                .map(table -> new Table(table, plan.profile(table), table.hasErrors() ? "" : plan.script(table)))
                .toList();
        return new Assessment(tables, job.isOn(JobKeys.REPORT_EXAMPLES)).page(plan.diagnostics());
    }

    private String page(List<Diagnostic> ofTheJob) {
        return Html.page(
                texts,
                texts.get("title"),
                Html.NOTHING,
                element(
                        "body",
                        element("h1", texts.get("title")),
                        tables.stream().limit(1).map(table -> element("p", texts.get("target", table.plan.version()))),
                        cards(),
                        element("h2", texts.get("tables")),
                        overview(),
                        findings("job", ofTheJob.stream()),
                        IntStream.range(0, tables.size()).mapToObj(this::section)));
    }

    private Html cards() {
        return element(
                "div class=\"cards\"",
                card("b", Texts.count(tables.size()), "tables"),
                total(Profile::documents, Texts::count, "documents"),
                total(Profile::bytes, Texts::bytes, "size"),
                Stream.of(Severity.values()).map(this::card));
    }

    private Html card(Severity severity) {
        long count =
                tables.stream().filter(table -> table.severity() == severity).count();
        return card("b class=\"" + severity + "\"", String.valueOf(count), "state." + severity);
    }

    private Html card(String tag, String figure, String title) {
        return element("div", element(tag, figure), texts.get(title));
    }

    /** Nothing if no table has that figure. */
    private Html total(Function<Profile, OptionalLong> figure, LongFunction<String> form, String title) {
        OptionalLong sum = tables.stream()
                .flatMapToLong(table -> figure.apply(table.profile).stream())
                .reduce(Long::sum);
        return sum.isPresent() ? card("b", form.apply(sum.getAsLong()), title) : Html.NOTHING;
    }

    private Html overview() {
        long largest = Math.max(1, tables.stream().mapToLong(Table::bytes).max().orElse(0));
        return Html.table(
                texts,
                "source table #columns #documents #size - state",
                IntStream.range(0, tables.size()).mapToObj(i -> overviewRow(i, largest)));
    }

    private Html overviewRow(int position, long largest) {
        Table table = tables.get(position);
        TablePlan plan = table.plan;
        Html link = element("a href=\"#t" + position + "\"", plan.source().name());
        Html bar = element("div class=\"bar\" style=\"width:" + Math.round(100.0 * table.bytes() / largest) + "%\"");
        return element(
                "tr",
                element("td", link),
                element("td", plan.name()),
                number(Texts.count(plan.columns().size())),
                number(table.profile.documents(), Texts::count),
                number(table.profile.bytes(), Texts::bytes),
                element("td class=\"chart\"", bar.when(table.profile.bytes().isPresent())),
                element("td class=\"" + table.severity() + "\"", texts.get("state." + table.severity())));
    }

    private Html section(int position) {
        Table table = tables.get(position);
        List<Diagnostic> all = table.plan.diagnostics();
        Predicate<Diagnostic> loss = found -> QUERY_LOSSES.contains(found.code());
        List<Diagnostic> others = all.stream().filter(loss.negate()).toList();
        Source source = table.plan.source();
        return element(
                "section id=\"t" + position + "\"",
                element("h3", source.name(), " → ", table.plan.name()),
                element("p", texts.get("indices", Texts.list(source.indices(), 10)))
                        .when(source.spansIndices()),
                findings("decisions", others.stream().filter(found -> found.severity() != Severity.NOTE)),
                findings("losses", all.stream().filter(loss)),
                findings("notes", Severity.NOTE.among(others).stream()),
                element("details", element("summary", texts.get("columns")), columns(table)),
                element("details", element("summary", "DDL"), element("pre", table.ddl))
                        .when(!table.ddl.isEmpty()));
    }

    private Html findings(String title, Stream<Diagnostic> diagnostics) {
        List<DiagnosticGroup> groups = DiagnosticGroup.of(diagnostics.toList());
        Html list = element("ul", groups.stream().map(Assessment::finding));
        return Html.of(element("h4", texts.get(title)), list).when(!groups.isEmpty());
    }

    private static Html finding(DiagnosticGroup group) {
        Code code = group.first().code();
        return element("li", group.message(), " ", element("small class=\"" + code.severity() + "\"", code.name()));
    }

    private Html columns(Table table) {
        Stream<Html> rows = table.plan.columns().stream().map(column -> columnRow(column, table.profile));
        return Html.table(texts, "field sourceType column dorisType" + (examples ? " examples" : ""), rows);
    }

    private Html columnRow(Column column, Profile profile) {
        String seen = String.join(" · ", profile.field(column.path()).examples());
        return element(
                "tr",
                element("td", column.field().map(Field::path).orElse("")),
                element("td", column.field().map(Field::type).orElse("")),
                element("td", column.name()),
                element("td", column.type().sql()),
                element("td", seen).when(examples));
    }
}
