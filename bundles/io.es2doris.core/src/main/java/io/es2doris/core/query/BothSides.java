package io.es2doris.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts one request to the cluster and to the table. */
record BothSides(TablePlan plan, QueryRunner.Engine table, QueryRunner.Engine cluster) {
    private static final int IDS_PER_SEARCH = 2000;

    /** The reply, or the same request's with a total that does not stop at 10,000. */
    JsonNode counted(ObjectNode request, JsonNode reply) throws MigrationException {
        return reply.at("/hits/total/relation").asText().equals("gte")
                ? cluster.search(request.deepCopy().put("track_total_hits", true))
                : reply;
    }

    boolean differ(ObjectNode request) throws MigrationException {
        return difference(request, counted(request, cluster.search(request)), table.search(request))
                .isPresent();
    }

    /** Where the pages hold other documents among ties, each side must find those of the other too. */
    Optional<Diagnostic> difference(ObjectNode request, JsonNode theirs, JsonNode ours) throws MigrationException {
        Optional<Diagnostic> found = ReplyDifference.find(request, theirs, ours);
        if (found.isPresent() || !plan.has(Content.Meta.ID)) {
            return found;
        }
        Map<String, JsonNode> expected = hits(theirs);
        Map<String, JsonNode> given = hits(ours);
        List<String> unshared = Stream.concat(expected.entrySet().stream(), given.entrySet().stream())
                .filter(hit -> !expected.containsKey(hit.getKey()) || !given.containsKey(hit.getKey()))
                .map(hit -> hit.getValue().path("_id").asText())
                .toList();
        for (List<String> ids : Lists.slices(unshared, IDS_PER_SEARCH)) {
            ObjectNode again = request.deepCopy().retain("query", "knn", "sort", "search_after", "post_filter");
            int size = Math.min(10_000, ids.size() * plan.source().members().size());
            again.put("_source", false).put("size", size);
            again.set("post_filter", QueryJson.within(request.path("post_filter"), QueryJson.ids(ids)));
            Map<String, JsonNode> documents = hits(cluster.search(again));
            Map<String, JsonNode> rows = hits(table.search(again));
            for (String id : Lists.concat(documents.keySet(), rows.keySet())) {
                JsonNode one = documents.getOrDefault(id, MissingNode.getInstance());
                JsonNode other = rows.getOrDefault(id, MissingNode.getInstance());
                if (one.isMissingNode()
                        || other.isMissingNode()
                        || !ReplyDifference.sortsAlike(one.path("sort"), other.path("sort"))) {
                    return Optional.of(
                            ReplyDifference.at("hits.hits", ReplyDifference.brief(one), ReplyDifference.brief(other)));
                }
            }
        }
        return Optional.empty();
    }

    /** By what tells one document from another. */
    Map<String, JsonNode> hits(JsonNode reply) {
        Map<String, JsonNode> hits = new LinkedHashMap<>();
        for (JsonNode hit : reply.at("/hits/hits")) {
            String index = plan.has(Content.Meta.INDEX) ? hit.path("_index").asText() + "/" : "";
            hits.put(index + hit.path("_id").asText(), hit);
        }
        return hits;
    }
}
