package io.es2doris.core.copy.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.copy.journal.Checkpoint;
import io.es2doris.core.copy.journal.IndexLife;
import io.es2doris.core.copy.pace.Crew;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The documents of a source on a cluster, read without a journal. */
public final class ClusterDocuments implements Documents {
    /** A verification takes pages one at a time, so more readers would only hold more of them. */
    private static final int MOST_READERS = 4;

    private static final int INDICES_PER_SEARCH = 100;
    private static final int IDS_PER_SEARCH = 500;
    /** Draws overlap, so a sample takes more of them than its size. */
    private static final int DRAWS_PER_DOCUMENT = 3;

    private final Searcher searcher;
    private final Source source;
    private final Subset subset;
    private final Map<String, IndexLife> copied;
    private final int readers;
    private @Nullable Family family;
    private @Nullable Map<String, Checkpoint> read;

    /** @param copied the indices that a copy has read, so that their shrunk or restored copies are left out as it left them */
    public ClusterDocuments(
            Searcher searcher, Source source, Subset subset, Map<String, IndexLife> copied, int readers) {
        this.readers = Math.min(readers, MOST_READERS);
        this.searcher = searcher;
        this.source = source;
        this.subset = subset;
        this.copied = Map.copyOf(copied);
    }

    private Family family(Progress progress) throws MigrationException {
        if (family == null) {
            family = Family.of(searcher, source, copied, progress);
        }
        return family;
    }

    /** Only those that a copy has read and that have not been written since. */
    public Documents unchangedSince(Map<String, Checkpoint> checkpoints) {
        ClusterDocuments unchanged = new ClusterDocuments(searcher, source, subset, copied, readers);
        unchanged.read = Map.copyOf(checkpoints);
        return unchanged;
    }

    private List<Place> shards(Progress progress) throws MigrationException {
        Map<String, Checkpoint> checkpoints = read;
        return family(progress).shardsIn(subset.part()).stream()
                .map(shard -> checkpoints == null
                        ? shard
                        : shard.within(checkpoints.getOrDefault(shard.key(), Checkpoint.START)))
                .toList();
    }

    /** As few as cover the subset. */
    private List<Place> places(Progress progress) throws MigrationException {
        List<Index> indices = family(progress).indices();
        if (!subset.part().isWhole() || read != null) {
            return shards(progress);
        }
        int resultWindow = indices.stream().mapToInt(Index::resultWindow).min().orElse(1);
        List<Place> places = new ArrayList<>();
        indices.stream()
                .map(Index::member)
                .collect(Collectors.partitioningBy(Source.Member::sequenced))
                .forEach((sequenced, members) -> Scope.covering(members, INDICES_PER_SEARCH)
                        .forEach(scope -> places.add(Place.across(scope, sequenced, resultWindow))));
        return places;
    }

    private Map<Place, Long> counts(Progress progress) throws MigrationException {
        Map<Place, Long> counts = new LinkedHashMap<>();
        for (Place place : places(progress)) {
            counts.put(place, searcher.count(place, subset, progress));
        }
        return counts;
    }

    @Override
    public long count(Progress progress) throws MigrationException {
        return counts(progress).values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public void readAll(Sink sink, Progress progress) throws MigrationException {
        List<Place> shards = shards(progress);
        Queue<Backlog> backlogs = new ConcurrentLinkedQueue<>();
        try (Crew crew = new Crew(progress)) {
            crew.forEach("reader", readers, shards, shard -> {
                if (shard.isSequenced()) {
                    backlogs.add(Backlog.of(searcher, shard, subset, Checkpoint.START, false, crew));
                } else {
                    scroll(shard, sink, crew);
                }
            });
            WindowReader reader = new WindowReader(searcher, subset, List.copyOf(backlogs), Set.of());
            crew.together(
                    "reader",
                    readers,
                    () -> reader.read((window, documents, rewritten) -> pass(documents, sink), crew));
        }
    }

    private void scroll(Place shard, Sink sink, Progress progress) throws MigrationException {
        Scroll.Sink once = new Scroll.Sink() {
            private boolean begun;

            @Override
            public void accept(List<Document> documents) throws MigrationException {
                begun = true;
                pass(documents, sink);
            }

            @Override
            public void rewind(MigrationException cause) throws MigrationException {
                if (begun) {
                    throw ReadCode.SCROLL_BROKEN.failure(
                            shard.index(), cause.diagnostic().cause());
                }
            }
        };
        new Scroll(searcher, shard, subset).read(once, progress);
    }

    private synchronized void pass(List<Document> documents, Sink sink) throws MigrationException {
        for (Document document : documents) {
            sink.accept(document);
        }
    }

    @Override
    public void sample(int size, long seed, Sink sink, Progress progress) throws MigrationException {
        Map<Place, Long> counts = counts(progress);
        long total = counts.values().stream().mapToLong(Long::longValue).sum();
        if (total <= size) {
            readAll(sink, progress);
            return;
        }
        Random random = new Random(seed);
        for (Map.Entry<Place, Long> place : counts.entrySet()) {
            draw(place.getKey(), (int) Math.ceil((double) size * place.getValue() / total), random, sink, progress);
        }
    }

    private void draw(Place place, int wanted, Random random, Sink sink, Progress progress) throws MigrationException {
        // Each draw scores every document, so a cheap search first shows how many fit a page.
        searcher.measure(place, subset, progress);
        Set<List<String>> seen = new HashSet<>();
        AtomicInteger draws = new AtomicInteger();
        while (seen.size() < wanted && draws.get() < wanted * DRAWS_PER_DOCUMENT) {
            ObjectNode body = Searches.object();
            ObjectNode score =
                    body.putObject("query").putObject("function_score").putObject("random_score");
            // Without a field, a seed makes the server load every id into its heap.
            if (place.isSequenced()) {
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
            searcher.page(place, subset, size -> body.put("size", Math.min(size, wanted)), unseen, progress);
        }
    }

    @Override
    public void find(Collection<String> ids, Sink sink, Progress progress) throws MigrationException {
        List<String> distinct = ids.stream().distinct().toList();
        for (Place place : places(progress)) {
            for (int i = 0; i < distinct.size(); i += IDS_PER_SEARCH) {
                find(place, distinct.subList(i, Math.min(distinct.size(), i + IDS_PER_SEARCH)), sink, progress);
            }
        }
    }

    /** Halves the ids until their documents fit a page; only a single id's documents are paged through. */
    private void find(Place place, List<String> ids, Sink sink, Progress progress) throws MigrationException {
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
            searcher.page(place, subset, size -> body.put("from", passed.get()).put("size", size), whole, progress);
        } while (ids.size() == 1 && passed.get() < total.get());
        if (passed.get() < total.get()) {
            find(place, ids.subList(0, ids.size() / 2), sink, progress);
            find(place, ids.subList(ids.size() / 2, ids.size()), sink, progress);
        }
    }
}
