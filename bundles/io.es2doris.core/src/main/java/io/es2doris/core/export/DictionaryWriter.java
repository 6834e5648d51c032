package io.es2doris.core.export;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.imports.dictionary.Dictionary;
import io.es2doris.core.mapping.Hints;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Tables as a workbook. Every cell is text, so none can be a formula. */
public final class DictionaryWriter {
    private static final Texts TEXTS = Texts.beside(DictionaryWriter.class);
    private static final int LONGEST_CELL = 32_767;
    private static final String TEXT_FORMAT = "@";
    private static final List<Integer> COLUMN_WIDTHS = List.of(24, 32, 26, 20, 40, 24, 26, 16, 14, 80);
    private static final List<Integer> FINDING_WIDTHS = List.of(24, 10, 26, 26, 80, 80);

    private DictionaryWriter() {}

    public static byte[] workbook(List<TablePlan> tables, List<Diagnostic> ofJob) {
        List<List<String>> columns = new ArrayList<>();
        List<List<String>> findings = new ArrayList<>();
        ofJob.forEach(diagnostic -> findings.add(finding("", diagnostic)));
        for (TablePlan table : tables) {
            Map<String, List<Diagnostic>> byField =
                    table.diagnostics().stream().collect(Collectors.groupingBy(Diagnostic::field));
            table.columns()
                    .forEach(column -> columns.add(row(table, column, byField.getOrDefault(column.path(), List.of()))));
            table.diagnostics().forEach(diagnostic -> findings.add(finding(table.name(), diagnostic)));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "es2doris", null)) {
            fill(workbook.newWorksheet(Dictionary.SHEET), TEXTS.get("columns"), COLUMN_WIDTHS, columns);
            fill(workbook.newWorksheet(TEXTS.get("findings.sheet")), TEXTS.get("findings"), FINDING_WIDTHS, findings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static List<String> row(TablePlan table, Column column, List<Diagnostic> diagnostics) {
        List<String> roles = new ArrayList<>();
        Layout layout = table.layout();
        if (layout.keys().contains(column.name())) {
            roles.add(layout.model() + " KEY");
        }
        if (layout.partition().stream().anyMatch(by -> by.column().equals(column.name()))) {
            roles.add("PARTITION");
        }
        Optional<String> type =
                column.field().map(field -> field.parameter(Hints.WRITTEN_TYPE).orElse(field.type()));
        return List.of(
                table.name(),
                table.comment(),
                column.name(),
                column.type().sql(),
                column.comment(),
                table.source().name(),
                column.settingPath(),
                type.orElse(""),
                String.join(", ", roles),
                Lists.join(diagnostics, found -> found.code() + ": " + found.cause() + " " + found.fix(), "\n"));
    }

    private static List<String> finding(String table, Diagnostic found) {
        return List.of(table, found.severity().label(), found.code().name(), found.field(), found.cause(), found.fix());
    }

    private static void fill(Worksheet sheet, String headers, List<Integer> widths, List<List<String>> rows) {
        String[] titles = headers.split("\\|", -1);
        int last = titles.length - 1;
        for (int column = 0; column < titles.length; column++) {
            sheet.width(column, widths.get(column));
            sheet.value(0, column, titles[column]);
            for (int row = 0; row < rows.size(); row++) {
                String text = rows.get(row).get(column);
                sheet.value(row + 1, column, text.substring(0, Math.min(text.length(), LONGEST_CELL)));
            }
        }
        // With this format, a cell that the user edits stays text too.
        sheet.range(0, 0, rows.size(), last).style().format(TEXT_FORMAT).set();
        sheet.range(0, 0, 0, last).style().bold().fillColor("DDDDDD").set();
        sheet.freezePane(0, 1);
        sheet.setAutoFilter(0, 0, last);
    }
}
