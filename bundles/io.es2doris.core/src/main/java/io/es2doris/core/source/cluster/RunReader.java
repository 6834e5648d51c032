package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.source.Subset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Reads a window as its {@link AdjacentHits}: first where its documents lie, and then each run by a search of its own. A merge
 * can move them in between, so the result counts only if it is exactly the documents that were listed.
 */
final class RunReader {
    /** A window's hits without their sources, in the order in which they lie. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Positions(JsonNode envelope, int[] positions, long[] numbers) {}

    /** For how many more windows one that lay in runs makes it worth asking first; few, as it may stand alone. */
    private static final int WINDOWS_TO_ASK = 4;

    private static final int MOST_WINDOWS_TO_ASK = 40;

    /** By how much failed attempts may outnumber those that worked. */
    private static final int SPARE_ATTEMPTS = 10;

    private final Searcher searcher;
    private final Subset subset;
    private final AtomicInteger windowsToAsk = new AtomicInteger();
    private final AtomicInteger attemptsLeft;

    RunReader(Searcher searcher, Subset subset) {
        this.searcher = searcher;
        this.subset = subset;
        attemptsLeft = new AtomicInteger(searcher.readsRunsFaster() ? SPARE_ATTEMPTS : 0);
    }

    /** Takes note of how a window lay that was read in the usual way. */
    void learn(SearchPage page) {
        if (AdjacentHits.areWorthCutting(page.positions())) {
            askFirstForAWhile();
        }
    }

    private void askFirstForAWhile() {
        windowsToAsk.updateAndGet(left -> Math.min(MOST_WINDOWS_TO_ASK, left + WINDOWS_TO_ASK));
    }

    /**
     * Gives the user the whole window as one page, or returns false, and it is to be read in the usual way.
     *
     * @param versions whether the page is to tell if documents were rewritten
     */
    boolean read(WindowQueue.Range window, boolean versions, Searcher.PageUser user, Progress progress)
            throws MigrationException {
        if (!window.shard().takesRuns()
                || attemptsLeft.get() <= 0
                || windowsToAsk.getAndUpdate(left -> Math.max(0, left - 1)) == 0) {
            return false;
        }
        SearchTarget shard = window.shard();
        Positions listing;
        SearchPage page;
        try {

            listing = list(window, progress);
            List<AdjacentHits.Piece> pieces = AdjacentHits.cut(listing.positions);
            if (pieces.isEmpty() || listing.positions.length != Searches.total(listing.envelope)) {
                return false;
            }
            page = searcher.attempt(shard, request(shard, listing, pieces, versions), progress);
        } catch (MigrationException e) {
            // If the fault lasts, the usual way meets it too, and knows what to do.
            progress.stopIfCancelled();
            attemptsLeft.decrementAndGet();
            if (e instanceof ClusterException failed && failed.isBusy()) {
                searcher.recover(e, shard, searcher.pageSize(shard), searcher.backoff(), progress);
            }
            return false;
        }
        boolean whole = isAsListed(page, listing.numbers);
        attemptsLeft.addAndGet(whole ? 1 : -1);
        if (whole) {
            searcher.learn(shard, page);
            askFirstForAWhile();
            user.use(page.under(listing.envelope), listing.numbers.length);
        }
        searcher.recycle(page);
        return whole;
    }

    private Positions list(WindowQueue.Range window, Progress progress) throws MigrationException {
        SearchTarget shard = window.shard();
        ObjectNode body = inDiskOrder(window.from(), window.to(), searcher.pageSize(shard));
        SearchPage page = searcher.attempt(shard, shard.search(subset, body.put("stored_fields", "_none_")), progress);
        searcher.recycle(page);
        return new Positions(
                Searches.requireComplete(shard.index(), page.envelope()), page.positions(), page.numbers());
    }

    private Request request(SearchTarget shard, Positions listing, List<AdjacentHits.Piece> pieces, boolean versions) {
        List<ObjectNode> searches = new ArrayList<>();
        for (AdjacentHits.Piece piece : pieces) {
            // Each has a range of its own: one that is repeated would take a place in the server's query cache.
            LongSummaryStatistics numbers =
                    Arrays.stream(listing.numbers, piece.from(), piece.to()).summaryStatistics();
            ObjectNode body = inDiskOrder(numbers.getMin(), numbers.getMax() + 1, piece.to() - piece.from());
            if (piece.from() > 0) {
                body.putArray("search_after").add(listing.positions[piece.from() - 1]);
            }
            searches.add(body.put("track_total_hits", false).put("version", versions));
        }
        return shard.searches(subset, searches);
    }

    private static ObjectNode inDiskOrder(long from, long to, int size) {
        ObjectNode body = Backlog.between(from, to).put("size", size);
        body.putArray("sort").add("_doc");
        return body;
    }

    /** A number names one version of one document, except in a shrunk index, where a run could stand in for another. */
    static boolean isAsListed(SearchPage page, long[] numbers) {
        if (!Arrays.equals(page.numbers(), numbers)) {
            return false;
        }
        long[] sorted = numbers.clone();
        Arrays.sort(sorted);
        return IntStream.range(1, sorted.length).allMatch(i -> sorted[i] != sorted[i - 1])
                || page.documents().stream()
                                .map(document -> List.of(document.seqNo(), document.id(), document.routing()))
                                .distinct()
                                .count()
                        == numbers.length;
    }
}
