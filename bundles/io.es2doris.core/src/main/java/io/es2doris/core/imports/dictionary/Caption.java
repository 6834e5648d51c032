package io.es2doris.core.imports.dictionary;

import io.es2doris.core.imports.dictionary.DictionarySheet.Line;
import io.es2doris.core.text.Lists;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the rows above a header say of the table below it. Each part is empty where they do not.
 *
 * @param stated whether a cell says outright that this is the table's name, where a title only suggests it
 */
record Caption(String name, String comment, boolean stated) {
    static final Caption NONE = new Caption("", "", false);

    private static final int LONGEST_TITLE = 200;
    private static final Pattern NUMBERING = Pattern.compile(
            "(?i)^(?:(?:表|table)\\s*+)?(?:\\(\\d+\\)|\\d++(?:[.-]\\d++)*+(?:[\\s,、.:)]++|(?=[^\\w]))|[一二三四五六七八九十]++[、.])\\s*");
    private static final Pattern BRACKETED = Pattern.compile("([^()\\[\\]【】]+)[(\\[【]([^()\\[\\]【】]+)[)\\]】]\\s*表?");
    private static final Pattern SPACED = Pattern.compile(
            "([A-Za-z_]\\w*+)[\\s:,-]++(.+)|(.+?)[\\s:,-]++([A-Za-z_]\\w*+)|([a-z_][a-z\\d_]*+)(表)|(.*[^\\p{ASCII}])([a-z_][a-z\\d_]*+)");

    /** What follows a label such as "Table name:", in its own cell or the next; else the last title. */
    static Caption of(List<Line> rows) {
        Map<Heading, String> labelled = new EnumMap<>(Heading.class);
        Caption title = NONE;
        for (Line row : rows) {
            List<String> cells = row.filled().stream()
                    .flatMap(cell -> Stream.of(cell.split("[:：]", 2)))
                    .map(DictionarySheet::stripped)
                    .filter(cell -> !cell.isEmpty())
                    .toList();
            boolean pair = false;
            for (int at = 0; at + 1 < cells.size(); at++) {
                Heading label = Heading.of(cells.get(at))
                        .filter(any -> !cells.get(0).matches(".*\\d.*"))
                        .orElse(null);
                String value = cells.get(at + 1);
                if (label == Heading.TABLE
                        || label == Heading.TABLE_COMMENT
                        || label == Heading.REMARK
                        || (label == Heading.COLUMN && Header.isName(value))) {
                    // Of "Table" and "English name", the one that gives a name is the name, and the other a comment.
                    boolean names = label == Heading.TABLE || label == Heading.COLUMN;
                    String before = names && Header.isName(value)
                            ? labelled.put(Heading.TABLE, value)
                            : labelled.putIfAbsent(names ? Heading.TABLE : label, value);
                    if (before != null && names) {
                        labelled.putIfAbsent(Heading.TABLE_COMMENT, Header.isName(value) ? before : value);
                    }
                    pair = true;
                    at++;
                }
            }
            Caption own = pair || row.filled().size() > 2 ? NONE : ofTitle(String.join(" ", row.filled()));
            title = own.equals(NONE) || (Header.isName(title.name) && !Header.isName(own.name)) ? title : own;
        }
        String comment = labelled.getOrDefault(Heading.TABLE_COMMENT, labelled.getOrDefault(Heading.REMARK, ""));
        Caption named = labelled.containsKey(Heading.TABLE) ? ofTitle(labelled.get(Heading.TABLE)) : title;
        boolean stated = labelled.containsKey(Heading.TABLE);
        return new Caption(named.name, !comment.isEmpty() ? comment : named.comment, stated);
    }

    /** As "2. 客户表（customer）" or "customer: the shop's customers". A title that holds no name is the name. */
    private static Caption ofTitle(String written) {
        String title = NUMBERING
                .matcher(Normalizer.normalize(written, Normalizer.Form.NFKC))
                .replaceFirst("")
                .strip();
        Matcher parts = BRACKETED.matcher(title);
        if (title.length() > LONGEST_TITLE) {
            return NONE;
        }
        if (parts.matches() || parts.usePattern(SPACED).matches()) {
            List<String> halves = IntStream.rangeClosed(1, parts.groupCount())
                    .mapToObj(parts::group)
                    .filter(Objects::nonNull)
                    .map(String::strip)
                    .toList();
            List<String> names = Lists.filter(halves, Header::isName);
            // Of "Customers (customer)", the name is the one that is not written as a word.
            List<String> likely =
                    names.size() == 2 ? Lists.filter(names, name -> !name.matches("[A-Z][a-z]+|table")) : names;
            if (likely.size() == 1
                    && (parts.pattern() == BRACKETED || !title.matches("[A-Z][a-z]+ \\p{ASCII}+ \\p{ASCII}+"))) {
                String other = halves.get(1 - halves.indexOf(likely.get(0)));
                return new Caption(likely.get(0), other.matches("(?i)表|table") ? "" : other, false);
            }
        }
        return new Caption(title, "", false);
    }
}
