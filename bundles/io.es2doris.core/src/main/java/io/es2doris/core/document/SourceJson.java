package io.es2doris.core.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;

/** JSON as Elasticsearch keeps it in {@code _source}: comments allowed, strings and keys of any length. */
public final class SourceJson {
    /** Elasticsearch's own parser stops here too. */
    public static final int MAX_DEPTH = 1000;

    public static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH + 10) // a reply wraps each document in a few levels
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private SourceJson() {}

    /** Apart, so that a copy that builds no tree does not pay for starting it. */
    private static final class Trees {
        static final ObjectMapper MAPPER = JsonMapper.builder(JSON.copy())
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();
    }

    /** Its numbers keep every digit. */
    public static JsonNode tree(Document document) throws IOException {
        return tree(document.bytes(), document.offset(), document.length());
    }

    public static JsonNode tree(byte[] bytes, int offset, int length) throws IOException {
        try {
            return Trees.MAPPER.readTree(bytes, offset, length);
        } catch (NumberFormatException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
