package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.text.Lists;
import io.es2doris.core.views.ViewCode;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What became of a run, worded for the user.
 *
 * @param general of the job as a whole
 */
public record RunReport(List<Line> lines, List<Diagnostic> general) {
    /** Of a run that the user declined. */
    static final RunReport NONE = new RunReport(List.of(), List.of());

    private static final Texts TEXTS = Texts.beside(RunReport.class);

    /** @param summary as the command line prints it */
    record Line(String table, boolean done, String result, String summary, List<Diagnostic> diagnostics) {
        static Line of(String table, boolean done, String result, String summary, List<Diagnostic> all) {
            List<Diagnostic> errors = Severity.ERROR.among(all);
            String failure = Diagnostic.any(all, GeneralCode.CANCELLED)
                    ? TEXTS.get("outcome.stopped")
                    : errors.isEmpty()
                            ? TEXTS.get("outcome.notRun")
                            : errors.get(0).cause();
            return new Line(table, done, done ? result : failure, summary.strip(), all);
        }

        /** Being stopped is no fault. */
        Severity severity() {
            Severity worst = Severity.worstOf(diagnostics);
            return done || worst == Severity.ERROR ? worst : Severity.WARNING;
        }
    }

    /** Without what the user has been told before. */
    RunReport only(BiPredicate<String, Diagnostic> isNews) {
        Stream<Line> told = lines.stream()
                .map(line -> new Line(
                        line.table,
                        line.done,
                        line.result,
                        line.summary,
                        Lists.filter(line.diagnostics, found -> isNews.test(line.table, found))));
        return new RunReport(told.toList(), Lists.filter(general, found -> isNews.test("", found)));
    }

    /** Following has no end of its own, so an error that ends it is each table's result. */
    RunReport ofFollowing() {
        String ending = Severity.ERROR.among(general).stream()
                .map(Diagnostic::cause)
                .findFirst()
                .orElse("");
        return new RunReport(
                Lists.map(
                        lines,
                        line -> line.done && !ending.isEmpty()
                                ? new Line(line.table, false, ending, line.summary, line.diagnostics)
                                : line),
                general);
    }

    static <T extends TableOutcome> RunReport of(RunResult<T> result, Function<T, String> done) {
        return of(
                Lists.map(
                        result.tables(),
                        table -> Line.of(
                                table.table().table(),
                                table.isDone(),
                                done.apply(table),
                                table.report(),
                                table.diagnostics())),
                result.diagnostics());
    }

    static RunReport of(List<Line> lines, List<Diagnostic> general) {
        Predicate<Diagnostic> telling = found -> found.severity() != Severity.NOTE
                || found.code() == ViewCode.VIEW_CREATED
                || found.code() instanceof RecordCode;
        return new RunReport(lines, Lists.filter(general, telling));
    }

    /** Of a run that could not start. */
    static RunReport failed(List<String> tables, Diagnostic cause) {
        return new RunReport(
                Lists.map(tables, table -> Line.of(table, false, "", "", List.of(cause))),
                tables.isEmpty() ? List.of(cause) : List.of());
    }

    RunReport plus(RunReport other) {
        return new RunReport(Lists.concat(lines, other.lines), Lists.concat(general, other.general));
    }

    Stream<Diagnostic> diagnostics() {
        return Stream.concat(general.stream(), lines.stream().flatMap(line -> line.diagnostics.stream()));
    }

    public Severity severity() {
        return lines.stream().allMatch(Line::done)
                ? Severity.worstOf(diagnostics().toList())
                : Severity.ERROR;
    }

    public String headline() {
        long failed = lines.stream().filter(line -> !line.done).count();
        return TEXTS.get(
                failed == 0 && severity() == Severity.ERROR ? "outcome.failed" : "outcome." + severity(),
                failed,
                lines.size());
    }

    /** All of it, for a log. */
    public String text() {
        Stream<String> tables = lines.stream()
                .flatMap(line -> Stream.of(
                        line.summary.isEmpty() ? line.table : line.summary,
                        Notice.paragraphs(line.diagnostics).indent(4).stripTrailing()));
        return Stream.concat(Stream.of(headline(), Notice.paragraphs(general)), tables)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
