package io.es2doris.core.profile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.Documents;
import io.es2doris.core.elastic.Reply;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.text.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The hits of one search reply, each {@code _source} as it was written. */
final class SamplePage {
    final List<Document> documents = new ArrayList<>();
    /** The reply without its hits. */
    final ObjectNode head = Searches.object();

    JsonNode lastSort = MissingNode.getInstance();

    private SamplePage() {}

    /** Incomplete if the reply is broken. */
    static SamplePage of(Reply reply) {
        SamplePage page = new SamplePage();
        try (JsonParser parser = Documents.JSON.createParser(reply.bytes(), 0, reply.length())) {
            parser.nextToken();
            page.read(parser, reply.bytes());
        } catch (IOException broken) {
            page.head.removeAll();
        }
        return page;
    }

    /** The pages of a multi-search, in its order; none if the reply is broken. */
    static List<SamplePage> severalOf(Reply reply) {
        List<SamplePage> pages = new ArrayList<>();
        try (JsonParser parser = Documents.JSON.createParser(reply.bytes(), 0, reply.length())) {
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                while (key.equals("responses") && parser.nextToken() == JsonToken.START_OBJECT) {
                    SamplePage page = new SamplePage();
                    page.read(parser, reply.bytes());
                    pages.add(page);
                }
                parser.skipChildren();
            }
        } catch (IOException broken) {
            pages.clear();
        }
        return pages;
    }

    boolean isComplete() {
        return Searches.isComplete(head);
    }

    private void read(JsonParser parser, byte[] bytes) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (key.equals("hits")) {
                readHits(parser, bytes);
            } else {
                head.set(key, Json.MAPPER.readTree(parser));
            }
        }
    }

    private void readHits(JsonParser parser, byte[] bytes) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (key.equals("hits")) {
                while (parser.nextToken() == JsonToken.START_OBJECT) {
                    readHit(parser, bytes);
                }
            } else {
                parser.skipChildren();
            }
        }
    }

    private void readHit(JsonParser parser, byte[] bytes) throws IOException {
        ObjectNode hit = Searches.object();
        int start = 0;
        int end = 0;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (key.equals("_source")) {
                start = (int) parser.currentTokenLocation().getByteOffset();
                parser.skipChildren();
                end = (int) parser.currentTokenLocation().getByteOffset() + 1;
            } else {
                hit.set(key, Json.MAPPER.readTree(parser));
            }
        }
        lastSort = hit.path("sort");
        if (end > start) {
            documents.add(new Document(
                    hit.path("_index").asText(),
                    hit.path("_id").asText(),
                    hit.path("_routing").asText(),
                    hit.path("_type").asText(),
                    hit.path("_parent").asText(),
                    Document.NO_SEQ_NO,
                    bytes,
                    start,
                    end - start));
        }
    }
}
