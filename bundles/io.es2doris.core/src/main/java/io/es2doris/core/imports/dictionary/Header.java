package io.es2doris.core.imports.dictionary;

import io.es2doris.core.imports.dictionary.DictionarySheet.Line;
import io.es2doris.core.settings.SourceKeys.HeaderRole;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which column of a sheet holds what.
 *
 * @param firstData the position among the sheet's lines of the one after the header
 */
record Header(Map<Heading, Integer> places, int firstData) {
    private static final int MOST_TITLE_ROWS = 50;
    private static final int ROWS_LOOKED_AT = 30;
    private static final Pattern IDENTIFIER = Pattern.compile("[`\"\\[]?[A-Za-z_@#$][\\w@#$.-]*[`\"\\]]?");
    private static final Pattern PRIMARY =
            Pattern.compile("(?is)(.*\\W)?(pk|pri|primary(\\s*key)?)(\\W.*)?|(.*[^非])?主[键鍵].*");
    private static final Pattern TICK = Pattern.compile("(?i)y(es)?|t(rue)?|[1-9]|x|是|[*√✓✔●○★]");

    /** Each row that has headers for at least the column and its type. */
    static List<Header> named(DictionarySheet page, Map<String, HeaderRole> given) {
        List<Header> headers = new ArrayList<>();
        for (int row = 0; row < page.lines().size() && (row < MOST_TITLE_ROWS || !headers.isEmpty()); row++) {
            Line line = page.lines().get(row);
            // A column may be called name, and its comment may say type.
            boolean data = !headers.isEmpty() && headers.get(headers.size() - 1).isTyped(line);
            Header header = new Header(data ? Map.of() : headings(page, row, given), row + 1);
            if (header.has(Heading.COLUMN) && header.has(Heading.TYPE)) {
                headers.add(header);
            }
        }
        return headers;
    }

    /**
     * The usual five columns, from the first full row on; that row is the header unless it holds a type. Only if the
     * tables and columns there look like names, and not like labels.
     */
    static Optional<Header> positional(DictionarySheet page) {
        Map<Heading, Integer> usual = new EnumMap<>(Heading.class);
        Heading.USUAL.forEach(heading -> usual.put(heading, Heading.USUAL.indexOf(heading)));
        Header columns = new Header(usual, 0);
        List<Line> typed = Lists.filter(page.lines(), columns::isTyped);
        return IntStream.range(0, Math.min(page.lines().size(), MOST_TITLE_ROWS))
                .filter(i -> Stream.of(Heading.TABLE, Heading.COLUMN, Heading.TYPE)
                        .noneMatch(heading ->
                                columns.cell(page.lines().get(i), heading).isEmpty()))
                .mapToObj(i -> new Header(usual, columns.isTyped(page.lines().get(i)) ? i : i + 1))
                .findFirst()
                .filter(header -> Stream.of(Heading.TABLE, Heading.COLUMN)
                        .allMatch(heading -> shareOfNames(typed, header.place(heading)) > 0.5));
    }

    /** The row above the first that has a type in it: what a person would take for the header. */
    static Optional<Line> likely(DictionarySheet page) {
        List<Line> lines = page.lines();
        return IntStream.range(1, Math.min(lines.size(), MOST_TITLE_ROWS))
                .filter(row -> lines.get(row - 1).filled().size() > 1
                        && lines.get(row).cells().stream().anyMatch(SourceTypes::isKnown))
                .mapToObj(row -> lines.get(row - 1))
                .findFirst();
    }

    private static Map<Heading, Integer> headings(DictionarySheet page, int row, Map<String, HeaderRole> given) {
        Line line = page.lines().get(row);
        Map<Heading, Integer> places = new EnumMap<>(Heading.class);
        List<Integer> names = new ArrayList<>();
        for (int place = 0; place < line.cells().size(); place++) {
            Heading heading = Heading.of(line.cell(place), given).orElse(null);
            if (heading != null && given.containsKey(line.cell(place))) {
                places.put(heading, place);
            } else if (heading == Heading.COLUMN || heading == Heading.NAME) {
                names.add(place);
            } else if (heading != null) {
                places.putIfAbsent(
                        heading == Heading.REMARK
                                        && places.containsKey(Heading.TABLE)
                                        && names.isEmpty()
                                        && !places.containsKey(Heading.COLUMN)
                                ? Heading.TABLE_COMMENT
                                : heading,
                        place);
            }
        }
        if (!places.containsKey(Heading.TYPE)) {
            return places;
        }
        Header typed = new Header(places, row + 1);
        List<Line> below = page.lines().stream()
                .skip(row + 1L)
                .limit(ROWS_LOOKED_AT)
                .dropWhile(next -> !typed.isTyped(next))
                .takeWhile(next -> next.filled().size() > 1)
                .filter(typed::isTyped)
                .toList();
        chooseColumn(line, below, names, places);
        Optional.ofNullable(places.get(Heading.REMARK)).ifPresent(place -> places.putIfAbsent(Heading.COMMENT, place));
        int start = places.getOrDefault(Heading.COLUMN, -1) - Heading.USUAL.indexOf(Heading.COLUMN);
        if (start >= 0 && typed.place(Heading.TYPE) == start + Heading.USUAL.indexOf(Heading.TYPE)) {
            // In the usual order, a header in other words is known by its place.
            for (Heading heading : Heading.USUAL) {
                int place = start + Heading.USUAL.indexOf(heading);
                if (!places.containsValue(place)
                        && !line.cell(place).isEmpty()
                        && !given.containsKey(line.cell(place))
                        && fits(places, heading, start)) {
                    places.putIfAbsent(heading, place);
                }
            }
        }
        return places;
    }

    /** Of several headers that could be the column's, the one above names. One above labels gives the comment. */
    private static void chooseColumn(
            Line line, List<Line> below, List<Integer> candidates, Map<Heading, Integer> places) {
        List<Integer> named = Lists.filter(candidates, place -> areNames(below, place));
        List<Integer> certain = Lists.filter(named.isEmpty() ? candidates : named, place -> Heading.of(line.cell(place))
                .equals(Optional.of(Heading.COLUMN)));
        // Chinese names under a header that says "column" are names, unless other cells might be.
        boolean rival = named.isEmpty()
                && IntStream.range(0, line.cells().size())
                        .anyMatch(place -> !line.cell(place).isEmpty()
                                && Heading.of(line.cell(place)).isEmpty()
                                && areNames(below, place)
                                && below.stream()
                                                .map(next -> next.cell(place))
                                                .distinct()
                                                .count()
                                        == below.size()
                                && below.size() > 1);
        if (!certain.isEmpty() && !rival) {
            places.putIfAbsent(Heading.COLUMN, certain.get(0));
        } else if (named.size() == 1) {
            places.putIfAbsent(Heading.COLUMN, named.get(0));
        }
        candidates.stream()
                .filter(place -> !named.contains(place) && !places.containsValue(place))
                .findFirst()
                .ifPresent(place -> places.putIfAbsent(Heading.COMMENT, place));
    }

    /** A few slips do not make labels of them. */
    private static boolean areNames(List<Line> lines, int place) {
        return shareOfNames(lines, place) >= 0.9;
    }

    private static double shareOfNames(List<Line> lines, int place) {
        List<String> cells = Lists.filter(Lists.map(lines, line -> line.cell(place)), cell -> !cell.isEmpty());
        return (double) Lists.filter(cells, Header::isName).size() / Math.max(1, cells.size());
    }

    static boolean isName(String text) {
        return IDENTIFIER.matcher(text).matches();
    }

    /** A header that was recognised before the column must itself stand in its usual place. */
    private static boolean fits(Map<Heading, Integer> places, Heading heading, int start) {
        return heading == Heading.TABLE
                ? places.getOrDefault(Heading.TABLE_COMMENT, -1) == start + 1
                : places.getOrDefault(Heading.TABLE, -1) == start;
    }

    boolean has(Heading heading) {
        return places.containsKey(heading);
    }

    int place(Heading heading) {
        return places.getOrDefault(heading, -1);
    }

    String cell(Line line, Heading heading) {
        return line.cell(place(heading));
    }

    boolean isTyped(Line line) {
        return SourceTypes.isKnown(cell(line, Heading.TYPE));
    }

    /** A comment counts only if it says nothing else, since "the key of the order" marks none. */
    boolean isKey(Line line) {
        return TICK.matcher(cell(line, Heading.KEY)).matches()
                || Stream.of(Heading.KEY, Heading.CONSTRAINT, Heading.TYPE)
                        .anyMatch(
                                heading -> PRIMARY.matcher(cell(line, heading)).matches()
                                        && !cell(line, heading).matches("(?s).*(不|否|非|外键.*主键).*"))
                || cell(line, Heading.REMARK)
                        .matches("(?i)(pk|primary key|主键)([\\s,，、;；]*(自增长?|自动增长|非空|auto.?increment))*");
    }
}
