package io.es2doris.core.imports.dictionary;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextCode;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** One sheet as text: its rows that are not blank, each cell without the spaces around it. */
record DictionarySheet(String name, boolean hidden, List<Line> lines) {
    private static final int MAX_COLUMNS = 64;
    private static final Pattern EDGE_SPACE =
            Pattern.compile("^[\\s\\p{Z}\\u200B\\uFEFF]++|(?<![\\s\\p{Z}\\u200B\\uFEFF])[\\s\\p{Z}\\u200B\\uFEFF]++$");

    record Line(int number, List<String> cells) {
        /** Empty for a cell that the row lacks. */
        String cell(int index) {
            return index >= 0 && index < cells.size() ? cells.get(index) : "";
        }

        List<String> filled() {
            return Lists.filter(cells, cell -> !cell.isEmpty());
        }
    }

    static List<DictionarySheet> readAll(Path file, Charset encoding) throws MigrationException {
        return file.toString().matches("(?is).*sv")
                ? List.of(ofText(file, TextFiles.read(file, encoding)))
                : ofWorkbook(file);
    }

    /** Excel separates by whatever its locale does; the right separator is the one that gives most cells. */
    private static DictionarySheet ofText(Path file, String text) throws MigrationException {
        List<List<Line>> readings = new ArrayList<>();
        for (char separator : new char[] {',', ';', '\t'}) {
            try (CSVParser rows = CSVParser.parse(
                    text,
                    CSVFormat.EXCEL
                            .builder()
                            .setDelimiter(separator)
                            .setIgnoreSurroundingSpaces(true)
                            .setTrailingData(true)
                            .setLenientEof(false)
                            .build())) {
                readings.add(rows.stream()
                        .map(row -> new Line(
                                (int) row.getRecordNumber(),
                                row.stream()
                                        .limit(MAX_COLUMNS)
                                        .map(DictionarySheet::stripped)
                                        .toList()))
                        .filter(line -> !line.filled().isEmpty())
                        .toList());
            } catch (IOException | UncheckedIOException unclosedQuote) { // Not with this separator, then.
            }
        }
        List<Line> lines = readings.stream()
                .max(Comparator.comparingLong(reading ->
                        reading.stream().mapToLong(line -> line.cells.size()).sum()))
                .orElseThrow(() -> DictionaryCode.CSV_QUOTE_UNCLOSED.failure(file.toString()));
        return new DictionarySheet(
                FileCatalog.nameOf(file), false, Lists.filter(lines, line -> !String.join("", line.cells)
                        .matches("sep=.?")));
    }

    private static List<DictionarySheet> ofWorkbook(Path file) throws MigrationException {
        try {
            refuseOversized(file);
            try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile())) {
                List<DictionarySheet> pages = new ArrayList<>();
                for (Sheet sheet : workbook.getSheets().toList()) {
                    try (Stream<Row> rows = sheet.openStream()) {
                        pages.add(new DictionarySheet(
                                stripped(sheet.getName()),
                                sheet.getVisibility() != SheetVisibility.VISIBLE,
                                rows.map(DictionarySheet::line)
                                        .filter(line -> !line.filled().isEmpty())
                                        .toList()));
                    }
                }
                return pages;
            }
        } catch (ZipException | RuntimeException damaged) {
            // The reader reports a damaged workbook with whatever unchecked exception it runs into.
            throw DictionaryCode.NOT_A_WORKBOOK.failure(file.toString()).causedBy(damaged);
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
    }

    private static void refuseOversized(Path file) throws IOException, MigrationException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            if (zip.stream().mapToDouble(ZipEntry::getSize).sum() > TextFiles.MAX_BYTES) {
                throw TextCode.FILE_TOO_LARGE.failure(file.toString(), Texts.bytes(TextFiles.MAX_BYTES));
            }
        }
    }

    private static Line line(Row row) {
        return new Line(
                row.getRowNum(),
                IntStream.range(0, Math.min(row.getCellCount(), MAX_COLUMNS))
                        .mapToObj(index ->
                                row.getOptionalCell(index).map(Cell::getText).orElse(""))
                        .map(DictionarySheet::stripped)
                        .toList());
    }

    static String stripped(String text) {
        return EDGE_SPACE.matcher(text).replaceAll("");
    }

    /** As a spreadsheet names it: Data_Dic!D7. */
    String address(Line line, int column) {
        return name + "!" + new CellAddress(line.number - 1, column);
    }
}
