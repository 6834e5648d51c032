package io.es2doris.core.compare;

import io.es2doris.core.source.Ranges;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** Some of a shard's sequence numbers, at a bit for each in the blocks that have any. */
final class NumberSet {
    static final int BLOCK = 1024;
    /** A block with more runs than this is cheaper to read whole. */
    private static final int MOST_RUNS = 32;

    private static final BitSet WHOLE = new BitSet();

    static {
        WHOLE.set(0, BLOCK);
    }

    private final Map<Long, BitSet> blocks = new HashMap<>();
    private final long end;
    private final boolean all;

    /** @param end above every number of the shard */
    NumberSet(long end, boolean all) {
        this.end = end;
        this.all = all;
    }

    void add(long number) {
        if (!contains(number)) {
            blocks.computeIfAbsent(number / BLOCK, any -> new BitSet(BLOCK)).set((int) (number % BLOCK));
        }
    }

    void addBlock(long block) {
        blocks.put(block, WHOLE);
    }

    boolean contains(long number) {
        BitSet block = blocks.get(number / BLOCK);
        return all || (block != null && block.get((int) (number % BLOCK)));
    }

    boolean isEmpty() {
        return !all && blocks.isEmpty();
    }

    /** These numbers, and perhaps some between them. */
    Ranges ranges() {
        if (all) {
            return Ranges.of(0, end);
        }
        LongStream.Builder bounds = LongStream.builder();
        long openTo = -1;
        for (long block : new TreeSet<>(blocks.keySet())) {
            BitSet bits = blocks.getOrDefault(block, WHOLE);
            BitSet wanted = runs(bits) > MOST_RUNS ? WHOLE : bits;
            for (int from = wanted.nextSetBit(0); from >= 0; from = wanted.nextSetBit(wanted.nextClearBit(from))) {
                if (openTo != block * BLOCK + from) {
                    (openTo < 0 ? bounds : bounds.add(openTo)).add(block * BLOCK + from);
                }
                openTo = block * BLOCK + wanted.nextClearBit(from);
            }
        }
        return Ranges.between((openTo < 0 ? bounds : bounds.add(Math.min(openTo, end))).build());
    }

    private static long runs(BitSet bits) {
        return bits.stream().filter(bit -> !bits.get(bit + 1)).count();
    }
}
