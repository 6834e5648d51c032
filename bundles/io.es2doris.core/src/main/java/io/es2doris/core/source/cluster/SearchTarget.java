package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Subset;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where a search goes, one shard or several indices, and what has been learnt about the size of its documents. */
final class SearchTarget {

    private static final int PAGE_BYTES = 4 << 20;
    private static final int LARGEST_PAGE = 10_000;
    /** Until a page has shown how large the documents are. */
    private static final int FIRST_PAGE = 100;
    /** A few documents say little about the rest, and the server builds a whole reply before it can be refused. */
    private static final int GROWTH = 10;

    /** Each is a clause, of which a query may have 1,024. */
    private static final int HOLES_IN_A_QUERY = 500;

    private final Scope scope;
    private final int shard;
    private final String preference;
    private final boolean sequenced;
    private final int resultWindow;
    private final List<JsonNode> bounds = new ArrayList<>();
    private volatile int pageSize = FIRST_PAGE;

    SearchTarget(Index index, int shard) {
        this(
                Scope.of(index.member()),
                shard,
                preference(index, shard),
                index.member().sequenced(),
                Index.resultWindow(index.settings()));
    }

    private SearchTarget(Scope scope, int shard, String preference, boolean sequenced, int resultWindow) {
        this.scope = scope;
        this.shard = shard;
        this.preference = preference;
        this.sequenced = sequenced;
        this.resultWindow = resultWindow;
    }

    /** This shard, held to the versions of documents that were read. */
    SearchTarget within(Checkpoint checkpoint) {
        SearchTarget held = new SearchTarget(scope, shard, preference, sequenced, resultWindow);
        if (sequenced) {
            ObjectNode read = Searches.object(
                    "filter", Backlog.between(0, checkpoint.covered().end()).path("query"));
            ArrayNode unread = read.putArray("must_not");
            Ranges open = checkpoint.open().last(HOLES_IN_A_QUERY);
            IntStream.range(0, open.size())
                    .forEach(i ->
                            unread.add(Backlog.between(open.from(i), open.to(i)).path("query")));
            held.bounds.add(Searches.object("bool", read));
        }
        return held;
    }

    Scope scope() {
        return scope;
    }

    String index() {
        return scope.indices().get(0);
    }

    /** A shard's name in the journal. */
    String key() {
        return index() + "/" + shard;
    }

    boolean isSequenced() {
        return sequenced;
    }

    int resultWindow() {
        return resultWindow;
    }

    /** Replicas show writes at different moments, and counts from two of them would look like late writes. */
    private static String preference(Index index, int shard) {
        String primary = index.primaries().get(shard);
        return "_shards:" + shard + (primary == null ? "" : "|_prefer_nodes:" + primary);
    }

    Request search(Subset subset, ObjectNode body) {
        return Request.search(scope.names(), restricted(subset, body)).with("preference", preference);
    }

    /** One after another, so that they weigh on the cluster as one search does. */
    Request searches(Subset subset, List<ObjectNode> bodies) {
        ObjectNode header = Searches.object().put("preference", preference);
        List<ObjectNode> lines = bodies.stream()
                .flatMap(body -> Stream.of(header, restricted(subset, body)))
                .toList();
        return Request.multiSearch(scope.names(), lines).with("max_concurrent_searches", 1);
    }

    private ObjectNode restricted(Subset subset, ObjectNode body) {
        ArrayNode filters = Json.MAPPER.createArrayNode().addAll(bounds);
        subset.filters().forEach(filter -> filters.addRawValue(new RawValue(filter)));
        ObjectNode all = Searches.object("filter", filters);
        all.set("must", body.has("query") ? body.path("query") : Searches.everything());
        ObjectNode whole = body.deepCopy().set("query", scope.restrict(Searches.object("bool", all)));
        if (sequenced) {
            whole.putIfAbsent("seq_no_primary_term", whole.booleanNode(true));
            whole.putIfAbsent("track_total_hits", whole.booleanNode(true));
        }
        return whole;
    }

    int pageSize() {
        return Math.min(pageSize, resultWindow);
    }

    void learn(SearchPage page) {
        int count = page.documents().size();
        if (count > 0) {
            long fitting = (long) PAGE_BYTES * count / page.length();
            pageSize = (int) Math.max(1, Math.min(Math.min(fitting, LARGEST_PAGE), (long) pageSize * GROWTH));
        }
    }

    void overflowed(int size) {
        pageSize = Math.max(1, size / 4);
    }
}
