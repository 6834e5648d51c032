package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Json;

/** What all search requests and replies have in common, whatever the server's version. */
public final class Searches {
    private Searches() {}

    public static ObjectNode object(String key, JsonNode value) {
        return Json.object().set(key, value);
    }

    public static ObjectNode everything() {
        return object("match_all", Json.object());
    }

    /** A missing shard or a search time-out still gives HTTP 200, and most servers do not count it as failed. */
    public static boolean isComplete(JsonNode reply) {
        JsonNode shards = reply.path("_shards");
        return shards.path("total").asLong() > 0
                && shards.path("successful").asLong() == shards.path("total").asLong()
                && shards.path("failed").asLong() == 0
                && !reply.path("timed_out").asBoolean()
                && !reply.path("terminated_early").asBoolean();
    }

    /** Such a reply looks like that of an empty index. */
    public static boolean searchedNoShard(JsonNode reply) {
        return reply.path("_shards").path("total").asLong(-1) == 0;
    }

    public static JsonNode requireComplete(String name, JsonNode reply) throws ClusterException {
        if (isComplete(reply)) {
            return reply;
        }
        JsonNode shards = reply.path("_shards");
        JsonNode failure = shards.path("failures").path(0).path("reason");
        long total = shards.path("total").asLong();
        Code code = searchedNoShard(reply) ? ClusterCode.INDEX_NOT_SEARCHED : ClusterCode.CLUSTER_PARTIAL_RESULT;
        Diagnostic found = code.at(name, shards.path("successful").asLong(), total);
        String type = failure.path("type").asText("");
        throw new ClusterException(found, 200, type, failure.path("reason").asText(""), "");
    }

    /** The hits of a search, or the result of a count. A search stops at 10,000 unless it asks for all. */
    public static long total(JsonNode reply) {
        JsonNode total =
                reply.has("count") ? reply.path("count") : reply.path("hits").path("total");
        return total.isObject() ? total.path("value").asLong() : total.asLong();
    }
}
