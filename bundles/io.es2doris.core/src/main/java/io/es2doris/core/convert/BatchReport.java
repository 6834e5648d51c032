package io.es2doris.core.convert;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** The text of {@code _batch_report.txt}: totals, then each error, warning and skip. */
final class BatchReport {
    static final String FILE = "_batch_report.txt";

    private static final Texts TEXTS = Texts.beside(BatchReport.class);
    private static final Set<Code> SKIPS =
            Set.of(SourceCode.INDEX_SKIPPED, SourceCode.HIDDEN_SKIPPED, JobCode.STOPPED_EARLY);

    private static final Set<Code> OF_EXISTING = Set.of(
            DorisCode.TABLE_EXISTS,
            DorisCode.TABLE_ALTERED,
            DorisCode.EXISTING_LACKS_INDEXES,
            DorisCode.INDEX_NOT_ADDED);

    private BatchReport() {}

    static String of(Survey survey, Conversion conversion) {
        List<Conversion.Section> sections = conversion.sections();
        List<Conversion.Section> tables = sections.subList(1, sections.size());
        List<Severity> worst = tables.stream()
                .filter(table -> table.diagnostics().stream().noneMatch(found -> SKIPS.contains(found.code())))
                .map(table -> Severity.worstOf(table.diagnostics()))
                .toList();
        long unread = survey.diagnostics().stream()
                .filter(found -> found.isError() && found.code() != SourceCode.NOTHING_MATCHED)
                .count();
        long skipped = sections.stream()
                .flatMap(section -> section.diagnostics().stream())
                .filter(found -> SKIPS.contains(found.code()))
                .count();
        long failed = Collections.frequency(worst, Severity.ERROR);

        long errors =
                failed + Severity.ERROR.among(sections.get(0).diagnostics()).size();
        int warned = Collections.frequency(worst, Severity.WARNING);
        StringJoiner report = new StringJoiner("\n", TEXTS.get("report.title") + "\n\n", "\n");
        report.add(TEXTS.get(
                "report.totals", worst.size() + unread + skipped, worst.size() - failed, warned, errors, skipped));
        List<TableResult> results = conversion.results();
        if (!results.isEmpty()) {
            List<TableResult.Status> statuses = Lists.map(results, TableResult::status);
            int created = Collections.frequency(statuses, TableResult.Status.CREATED);
            int absent = Collections.frequency(statuses, TableResult.Status.FAILED)
                    + Collections.frequency(statuses, TableResult.Status.NOT_RUN);
            report.add(TEXTS.get("report.executed", created, results.size() - created - absent, absent));
        }
        append(report, "report.errors", sections, Diagnostic::isError);
        append(report, "report.warnings", sections, found -> found.severity() == Severity.WARNING);
        append(report, "report.skipped", sections, found -> SKIPS.contains(found.code()));
        append(report, "report.doris", sections, found -> OF_EXISTING.contains(found.code()));
        return report.toString();
    }

    private static void append(
            StringJoiner report, String title, List<Conversion.Section> sections, Predicate<Diagnostic> wanted) {
        List<String> lines = new ArrayList<>();
        for (Conversion.Section section : sections) {
            List<Diagnostic> found = Lists.filter(section.diagnostics(), wanted);
            // A source's own findings are grouped; the job's each name a source, so none may be folded away.
            if (section.source().isEmpty()) {
                found.forEach(one -> lines.add(new DiagnosticGroup(List.of(one)).line()));
            } else {
                String source = "[" + Texts.oneLine(section.source()) + "] ";
                DiagnosticGroup.of(found).forEach(group -> lines.add(source + group.line()));
            }
        }
        if (!lines.isEmpty()) {
            report.add("\n" + TEXTS.get(title) + "\n  " + String.join("\n  ", lines));
        }
    }
}
