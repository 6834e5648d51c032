package io.es2doris.core.imports.dictionary;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.imports.dictionary.Dictionary.Entry;
import io.es2doris.core.imports.dictionary.Dictionary.Table;
import io.es2doris.core.imports.dictionary.DictionarySheet.Line;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the sheets of a workbook that list columns, and gathers their rows by table. */
final class DictionaryReader {
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\d_]");

    private final Path file;
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    /** The cells of each row that looks like a header, but was not understood. */
    private final Map<String, String> unknown = new LinkedHashMap<>();

    private final Job job;
    private boolean exported;

    DictionaryReader(Path file, Job job) {
        this.file = file;
        this.job = job;
    }

    Dictionary read() throws MigrationException {
        List<DictionarySheet> all = DictionarySheet.readAll(file, job.value(SourceKeys.ENCODING));
        List<DictionarySheet> own = Lists.filter(all, page -> page.name().equalsIgnoreCase(Dictionary.SHEET));
        List<DictionarySheet> shown =
                Lists.filter(all, page -> !page.hidden() && !page.lines().isEmpty());
        for (DictionarySheet page : own.isEmpty() ? shown : own) {
            read(page);
        }
        List<Table> filled =
                Lists.filter(tables.values(), table -> !table.entries().isEmpty());
        if (filled.isEmpty()) {
            throw unknown.isEmpty()
                    ? DictionaryCode.NO_DICTIONARY.failure(file.toString())
                    : DictionaryCode.HEADERS_UNKNOWN.failure(
                            unknown.keySet().iterator().next(),
                            unknown.values().iterator().next());
        }
        unknown.forEach((row, cells) -> diagnostics.add(DictionaryCode.SHEET_NOT_UNDERSTOOD.at(row, cells)));
        Map<String, Table> byLetters = new HashMap<>();
        for (Table table : filled) {
            Table alike = byLetters.putIfAbsent(
                    PUNCTUATION
                            .matcher(Normalizer.normalize(table.name(), Normalizer.Form.NFKD)
                                    .toLowerCase(Locale.ROOT))
                            .replaceAll(""),
                    table);
            if (alike != null) {
                diagnostics.add(DictionaryCode.TABLE_NAMES_ALIKE.at(
                        table.entries().get(0).columnCell(), table.name(), alike.name()));
            }
        }
        return new Dictionary(filled, exported, diagnostics);
    }

    private void read(DictionarySheet page) throws MigrationException {
        List<Header> headers = Header.named(page, job.byName(SourceKeys.HEADER));
        if (headers.isEmpty()) {
            headers = Header.positional(page).stream().toList();
            headers.stream()
                    .filter(header -> header.firstData() > 0)
                    .forEach(header -> diagnostics.add(DictionaryCode.HEADER_ASSUMED.at(
                            page.name(),
                            page.lines().get(header.firstData() - 1).number())));
        }
        if (headers.isEmpty()) {
            Header.likely(page)
                    .ifPresentOrElse(
                            line -> unknown.put(page.address(line, 0), String.join(" | ", line.filled())),
                            () -> diagnostics.add(DictionaryCode.SHEET_SKIPPED.at(page.name())));
        }
        int captionStart = 0;
        String name = "";
        for (int at = 0; at < headers.size(); at++) {
            Header header = headers.get(at);
            List<Line> above = page.lines().subList(captionStart, Math.max(0, header.firstData() - 1));
            int end = at + 1 < headers.size()
                    ? headers.get(at + 1).firstData() - 1
                    : page.lines().size();
            captionStart = end;
            while (captionStart > header.firstData()
                    && isCaption(header, page.lines().get(captionStart - 1), at + 1 == headers.size())) {
                captionStart--;
            }
            List<Line> rows = page.lines().subList(header.firstData(), captionStart);
            exported |= header.has(Heading.SOURCE_FIELD) && header.has(Heading.SOURCE);
            if (header.has(Heading.TABLE)) {
                name = readListed(page, header, rows, name);
            } else {
                readStacked(page, header, Caption.of(above), rows, headers.size() == 1);
            }
        }
    }

    /** Whether a row at the end of a table is about the next table, or is a note below the last. */
    private static boolean isCaption(Header header, Line line, boolean last) {
        if (header.isTyped(line)
                || header.has(Heading.TABLE)
                        && !header.cell(line, Heading.TABLE).isEmpty()
                        && line.filled().size() > 1) {
            return false;
        }
        boolean lone = line.filled().size() == 1;
        return last
                ? lone && !Header.isName(header.cell(line, Heading.COLUMN))
                : lone
                        || Caption.of(List.of(line)).stated()
                        || Heading.of(line.filled().get(0))
                                .filter(Set.of(Heading.TABLE_COMMENT, Heading.REMARK)::contains)
                                .isPresent()
                        || !Header.isName(header.cell(line, Heading.COLUMN))
                        || line.filled().size() == 2 && line.filled().get(1).matches(".*[表(（].*");
    }

    /** Rows that name their table. Returns the last such name. */
    private String readListed(DictionarySheet page, Header header, List<Line> rows, String before)
            throws MigrationException {
        String name = before;
        for (Line line : rows) {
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
            table.entries().add(entry(page, header, line));
        }
        return name;
    }

    /** Rows under a title. Another title among them begins another table, with the same header. */
    private void readStacked(DictionarySheet page, Header header, Caption first, List<Line> rows, boolean onlyHeader)
            throws MigrationException {
        Predicate<Line> title = line -> !header.isTyped(line)
                && (line.filled().size() == 1 && !Header.isName(header.cell(line, Heading.COLUMN))
                        || Caption.of(List.of(line)).stated()
                        || header.cell(line, Heading.COLUMN).isEmpty()
                                && header.cell(line, Heading.TYPE).isEmpty())
                && !String.join("", line.filled()).matches("\\d+");
        boolean alone = onlyHeader && rows.stream().noneMatch(title);
        Table table = null;
        List<Line> titles = new ArrayList<>();
        for (Line line : rows) {
            if (title.test(line)) {
                titles.add(line);
            } else if (!header.cell(line, Heading.COLUMN).isEmpty()
                    || !header.cell(line, Heading.TYPE).isEmpty()) {
                if (table == null || !titles.isEmpty()) {
                    Caption caption = titles.isEmpty() ? first : Caption.of(titles);
                    // A row among the columns may as well be a note or a section's heading.
                    if (!titles.isEmpty()
                            && !caption.stated()
                            && !(Header.isName(caption.name())
                                    && !caption.comment().isEmpty())) {
                        throw DictionaryCode.ROW_UNCLEAR.failure(
                                page.address(titles.get(0), 0),
                                titles.get(0).filled().get(0));
                    }
                    table = begin(
                            page,
                            caption,
                            alone
                                    || table == null
                                            && onlyHeader
                                            && caption.name().isEmpty(),
                            optional(header, line, Heading.TABLE_COMMENT),
                            line);
                    titles.clear();
                }
                table.entries().add(entry(page, header, line));
            }
        }
    }

    /** @param alone whether the sheet has no other table, so that its title may be the whole document's */
    private Table begin(
            DictionarySheet page, Caption caption, boolean alone, Optional<String> listedComment, Line first)
            throws MigrationException {
        boolean sheetNames = Header.isName(page.name())
                && !page.name().matches("(?i)(sheet|tabelle|feuil|hoja)\\d*|" + Dictionary.SHEET);
        boolean titleNames = Header.isName(caption.name())
                && (caption.stated()
                        || !sheetNames
                                && !caption.comment().isEmpty()
                                && !caption.name().matches("(?i)v\\d.*"));
        boolean bySheet = alone && !titleNames && (sheetNames || !caption.stated());
        String name = bySheet ? page.name() : caption.name();
        if (name.isEmpty()) {
            throw DictionaryCode.TABLE_UNNAMED.failure(page.address(first, 0));
        } else if (tables.containsKey(name.toLowerCase(Locale.ROOT))) {
            throw DictionaryCode.TABLE_LISTED_TWICE.failure(page.address(first, 0), name);
        } else if (bySheet && !caption.name().equalsIgnoreCase(name)) {
            diagnostics.add(DictionaryCode.SHEET_IS_TABLE.at(page.name()));
        }
        boolean own = !bySheet || caption.name().isEmpty() || caption.name().equalsIgnoreCase(name);
        String comment = own ? caption.comment() : caption.stated() ? caption.name() : "";
        return table(name, comment.isEmpty() ? listedComment : Optional.of(comment));
    }

    private static Entry entry(DictionarySheet page, Header header, Line line) {
        return new Entry(
                header.cell(line, Heading.COLUMN),
                type(header, line),
                optional(header, line, Heading.COMMENT),
                header.cell(line, Heading.SOURCE),
                header.cell(line, Heading.SOURCE_FIELD),
                page.address(line, header.place(Heading.COLUMN)),
                page.address(line, header.place(Heading.TYPE)),
                header.isKey(line));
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

    private static Optional<String> optional(Header header, Line line, Heading heading) {
        return header.has(heading) ? Optional.of(header.cell(line, heading)) : Optional.empty();
    }

    /** With its size, where that has columns of its own. */
    private static String type(Header header, Line line) {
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
