package io.es2doris.core.imports.dictionary;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which column of a sheet holds what.
 *
 * @param firstData the position among the sheet's lines of the one after the header
 */
record Header(Map<Heading, Integer> places, int firstData) {
    private static final int MOST_TITLE_ROWS = 50;

    /** The first row that has known headers for at least the column and its type. */
    static Optional<Header> named(DictionarySheet page) {
        return candidates(page)
                .mapToObj(i -> new Header(headings(page.lines().get(i)), i + 1))
                .filter(header -> header.has(Heading.COLUMN) && header.has(Heading.TYPE))
                .findFirst();
    }

    /** The usual five columns, from the first full row on; that row is the header unless it holds a type. */
    static Optional<Header> positional(DictionarySheet page) {
        Map<Heading, Integer> usual = new EnumMap<>(Heading.class);
        Heading.USUAL.forEach(heading -> usual.put(heading, Heading.USUAL.indexOf(heading)));
        Header columns = new Header(usual, 0);
        Predicate<DictionarySheet.Line> typed = line -> SourceTypes.isKnown(columns.cell(line, Heading.TYPE));
        return candidates(page)
                .filter(i -> Stream.of(Heading.TABLE, Heading.COLUMN, Heading.TYPE)
                        .noneMatch(heading ->
                                columns.cell(page.lines().get(i), heading).isEmpty()))
                .mapToObj(i -> new Header(usual, typed.test(page.lines().get(i)) ? i : i + 1))
                .findFirst()
                .filter(header -> page.lines().stream().anyMatch(typed));
    }

    private static IntStream candidates(DictionarySheet page) {
        return IntStream.range(0, Math.min(page.lines().size(), MOST_TITLE_ROWS));
    }

    private static Map<Heading, Integer> headings(DictionarySheet.Line line) {
        Map<Heading, Integer> places = new EnumMap<>(Heading.class);
        for (int i = 0; i < line.cells().size(); i++) {
            int place = i;
            Heading.of(line.cell(i))
                    .map(heading -> heading == Heading.REMARK
                                    && places.containsKey(Heading.TABLE)
                                    && !places.containsKey(Heading.COLUMN)
                            ? Heading.TABLE_COMMENT
                            : heading)
                    .ifPresent(heading -> places.putIfAbsent(heading, place));
        }
        Optional.ofNullable(places.get(Heading.REMARK)).ifPresent(place -> places.putIfAbsent(Heading.COMMENT, place));
        int start = places.getOrDefault(Heading.COLUMN, -1) - Heading.USUAL.indexOf(Heading.COLUMN);
        if (start >= 0 && places.getOrDefault(Heading.TYPE, -1) == start + Heading.USUAL.indexOf(Heading.TYPE)) {
            // In the usual order, a header in other words is known by its place.
            for (Heading heading : Heading.USUAL) {
                int place = start + Heading.USUAL.indexOf(heading);
                if (!places.containsValue(place) && !line.cell(place).isEmpty() && fits(places, heading, start)) {
                    places.putIfAbsent(heading, place);
                }
            }
        }
        return places;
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

    String cell(DictionarySheet.Line line, Heading heading) {
        return line.cell(place(heading));
    }

    /** Whether the line is the header once more, as it often is above each table. */
    boolean isRepeatedBy(DictionarySheet.Line line) {
        return Stream.of(Heading.TYPE, Heading.COLUMN)
                .allMatch(heading -> Heading.of(cell(line, heading)).equals(Optional.of(heading)));
    }
}
