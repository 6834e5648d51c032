package io.es2doris.core.export;

import io.es2doris.core.Plans;
import io.es2doris.core.api.Migration;
import io.es2doris.core.convert.Conversion;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Workbooks and jobs for tests of the exports. */
public final class Exports {
    public static final String HEADER = "Table|Table comment|Column|Type|Column comment\n";

    private Exports() {}

    /** From pairs of a sheet's name and its rows, one a line with | between the cells. */
    public static Path workbook(Path folder, String... sheets) throws IOException {
        Path file = Files.createTempFile(folder, "dictionary", ".xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "test", null)) {
            for (int i = 0; i < sheets.length; i += 2) {
                fill(workbook.newWorksheet(sheets[i]), sheets[i + 1]);
            }
        }
        return file;
    }

    /** A cell ^ is merged with the one above it, and one of digits is a number. */
    private static void fill(Worksheet sheet, String text) {
        String[] rows = text.split("\n");
        for (int row = 0; row < rows.length; row++) {
            String[] cells = rows[row].split("\\|");
            for (int column = 0; column < cells.length; column++) {
                if (cells[column].equals("^")) {
                    sheet.range(row - 1, column, row, column).merge();
                } else if (cells[column].matches("\\d+")) {
                    sheet.value(row, column, Integer.parseInt(cells[column]));
                } else if (!cells[column].isEmpty()) {
                    sheet.value(row, column, cells[column]);
                }
            }
        }
    }

    public static Job reading(Path file, String yaml) throws MigrationException {
        return Plans.job(yaml).with(SourceKeys.FILE, file.toString());
    }

    public static Job pasted(String json, String yaml) throws MigrationException {
        return Plans.job(yaml).with(SourceKeys.TEXT, Plans.json(json));
    }

    public static Conversion convert(Job job) throws MigrationException {
        return Migration.of(job).convert(Progress.NONE);
    }

    public static Export export(Job job, ExportKeys.Kind kind) throws MigrationException {
        return Migration.of(job).export(kind, Progress.NONE);
    }

    /** Each diagnostic as its code and field. */
    public static List<String> found(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(found -> found.code().name() + " " + found.field())
                .toList();
    }
}
