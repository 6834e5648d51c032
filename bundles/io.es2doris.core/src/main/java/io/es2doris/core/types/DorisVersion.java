package io.es2doris.core.types;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public record DorisVersion(int major, int minor, int patch) implements Comparable<DorisVersion> {
    /** The oldest that we write for. What it accepts of ours, every later version accepts. */
    public static final DorisVersion OLDEST = new DorisVersion(2, 1, 0);

    /**
     * The first release of that line that works. Before 2.1.3 a table cannot be auto-partitioned as we write it; 2.1.3
     * takes no index on addresses, and its loads fail on auto-partitioned tables with several replicas.
     */
    public static final DorisVersion OLDEST_RELEASE = new DorisVersion(2, 1, 4);

    private static final Pattern FORM = Pattern.compile("(\\d{1,3})(?:\\.(\\d{1,3}|x))?(?:\\.(\\d{1,3}|x))?");
    private static final Comparator<DorisVersion> ORDER = Comparator.comparingInt(DorisVersion::major)
            .thenComparingInt(DorisVersion::minor)
            .thenComparingInt(DorisVersion::patch);

    public static Optional<DorisVersion> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new DorisVersion(number(parts.group(1)), number(parts.group(2)), number(parts.group(3))))
                : Optional.empty();
    }

    private static int number(@Nullable String part) {
        return part == null || part.equals("x") ? 0 : Integer.parseInt(part);
    }

    public boolean atLeast(int otherMajor, int otherMinor) {
        return compareTo(new DorisVersion(otherMajor, otherMinor, 0)) >= 0;
    }

    public boolean has(Feature feature) {
        return compareTo(feature.since()) >= 0;
    }

    @Override
    public int compareTo(DorisVersion other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor + (patch == 0 ? "" : "." + patch);
    }
}
