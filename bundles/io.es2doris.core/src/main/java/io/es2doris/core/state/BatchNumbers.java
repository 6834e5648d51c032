package io.es2doris.core.state;

import java.util.Random;

/** A {@code _batch} value reads, in decimal digits: the part of the copy (3), the journal (6), and a counter (9). */
public final class BatchNumbers {
    public static final long PER_PART = 1_000_000_000_000_000L;

    private static final long PER_JOURNAL = 1_000_000_000L;

    private BatchNumbers() {}

    /** @param part 0 for a whole copy */
    public static long first(int part, Random random) {
        return part * PER_PART + random.nextLong(100_000, 1_000_000) * PER_JOURNAL;
    }

    /** The digits that all of a journal's batches start with. */
    public static long journal(long batch) {
        return batch / PER_JOURNAL;
    }

    /** Above all the batches of this one's journal. */
    public static long journalEnd(long batch) {
        return (journal(batch) + 1) * PER_JOURNAL;
    }

    public static long counter(long batch) {
        return batch % PER_JOURNAL;
    }
}
