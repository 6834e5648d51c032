package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.text.Json;
import java.util.Set;

/** What some servers must be told before a search is whole, and others refuse. {@link Cluster} learns which. */
enum SearchOption {
    /** From 6.6, a search passes over a frozen index in silence. */
    FROZEN_INDICES("ignore_throttled"),
    /** From 7, a search stops counting at 10,000. A request asks for this itself, and it is left out where refused. */
    EXACT_TOTALS("track_total_hits"),
    /** From 9.2, new indices leave their vectors out of the sources. */
    VECTORS("exclude_vectors"),
    /**
     * OpenSearch says {@code terminated_early} of whole counts and aggregations when it searches segments side by side,
     * and nothing tells them from those cut short. Given a limit that no shard can reach, it says so only of those.
     */
    UNREACHABLE_LIMIT("terminate_after");

    final String key;

    SearchOption(String key) {
        this.key = key;
    }

    boolean bearsOn(JsonNode search) {
        boolean hits = search.path("size").asInt(1) > 0;
        return switch (this) {
            case FROZEN_INDICES -> true;
            case EXACT_TOTALS -> search.has(key);
            case VECTORS ->
                hits && (search.has("_source") ? search.path("_source").isObject() : !search.has("stored_fields"));
            case UNREACHABLE_LIMIT -> !hits;
        };
    }

    /** The search as text, with those of the options that go into its body. */
    static String written(JsonNode search, Set<SearchOption> options) {
        ObjectNode body = Json.object();
        search.forEachEntry(body::set);
        if (!options.contains(EXACT_TOTALS)) {
            body.remove(EXACT_TOTALS.key);
        }
        if (options.contains(VECTORS) && VECTORS.bearsOn(search)) {
            body.putObject("_source").put(VECTORS.key, false);
        }
        if (options.contains(UNREACHABLE_LIMIT) && UNREACHABLE_LIMIT.bearsOn(search)) {
            body.put(UNREACHABLE_LIMIT.key, Integer.MAX_VALUE);
        }
        return body.toString();
    }
}
