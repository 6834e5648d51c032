package io.es2doris.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the hits of a reply or a dump without parsing their sources, which stay slices of it. In a reply, a hit's last
 * sort value is taken for its position, and one before that for its sequence number.
 */
public final class HitParser {
    /** Makes a hit's document whole from its {@code fields}, which may be missing. */
    @FunctionalInterface
    public interface Completion {
        Document apply(Document document, JsonNode fields) throws IOException;
    }

    private static final long SOURCE = ReplyCursor.packed("_source");
    private static final long ID = ReplyCursor.packed("_id");
    private static final long INDEX = ReplyCursor.packed("_index");
    private static final long SEQ_NO = ReplyCursor.packed("_seq_no");
    private static final long SORT = ReplyCursor.packed("sort");
    private static final long TYPE = ReplyCursor.packed("_type");
    private static final long VERSION = ReplyCursor.packed("_version");
    private static final long ROUTING = ReplyCursor.packed("_routing");
    private static final long PARENT = ReplyCursor.packed("_parent");
    private static final long FIELDS = ReplyCursor.packed("fields");

    private final byte[] bytes;
    private final ReplyCursor cursor;
    private final List<Document> documents = new ArrayList<>();
    private final ByteArrayOutputStream envelope = new ByteArrayOutputStream();
    private @Nullable Completion completion;
    private int[] positions = new int[1];
    private int afterHits;
    private int sortStart;
    private int sortEnd;
    private boolean rewritten;
    private String lastIndex = "";
    private String lastType = "";

    private HitParser(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        cursor = new ReplyCursor(bytes, from, to);
    }

    /** The reply to one search or several. */
    public static SearchPage page(byte[] bytes, int length, @Nullable Completion completion) throws IOException {
        HitParser parser = new HitParser(bytes, 0, length);
        parser.completion = completion;
        parser.response(0);
        parser.envelope.write(bytes, parser.afterHits, length - parser.afterHits);
        JsonNode envelope = Json.MAPPER.readTree(parser.envelope.toByteArray());
        int[] positions = Arrays.copyOf(parser.positions, parser.documents.size());
        return new SearchPage(envelope, parser.documents, positions, parser.rewritten, bytes, length);
    }

    /** A hit by itself, of whose sort values nothing is known. */
    static Document hit(byte[] bytes, int from, int to) throws IOException {
        return new HitParser(bytes, from, to).hit(false);
    }

    /** @param depth 0 for the reply, 1 for one of its responses, and 2 for the object around a list of hits */
    private void response(int depth) throws IOException {
        cursor.expect('{');
        while (cursor.nextKey()) {
            if (depth < 2 && cursor.keyIs("hits")) {
                response(2);
            } else if (cursor.keyIs("hits")) {
                hitList();
            } else if (depth == 0 && cursor.keyIs("responses")) {
                cursor.expect('[');
                while (cursor.hasNext(']')) {
                    response(1);
                }
            } else {
                cursor.skipValue();
            }
        }
    }

    private void hitList() throws IOException {
        envelope.write(bytes, afterHits, cursor.offset() - afterHits);
        int before = documents.size();
        sortEnd = sortStart;
        cursor.expect('[');
        while (cursor.hasNext(']')) {
            if (documents.size() == positions.length) {
                positions = Arrays.copyOf(positions, 4 * positions.length);
            }
            documents.add(hit(true));
        }
        afterHits = cursor.offset();
        String sort = new String(bytes, sortStart, sortEnd - sortStart, StandardCharsets.UTF_8);
        String summary =
                "{\"count\":" + (documents.size() - before) + (sort.isEmpty() ? "}" : ",\"sort\":" + sort + "}");
        envelope.writeBytes(summary.getBytes(StandardCharsets.UTF_8));
    }

    private Document hit(boolean inReply) throws IOException {
        String index = "";
        String id = "";
        String routing = "";
        String type = "";
        String parent = "";
        long seqNo = Document.NO_SEQ_NO;
        long position = -1;
        int start = 0;
        int end = 0;
        JsonNode values = MissingNode.getInstance();
        cursor.expect('{');
        while (cursor.nextKey()) {
            long key = cursor.key();
            if (key == SOURCE) {
                start = cursor.offset();
                cursor.skipValue();
                end = cursor.offset();
            } else if (key == ID) {
                id = cursor.text();
            } else if (key == INDEX) {
                index = cursor.text(lastIndex);
                lastIndex = index;
            } else if (key == SEQ_NO) {
                seqNo = Math.max(Document.NO_SEQ_NO, cursor.number());
            } else if (key == SORT && inReply) {
                sortStart = cursor.offset();
                cursor.expect('[');
                for (int count = 0; cursor.hasNext(']'); count++) {
                    long value = cursor.number();
                    seqNo = count == 1 && value >= 0 ? position : seqNo;
                    position = value;
                }
                sortEnd = cursor.offset();
            } else if (key == TYPE) {
                type = cursor.text(lastType);
                lastType = type;
            } else if (key == VERSION) {
                rewritten |= cursor.number() > 1;
            } else if (key == ROUTING) {
                routing = cursor.text();
            } else if (key == PARENT) {
                parent = cursor.text();
            } else if (key == FIELDS && completion != null && inReply) {
                int from = cursor.offset();
                cursor.skipValue();
                values = Json.MAPPER.readTree(bytes, from, cursor.offset() - from);
            } else if (key == FIELDS && bytes[cursor.offset()] == '{') {
                // Old servers put routing and parent here.
                Document fields = hit(false);
                routing = routing.isEmpty() ? fields.routing() : routing;
                parent = parent.isEmpty() ? fields.parent() : parent;
            } else {
                cursor.skipValue();
            }
        }
        positions[documents.size()] = (int) position;
        Document document = new Document(index, id, routing, type, parent, seqNo, bytes, start, end - start);
        return completion != null && inReply ? completion.apply(document, values) : document;
    }
}
