package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a primary shard says of itself, whatever searches show.
 *
 * @param nanos when it was asked
 * @param highest the highest sequence number that it has given out; negative if none
 * @param replicated the highest up to which every copy has every write, so that no failover can take it back
 * @param documents nested ones included
 * @param buffered whether it holds writes that no refresh has reached
 * @param onlyIndexed whether every write since it started has left a document
 * @param indexed whether it has been given a document since it started
 * @param untouched whether it has been given no write of any kind since it started
 */
record ShardStatistics(
        long nanos,
        long highest,
        long replicated,
        long documents,
        boolean buffered,
        boolean onlyIndexed,
        boolean indexed,
        boolean untouched,
        long refreshes) {
    private static final int NAMES_PER_REQUEST = 100;
    private static final String PARTS = Stream.of(
                    "routing.primary", "seq_no", "docs.count", "indexing", "refresh", "segments.index_writer*")
            // A dot in an index's name counts as a step of the path.
            .map(part -> "indices.**.shards.*." + part)
            .collect(Collectors.joining(","));

    /** By the shard's key; none for a user who may not monitor. */
    static Map<String, ShardStatistics> of(Searcher searcher, List<String> indices, Progress progress)
            throws MigrationException {
        Map<String, ShardStatistics> all = new HashMap<>();
        try {
            for (List<String> batch : Request.batches(indices, NAMES_PER_REQUEST)) {
                searcher.statistics
                        .ask(batch, ShardStatistics::request, progress)
                        .forEach((index, own) -> own.body()
                                .path("shards")
                                .forEachEntry((shard, copies) -> copies.valueStream()
                                        .filter(copy ->
                                                copy.at("/routing/primary").asBoolean())
                                        .forEach(copy -> all.put(index + "/" + shard, of(own.nanos(), copy)))));
            }
        } catch (ClusterException e) {
            if (e.isTransient()) {
                throw e;
            }
        }
        return all;
    }

    /** A flush puts writes into a segment newer than any that searches read. True, too, if the cluster will not say. */
    static boolean hasUnsearchedSegment(Searcher searcher, SearchTarget shard, Progress progress)
            throws MigrationException {
        String copies =
                "indices.**.shards." + shard.key().substring(shard.index().length() + 1);
        Request request = Request.get(List.of(shard.index()), "_segments")
                .with("filter_path", "%1$s.segments.*.generation,%1$s.segments.*.search".formatted(copies));
        try {
            return searcher.ask(request, progress).path("indices").path(shard.index()).findValues("segments").stream()
                    .flatMap(segments -> segments
                            .valueStream()
                            .max(Comparator.comparingLong(
                                    segment -> segment.path("generation").asLong()))
                            .stream())
                    .anyMatch(newest -> !newest.path("search").asBoolean());
        } catch (ClusterException e) {
            if (e.isTransient()) {
                throw e;
            }
            return true;
        }
    }

    private static Request request(List<String> indices) {
        return Request.get(indices, "_stats/docs,indexing,refresh,segments")
                .with("level", "shards")
                .with("filter_path", PARTS);
    }

    private static ShardStatistics of(long nanos, JsonNode copy) {
        JsonNode writes = copy.path("indexing");
        return new ShardStatistics(
                nanos,
                copy.at("/seq_no/max_seq_no").asLong(-1),
                copy.at("/seq_no/global_checkpoint").asLong(-1),
                copy.at("/docs/count").asLong(),
                copy.at("/segments/index_writer_memory_in_bytes").asLong() > 0,
                writes.path("index_total").asLong() > 0
                        && writes.path("delete_total").asLong()
                                        + writes.path("index_failed").asLong()
                                == 0,
                writes.path("index_total").asLong() > 0,
                Stream.of("index_total", "index_failed", "delete_total")
                        .allMatch(count -> writes.path(count).asLong(-1) == 0),
                copy.at("/refresh/external_total")
                        .asLong(copy.at("/refresh/total").asLong()));
    }
}
