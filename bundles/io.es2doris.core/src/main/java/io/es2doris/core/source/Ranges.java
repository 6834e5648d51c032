package io.es2doris.core.source;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of numbers, as sorted ranges that neither touch nor overlap. */
public final class Ranges {
    public static final Ranges NONE = new Ranges(new long[0]);

    /** Each range's first number, then the one after its last. */
    private final long[] bounds;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    private Ranges(long[] bounds) {
        this.bounds = bounds;
    }

    /** From {@code from} up to, but without, {@code to}. */
    public static Ranges of(long from, long to) {
        return from < to ? new Ranges(new long[] {from, to}) : NONE;
    }

    /** @param bounds ascending: each range's first number, then the one after its last */
    public static Ranges between(LongStream bounds) {
        return new Ranges(bounds.toArray());
    }

    /** The numbers of a range that are not among {@code present}, which is sorted and may repeat. */
    public static Ranges missing(long from, long to, long[] present) {
        LongStream.Builder gaps = LongStream.builder();
        long next = from;
        for (long number : present) {
            if (number > next) {
                gaps.add(next).add(number);
            }
            next = number + 1;
        }
        if (next < to) {
            gaps.add(next).add(to);
        }
        return new Ranges(gaps.build().toArray());
    }

    @JsonValue
    long[] bounds() {
        return bounds;
    }

    public boolean isEmpty() {
        return bounds.length == 0;
    }

    /** How many ranges. */
    public int size() {
        return bounds.length / 2;
    }

    public long from(int range) {
        return bounds[2 * range];
    }

    public long to(int range) {
        return bounds[2 * range + 1];
    }

    /** The number after the highest; 0 if there is none. */
    public long end() {
        return isEmpty() ? 0 : bounds[bounds.length - 1];
    }

    public boolean contains(long number) {
        int at = Arrays.binarySearch(bounds, number);
        return (at >= 0 ? at : -at) % 2 == 0;
    }

    /** How many numbers. */
    public long width() {
        return IntStream.range(0, size()).mapToLong(i -> to(i) - from(i)).sum();
    }

    /** The highest ranges. */
    public Ranges last(int count) {
        return size() <= count
                ? this
                : new Ranges(Arrays.copyOfRange(bounds, bounds.length - 2 * count, bounds.length));
    }

    public Ranges plus(Ranges other) {
        return combine(other, true);
    }

    public Ranges minus(Ranges other) {
        return combine(other, false);
    }

    /** Walks both lists of bounds; an odd count of bounds passed means inside. */
    private Ranges combine(Ranges other, boolean add) {
        long[] result = new long[bounds.length + other.bounds.length];
        int length = 0;
        int mine = 0;
        int theirs = 0;
        while (mine < bounds.length || theirs < other.bounds.length) {
            long at = Math.min(bound(mine), other.bound(theirs));
            mine += bound(mine) == at ? 1 : 0;
            theirs += other.bound(theirs) == at ? 1 : 0;
            boolean inside = theirs % 2 == 1 ? add : mine % 2 == 1;
            if (inside != (length % 2 == 1)) {
                result[length++] = at;
            }
        }
        return new Ranges(Arrays.copyOf(result, length));
    }

    private long bound(int index) {
        return index < bounds.length ? bounds[index] : Long.MAX_VALUE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ranges ranges && Arrays.equals(bounds, ranges.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    @Override
    public String toString() {
        return Arrays.toString(bounds);
    }
}
