package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.Shard;
import io.es2doris.core.state.Proofs;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds where one shard no longer holds what its proofs are of, and forgets those proofs. Within an edition a number
 * names one version of one document, so a block of numbers whose count and sum are unchanged holds the same versions.
 */
record UnprovenDocuments(DocumentSet documents, Proofs proofs, Shard shard, Progress progress) {
    private static final int BLOCK = NumberSet.BLOCK;
    /** Each takes a kilobyte while it is listed. Further blocks are compared whole. */
    private static final int MOST_LISTED = 16_384;

    /** Returns the numbers that have no proof. */
    NumberSet find() throws MigrationException {
        NumberSet unproven = new NumberSet(shard.end(), proofs.count(shard) == 0);
        if (proofs.count(shard) == 0) {
            return unproven;
        }
        long[] surplus = new long[Math.toIntExact(shard.end() / BLOCK + 1)];
        BitSet proven = new BitSet();
        documents.summarize(
                shard,
                BLOCK,
                (from, count, sum) -> surplus[block(from)] += summary(count, sum - count * from),
                progress);
        proofs.sift(
                shard,
                (number, idHash, checksum) -> {
                    boolean possible = number >= 0 && number < shard.end();
                    if (possible) {
                        surplus[block(number)] -= summary(1, number % BLOCK);
                        proven.set(block(number));
                    }
                    return possible;
                },
                progress);
        Map<Integer, byte[]> listed = new HashMap<>();
        NumberSet toList = new NumberSet(shard.end(), false);
        for (int block = 0; block < surplus.length; block++) {
            if (surplus[block] != 0 && proven.get(block) && listed.size() < MOST_LISTED) {
                listed.put(block, new byte[BLOCK]);
                toList.addBlock(block);
            } else if (surplus[block] != 0) {
                unproven.addBlock(block);
            }
        }
        if (!listed.isEmpty()) {
            list(listed, toList, unproven);
        }
        if (!unproven.isEmpty()) {
            proofs.sift(shard, (number, idHash, checksum) -> !unproven.contains(number), progress);
        }
        return unproven;
    }

    /** By counting, since the documents of a shrunk index share numbers. */
    private void list(Map<Integer, byte[]> surplus, NumberSet blocks, NumberSet unproven) throws MigrationException {
        byte[] unlisted = new byte[BLOCK];
        documents.list(
                shard,
                blocks.ranges(),
                number -> surplus.getOrDefault(block(number), unlisted)[(int) (number % BLOCK)]++,
                progress);
        proofs.sift(
                shard,
                (number, idHash, checksum) -> {
                    surplus.getOrDefault(block(number), unlisted)[(int) (number % BLOCK)]--;
                    return true;
                },
                progress);
        surplus.forEach((block, counts) -> IntStream.range(0, BLOCK)
                .filter(offset -> counts[offset] != 0)
                .forEach(offset -> unproven.add((long) block * BLOCK + offset)));
    }

    private static int block(long number) {
        return (int) (number / BLOCK);
    }

    private static long summary(long count, long offsets) {
        return (count << Integer.SIZE) + offsets;
    }
}
