package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import io.es2doris.core.source.Window;
import io.es2doris.core.text.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Reads backlogs in windows of sequence numbers, which need no context on the server and can be asked for twice. */
final class WindowReader {
    @FunctionalInterface
    interface Sink {
        /** @param rewritten whether any of the documents has been written more than once */
        void accept(Window window, List<Document> documents, boolean rewritten) throws MigrationException;
    }

    /** A write that is still on its way lies close to the newest one. */
    private static final long TAIL = 100_000;

    private static final int HOLES_IN_TAIL = 8_000;
    private static final int HOLES_ELSEWHERE = 32;

    private final Searcher searcher;
    private final Subset subset;
    private final WindowQueue queue;
    private final RunReader runs;
    private final Set<String> watched;

    /** @param watched the keys of the shards on which to learn whether documents were rewritten */
    WindowReader(Searcher searcher, Subset subset, List<Backlog> backlogs, Set<String> watched) {
        this.searcher = searcher;
        this.subset = subset;
        this.watched = Set.copyOf(watched);
        queue = new WindowQueue(backlogs);
        runs = new RunReader(searcher, subset);
    }

    /** Reads until nothing is left. Any number of threads may do so at once. */
    void read(Sink sink, Progress progress) throws MigrationException {
        for (WindowQueue.Range next; (next = queue.take(searcher, progress)) != null; ) {
            try {
                progress.stopIfCancelled();
                new Visit(next, sink, progress).run();
            } finally {
                queue.finish();
            }
        }
    }

    private final class Visit {
        private final WindowQueue.Range range;
        private final SearchTarget shard;
        private final Sink sink;
        private final Progress progress;

        Visit(WindowQueue.Range range, Sink sink, Progress progress) {
            this.range = range;
            this.sink = sink;
            this.progress = progress;
            shard = range.shard();
        }

        void run() throws MigrationException {
            if (!runs.read(range, watched.contains(shard.key()), this::use, progress)) {
                searcher.page(
                        shard,
                        subset,
                        this::body,
                        (page, size) -> {
                            SearchPage rising = page.reversed();
                            runs.learn(rising);
                            use(rising, size);
                        },
                        progress);
            }
        }

        /**
         * The sort values tell each hit's number more briefly than its metadata would, and where it lies. The server
         * meets the numbers mostly in rising order, and sorts them with less work if they are to fall.
         */
        private ObjectNode body(int size) {
            long width = range.to() - range.from();
            ObjectNode body = Backlog.newestFirst(Backlog.between(range.from(), range.to()));
            body.put("seq_no_primary_term", false).withArray("sort").add("_doc");
            if (width == 1 && range.documents() > size) {
                body.put("size", Math.min(range.documents(), shard.resultWindow()));
            }
            return watched.contains(shard.key()) ? body.put("version", true) : body;
        }

        private void use(SearchPage page, int size) throws MigrationException {
            List<Document> documents = page.documents();

            if (documents.size() == page.total()) {
                deliver(range.from(), documents, page);
            } else if (range.to() - range.from() == 1 && size == shard.resultWindow()) {
                throw SourceCode.NUMBER_SHARED_WIDELY.failure(shard.index(), page.total());
            } else if (range.to() - range.from() == 1) {
                queue.giveBack(range.from(range.from(), page.total()));
            } else {
                split(page);
            }
        }

        /** More documents may share the page's lowest number, as they do in a shrunk index, so it is read again. */
        private void split(SearchPage page) throws MigrationException {
            long lowest = page.documents().get(0).seqNo();
            List<Document> whole = Lists.filter(page.documents(), document -> document.seqNo() > lowest);
            if (whole.isEmpty()) {
                int count = page.documents().size();
                if (lowest > range.from()) {
                    queue.giveBack(range.until(lowest, page.total() - count));
                }
                queue.giveBack(new WindowQueue.Range(shard, lowest, lowest + 1, count, range.shardEnd()));
            } else {
                queue.giveBack(range.until(lowest + 1, page.total() - whole.size()));
            }
            if (lowest + 1 < range.to()) {
                deliver(lowest + 1, whole, page);
            }
        }

        /** @param documents the page's last */
        private void deliver(long from, List<Document> documents, SearchPage page) throws MigrationException {
            long to = range.to();
            int count = page.documents().size();
            long[] numbers = Arrays.copyOfRange(page.numbers(), count - documents.size(), count);
            Arrays.sort(numbers);
            if (numbers.length > 0 && (numbers[0] < from || numbers[numbers.length - 1] >= to)) {
                throw SourceCode.PAGE_UNREADABLE.failure(shard.index());
            }
            Ranges holes = Ranges.missing(from, to, numbers);
            Ranges kept = holes.last(to > range.shardEnd() - TAIL ? HOLES_IN_TAIL : HOLES_ELSEWHERE);
            Window window = new Window(shard.key(), from, to, numbers.length, kept, kept.size() == holes.size());
            searcher.pace(shard.isBare() ? 0 : numbers.length, progress);
            sink.accept(window, documents, page.rewritten());
        }
    }
}
