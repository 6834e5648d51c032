package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import io.es2doris.core.text.Lists;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The documents of a source on a cluster, read without a journal. */
final class ClusterDocuments implements DocumentSet {
    /** A verification takes pages one at a time, so more readers would only hold more of them. */
    private static final int MOST_READERS = 4;

    private static final int IDS_PER_SEARCH = 500;
    /** Draws overlap, so a sample takes more of them than its size. */
    private static final int DRAWS_PER_DOCUMENT = 3;

    private final Searcher searcher;
    private final Source source;
    private final Subset subset;
    private final Map<String, IndexLife> copied;
    private final int readers;
    private @Nullable IndexSet family;
    private @Nullable Map<String, Checkpoint> read;

    ClusterDocuments(Searcher searcher, Source source, Subset subset, Map<String, IndexLife> copied, int readers) {
        this.readers = Math.min(readers, MOST_READERS);
        this.searcher = searcher;
        this.source = source;
        this.subset = subset;
        this.copied = Map.copyOf(copied);
    }

    private IndexSet family(Progress progress) throws MigrationException {
        if (family == null) {
            family = IndexSet.of(searcher, source, copied, progress);
        }
        return family;
    }

    @Override
    public DocumentSet unchangedSince(Map<String, Checkpoint> checkpoints) {
        ClusterDocuments unchanged = new ClusterDocuments(searcher, source, subset, copied, readers);
        unchanged.read = Map.copyOf(checkpoints);
        return unchanged;
    }

    private List<SearchTarget> shards(Progress progress) throws MigrationException {
        Map<String, Checkpoint> checkpoints = read;
        return family(progress).shardsIn(subset.part()).stream()
                .map(shard -> checkpoints == null
                        ? shard
                        : shard.within(checkpoints.getOrDefault(shard.key(), Checkpoint.START)))
                .toList();
    }

    private Map<SearchTarget, Long> counts(Progress progress) throws MigrationException {
        Map<SearchTarget, Long> counts = new LinkedHashMap<>();
        for (SearchTarget target : shards(progress)) {
            counts.put(target, searcher.count(target, subset, progress));
        }
        return counts;
    }

    @Override
    public long count(Progress progress) throws MigrationException {
        return counts(progress).values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public void readAll(Sink sink, Progress progress) throws MigrationException {
        List<SearchTarget> shards = shards(progress);
        Queue<Backlog> backlogs = new ConcurrentLinkedQueue<>();
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.forEach("reader", readers, shards, shard -> {
                if (shard.isSequenced()) {
                    backlogs.add(Backlog.of(searcher, shard, subset, Checkpoint.START, false, tasks));
                } else {
                    scroll(shard, sink, tasks);
                }
            });
            WindowReader reader = new WindowReader(searcher, subset, List.copyOf(backlogs), Set.of());
            tasks.together(
                    "reader",
                    readers,
                    () -> reader.read((window, documents, rewritten) -> pass(documents, sink), tasks));
        }
    }

    private void scroll(SearchTarget shard, Sink sink, Progress progress) throws MigrationException {
        AtomicBoolean begun = new AtomicBoolean();
        Scroll.Sink once = documents -> {
            begun.set(true);
            pass(documents, sink);
        };
        TaskGroup.ItemTask<MigrationException> rewind = cause -> {
            if (begun.get()) {
                throw SourceCode.SCROLL_BROKEN.failure(
                        shard.index(), cause.diagnostic().cause());
            }
        };
        new Scroll(searcher, shard, subset).read(once, rewind, progress);
    }

    private synchronized void pass(List<Document> documents, Sink sink) throws MigrationException {
        for (Document document : documents) {
            sink.accept(document);
        }
    }

    @Override
    public void sample(int size, long seed, Sink sink, Progress progress) throws MigrationException {
        Map<SearchTarget, Long> counts = counts(progress);
        long total = counts.values().stream().mapToLong(Long::longValue).sum();
        if (total <= size) {
            readAll(sink, progress);
            return;
        }
        Random random = new Random(seed);
        for (Map.Entry<SearchTarget, Long> target : counts.entrySet()) {
            draw(target.getKey(), (int) Math.ceil((double) size * target.getValue() / total), random, sink, progress);
        }
    }

    private void draw(SearchTarget target, int wanted, Random random, Sink sink, Progress progress)
            throws MigrationException {
        // Each draw scores every document, so a cheap search first shows how many fit a page.
        searcher.measure(target, subset, progress);
        Set<List<String>> seen = new HashSet<>();
        AtomicInteger draws = new AtomicInteger();
        while (seen.size() < wanted && draws.get() < wanted * DRAWS_PER_DOCUMENT) {
            ObjectNode body = Searches.object();
            ObjectNode score =
                    body.putObject("query").putObject("function_score").putObject("random_score");
            // Without a field, a seed makes the server load every id into its heap.
            if (target.isSequenced()) {
                score.put("seed", random.nextInt()).put("field", "_seq_no");
            }
            Searcher.PageUser unseen = (page, size) -> {
                draws.addAndGet(size);
                for (Document hit : page.documents()) {
                    if (seen.size() < wanted && seen.add(List.of(hit.index(), hit.type(), hit.routing(), hit.id()))) {
                        sink.accept(hit);
                    }
                }
            };
            searcher.page(target, subset, size -> body.put("size", Math.min(size, wanted)), unseen, progress);
        }
    }

    @Override
    public void find(Collection<String> ids, Sink sink, Progress progress) throws MigrationException {
        for (SearchTarget target : shards(progress)) {
            for (List<String> some : Lists.slices(new LinkedHashSet<>(ids), IDS_PER_SEARCH)) {
                find(target, some, sink, progress);
            }
        }
    }

    /** Halves the ids until their documents fit a page; only a single id's documents are paged through. */
    private void find(SearchTarget target, List<String> ids, Sink sink, Progress progress) throws MigrationException {
        ObjectNode body = Searches.object();
        ids.forEach(body.putObject("query").putObject("ids").putArray("values")::add);
        body.putArray("sort").add("_doc");
        AtomicLong passed = new AtomicLong();
        AtomicLong total = new AtomicLong(1);
        Searcher.PageUser whole = (page, size) -> {
            total.set(page.total());
            if (ids.size() == 1 || page.total() <= size) {
                pass(page.documents(), sink);
                passed.addAndGet(page.documents().size());
            }
        };
        do {
            searcher.page(target, subset, size -> body.put("from", passed.get()).put("size", size), whole, progress);
        } while (ids.size() == 1 && passed.get() < total.get());
        if (passed.get() < total.get()) {
            find(target, ids.subList(0, ids.size() / 2), sink, progress);
            find(target, ids.subList(ids.size() / 2, ids.size()), sink, progress);
        }
    }
}
