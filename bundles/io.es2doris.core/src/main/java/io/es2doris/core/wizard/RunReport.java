package io.es2doris.core.wizard;

import io.es2doris.core.ddl.view.ViewCode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What became of a run, worded for the user.
 *
 * @param remark about the job as a whole; may be empty
 * @param offers what can be done next
 */
public record RunReport(Severity severity, String headline, String remark, List<Line> lines, List<Offer> offers) {
    private static final Texts TEXTS = Texts.beside(RunReport.class);

    /** One table. A text that does not apply is empty. */
    public record Line(
            String table, Severity severity, String result, String documents, String verification, String details) {}

    public record Offer(String label, List<Confirmation> confirmations, Run run) {
        static Offer asking(String key, Run run, List<String> tables) {
            return of(key, run, Confirmation.of(key, String.join("\n", tables)));
        }

        static Offer of(String key, Run run, Confirmation... confirmations) {
            return new Offer(TEXTS.get("offer." + key), List.of(confirmations), run);
        }
    }

    /** Of a run that could not start. */
    public static RunReport of(MigrationException failure, Run run) {
        String headline = TEXTS.get(failure.is(GeneralCode.CANCELLED) ? "outcome.stopped" : "outcome.failed");
        return new RunReport(
                Severity.ERROR, headline, failure.diagnostic().message(), List.of(), List.of(Offer.of("retry", run)));
    }

    /** Of work on a file. */
    static RunReport ofFile(String key, Object file, List<Diagnostic> findings) {
        return new RunReport(
                Severity.NOTE, TEXTS.get("report." + key, file), paragraphs(findings), List.of(), List.of());
    }

    static RunReport of(List<Line> lines, List<Diagnostic> general, boolean stopped, List<Offer> offers) {
        List<Diagnostic> telling = general.stream()
                .filter(found -> found.severity() != Severity.NOTE || found.code() == ViewCode.VIEW_CREATED)
                .toList();
        Severity ofLines =
                lines.stream().map(Line::severity).max(Severity::compareTo).orElse(Severity.NOTE);
        Severity worst = Collections.max(List.of(ofLines, Severity.worstOf(general)));
        long failed =
                lines.stream().filter(line -> line.severity == Severity.ERROR).count();
        String ending = stopped ? "stopped" : failed == 0 && worst == Severity.ERROR ? "failed" : worst.name();
        String headline = stopped && lines.size() > 1
                ? TEXTS.get("outcome.stoppedAfter", lines.size() - failed, lines.size())
                : TEXTS.get("outcome." + ending, failed, lines.size());
        return new RunReport(worst, headline, paragraphs(telling), lines, offers);
    }

    static String details(String summary, List<Diagnostic> diagnostics) {
        return (summary.strip() + "\n\n" + paragraphs(diagnostics)).strip();
    }

    static String paragraphs(List<Diagnostic> diagnostics) {
        return DiagnosticGroup.of(diagnostics).stream()
                .map(DiagnosticGroup::message)
                .collect(Collectors.joining("\n\n"));
    }

    /** All of it, for a log or the clipboard. */
    public String text() {
        Stream<String> tables = lines.stream()
                .flatMap(line -> Stream.of(
                        Stream.of(line.table, line.result, line.documents, line.verification)
                                .filter(cell -> !cell.isEmpty())
                                .collect(Collectors.joining("  ")),
                        line.details.indent(4).stripTrailing()));
        return Stream.concat(Stream.of(headline, remark), tables)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
