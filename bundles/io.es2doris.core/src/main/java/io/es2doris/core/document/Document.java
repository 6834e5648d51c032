package io.es2doris.core.document;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * One document, with its {@code _source} as the UTF-8 bytes that were written: a slice of a page, not a copy.
 *
 * @param routing empty if it has none; likewise {@code index}, {@code id}, {@code type} and {@code parent}
 * @param seqNo {@link #NO_SEQ_NO} if it has none
 */
@SuppressWarnings("ArrayRecordComponent") // a copy for each document would double the cost of a page
public record Document(
        String index,
        String id,
        String routing,
        String type,
        String parent,
        long seqNo,
        byte[] bytes,
        int offset,
        int length) {
    public static final long NO_SEQ_NO = -1;

    /** Where Elasticsearch adds the embeddings of {@code semantic_text} fields to a source. No user wrote them. */
    public static final String EMBEDDINGS = "_inference_fields";

    public static Document of(String index, String id, String source) {
        byte[] bytes = source.getBytes(StandardCharsets.UTF_8);
        return new Document(index, id, "", "", "", NO_SEQ_NO, bytes, 0, bytes.length);
    }

    /** A copy that does not keep its whole page alive. */
    public Document detached() {
        return with(index, id, Arrays.copyOfRange(bytes, offset, offset + length));
    }

    public Document with(String otherIndex, String otherId, byte[] source) {
        return new Document(otherIndex, otherId, routing, type, parent, seqNo, source, 0, source.length);
    }

    public Document numbered(long number) {
        return new Document(index, id, routing, type, parent, number, bytes, offset, length);
    }

    public String source() {
        return new String(bytes, offset, length, StandardCharsets.UTF_8);
    }
}
