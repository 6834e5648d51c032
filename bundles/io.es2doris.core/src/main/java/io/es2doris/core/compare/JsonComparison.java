package io.es2doris.core.compare;

import com.fasterxml.jackson.databind.node.TextNode;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.types.DorisType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares JSON with what a JSON or VARIANT column prints of it. A VARIANT drops nulls and empty containers, reads a
 * dotted key as a path and makes numbers of booleans, none of which is a difference. It builds no tree, which for one
 * long array could fill the heap.
 */
final class JsonComparison {
    private static final int MISSING = -1;
    /** Doris leaves some of these bare inside a string, and prints no blanks outside one. */
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x1f]");

    /** @param path below the column's own, with a leading dot; empty for the whole value */
    record Difference(String path, @Nullable String expected, @Nullable String stored) {}

    private final boolean variant;
    private final int digits;
    private final Tokens wanted = new Tokens();
    private final Tokens found = new Tokens();

    private JsonComparison(boolean variant, int digits) {
        this.variant = variant;
        this.digits = digits;
    }

    static Optional<Difference> first(
            DorisType type, @Nullable String expected, @Nullable String stored, Printing printing) {
        if (Objects.equals(expected, stored)) {
            return Optional.empty();
        }
        boolean variant = type.isVariant();

        boolean isBare = expected != null && !expected.startsWith("{");
        return new JsonComparison(variant, printing.digits(variant, isBare)).first(expected, stored);
    }

    static String escaped(String printed) {
        return CONTROL.matcher(printed)
                .replaceAll(bare ->
                        "\\\\u" + HexFormat.of().toHexDigits(bare.group().charAt(0)));
    }

    private Optional<Difference> first(@Nullable String expected, @Nullable String stored) {
        int one = scan(wanted, expected);
        // A string that is the whole value may be printed without its quotes.
        if (one != MISSING && wanted.is(one, Kind.STRING) && wanted.text(one).equals(stored)) {
            return Optional.empty();
        }
        int other = scan(found, stored == null ? null : escaped(stored));
        boolean unreadable = (expected != null && one == MISSING) || (stored != null && other == MISSING);
        return unreadable ? Optional.of(new Difference("", expected, stored)) : first("", one, other);
    }

    private static int scan(Tokens tokens, @Nullable String json) {
        byte[] bytes = json == null ? new byte[0] : json.getBytes(StandardCharsets.UTF_8);
        return tokens.scan(bytes, 0, bytes.length) ? Tokens.ROOT : MISSING;
    }

    private Optional<Difference> first(String path, int one, int other) {
        if (variant && isVacant(wanted, one) && isVacant(found, other)) {
            return Optional.empty();
        } else if (one != MISSING && other != MISSING) {
            if (wanted.is(one, Kind.OBJECT) && found.is(other, Kind.OBJECT)) {
                return amongMembers(path, members(wanted, one), members(found, other));
            } else if (wanted.is(one, Kind.ARRAY) && found.is(other, Kind.ARRAY)) {
                return amongElements(path, one, other);
            } else if (sameLeaf(one, other)) {
                return Optional.empty();
            }
        }
        return difference(path, one, other);
    }

    private Optional<Difference> amongMembers(String path, Map<String, Integer> ones, Map<String, Integer> others) {
        Set<String> keys = new TreeSet<>(ones.keySet());
        keys.addAll(others.keySet());
        return keys.stream()
                .flatMap(key ->
                        first(path + key, ones.getOrDefault(key, MISSING), others.getOrDefault(key, MISSING)).stream())
                .findFirst();
    }

    private Optional<Difference> amongElements(String path, int oneArray, int otherArray) {
        int one = oneArray + 1;
        int other = otherArray + 1;
        for (;
                one < wanted.after(oneArray) && other < found.after(otherArray);
                one = wanted.after(one), other = found.after(other)) {
            Optional<Difference> inner = first(path, one, other);
            if (inner.isPresent()) {
                return inner;
            }
        }
        return one == wanted.after(oneArray) && other == found.after(otherArray)
                ? Optional.empty()
                : difference(path, oneArray, otherArray);
    }

    private Map<String, Integer> members(Tokens tokens, int object) {
        Map<String, Integer> members = new HashMap<>();
        collect("", tokens, object, members);
        return members;
    }

    private void collect(String path, Tokens tokens, int object, Map<String, Integer> members) {
        for (int key = object + 1; key < tokens.after(object); key = tokens.after(key + 1)) {
            if (variant && tokens.is(key + 1, Kind.OBJECT)) {
                collect(path + "." + tokens.text(key), tokens, key + 1, members);
            } else if (!variant || !tokens.isVacant(key + 1)) {
                members.put(path + "." + tokens.text(key), key + 1);
            }
        }
    }

    private static boolean isVacant(Tokens tokens, int token) {
        return token == MISSING || tokens.isVacant(token);
    }

    private boolean sameLeaf(int one, int other) {
        if (wanted.kind(one) == found.kind(other) && wanted.text(one).equals(found.text(other))) {
            return true;
        }
        BigDecimal stored = found.isNumber(other) ? Numbers.read(found.text(other)) : null;
        BigDecimal expected =
                switch (wanted.kind(one)) {
                    case INTEGER, DECIMAL -> Numbers.read(wanted.text(one));
                    case TRUE -> variant ? BigDecimal.ONE : null;
                    case FALSE -> variant ? BigDecimal.ZERO : null;
                    default -> null;
                };
        return expected != null
                && stored != null
                && (wanted.is(one, Kind.DECIMAL)
                        ? Printing.shows(Numbers.toDouble(expected), stored, digits)
                        : expected.compareTo(stored) == 0);
    }

    private Optional<Difference> difference(String path, int one, int other) {
        return Optional.of(new Difference(path, json(wanted, one), json(found, other)));
    }

    private static @Nullable String json(Tokens tokens, int token) {
        if (token == MISSING) {
            return null;
        }
        return tokens.is(token, Kind.STRING)
                ? TextNode.valueOf(tokens.text(token)).toString()
                : tokens.text(token);
    }
}
