package io.es2doris.core.source.cluster;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.source.Ranges;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ranges of sequence numbers that are yet to be read, cut into windows as readers ask for them. */
final class WindowQueue {
    /** @param documents roughly how many lie in the range */
    record Range(SearchTarget shard, long from, long to, long documents, long shardEnd) {
        Range from(long newFrom, long left) {
            return new Range(shard, newFrom, to, left, shardEnd);
        }

        Range until(long newTo, long left) {
            return new Range(shard, from, newTo, left, shardEnd);
        }
    }

    /** Taking turns among a few shards spreads the load on the cluster, yet keeps a batch to few partitions. */
    private static final int TURNS = 4;
    /** A window that overflows its page costs a second request. */
    private static final double SPARSE_FILL = 0.9;

    private final Deque<Range> current = new ArrayDeque<>();
    private final Deque<Range> waiting = new ArrayDeque<>();
    private int taken;

    WindowQueue(List<Backlog> backlogs) {
        for (Backlog backlog : backlogs) {
            Ranges numbers = backlog.numbers();
            double width = numbers.width();
            for (int i = 0; i < numbers.size(); i++) {
                long share = Math.round(backlog.documents() * ((numbers.to(i) - numbers.from(i)) / width));
                waiting.add(new Range(backlog.shard(), numbers.from(i), numbers.to(i), share, numbers.end()));
            }
        }
    }

    /** The next window, to be followed by {@link #finish}; null when there will be no more. */
    synchronized @Nullable Range take(Searcher searcher, Progress progress) throws MigrationException {
        while (current.isEmpty() && waiting.isEmpty() && taken > 0) {
            try {
                wait(50);
            } catch (InterruptedException e) {
                throw TaskGroup.interrupted(e);
            }
            progress.stopIfCancelled();
        }
        Range next = current.size() < TURNS && !waiting.isEmpty() ? waiting.poll() : current.poll();
        if (next == null) {
            return null;
        }
        taken++;
        int size = searcher.pageSize(next.shard);
        double spread = (double) (next.to - next.from) / Math.max(1, next.documents);
        long width = Math.max(1, (long) (size * (spread <= 1 ? spread : Math.max(1, spread * SPARSE_FILL))));
        if (next.documents <= size || width >= next.to - next.from) {
            return next;
        }
        long share = Math.round(width / spread);
        current.addLast(next.from(next.from + width, next.documents - share));
        return new Range(next.shard, next.from, next.from + width, share, next.shardEnd);
    }

    /** What a page could not hold. */
    synchronized void giveBack(Range rest) {
        current.addFirst(rest);
        notifyAll();
    }

    synchronized void finish() {
        taken--;
        notifyAll();
    }
}
