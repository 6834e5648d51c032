package io.es2doris.core.reconcile;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Marks;
import io.es2doris.core.state.RowMark;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Tells which of some rows a journal's copy loaded: by their {@code _batch}, or else by the journal's marks. */
final class OwnRows {
    private final boolean batched;
    private final RowMark mark;
    private final LongStream.Builder asked = LongStream.builder();

    OwnRows(TablePlan plan) {
        batched = plan.has(Content.Meta.BATCH);
        mark = RowMark.of(plan);
    }

    void ask(StoredRow row) {
        if (!batched) {
            asked.add(row.mark(mark));
        }
    }

    /** For the rows that were asked about. The journal must have been read after they were. */
    Predicate<StoredRow> answer(Ledger ledger, Marks marks, Progress progress) throws MigrationException {
        if (batched) {
            return row -> !row.batch().isEmpty()
                    && Long.parseLong(row.batch()) >= ledger.firstBatch()
                    && Long.parseLong(row.batch()) < ledger.nextBatch();
        }
        long[] sorted = asked.build().toArray();
        Arrays.sort(sorted);
        BitSet own = new BitSet();
        if (sorted.length > 0) {
            marks.forEach(
                    loaded -> {
                        int at = Arrays.binarySearch(sorted, loaded);
                        // Under a key of the user's two rows can look alike, and a DELETE would take both.
                        if (at >= 0
                                && (at == 0 || sorted[at - 1] != loaded)
                                && (at + 1 == sorted.length || sorted[at + 1] != loaded)) {
                            own.set(at);
                        }
                    },
                    progress);
        }
        return row -> own.get(Arrays.binarySearch(sorted, row.mark(mark)));
    }
}
