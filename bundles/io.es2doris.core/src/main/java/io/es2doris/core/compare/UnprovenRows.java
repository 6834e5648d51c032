package io.es2doris.core.compare;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.source.Shard;
import io.es2doris.core.state.Proofs;
import io.es2doris.core.text.Lists;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds where a table does not hold just the rows that the proofs call for. Doris sums its rows' checksums in buckets by
 * id, first in a few and then, within those that differ, in many. The proofs of a bucket that differs are forgotten.
 */
final class UnprovenRows {
    private static final int FEW = 4096;

    /** At least, among the few: or the sums of a small table would be as many as its rows. */
    private static final int ROWS_PER_BUCKET = 64;
    /** Eight bytes each. */
    private static final int MOST = 1 << 22;
    /** An expression may have 10,000 parts. */
    static final int BUCKETS_PER_QUERY = 8192;
    /** Each query scans the ids, so past this many it is quicker to pass over the other rows here. */
    private static final int MOST_QUERIES = 16;

    private final StoredRows stored;
    private final Proofs proofs;
    private final Map<Shard, NumberSet> shards;
    private final Progress progress;
    private int buckets = 1;
    private BitSet differing = BitSet.valueOf(new long[] {1});

    /** @param shards each with its numbers that have no proof, to which this adds */
    UnprovenRows(StoredRows stored, Proofs proofs, Map<Shard, NumberSet> shards, Progress progress)
            throws MigrationException {
        this.stored = stored;
        this.proofs = proofs;
        this.shards = shards;
        this.progress = progress;
        long proven = shards.keySet().stream().mapToLong(proofs::count).sum();
        if (proven == 0) {
            return;
        }
        int few = (int) Math.min(FEW, Long.highestOneBit(1 + proven / ROWS_PER_BUCKET));
        narrow(few, stored);
        int many = (int) Math.min(MOST, Long.highestOneBit(proven) * 2);
        if (!differing.isEmpty() && many > few) {
            narrow(many, stored.where(among(differing.stream().boxed().toList())));
        }
        while (!differing.isEmpty() && forget()) {
            progress.stopIfCancelled();
        }
    }

    /**
     * In a shrunk index documents share a number, and are read together; so their rows must be too. Returns whether that
     * has added buckets.
     */
    private boolean forget() throws MigrationException {
        int before = differing.cardinality();
        for (Map.Entry<Shard, NumberSet> shard : shards.entrySet()) {
            NumberSet numbers = shard.getValue();
            proofs.sift(
                    shard.getKey(),
                    (number, idHash, checksum) -> {
                        if (differs(idHash)) {
                            numbers.add(number);
                        }
                        return true;
                    },
                    progress);
            proofs.sift(
                    shard.getKey(),
                    (number, idHash, checksum) -> {
                        if (numbers.contains(number)) {
                            differing.set(RowChecksum.bucket(idHash, buckets));
                        }
                        return !numbers.contains(number);
                    },
                    progress);
        }
        return differing.cardinality() > before;
    }

    private void narrow(int finer, StoredRows suspects) throws MigrationException {
        long[] surplus = new long[finer];
        suspects.summarize(finer, (bucket, rows, checksums) -> surplus[bucket] += summary(rows, checksums), progress);
        for (Shard shard : shards.keySet()) {
            proofs.sift(
                    shard,
                    (number, idHash, checksum) -> {
                        surplus[RowChecksum.bucket(idHash, finer)] -= differs(idHash) ? summary(1, checksum) : 0;
                        return true;
                    },
                    progress);
        }
        buckets = finer;
        differing = new BitSet(finer);
        IntStream.range(0, finer).filter(bucket -> surplus[bucket] != 0).forEach(differing::set);
    }

    private static long summary(long rows, long checksums) {
        return rows * 0x9E3779B97F4A7C15L + checksums;
    }

    private String among(List<Integer> some) {
        return RowChecksum.inBuckets(buckets, some);
    }

    private boolean differs(int idHash) {
        return differing.get(RowChecksum.bucket(idHash, buckets));
    }

    boolean isEmpty() {
        return differing.isEmpty();
    }

    void read(boolean checksums, TaskGroup.ItemTask<Entry> sink, Progress reading) throws MigrationException {
        if (differing.cardinality() == buckets || differing.cardinality() > MOST_QUERIES * BUCKETS_PER_QUERY) {
            stored.read(
                    checksums,
                    row -> {
                        if (differs(RowChecksum.hash(row.identity().id()))) {
                            sink.run(row);
                        }
                    },
                    reading);
            return;
        }
        for (List<Integer> some : Lists.slices(differing.stream().boxed().toList(), BUCKETS_PER_QUERY)) {
            stored.where(among(some)).read(checksums, sink, reading);
        }
    }
}
