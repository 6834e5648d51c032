package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Document counts and sizes for a list of names, as far as the user may see them and they come quickly. */
final class Sizes {
    private static final String NESTED_MARK = "pri.segments.fixed_bitset_memory";
    private static final int COUNTS_PER_REQUEST = 50;
    /** No one search gets more than this part of the time. */
    private static final int SEARCHES_IN_TIME = 3;

    private final Cluster cluster;
    private final Progress progress;
    private final Map<String, Long> documents = new HashMap<>();
    private final Map<String, Long> bytes = new HashMap<>();

    Sizes(Cluster cluster, Progress progress) {
        this.cluster = cluster;
        this.progress = progress;
    }

    /** From the cluster's own statistics, which need the monitor privilege. */
    void look(List<String> patterns) throws MigrationException {
        for (List<String> batch : Request.batches(patterns, Integer.MAX_VALUE)) {
            Request request = Request.get("_cat/indices/" + Request.path(batch))
                    .with("format", "json")
                    .with("bytes", "b")
                    .with("h", "index,health,docs.count,pri.store.size," + NESTED_MARK);
            for (JsonNode row : eitherOf(request.with("expand_wildcards", "all"), request)) {
                if (row.hasNonNull("docs.count")
                        && !row.path("health").asText("").equals("red")) {
                    String index = row.path("index").asText();
                    bytes.put(index, row.path("pri.store.size").asLong());
                    // The count takes in nested documents, and only an index that has them keeps these bit sets.
                    if (row.path(NESTED_MARK).asLong() == 0) {
                        documents.put(index, row.path("docs.count").asLong());
                    }
                }
            }
        }
    }

    /** Counts by searching, which any reader may do, those that have no count yet. */
    void count(List<String> names, Duration time) throws MigrationException {
        long end = System.nanoTime() + time.toNanos();
        List<String> unknown = Lists.filter(names, name -> !documents.containsKey(name));
        for (List<String> batch : Request.batches(unknown, COUNTS_PER_REQUEST)) {
            if (System.nanoTime() - end > 0) {
                return;
            }
            ObjectNode search = Json.object().put("size", 0).put("timeout", time.toMillis() / SEARCHES_IN_TIME + "ms");
            Request exact = counts(batch, search.deepCopy().put("track_total_hits", true));
            JsonNode replies = eitherOf(exact, counts(batch, search)).path("responses");
            for (int i = 0; i < batch.size(); i++) {
                JsonNode reply = replies.path(i);
                if (Searches.isComplete(reply)
                        && !reply.at("/hits/total/relation").asText("").equals("gte")) {
                    documents.put(batch.get(i), Searches.total(reply));
                }
            }
        }
    }

    private static Request counts(List<String> names, JsonNode search) {
        return Request.multiSearch(names.stream()
                        .flatMap(name -> Stream.of(Json.object().put("index", name), search))
                        .toList())
                .with("max_concurrent_searches", 2);
    }

    /** Missing if it is refused. */
    private JsonNode eitherOf(Request request, Request forOlderServers) throws MigrationException {
        for (Request next : List.of(request, forOlderServers)) {
            try {
                return cluster.json(next, progress);
            } catch (ClusterException e) {
                if (e.status() != 400) {
                    break;
                }
            }
        }
        return MissingNode.getInstance();
    }

    Catalog.Entry entry(String name, IndexListing.Named named, Set<String> closed) {
        OptionalLong ofIndices = sum(documents, named.indices());
        boolean alias = named.kind() == Source.Kind.ALIAS;
        OptionalLong own = alias || documents.containsKey(name) ? sum(documents, List.of(name)) : ofIndices;
        // How much of its indices' size lies behind a filter is not known.
        OptionalLong size = alias && !own.equals(ofIndices) ? OptionalLong.empty() : sum(bytes, named.indices());
        return new Catalog.Entry(
                name,
                named.kind(),
                own,
                size,
                named.hidden(),
                named.indices(),
                !named.indices().isEmpty() && closed.containsAll(named.indices()));
    }

    /** By index. */
    Map<String, Long> bytes() {
        return bytes;
    }

    boolean hasCounts(List<String> indices) {
        return documents.keySet().containsAll(indices);
    }

    private static OptionalLong sum(Map<String, Long> values, List<String> names) {
        return values.keySet().containsAll(names)
                ? OptionalLong.of(names.stream().mapToLong(values::get).sum())
                : OptionalLong.empty();
    }
}
