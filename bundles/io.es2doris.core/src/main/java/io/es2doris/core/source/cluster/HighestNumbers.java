package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The highest sequence number that each shard has given out, searchable or not; none for a user who may not monitor. */
record HighestNumbers(Map<String, Long> byShard) {
    private static final int NAMES_PER_REQUEST = 100;

    /** Up to this many are as quickly searched. */
    private static final int FEW_SHARDS = 16;

    static HighestNumbers of(Searcher searcher, List<String> indices, Progress progress) throws MigrationException {
        Map<String, Long> highest = new HashMap<>();
        try {
            for (List<String> batch : Request.batches(indices, NAMES_PER_REQUEST)) {
                JsonNode stats = searcher.ask(Request.get(batch, "_stats/docs").with("level", "shards"), progress);
                stats.path("indices").forEachEntry((index, body) -> body.path("shards")
                        .forEachEntry((shard, copies) -> copies.valueStream()
                                .filter(copy ->
                                        copy.path("routing").path("primary").asBoolean())
                                .map(copy -> copy.path("seq_no").path("max_seq_no"))
                                .filter(JsonNode::isNumber)
                                .forEach(number -> highest.merge(index + "/" + shard, number.asLong(), Math::max))));
            }
        } catch (ClusterException e) {
            if (e.isTransient()) {
                throw e;
            }
        }
        return new HighestNumbers(highest);
    }

    /** Leaves out the shards of which every number ever given out has been read, which spares a search for each. */
    static List<SearchTarget> withoutIdle(
            Searcher searcher, List<SearchTarget> shards, Map<String, Checkpoint> read, Progress progress)
            throws MigrationException {
        Map<SearchTarget, Long> readTo = new HashMap<>();
        for (SearchTarget shard : shards) {
            Checkpoint checkpoint = read.get(shard.key());
            if (checkpoint != null && checkpoint.allHoles() && checkpoint.open().isEmpty()) {
                readTo.put(shard, checkpoint.covered().end());
            }
        }
        if (readTo.size() <= FEW_SHARDS) {
            return shards;
        }
        List<String> indices = readTo.keySet().stream()
                .map(SearchTarget::index)
                .distinct()
                .sorted()
                .toList();
        Map<String, Long> highest = of(searcher, indices, progress).byShard;
        return Lists.filter(
                shards, shard -> !isIdle(highest.getOrDefault(shard.key(), 0L), readTo.getOrDefault(shard, 0L)));
    }

    /** Only a number that agrees with what was read is believed: OpenSearch says 0 of every searchable snapshot. */
    private static boolean isIdle(long highest, long readTo) {
        return highest > 0 && highest == readTo - 1;
    }
}
