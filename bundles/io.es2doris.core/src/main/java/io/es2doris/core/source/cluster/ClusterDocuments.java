package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Shard;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import io.es2doris.core.source.Testimony;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The documents of a source on a cluster, read without a journal. */
final class ClusterDocuments implements DocumentSet {
    /** A comparison takes pages one at a time, so more readers would only hold more of them. */
    private static final int MOST_READERS = 4;

    private static final int IDS_PER_SEARCH = 500;
    private static final int RANGES_PER_SEARCH = 500;
    /** A range of numbers that is worth searches of its own. */
    private static final int WIDE = 1000;
    /** A search may have 10,000. */
    private static final int BUCKETS_PER_SEARCH = 8192;
    /** Draws overlap, so a sample takes more of them than its size. */
    private static final int DRAWS_PER_DOCUMENT = 3;

    private final Searcher searcher;
    private final Refreshes refreshes;
    private final Source source;
    private final Subset subset;
    private final Map<String, IndexLife> copied;
    private final int readers;
    private final Map<String, SearchTarget> targets = new LinkedHashMap<>();
    private @Nullable IndexSet family;

    ClusterDocuments(
            Searcher searcher,
            Refreshes refreshes,
            Source source,
            Subset subset,
            Map<String, IndexLife> copied,
            int readers) {
        this.readers = Math.min(readers, MOST_READERS);
        this.searcher = searcher;
        this.refreshes = refreshes;
        this.source = source;
        this.subset = subset;
        this.copied = Map.copyOf(copied);
    }

    private synchronized IndexSet family(Progress progress) throws MigrationException {
        if (family == null) {
            family = IndexSet.of(searcher, source, copied, true, progress);
            family.shardsIn(subset.part()).forEach(shard -> targets.put(shard.key(), shard));
        }
        return family;
    }

    private Collection<SearchTarget> targets(Progress progress) throws MigrationException {
        family(progress);
        return targets.values();
    }

    private SearchTarget target(String shard) {
        return Objects.requireNonNull(targets.get(shard), shard);
    }

    @Override
    public Optional<Set<String>> indices(Progress progress) throws MigrationException {
        return Optional.of(family(progress).indices().stream().map(Index::name).collect(Collectors.toSet()));
    }

    @Override
    public Optional<String> successor(IndexLife original, Progress progress) throws MigrationException {
        return family(progress).indices().stream()
                .filter(index -> index.isDerived() && index.isCopyOf(original))
                .map(Index::name)
                .findFirst();
    }

    @Override
    public void awaitWrites(Progress progress) throws MigrationException {
        refreshes.look(family(progress), readers, progress);
        refreshes.await(family(progress), readers, progress);
    }

    @Override
    public List<Shard> shards(Progress progress) throws MigrationException {
        refreshes.lookClosely(family(progress), readers, progress);
        Queue<Shard> heads = new ConcurrentLinkedQueue<>();
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.forEach(
                    "reader", readers, targets(progress), shard -> heads.add(searcher.head(shard, subset, 0, tasks)));
        }
        return heads.stream().sorted(Comparator.comparing(Shard::key)).toList();
    }

    @Override
    public long count(Progress progress) throws MigrationException {
        return shards(progress).stream().mapToLong(Shard::documents).sum();
    }

    @Override
    public Map<LocalDate, Long> countByDay(String field, Progress progress) throws MigrationException {
        long day = TimeUnit.DAYS.toMillis(1);
        ObjectNode body = Json.object();
        body.withObject("/aggs/days/histogram")
                .put("field", field)
                .put("interval", day)
                .put("min_doc_count", 1);
        Map<LocalDate, Long> counts = new HashMap<>();
        for (SearchTarget target : targets(progress)) {
            for (JsonNode bucket :
                    searcher.summarize(target, subset, body, progress).at("/aggregations/days/buckets")) {
                counts.merge(
                        LocalDate.ofEpochDay(bucket.path("key").asLong() / day),
                        bucket.path("doc_count").asLong(),
                        Long::sum);
            }
        }
        return counts;
    }

    @Override
    public void summarize(Shard shard, int width, Summaries sink, Progress progress) throws MigrationException {
        if (shard.documents() == shard.end()) {
            // Every number has its document, as in a log.
            for (long from = 0; from < shard.end(); from += width) {
                long count = Math.min(width, shard.end() - from);
                sink.accept(from, count, count * from + count * (count - 1) / 2);
            }
            return;
        }
        long span = (long) width * BUCKETS_PER_SEARCH;
        for (long from = 0; from < shard.end(); from += span) {
            ObjectNode body = Backlog.between(from, Math.min(shard.end(), from + span));
            body.withObject("/aggs/ranges/histogram")
                    .put("field", "_seq_no")
                    .put("interval", width)
                    .put("min_doc_count", 1);
            body.withObject("/aggs/ranges/aggs/numbers/sum").put("field", "_seq_no");
            for (JsonNode range : searcher.summarize(target(shard.key()), subset, body, progress)
                    .at("/aggregations/ranges/buckets")) {
                sink.accept(
                        range.path("key").asLong(),
                        range.path("doc_count").asLong(),
                        range.at("/numbers/value").asLong());
            }
        }
    }

    @Override
    public void list(Shard shard, Ranges numbers, LongConsumer sink, Progress progress) throws MigrationException {
        read(
                backlogs(target(shard.key()).withoutSources(), shard, numbers),
                (key, hit) -> sink.accept(hit.seqNo()),
                progress);
    }

    @Override
    public void readAll(Sink sink, Progress progress) throws MigrationException {
        read(
                shards(progress).stream().collect(Collectors.toMap(shard -> shard, shard -> Ranges.of(0, shard.end()))),
                (shard, document) -> sink.accept(document),
                progress);
    }

    @Override
    public void read(Map<Shard, Ranges> wanted, ShardSink sink, Progress progress) throws MigrationException {
        List<Shard> scrolled =
                wanted.keySet().stream().filter(shard -> !shard.isNumbered()).toList();
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.forEach(
                    "reader",
                    readers,
                    scrolled,
                    shard -> scroll(target(shard.key()), document -> sink.accept(shard.key(), document), tasks));
        }
        List<Backlog> backlogs = new ArrayList<>();
        wanted.forEach((shard, numbers) -> backlogs.addAll(backlogs(target(shard.key()), shard, numbers)));
        read(backlogs, sink, progress);
    }

    /** Narrow ranges share a search. */
    private static List<Backlog> backlogs(SearchTarget target, Shard shard, Ranges numbers) {
        double density = Math.min(1, (double) shard.documents() / Math.max(1, shard.end()));
        List<Backlog> backlogs = new ArrayList<>();
        for (int first = 0, last; first < numbers.size(); first = last + 1) {
            last = first;
            while (last + 1 < Math.min(numbers.size(), first + RANGES_PER_SEARCH)
                    && isNarrow(numbers, last)
                    && isNarrow(numbers, last + 1)) {
                last++;
            }
            Ranges some = Ranges.between(IntStream.rangeClosed(first, last)
                    .boxed()
                    .flatMapToLong(i -> LongStream.of(numbers.from(i), numbers.to(i))));
            backlogs.add(new Backlog(
                    first == last ? target : target.among(some),
                    Ranges.of(some.from(0), some.end()),
                    (long) Math.ceil(some.width() * density),
                    0,
                    shard.edition()));
        }
        return backlogs;
    }

    private static boolean isNarrow(Ranges numbers, int range) {
        return numbers.to(range) - numbers.from(range) < WIDE;
    }

    private void read(List<Backlog> backlogs, ShardSink sink, Progress progress) throws MigrationException {
        WindowReader reader = new WindowReader(searcher, subset, backlogs, Set.of());
        WindowReader.Sink pages =
                (window, documents, rewritten) -> pass(documents, document -> sink.accept(window.shard(), document));
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.together("reader", backlogs.isEmpty() ? 0 : readers, () -> reader.read(pages, tasks));
        }
    }

    @Override
    public Testimony testify(List<Shard> shards, List<String> fields, Progress progress) throws MigrationException {
        return new ClusterWitness(searcher, refreshes, subset, fields)
                .testify(
                        family(progress),
                        shards.stream().collect(Collectors.toMap(shard -> shard, shard -> target(shard.key()))),
                        readers,
                        progress);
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
        List<Shard> shards = shards(progress);
        long total = shards.stream().mapToLong(Shard::documents).sum();
        if (total <= size) {
            readAll(sink, progress);
            return;
        }
        Random random = new Random(seed);
        for (Shard shard : shards) {
            draw(
                    target(shard.key()),
                    (int) Math.ceil((double) size * shard.documents() / total),
                    random,
                    sink,
                    progress);
        }
    }

    private void draw(SearchTarget target, int wanted, Random random, Sink sink, Progress progress)
            throws MigrationException {
        // Each draw scores every document, so a cheap search first shows how many fit a page.
        searcher.measure(target, subset, progress);
        Set<List<String>> seen = new HashSet<>();
        AtomicInteger draws = new AtomicInteger();
        while (seen.size() < wanted && draws.get() < wanted * DRAWS_PER_DOCUMENT) {
            ObjectNode body = Json.object();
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
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.forEach("reader", readers, targets(progress), shard -> find(shard.key(), ids, sink, tasks));
        }
    }

    @Override
    public void find(String shard, Collection<String> ids, Sink sink, Progress progress) throws MigrationException {
        family(progress);
        Set<String> wanted = new LinkedHashSet<>(ids);
        if (target(shard).owner().member().mapping().isSourceOnly() && !wanted.isEmpty()) {
            // Not even its ids can be searched.
            scroll(
                    target(shard),
                    document -> {
                        if (wanted.contains(document.id())) {
                            sink.accept(document);
                        }
                    },
                    progress);
            return;
        }
        for (List<String> some : Lists.slices(wanted, IDS_PER_SEARCH)) {
            find(target(shard), some, sink, progress);
        }
    }

    /** Halves the ids until their documents fit a page; only a single id's documents are paged through. */
    private void find(SearchTarget target, List<String> ids, Sink sink, Progress progress) throws MigrationException {
        ObjectNode body = Json.object();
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
