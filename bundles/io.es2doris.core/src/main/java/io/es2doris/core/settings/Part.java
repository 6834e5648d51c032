package io.es2doris.core.settings;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Part {@code number} of {@code count} of a source's shards, counted from 1. */
public record Part(int number, int count) {
    public static final Part WHOLE = new Part(1, 1);

    private static final Pattern FORM = Pattern.compile("\\s*(\\d{1,3})\\s*/\\s*(\\d{1,3})\\s*");

    public static Optional<Part> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new Part(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))))
                        .filter(part -> part.number >= 1 && part.number <= part.count)
                : Optional.empty();
    }

    public boolean isWhole() {
        return count == 1;
    }

    /** As batch numbers and file names have it: 0 for a whole copy. */
    public int ordinal() {
        return isWhole() ? 0 : number;
    }

    /** Depends on nothing but its arguments, so that machines agree even if they see different lists of indices. */
    public boolean holds(String index, int shard) {
        return Math.floorMod((long) index.hashCode() + shard, count) == number - 1;
    }

    @Override
    public String toString() {
        return number + "/" + count;
    }
}
