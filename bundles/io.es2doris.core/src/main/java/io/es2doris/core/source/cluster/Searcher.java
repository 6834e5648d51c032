package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.concurrent.Backoff;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.RateLimit;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Reply;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Shard;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import io.es2doris.core.text.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Searches that outlast a busy or ailing cluster, in pages that fit the heap. No partial reply gets past it. */
final class Searcher {
    @FunctionalInterface
    interface PageUser {
        void use(SearchPage page, int size) throws MigrationException;
    }

    static final int PAGE_LIMIT = 8 << 20;

    private static final int FEW = 20;
    /** A document is in memory several times over while it becomes a row. */
    private static final int DOCUMENT_LIMIT =
            (int) Math.min(Runtime.getRuntime().maxMemory() / 10, 1 << 30);

    final Lookahead settings = new Lookahead(this, "");
    final Lookahead statistics = new Lookahead(this, "/indices");

    private final Cluster cluster;

    private final RateLimit rateLimit;
    /** Stands for an index's uuid where the user may not see that, so that no later run takes it for the same. */
    private final String unknownLife = UUID.randomUUID().toString();

    private final int largestPage;
    private final Semaphore hugePage = new Semaphore(1);
    /** The arrays of finished pages. With a new one for each, the collector would spend its time moving them. */
    private final Queue<byte[]> spares = new ConcurrentLinkedQueue<>();
    /** Lowered when the cluster says that it is busy, and raised again slowly. */
    private final AtomicInteger ceiling;

    Searcher(Cluster cluster, RateLimit rateLimit, int largestPage) {
        this.cluster = cluster;

        this.rateLimit = rateLimit;
        this.largestPage = Math.min(Math.min(largestPage, rateLimit.largestPage()), Short.MAX_VALUE);
        ceiling = new AtomicInteger(this.largestPage);
    }

    String address() {
        return cluster.address();
    }

    boolean isOfCollection() {
        return cluster.isCollection();
    }

    JsonNode ask(Request request, Progress progress) throws MigrationException {
        return retrying(() -> cluster.json(request, progress), progress);
    }

    JsonNode askAllShards(String name, Request search, Progress progress) throws MigrationException {
        return retrying(() -> Searches.requireComplete(name, cluster.json(search, progress)), progress);
    }

    /** A search for counts and aggregations. */
    JsonNode summarize(SearchTarget target, Subset subset, ObjectNode body, Progress progress)
            throws MigrationException {
        return search(target, subset, body.put("size", 0), progress);
    }

    /**
     * The shard as it stands, as far as it is numbered from there on. A promoted replica gives numbers out again, but
     * under a higher primary term, which its newest document then has.
     */
    Shard head(SearchTarget target, Subset subset, long from, Progress progress) throws MigrationException {
        if (!target.isSequenced()) {
            return new Shard(target.key(), "", 0, count(target, subset, progress));
        }
        ObjectNode body = Backlog.between(from, Long.MAX_VALUE).put("size", 1).put("_source", false);
        JsonNode reply = search(target, subset, Backlog.newestFirst(body), progress);
        JsonNode newest = reply.at("/hits/hits/0");
        return new Shard(
                target.key(),
                edition(target, newest.path("_primary_term").asLong()),
                newest.path("_seq_no").asLong(-1) + 1,
                Searches.total(reply));
    }

    /** @param term the primary term of the shard's newest document */
    String edition(SearchTarget target, long term) {
        IndexLife life = target.owner().life();
        // The same write gives another document once other pruned fields can be read.
        Set<String> recovered = target.owner().member().mapping().recovered().keySet();
        return (life.uuid().isEmpty() ? unknownLife : life.uuid()) + " " + life.history() + " " + term
                + (recovered.isEmpty() ? "" : " " + recovered.hashCode());
    }

    private JsonNode search(SearchTarget target, Subset subset, ObjectNode body, Progress progress)
            throws MigrationException {
        Request request = target.search(subset, body);
        JsonNode reply = retrying(() -> requireComplete(target, cluster.json(request, progress), progress), progress);
        searched(target);
        return reply;
    }

    private void searched(SearchTarget target) {
        settings.searched(target.index());
        statistics.searched(target.index());
    }

    /** An alias's routing can lead past one shard, which then holds nothing of the alias; but not past all. */
    private JsonNode requireComplete(SearchTarget target, JsonNode reply, Progress progress) throws MigrationException {
        boolean bypassed = target.scope().aliased() && Searches.searchedNoShard(reply);
        Searches.requireComplete(
                target.index(),
                bypassed
                        ? cluster.json(target.scope().emptySearch().with("ignore_unavailable", true), progress)
                        : reply);
        return reply;
    }

    long count(SearchTarget target, Subset subset, Progress progress) throws MigrationException {
        return Searches.total(summarize(target, subset, Json.object(), progress));
    }

    int pageSize(SearchTarget target) {
        return Math.min(target.pageSize(), ceiling.get());
    }

    /**
     * Asks for a page of as many documents as seems safe. The user runs once, with a page that has all it should, and
     * whose bytes last only until it returns.
     */
    void page(SearchTarget target, Subset subset, IntFunction<ObjectNode> body, PageUser user, Progress progress)
            throws MigrationException {
        Backoff backoff = backoff();
        while (true) {
            int size = pageSize(target);
            ObjectNode search = body.apply(size);
            search.putIfAbsent("size", search.numberNode(size));
            int asked = search.path("size").asInt();
            try (Room room = room(size, progress)) {
                SearchPage page;
                try {
                    page = backoff.timed(
                            () -> fetch(target, target.search(subset, search).into(spare()), room, progress));
                    long due = Math.max(
                            0,
                            Math.min(asked, page.total() - search.path("from").asLong()));
                    if (page.documents().size() != due) {
                        throw SourceCode.PAGE_INCOMPLETE.failure(
                                target.index(), page.documents().size(), due);
                    }
                } catch (MigrationException e) {
                    recover(e, target, size, backoff, progress);
                    continue;
                }
                user.use(page, asked);
                recycle(page);
                return;
            }
        }
    }

    /** Learns from a few documents how many of them fit a page. */
    void measure(SearchTarget target, Subset subset, Progress progress) throws MigrationException {
        page(target, subset, size -> Json.object().put("size", Math.min(size, FEW)), (page, size) -> {}, progress);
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

    /** Whether the server gains from being asked for {@link AdjacentHits}. */
    boolean readsRunsFaster() {
        return cluster.version().map(version -> version.isAtLeast(7, 10)).orElse(true);
    }

    /** One attempt, whose page may lack anything. The caller checks it, and may {@link #recycle} it. */
    SearchPage attempt(SearchTarget target, Request request, Progress progress) throws MigrationException {
        return scan(target, request.into(spare()).limitedTo(PAGE_LIMIT), progress);
    }

    private SearchPage scan(SearchTarget target, Request request, Progress progress) throws MigrationException {
        Reply reply = cluster.bytes(request, progress);
        searched(target);
        try {
            return cluster.page(reply, List.of(target.fields()));
        } catch (IOException e) {
            throw SourceCode.PAGE_UNREADABLE.failure(target.index());
        }
    }

    /** One attempt. */
    SearchPage fetch(SearchTarget target, Request request, Room room, Progress progress) throws MigrationException {
        SearchPage page = scan(target, request.limitedTo(room.bytes), progress);
        if (page.envelope() instanceof ObjectNode envelope && envelope.has("_scroll_id")) {
            // Older servers say this of every page but the first; a scroll is held to its total instead.
            envelope.remove("terminated_early");
        }
        requireComplete(target, page.envelope(), progress);
        learn(target, page);
        return page;
    }

    /** Sizes the next pages by one that came whole. */
    void learn(SearchTarget target, SearchPage page) {
        target.learn(page);
        ceiling.updateAndGet(size -> Math.min(largestPage, size + size / 4 + 1));
    }

    void pace(int documents, Progress progress) throws MigrationException {
        rateLimit.take(documents, progress);
    }

    /** Returns when it is time to ask again, perhaps for less; throws if asking again will not help. */
    void recover(MigrationException fault, SearchTarget target, int size, Backoff backoff, Progress progress)
            throws MigrationException {
        if (fault.is(ClusterCode.CLUSTER_REPLY_TOO_LARGE)) {
            if (size == 1) {
                throw SourceCode.DOCUMENT_TOO_LARGE.failure(target.index(), Texts.bytes(DOCUMENT_LIMIT));
            }
            target.overflowed(size);
            return;
        }
        if (judge(fault) == Fault.BUSY || fault.is(ClusterCode.CLUSTER_TIMEOUT)) {
            ceiling.accumulateAndGet(Math.max(Math.min(size, 2), size / 2), Math::min);
        }
        if (!backoff.pause(judge(fault), fault.diagnostic(), progress)) {
            throw fault;
        }
    }

    private <T> T retrying(RetryPolicy.Attempt<T> attempt, Progress progress) throws MigrationException {
        return cluster.retries().run(attempt, Searcher::judge, progress);
    }

    private static Fault judge(MigrationException fault) {
        if (!(fault instanceof ClusterException failed)) {
            return fault.is(SourceCode.PAGE_INCOMPLETE, SourceCode.PAGE_UNREADABLE) ? Fault.PASSING : Fault.LASTING;
        }
        boolean passing = failed.isTransient() || hasLostContext(failed);
        return failed.isBusy() ? Fault.BUSY : passing ? Fault.PASSING : Fault.LASTING;
    }

    static boolean hasLostContext(MigrationException fault) {
        return fault instanceof ClusterException failed
                && failed.errorType().equals("search_context_missing_exception");
    }

    Backoff backoff() {
        return new Backoff(cluster.retries());
    }

    Clock clock() {
        return cluster.retries().clock();
    }

    /** A failed clean-up harms nothing: the context expires. */
    void release(Request context) {
        long start = clock().nanos();
        try {
            cluster.bytes(context, () -> clock().hasPassed(Duration.ofSeconds(2), start));
        } catch (MigrationException ignored) {
            // Users who may only read are often refused this.
        }
    }

    /** Heap for one page. A page of one document may be huge, so there is one such at a time. */
    Room room(int size, Progress progress) throws MigrationException {
        if (size > 1) {
            return new Room(PAGE_LIMIT, null);
        }
        TaskGroup.acquire(hugePage, 1, progress);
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
