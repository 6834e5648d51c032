package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.document.Document;
import io.es2doris.core.elastic.Reply;
import io.es2doris.core.elastic.Searches;
import java.util.List;

/**
 * The hits of one reply.
 *
 * @param envelope the reply without its hits
 * @param positions each hit's last sort value, which for {@code _doc} is where it lies in its shard; else negative
 * @param rewritten whether any of the documents has been written more than once
 */
@SuppressWarnings("ArrayRecordComponent")
record Page(JsonNode envelope, List<Document> documents, int[] positions, boolean rewritten, Reply reply) {
    long total() {
        return Searches.total(envelope);
    }

    /** The sequence numbers, in the order of the hits. */
    long[] numbers() {
        long[] numbers = new long[documents.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = documents.get(i).seqNo();
        }
        return numbers;
    }

    Page under(JsonNode otherEnvelope) {
        return new Page(otherEnvelope, documents, positions, rewritten, reply);
    }
}
