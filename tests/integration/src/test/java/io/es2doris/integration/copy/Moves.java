package io.es2doris.integration.copy;

import io.es2doris.testkit.SearchServer;
import java.util.Locale;

/** The ways in which an index's documents come to have another name. Each leaves the alias on the new index alone. */
enum Moves {
    SPLIT,
    SHRINK,
    CLONE,
    REINDEX;

    /** Whether an index of so many shards can be moved so. */
    boolean suits(int shards) {
        return this == SHRINK ? shards > 1 : this != SPLIT || shards < 4;
    }

    static int shards(SearchServer es, String index) {
        return es.get("/" + index + "/_settings").findPath("number_of_shards").asInt();
    }

    void move(SearchServer es, String alias, String from, String to) {
        es.refresh(from);
        if (this == REINDEX) {
            Rig.numbered(es, to, 2, 0);
            es.put(
                    "/" + to + "/_mapping",
                    es.get("/" + from + "/_mapping").findPath("mappings").toString());
            StringBuilder lines = new StringBuilder();
            es.get("/" + from + "/_search?size=10000")
                    .at("/hits/hits")
                    .forEach(hit -> lines.append(
                            "{\"index\": {\"_id\": " + hit.path("_id") + "}}\n" + hit.path("_source") + "\n"));
            es.bulk(to, lines.toString());
        } else {
            int shards = this == SHRINK ? 1 : shards(es, from) * (this == SPLIT ? 2 : 1);
            es.put("/" + from + "/_settings", "{\"index.blocks.write\": true}");
            es.post(
                    "/" + from + "/_" + name().toLowerCase(Locale.ROOT) + "/" + to,
                    "{\"settings\": {\"index.number_of_shards\": " + shards
                            + ", \"index.number_of_replicas\": 0, \"index.blocks.write\": null}}");
            es.get("/_cluster/health/" + to + "?wait_for_status=green&timeout=120s");
        }
        es.refresh(to);
        es.post(
                "/_aliases",
                """
                {"actions": [{"add": {"index": "%s", "alias": "%s"}}, {"remove_index": {"index": "%s"}}]}"""
                        .formatted(to, alias, from));
    }
}
