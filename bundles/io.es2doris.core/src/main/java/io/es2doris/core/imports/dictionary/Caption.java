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
    private static final Pattern ABOUT_FILE =
            Pattern.compile("(?is)#.*|(author|by|date|version|source|exported|database|schema"
                    + "|作者|创建人|编写人?|日期|版本|来源|数据库名?)\\s*([:：].*)?");
    private static final Pattern NUMBERING = Pattern.compile(
            "(?i)^(?:(?:表|table)\\s*+)?(?:\\(\\d+\\)|\\d++(?:[.-]\\d++)*+(?:[\\s,、.:)]++|(?=[^\\w]))|[一二三四五六七八九十]++[、.])\\s*");
    private static final Pattern BRACKETED = Pattern.compile("([^()\\[\\]【】]+)[(\\[【]([^()\\[\\]【】]+)[)\\]】]\\s*表?");
    private static final Pattern SPACED = Pattern.compile(
            "([A-Za-z_]\\w*+)[\\s:,-]++(.+)|(.+?)[\\s:,-]++([A-Za-z_]\\w*+)|([a-z_][a-z\\d_]*+)(表)|(.*[^\\p{ASCII}])([a-z_][a-z\\d_]*+)");

    /** What follows a label such as "Table name:", in its own cell or the next; else the last of the titles that say most. */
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
            List<String> filled = row.filled();
            for (String text : pair || ABOUT_FILE.matcher(filled.get(0)).matches()
                    ? List.<String>of()
                    : List.of(String.join(" ", filled.size() > 2 ? filled.subList(0, 1) : filled), filled.get(0))) {
                Caption own = ofTitle(text);
                title = own.weight() >= title.weight()
                                && (filled.size() == 1
                                        || own.weight() == 2
                                        || filled.get(0).matches("\\d+"))
                        ? own
                        : title;
            }
        }
        String comment = labelled.getOrDefault(Heading.TABLE_COMMENT, labelled.getOrDefault(Heading.REMARK, ""));
        Caption named = labelled.containsKey(Heading.TABLE) ? ofTitle(labelled.get(Heading.TABLE)) : title;
        boolean stated = labelled.containsKey(Heading.TABLE);
        return new Caption(named.name, !comment.isEmpty() ? comment : named.comment, stated);
    }

    /** A name beside its label says more than a lone name, and that more than a label. */
    private int weight() {
        return !Header.isName(name) ? 0 : comment.isEmpty() ? 1 : 2;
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
            if (likely.size() == 1 && (parts.pattern() == BRACKETED || !title.matches("(?i)(?!table )[a-z\\d ,-]+"))) {
                String other = halves.get(1 - halves.indexOf(likely.get(0)));
                return new Caption(likely.get(0), other.matches("(?i)表|table") ? "" : other, false);
            }
        }
        return new Caption(title, "", false);
    }
}
