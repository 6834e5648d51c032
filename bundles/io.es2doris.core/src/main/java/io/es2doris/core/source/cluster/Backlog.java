package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Subset;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * What one shard holds that has not been read.
 *
 * @param numbers where to look for it
 * @param surplus how many more documents than were read the shard holds among the numbers that are done with; negative
 *     if some have since been updated or deleted
 * @param edition the shard's, if its newest document is among them; else empty
 */
record Backlog(SearchTarget shard, Ranges numbers, long documents, long surplus, String edition) {
    /** Enough to show how large the documents are. */
    private static final int SAMPLE = 5;

    /**
     * The end is fixed before anything is counted, so an update that falls within the backlog always shows in the surplus.
     *
     * @param countAll whether to count even where no write can have been missed, to learn of updates
     */
    static Backlog of(
            Searcher searcher,
            SearchTarget shard,
            Subset subset,
            Checkpoint checkpoint,
            boolean countAll,
            Progress progress)
            throws MigrationException {
        Backlog ahead = ahead(searcher, shard, subset, checkpoint.covered().end(), progress);
        Ranges open = checkpoint.open();
        long floor = open.isEmpty() ? checkpoint.covered().end() : open.from(0);
        Ranges numbers = ahead.numbers;
        long late = 0;
        long settled = 0;
        if (!open.isEmpty()) {
            JsonNode reply = searcher.summarize(
                    shard, subset, countsIn(open, checkpoint.covered().end()), progress);
            for (JsonNode bucket : reply.path("aggregations").path("open").path("buckets")) {
                if (bucket.path("doc_count").asLong() > 0) {
                    late += bucket.path("doc_count").asLong();
                    numbers = numbers.plus(Ranges.of(
                            bucket.path("from").asLong(), bucket.path("to").asLong()));
                }
            }
            settled = Searches.total(reply) - late;
        }
        if (checkpoint.allHoles() && (!countAll || numbers.isEmpty())) {
            return new Backlog(shard, numbers, ahead.documents + late, 0, ahead.edition);
        }
        if (floor > 0) {
            settled += Searches.total(searcher.summarize(shard, subset, between(0, floor), progress));
        }
        return new Backlog(shard, numbers, ahead.documents + late, settled - checkpoint.documents(), ahead.edition);
    }

    private static Backlog ahead(Searcher searcher, SearchTarget shard, Subset subset, long from, Progress progress)
            throws MigrationException {
        List<Backlog> found = new ArrayList<>();
        searcher.page(
                shard,
                subset,
                size -> {
                    ObjectNode body = between(from, Long.MAX_VALUE).put("size", Math.min(size, SAMPLE));
                    return newestFirst(body);
                },
                (page, size) -> {
                    long end = page.documents().isEmpty()
                            ? from
                            : page.documents().get(0).seqNo() + 1;
                    String edition = end == from ? "" : searcher.edition(shard, page.firstPrimaryTerm());
                    found.add(new Backlog(shard, Ranges.of(from, end), page.total(), 0, edition));
                },
                progress);
        return found.get(0);
    }

    /** One search, so that the total and the counts in the ranges are of the same moment. */
    private static ObjectNode countsIn(Ranges open, long end) {
        ObjectNode body = between(open.from(0), end);
        ArrayNode ranges = body.putObject("aggs")
                .putObject("open")
                .putObject("range")
                .put("field", "_seq_no")
                .putArray("ranges");
        for (int i = 0; i < open.size(); i++) {
            ranges.addObject().put("from", open.from(i)).put("to", open.to(i));
        }
        return body;
    }

    /** An index that has no mapping yet does not know the field. */
    static ObjectNode newestFirst(ObjectNode body) {
        body.putArray("sort")
                .addObject()
                .putObject("_seq_no")
                .put("order", "desc")
                .put("unmapped_type", "long");
        return body;
    }

    static ObjectNode between(long from, long to) {
        ObjectNode body = Json.object();
        body.putObject("query")
                .putObject("range")
                .putObject("_seq_no")
                .put("gte", from)
                .put("lt", to);
        return body;
    }
}
