package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.net.Http;
import io.es2doris.core.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** A reply's body: the first {@code length} of the bytes. They belong to the caller. */
@SuppressWarnings("ArrayRecordComponent") // a copy would double the cost of a page
public record Reply(byte[] bytes, int length) {
    static Reply of(Http.Response response) {
        return new Reply(response.bytes(), response.length());
    }

    /** Missing if it is not JSON. */
    JsonNode tree() {
        try {
            return Json.MAPPER.readTree(bytes, 0, length);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    String start(int most) {
        return new String(bytes, 0, Math.min(length, most), StandardCharsets.UTF_8).strip();
    }
}
