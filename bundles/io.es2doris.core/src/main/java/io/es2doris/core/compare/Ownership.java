package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Content;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.Marks;
import io.es2doris.core.state.RowMark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** Tells which rows a migration loaded: by their {@code _batch}, or in a table without one by the journal's marks. */
final class Ownership {
    private static final int MARKS_PER_WRITE = 8192;

    private final Comparison comparison;
    private final History history;
    private final boolean batched;
    private final RowMark mark;
    private final Set<Long> journals = new HashSet<>();
    private final LongStream.Builder asked = LongStream.builder();
    private final List<Long> claimed = new ArrayList<>();
    private long[] sorted = new long[0];
    private final BitSet marked = new BitSet();

    Ownership(Comparison comparison, History history) {
        this.comparison = comparison;
        this.history = history;
        batched = comparison.table().has(Content.Meta.BATCH);
        mark = RowMark.of(comparison.table());
        journals.addAll(comparison.repairs().journals());
        comparison.ledger().ifPresent(ledger -> journals.add(BatchNumbers.journal(ledger.firstBatch())));
    }

    /** Takes a row that equals its document for this migration's, and with it the journal that wrote it. */
    void claim(Entry row) throws MigrationException {
        if (batched && row.batch() > 0) {
            journals.add(BatchNumbers.journal(row.batch()));
        } else if (!batched && claimed.add(row.mark(mark)) && claimed.size() == MARKS_PER_WRITE) {
            writeClaimed();
        }
    }

    private void writeClaimed() throws MigrationException {
        if (!claimed.isEmpty() && comparison.journal().isPresent()) {
            comparison
                    .journal()
                    .get()
                    .marks()
                    .add(claimed.stream().mapToLong(Long::longValue).toArray());
        }
        claimed.clear();
    }

    Set<Long> journals() {
        return journals;
    }

    /** Of each row that {@link #owns} will be asked about. */
    void expect(Entry row) {
        if (!batched) {
            asked.add(row.mark(mark));
        }
    }

    /** Once, when all are expected. */
    void read(Progress progress) throws MigrationException {
        writeClaimed();
        sorted = asked.build().toArray();
        Arrays.sort(sorted);
        if (sorted.length > 0) {
            new Marks(comparison.folder())
                    .forEach(
                            loaded -> {
                                int at = Arrays.binarySearch(sorted, loaded);
                                if (at >= 0) {
                                    marked.set(at);
                                }
                            },
                            progress);
        }
    }

    boolean owns(Entry row) {
        // The name of an index that only this migration has read is a mark too.
        boolean moved = !history.current(row).equals(row.identity())
                && !comparison.sharesTable()
                && (row.batch() != Entry.NONE || row.number() != Entry.NONE);
        return moved
                || (batched
                        ? row.batch() > 0 && journals.contains(BatchNumbers.journal(row.batch()))
                        : marked.get(Arrays.binarySearch(sorted, row.mark(mark))));
    }
}
