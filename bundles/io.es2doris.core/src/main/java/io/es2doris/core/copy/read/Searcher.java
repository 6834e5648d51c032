package io.es2doris.core.copy.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.copy.pace.RateLimit;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.HitParser;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Reply;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Searches;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Searches that outlast a busy or ailing cluster, in pages that fit the heap. No partial reply gets past it. */
public final class Searcher {
    @FunctionalInterface
    interface PageUser {
        void use(SearchPage page, int size) throws MigrationException;
    }

    @FunctionalInterface
    private interface Attempt<T> {
        T run() throws MigrationException;
    }

    static final int PAGE_LIMIT = 8 << 20;

    private static final int FEW = 20;
    /** A document is in memory several times over while it becomes a row. */
    private static final int DOCUMENT_LIMIT =
            (int) Math.min(Runtime.getRuntime().maxMemory() / 10, 1 << 30);

    private final Cluster cluster;
    private final Duration patience;
    private final RateLimit rateLimit;
    private final int largestPage;
    private final Semaphore hugePage = new Semaphore(1);
    /** The arrays of finished pages. With a new one for each, the collector would spend its time moving them. */
    private final Queue<byte[]> spares = new ConcurrentLinkedQueue<>();
    /** Lowered when the cluster says that it is busy, and raised again slowly. */
    private final AtomicInteger ceiling;

    public Searcher(Cluster cluster, Duration patience, RateLimit rateLimit, int largestPage) {
        this.cluster = cluster;
        this.patience = patience;
        this.rateLimit = rateLimit;
        this.largestPage = Math.min(Math.min(largestPage, rateLimit.largestPage()), Short.MAX_VALUE);
        ceiling = new AtomicInteger(this.largestPage);
    }

    public String address() {
        return cluster.address();
    }

    JsonNode ask(Request request, Progress progress) throws MigrationException {
        return patiently(() -> cluster.json(request, progress), progress);
    }

    /** A search for counts and aggregations. */
    JsonNode summarize(Place place, Subset subset, ObjectNode body, Progress progress) throws MigrationException {
        Request request = place.search(subset, body.put("size", 0));
        return patiently(() -> requireComplete(place, cluster.json(request, progress), progress), progress);
    }

    /** An alias's routing can lead past one shard, which then holds nothing of the alias; but not past all. */
    private JsonNode requireComplete(Place place, JsonNode reply, Progress progress) throws MigrationException {
        boolean bypassed = place.scope().aliased() && Searches.searchedNoShard(reply);
        Searches.requireComplete(
                place.index(), bypassed ? cluster.json(place.scope().emptySearch(), progress) : reply);
        return reply;
    }

    public long count(Place place, Subset subset, Progress progress) throws MigrationException {
        return Searches.total(summarize(place, subset, Searches.object(), progress));
    }

    int pageSize(Place place) {
        return Math.min(place.pageSize(), ceiling.get());
    }

    /**
     * Asks for a page of as many documents as seems safe. The user runs once, with a page that has all it should, and
     * whose bytes last only until it returns.
     */
    void page(Place place, Subset subset, IntFunction<ObjectNode> body, PageUser user, Progress progress)
            throws MigrationException {
        Backoff backoff = new Backoff(patience);
        while (true) {
            int size = pageSize(place);
            ObjectNode search = body.apply(size);
            search.putIfAbsent("size", search.numberNode(size));
            int asked = search.path("size").asInt();
            try (Room room = room(size, progress)) {
                SearchPage page;
                long start = System.nanoTime();
                try {
                    page = fetch(place, place.search(subset, search).into(spare()), room, progress);
                    long due = Math.max(
                            0,
                            Math.min(asked, page.total() - search.path("from").asLong()));
                    if (page.documents().size() != due) {
                        throw ReadCode.PAGE_INCOMPLETE.failure(
                                place.index(), page.documents().size(), due);
                    }
                } catch (MigrationException e) {
                    backoff.spent(Duration.ofNanos(System.nanoTime() - start));
                    recover(e, place, size, backoff, progress);
                    continue;
                }
                user.use(page, asked);
                recycle(page);
                return;
            }
        }
    }

    /** Learns from a few documents how many of them fit a page. */
    void measure(Place place, Subset subset, Progress progress) throws MigrationException {
        page(place, subset, size -> Searches.object().put("size", Math.min(size, FEW)), (page, size) -> {}, progress);
    }

    private byte[] spare() {
        return Objects.requireNonNullElse(spares.poll(), new byte[0]);
    }

    /** Once nothing reads the page's sources any more. */
    void recycle(SearchPage page) {
        if (page.bytes().length <= PAGE_LIMIT) {
            spares.add(page.bytes());
        }
    }

    /** Whether the server gains from being asked for {@link Runs}. */
    boolean readsRunsFaster() {
        return cluster.version().map(version -> version.isAtLeast(7, 10)).orElse(true);
    }

    /** One attempt, whose page may lack anything. The caller checks it, and may {@link #recycle} it. */
    SearchPage attempt(Place place, Request request, Progress progress) throws MigrationException {
        return scan(place, request.into(spare()).limitedTo(PAGE_LIMIT), progress);
    }

    private SearchPage scan(Place place, Request request, Progress progress) throws MigrationException {
        Reply reply = cluster.bytes(request, progress);
        try {
            return HitParser.page(reply.bytes(), reply.length());
        } catch (IOException e) {
            throw ReadCode.PAGE_UNREADABLE.failure(place.index());
        }
    }

    /** One attempt. */
    SearchPage fetch(Place place, Request request, Room room, Progress progress) throws MigrationException {
        SearchPage page = scan(place, request.limitedTo(room.bytes), progress);
        if (page.envelope() instanceof ObjectNode envelope && envelope.has("_scroll_id")) {
            // Older servers say this of every page but the first; a scroll is held to its total instead.
            envelope.remove("terminated_early");
        }
        requireComplete(place, page.envelope(), progress);
        learn(place, page);
        return page;
    }

    /** Sizes the next pages by one that came whole. */
    void learn(Place place, SearchPage page) {
        place.learn(page);
        ceiling.updateAndGet(size -> Math.min(largestPage, size + size / 4 + 1));
    }

    void pace(int documents, Progress progress) throws MigrationException {
        rateLimit.take(documents, progress);
    }

    /** Returns when it is time to ask again, perhaps for less; throws if asking again will not help. */
    void recover(MigrationException fault, Place place, int size, Backoff backoff, Progress progress)
            throws MigrationException {
        if (fault.is(ClusterCode.CLUSTER_REPLY_TOO_LARGE)) {
            if (size == 1) {
                throw ReadCode.DOCUMENT_TOO_LARGE.failure(place.index(), Texts.bytes(DOCUMENT_LIMIT));
            }
            place.overflowed(size);
            return;
        }
        if (isBusy(fault) || fault.is(ClusterCode.CLUSTER_TIMEOUT)) {
            ceiling.accumulateAndGet(Math.max(Math.min(size, 2), size / 2), Math::min);
        }
        pauseAfter(fault, backoff, progress);
    }

    private <T> T patiently(Attempt<T> attempt, Progress progress) throws MigrationException {
        Backoff backoff = new Backoff(patience);
        while (true) {
            long start = System.nanoTime();
            try {
                return attempt.run();
            } catch (MigrationException e) {
                backoff.spent(Duration.ofNanos(System.nanoTime() - start));
                pauseAfter(e, backoff, progress);
            }
        }
    }

    private static void pauseAfter(MigrationException fault, Backoff backoff, Progress progress)
            throws MigrationException {
        boolean passing = fault instanceof ClusterException failed
                ? failed.isTransient() || failed.errorType().equals("search_context_missing_exception")
                : fault.is(ReadCode.PAGE_INCOMPLETE) || fault.is(ReadCode.PAGE_UNREADABLE);
        if (!passing || !(isBusy(fault) ? backoff.afterBusy(progress) : backoff.afterFault(progress))) {
            throw fault;
        }
    }

    private static boolean isBusy(MigrationException fault) {
        return fault instanceof ClusterException failed && failed.isBusy();
    }

    Backoff backoff() {
        return new Backoff(patience);
    }

    /** A failed clean-up harms nothing: the context expires. */
    void clearScroll(String id) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(2);
        try {
            cluster.bytes(Request.clearScroll(id), () -> System.nanoTime() > deadline);
        } catch (MigrationException ignored) {
            // Users who may only read are often refused this.
        }
    }

    /** Heap for one page. A page of one document may be huge, so there is one such at a time. */
    Room room(int size, Progress progress) throws MigrationException {
        if (size > 1) {
            return new Room(PAGE_LIMIT, null);
        }
        Backoff.acquire(hugePage, 1, progress);
        return new Room(Math.max(PAGE_LIMIT, DOCUMENT_LIMIT), hugePage);
    }

    record Room(int bytes, @Nullable Semaphore permit) implements AutoCloseable {
        @Override
        public void close() {
            if (permit != null) {
                permit.release();
            }
        }
    }
}
