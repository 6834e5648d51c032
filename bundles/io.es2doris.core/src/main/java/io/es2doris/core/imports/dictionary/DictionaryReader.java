package io.es2doris.core.imports.dictionary;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.imports.dictionary.Dictionary.Entry;
import io.es2doris.core.imports.dictionary.Dictionary.Table;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the sheets of a workbook that list columns, and gathers their rows by table. */
final class DictionaryReader {
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\d_]");

    private final Path file;
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private boolean exported;

    DictionaryReader(Path file) {
        this.file = file;
    }

    Dictionary read() throws MigrationException {
        List<DictionarySheet> all = DictionarySheet.readAll(file);
        List<DictionarySheet> own = Lists.filter(all, page -> page.name().equalsIgnoreCase(Dictionary.SHEET));
        List<DictionarySheet> shown =
                Lists.filter(all, page -> !page.hidden() && !page.lines().isEmpty());
        for (DictionarySheet page : own.isEmpty() ? shown : own) {
            Optional<Header> named = Header.named(page);
            Optional<Header> header = named.or(() -> Header.positional(page));
            if (header.isEmpty()) {
                diagnostics.add(DictionaryCode.SHEET_SKIPPED.at(page.name()));
                continue;
            }
            if (named.isEmpty() && header.get().firstData() > 0) {
                diagnostics.add(DictionaryCode.HEADER_ASSUMED.at(
                        page.name(),
                        page.lines().get(header.get().firstData() - 1).number()));
            }
            exported |= header.get().has(Heading.SOURCE_FIELD) && header.get().has(Heading.SOURCE);
            readRows(page, header.get());
        }
        List<Table> filled =
                Lists.filter(tables.values(), table -> !table.entries().isEmpty());
        if (filled.isEmpty()) {
            throw DictionaryCode.NO_DICTIONARY.failure(file.toString());
        }
        Map<String, Table> byLetters = new HashMap<>();
        for (Table table : filled) {
            Table alike = byLetters.putIfAbsent(
                    PUNCTUATION.matcher(table.name().toLowerCase(Locale.ROOT)).replaceAll(""), table);
            if (alike != null) {
                diagnostics.add(DictionaryCode.TABLE_NAMES_ALIKE.at(
                        table.entries().get(0).columnCell(), table.name(), alike.name()));
            }
        }
        return new Dictionary(filled, exported, diagnostics);
    }

    private void readRows(DictionarySheet page, Header header) throws MigrationException {
        String name = header.has(Heading.TABLE) ? "" : page.name();
        if (!header.has(Heading.TABLE)) {
            diagnostics.add(DictionaryCode.SHEET_IS_TABLE.at(page.name()));
        }
        for (DictionarySheet.Line line :
                page.lines().subList(header.firstData(), page.lines().size())) {
            if (header.isRepeatedBy(line)) {
                continue;
            }
            // A blank cell, which is also what the rest of a merged one is, means "as above".
            name = header.cell(line, Heading.TABLE).isEmpty() ? name : header.cell(line, Heading.TABLE);
            Table table = table(name, optional(header, line, Heading.TABLE_COMMENT));
            if (header.cell(line, Heading.COLUMN).isEmpty()
                    && header.cell(line, Heading.TYPE).isEmpty()) {
                continue;
            }
            if (name.isEmpty()) {
                throw DictionaryCode.CELL_EMPTY.failure(page.address(line, header.place(Heading.TABLE)));
            }
            table.entries()
                    .add(new Entry(
                            header.cell(line, Heading.COLUMN),
                            type(header, line),
                            optional(header, line, Heading.COMMENT),
                            header.cell(line, Heading.SOURCE),
                            header.cell(line, Heading.SOURCE_FIELD),
                            page.address(line, header.place(Heading.COLUMN)),
                            page.address(line, header.place(Heading.TYPE))));
        }
    }

    /** A table's rows may lie apart and differ in case. Its comment is the first that any of them gives. */
    private Table table(String name, Optional<String> comment) {
        return tables.merge(
                name.toLowerCase(Locale.ROOT),
                new Table(name, comment, new ArrayList<>()),
                (known, again) -> known.comment().orElse("").isEmpty() && comment.isPresent()
                        ? new Table(known.name(), comment, known.entries())
                        : known);
    }

    private static Optional<String> optional(Header header, DictionarySheet.Line line, Heading heading) {
        return header.has(heading) ? Optional.of(header.cell(line, heading)) : Optional.empty();
    }

    /** With its size, where that has columns of its own. */
    private static String type(Header header, DictionarySheet.Line line) {
        String type = header.cell(line, Heading.TYPE);
        String length = header.cell(line, Heading.LENGTH);
        String precision = header.cell(line, Heading.PRECISION);
        String scale = header.cell(line, Heading.SCALE);
        if (!SourceTypes.takesDigits(type)) {
            return SourceTypes.takesLength(type) && length.matches("[1-9]\\d*") ? type + "(" + length + ")" : type;
        }
        // Beside a length and no scale, "precision" is what many call the digits after the point.
        List<String> size = header.has(Heading.LENGTH) && header.has(Heading.PRECISION) && header.has(Heading.SCALE)
                ? List.of(precision, scale)
                : List.of(length, precision, scale);
        String digits = size.stream().filter(part -> !part.isEmpty()).collect(Collectors.joining(","));
        return digits.isEmpty() || digits.startsWith("0") ? type : type + "(" + digits + ")";
    }
}
