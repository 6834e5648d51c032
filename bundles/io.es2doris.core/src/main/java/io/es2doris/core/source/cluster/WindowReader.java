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
                            runs.learn(page);
                            use(page, size);
                        },
                        progress);
            }
        }

        /** The sort values tell each hit's number more briefly than its metadata would, and where it lies. */
        private ObjectNode body(int size) {
            long width = range.to() - range.from();
            ObjectNode body = Backlog.between(range.from(), range.to());
            body.put("seq_no_primary_term", false)
                    .putArray("sort")
                    .add("_seq_no")
                    .add("_doc");
            if (width == 1 && range.documents() > size) {
                body.put("size", Math.min(range.documents(), shard.resultWindow()));
            }
            return watched.contains(shard.key()) ? body.put("version", true) : body;
        }

        private void use(SearchPage page, int size) throws MigrationException {
            List<Document> documents = page.documents();

            if (documents.size() == page.total()) {
                deliver(range.to(), documents, page);
            } else if (range.to() - range.from() == 1 && size == shard.resultWindow()) {
                throw SourceCode.NUMBER_SHARED_WIDELY.failure(shard.index(), page.total());
            } else if (range.to() - range.from() == 1) {
                queue.giveBack(range.from(range.from(), page.total()));
            } else {
                split(page);
            }
        }

        /** More documents may share the page's last number, as they do in a shrunk index, so it is read again. */
        private void split(SearchPage page) throws MigrationException {
            long last = page.documents().get(page.documents().size() - 1).seqNo();
            List<Document> whole = Lists.filter(page.documents(), document -> document.seqNo() < last);
            if (whole.isEmpty()) {
                int count = page.documents().size();
                if (last + 1 < range.to()) {
                    queue.giveBack(range.from(last + 1, page.total() - count));
                }
                queue.giveBack(new WindowQueue.Range(shard, last, last + 1, count, range.shardEnd()));
            } else {
                queue.giveBack(range.from(last, page.total() - whole.size()));
            }
            if (last > range.from()) {
                deliver(last, whole, page);
            }
        }

        /** @param documents the page's first */
        private void deliver(long to, List<Document> documents, SearchPage page) throws MigrationException {
            long[] numbers = Arrays.copyOf(page.numbers(), documents.size());
            Arrays.sort(numbers);
            if (numbers.length > 0 && (numbers[0] < range.from() || numbers[numbers.length - 1] >= to)) {
                throw SourceCode.PAGE_UNREADABLE.failure(shard.index());
            }
            Ranges holes = Ranges.missing(range.from(), to, numbers);
            Ranges kept = holes.last(to > range.shardEnd() - TAIL ? HOLES_IN_TAIL : HOLES_ELSEWHERE);
            Window window =
                    new Window(shard.key(), range.from(), to, numbers.length, kept, kept.size() == holes.size());
            searcher.pace(shard.isBare() ? 0 : numbers.length, progress);
            sink.accept(window, documents, page.rewritten());
        }
    }
}
