package io.es2doris.core.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The hits of one reply, whose sources are slices of the first {@code length} of its {@code bytes}.
 *
 * @param envelope the reply, with only their {@code count} and the last one's {@code sort} in place of the hits
 * @param positions each hit's last sort value, which for {@code _doc} is where it lies in its shard; else negative
 * @param rewritten whether any of the documents has been written more than once
 */
@SuppressWarnings("ArrayRecordComponent")
public record SearchPage(
        JsonNode envelope, List<Document> documents, int[] positions, boolean rewritten, byte[] bytes, int length) {
    public long total() {
        JsonNode total = envelope.path("hits").path("total");
        return total.path("value").asLong(total.asLong());
    }

    /** The sequence numbers, in the order of the hits. */
    public long[] numbers() {
        long[] numbers = new long[documents.size()];
        Arrays.setAll(numbers, i -> documents.get(i).seqNo());
        return numbers;
    }

    /** 0 if the search did not ask for it. */
    public long firstPrimaryTerm() {
        TokenFilter term = new JsonPointerBasedFilter("/hits/hits/0/_primary_term");
        try (JsonParser parser = new FilteringParserDelegate(
                SourceJson.JSON.createParser(bytes, 0, length), term, TokenFilter.Inclusion.ONLY_INCLUDE_ALL, false)) {
            return parser.nextToken() == null ? 0 : parser.getValueAsLong();
        } catch (IOException unreadable) {
            return 0;
        }
    }

    /** What {@code search_after} takes; missing if the search was not sorted. */
    public JsonNode lastSort() {
        return envelope.at("/hits/hits/sort");
    }

    /** A page for each search of a multi-search, in its order. */
    public List<SearchPage> responses() {
        List<SearchPage> pages = new ArrayList<>();
        int from = 0;
        for (JsonNode response : envelope.path("responses")) {
            int to = from + response.at("/hits/hits/count").asInt();
            int[] own = Arrays.copyOfRange(positions, from, to);
            pages.add(new SearchPage(response, documents.subList(from, to), own, rewritten, bytes, length));
            from = to;
        }
        return pages;
    }

    /** With its hits in the opposite order. */
    public SearchPage reversed() {
        List<Document> others = new ArrayList<>(documents);
        Collections.reverse(others);
        int[] places = new int[positions.length];
        Arrays.setAll(places, i -> positions[positions.length - 1 - i]);
        return new SearchPage(envelope, others, places, rewritten, bytes, length);
    }

    public SearchPage under(JsonNode otherEnvelope) {
        return new SearchPage(otherEnvelope, documents, positions, rewritten, bytes, length);
    }
}
