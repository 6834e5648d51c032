package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.elastic.HitFields;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Subset;
import io.es2doris.core.text.Json;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One shard as a search reaches it, and what has been learnt about the size of its documents. */
final class SearchTarget {
    private static final int PAGE_BYTES = 4 << 20;
    private static final int LARGEST_PAGE = 10_000;
    /** Until a page has shown how large the documents are. */
    private static final int FIRST_PAGE = 100;
    /** A few documents say little about the rest, and the server builds a whole reply before it can be refused. */
    private static final int GROWTH = 10;

    private final Index index;
    private final int shard;
    private final Scope scope;
    /** None stands for all. */
    private final Ranges numbers;

    private final boolean bare;
    private volatile @Nullable HitFields fields;
    private volatile int pageSize = FIRST_PAGE;

    SearchTarget(Index index, int shard) {
        this(index, shard, Scope.of(index.member()), Ranges.NONE, false);
    }

    private SearchTarget(Index index, int shard, Scope scope, Ranges numbers, boolean bare) {
        this.index = index;
        this.shard = shard;
        this.scope = scope;
        this.numbers = numbers;
        this.bare = bare;
    }

    /** Each range is a clause, of which a query may have 1,024. */
    SearchTarget among(Ranges wanted) {
        return new SearchTarget(index, shard, scope, wanted, bare);
    }

    /** With hits that are only their numbers. */
    SearchTarget withoutSources() {
        SearchTarget target = new SearchTarget(index, shard, scope, numbers, true);
        target.pageSize = LARGEST_PAGE;
        return target;
    }

    /** By the index's own name, and so without the filter of an alias. */
    SearchTarget unfiltered() {
        return new SearchTarget(index, shard, new Scope(List.of(index()), List.of(index()), false), numbers, bare);
    }

    Scope scope() {
        return scope;
    }

    String index() {
        return index.name();
    }

    Index owner() {
        return index;
    }

    /** A shard's name in the journal. */
    String key() {
        return index() + "/" + shard;
    }

    boolean isSequenced() {
        return index.member().sequenced();
    }

    /** Worked out late, since most targets are never searched for documents. */
    HitFields fields() {
        HitFields known = fields;
        if (known == null) {
            known = HitFields.of(index.member().mapping());
            fields = known;
        }
        return known;
    }

    boolean isBare() {
        return bare;
    }

    /** A multi-search cannot opt out of a pipeline. */
    boolean takesRuns() {
        return !bare && !Index.hasPipeline(index.settings()) && !index.besideClosed();
    }

    int resultWindow() {
        return Index.resultWindow(index.settings());
    }

    /** Replicas show writes at different moments, and counts from two of them would look like late writes. */
    private String preference() {
        String primary = index.primaries().get(shard);
        return "_shards:" + shard + (primary == null ? "" : "|_prefer_nodes:" + primary);
    }

    Request search(Subset subset, ObjectNode body) {
        Request search = Request.search(scope.names(), restricted(subset, body));
        search = index.showsShards() ? search.with("preference", preference()) : search;
        search = withoutPipeline(search);
        return index.besideClosed() && scope.aliased() ? search.with("ignore_unavailable", true) : search;
    }

    /** @param body names a point in time that was opened on this target */
    Request searchPointInTime(Subset subset, ObjectNode body) {
        return withoutPipeline(Request.searchPointInTime(restricted(subset, body)));
    }

    private Request withoutPipeline(Request search) {
        return Index.hasPipeline(index.settings()) ? search.with("search_pipeline", "_none") : search;
    }

    /** One after another, so that they weigh on the cluster as one search does. */
    Request searches(Subset subset, List<ObjectNode> bodies) {
        ObjectNode header = Json.object().put("preference", preference());
        List<ObjectNode> lines = bodies.stream()
                .flatMap(body -> Stream.of(header, restricted(subset, body)))
                .toList();
        return Request.multiSearch(scope.names(), lines).with("max_concurrent_searches", 1);
    }

    private ObjectNode restricted(Subset subset, ObjectNode body) {
        ArrayNode filters = Json.MAPPER.createArrayNode();
        subset.filters().forEach(filter -> filters.addRawValue(new RawValue(filter)));
        if (!numbers.isEmpty()) {
            ArrayNode any = filters.addObject().putObject("bool").putArray("should");
            IntStream.range(0, numbers.size())
                    .forEach(i -> any.add(
                            Backlog.between(numbers.from(i), numbers.to(i)).path("query")));
        }
        ObjectNode all = Searches.object("filter", filters);
        all.set("must", body.has("query") ? body.path("query") : Searches.everything());
        ObjectNode whole = body.deepCopy().set("query", scope.restrict(Searches.object("bool", all)));
        if (isSequenced()) {
            whole.putIfAbsent("seq_no_primary_term", whole.booleanNode(true));
        }
        whole.putIfAbsent("track_total_hits", whole.booleanNode(true));
        return bare
                ? whole.put("stored_fields", "_none_")
                : whole.path("size").asInt(1) == 0 ? whole : fields().ask(whole);
    }

    int pageSize() {
        return Math.min(pageSize, resultWindow());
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
