package io.es2doris.core.compare;

import com.fasterxml.jackson.databind.node.TextNode;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.plan.Column;
import io.es2doris.core.source.Identity;
import io.es2doris.core.types.DorisType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the row that a document should give with one that Doris printed, column by column. */
final class RowComparison {
    private static final int SHOWN_LENGTH = 80;
    private static final Pattern COMMA = Pattern.compile(",");

    private final List<Column> columns;
    private final Printing printing;
    private final Tokens element = new Tokens();

    RowComparison(List<Column> columns, Printing printing) {
        this.columns = columns;
        this.printing = printing;
    }

    /** One for each column that differs. */
    List<Finding> differences(Entry document, Entry row) {
        Set<Integer> filled = new TreeSet<>(document.values().keySet());
        filled.addAll(row.values().keySet());
        List<Finding> findings = new ArrayList<>();
        for (int position : filled) {
            Column column = columns.get(position);
            String expected = document.values().get(position);
            String stored = row.values().get(position);
            compare(document, column, expected, stored).ifPresent(findings::add);
        }
        return findings;
    }

    private Optional<Finding> compare(
            Entry document, Column column, @Nullable String expected, @Nullable String stored) {
        DorisType type = column.type();
        if (type.isDocument()) {
            return JsonComparison.first(type, expected, stored, printing)
                    .map(found -> finding(document, column.path() + found.path(), found.expected(), found.stored()));
        } else if (type instanceof DorisType.Array array && stored != null) {
            return expected != null && sameElements(array.element(), expected, stored)
                    ? Optional.empty()
                    : Optional.of(finding(document, column.path(), expected, shown(array.element(), stored)));
        }
        return expected != null && stored != null && ScalarComparison.same(type, expected, stored)
                ? Optional.empty()
                : Optional.of(finding(document, column.path(), expected, stored));
    }

    /** One by one, since an array may have millions. None holds a comma: strings are read in hexadecimal. */
    private static Stream<Optional<String>> elements(DorisType type, String printed) {
        String inside = printed.replace("[", "").replace("]", "").strip();
        return (inside.isEmpty() ? Stream.<String>empty() : COMMA.splitAsStream(inside)).map(text -> {
            String bare = text.strip().replace("\"", "");
            if (bare.equalsIgnoreCase("null")) {
                return Optional.empty();
            }
            boolean hex =
                    type.isString() && bare.length() % 2 == 0 && bare.chars().allMatch(HexFormat::isHexDigit);
            return Optional.of(hex ? new String(HexFormat.of().parseHex(bare), StandardCharsets.UTF_8) : bare);
        });
    }

    static Iterator<Optional<String>> printed(DorisType type, String text) {
        return elements(type, text).iterator();
    }

    /** The same of an array as a row has it. */
    static Iterator<Optional<String>> written(String text, Tokens element) {
        byte[] json = text.getBytes(StandardCharsets.UTF_8);
        return new Iterator<>() {
            private int at = 1;

            @Override
            public boolean hasNext() {
                return at < json.length - 1;
            }

            @Override
            public Optional<String> next() {
                at = element.scanScalar(json, at, json.length) + 1;
                return element.is(Tokens.ROOT, Tokens.Kind.NULL)
                        ? Optional.empty()
                        : Optional.of(element.text(Tokens.ROOT));
            }
        };
    }

    private boolean sameElements(DorisType type, String expected, String stored) {
        Iterator<Optional<String>> wanted = written(expected, element);
        Iterator<Optional<String>> found = printed(type, stored);
        while (wanted.hasNext() && found.hasNext()) {
            Optional<String> one = wanted.next();
            Optional<String> other = found.next();
            if (one.isEmpty() || other.isEmpty()
                    ? !one.equals(other)
                    : !ScalarComparison.same(type, one.get(), other.get())) {
                return false;
            }
        }
        return !wanted.hasNext() && !found.hasNext();
    }

    private static String shown(DorisType type, String printed) {
        StringBuilder json = new StringBuilder("[");
        elements(type, printed).forEach(value -> json.append(json.length() > 1 ? "," : "")
                .append(value.map(text -> TextNode.valueOf(text).toString()).orElse("null")));
        return json.append(']').toString();
    }

    /** Long values are shown from just before the place where they part. */
    private static Finding finding(Entry document, String field, @Nullable String expected, @Nullable String stored) {
        String wanted = Objects.requireNonNullElse(expected, "NULL");
        String found = Objects.requireNonNullElse(stored, "NULL");
        int common = 0;
        while (common < Math.min(wanted.length(), found.length()) && wanted.charAt(common) == found.charAt(common)) {
            common++;
        }
        int from = common < SHOWN_LENGTH ? 0 : common - SHOWN_LENGTH / 4;
        Identity identity = document.identity();
        return new Finding(
                Tally.DIFFERING, identity.id(), identity.index(), field, cut(wanted, from), cut(found, from));
    }

    private static String cut(String text, int from) {
        int to = Math.min(text.length(), from + SHOWN_LENGTH);
        return (from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : "");
    }
}
