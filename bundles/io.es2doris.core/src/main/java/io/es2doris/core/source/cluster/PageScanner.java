package io.es2doris.core.source.cluster;

import io.es2doris.core.document.Document;
import io.es2doris.core.elastic.Reply;
import io.es2doris.core.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the hits in the reply to one search or several, without parsing their sources, which stay slices of it. A hit's
 * last sort value is taken for its position, and one before that for its sequence number.
 */
final class PageScanner {
    private static final long SOURCE = ReplyCursor.packed("_source");
    private static final long ID = ReplyCursor.packed("_id");
    private static final long INDEX = ReplyCursor.packed("_index");
    private static final long SEQ_NO = ReplyCursor.packed("_seq_no");
    private static final long SORT = ReplyCursor.packed("sort");
    private static final long TYPE = ReplyCursor.packed("_type");
    private static final long VERSION = ReplyCursor.packed("_version");
    private static final long ROUTING = ReplyCursor.packed("_routing");
    private static final long PARENT = ReplyCursor.packed("_parent");

    private final byte[] bytes;
    private final ReplyCursor cursor;
    private final List<Document> documents = new ArrayList<>();
    private final ByteArrayOutputStream envelope = new ByteArrayOutputStream();
    private int[] positions = new int[1024];
    private int afterHits;
    private boolean rewritten;
    private String lastIndex = "";
    private String lastType = "";

    private PageScanner(byte[] bytes, int length) {
        this.bytes = bytes;
        cursor = new ReplyCursor(bytes, length);
    }

    static Page scan(byte[] bytes, int length) throws IOException {
        return new PageScanner(bytes, length).page(length);
    }

    private Page page(int length) throws IOException {
        response(true);
        envelope.write(bytes, afterHits, length - afterHits);
        return new Page(
                Json.MAPPER.readTree(envelope.toByteArray()),
                documents,
                Arrays.copyOf(positions, documents.size()),
                rewritten,
                new Reply(bytes, length));
    }

    private void response(boolean outermost) throws IOException {
        cursor.expect('{');
        while (cursor.nextKey()) {
            if (cursor.keyIs("hits")) {
                hits();
            } else if (outermost && cursor.keyIs("responses")) {
                cursor.expect('[');
                while (cursor.hasNext(']')) {
                    response(false);
                }
            } else {
                cursor.skipValue();
            }
        }
    }

    private void hits() throws IOException {
        cursor.expect('{');
        while (cursor.nextKey()) {
            if (cursor.keyIs("hits")) {
                cursor.expect('[');
                envelope.write(bytes, afterHits, cursor.offset() - afterHits);
                while (cursor.hasNext(']')) {
                    hit();
                }
                afterHits = cursor.offset() - 1;
            } else {
                cursor.skipValue();
            }
        }
    }

    private void hit() throws IOException {
        String index = "";
        String id = "";
        String routing = "";
        String type = "";
        String parent = "";
        long seqNo = Document.NO_SEQ_NO;
        long position = -1;
        int start = 0;
        int end = 0;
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
            } else if (key == SORT) {
                cursor.expect('[');
                for (int count = 0; cursor.hasNext(']'); count++) {
                    seqNo = count == 1 ? position : seqNo;
                    position = cursor.number();
                }
            } else if (key == TYPE) {
                type = cursor.text(lastType);
                lastType = type;
            } else if (key == VERSION) {
                rewritten |= cursor.number() > 1;
            } else if (key == ROUTING) {
                routing = cursor.text();
            } else if (key == PARENT) {
                parent = cursor.text();
            } else {
                cursor.skipValue();
            }
        }
        if (documents.size() == positions.length) {
            positions = Arrays.copyOf(positions, 2 * positions.length);
        }
        positions[documents.size()] = (int) position;
        documents.add(new Document(index, id, routing, type, parent, seqNo, bytes, start, end - start));
    }
}
