package io.es2doris.core.sink;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SourceJson;
import io.es2doris.core.row.RowBuffer;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The lines of a rejects file. Those of documents have the form of search hits, so that a dump reader takes them. */
public final class Rejects {
    private static final JsonFactory STRICT = new JsonFactory();

    private Rejects() {}

    public static byte[] ofDocument(Document document, Diagnostic problem) {
        ObjectNode line = identity(document);
        if (document.seqNo() != Document.NO_SEQ_NO) {
            line.put("_seq_no", document.seqNo());
        }
        explain(line, problem);
        if (!isPlainJson(document)) {
            return bytes(line.put("text", document.source()));
        }
        // Spliced as bytes, since a document is often rejected for being huge.
        byte[] head = line.toString().replaceFirst("}$", ",\"_source\":").getBytes(StandardCharsets.UTF_8);
        byte[] whole = Arrays.copyOf(head, head.length + document.length() + 2);
        for (int i = 0; i < document.length(); i++) {
            byte next = document.bytes()[document.offset() + i];
            whole[head.length + i] = next == '\n' || next == '\r' ? (byte) ' ' : next;
        }
        whole[whole.length - 2] = '}';
        whole[whole.length - 1] = '\n';
        return whole;
    }

    /** For a line of a dump that holds no document. */
    public static byte[] ofText(long number, String text, Diagnostic problem) {
        return bytes(explain(Json.MAPPER.createObjectNode().put("line", number), problem)
                .put("text", text));
    }

    /** @param spooled a JSON line, or a line that starts with {@link #appendTupleHead} */
    public static byte[] ofRow(byte[] spooled, Diagnostic problem) {
        String[] parts = new String(spooled, StandardCharsets.UTF_8).strip().split("\t", 2);
        ObjectNode line = Json.MAPPER.createObjectNode();
        try {
            JsonNode head = Json.MAPPER.readTree(parts[0]);
            Stream.of("_index", "_id", "_routing", "_type")
                    .filter(head::has)
                    .forEach(key -> line.set(key, head.path(key)));
        } catch (JsonProcessingException e) {
            line.put("_id", "");
        }
        return bytes(explain(line, problem).put("row", parts[parts.length - 1]));
    }

    /** The documents whose rows Doris itself refused, which converting them again would not show. */
    public static Set<String> refusedIds(Path file) throws MigrationException {
        Set<String> refused = new HashSet<>();
        if (!Files.exists(file)) {
            return refused;
        }
        try (JsonParser parser = SourceJson.JSON.createParser(file.toFile())) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                String id = "";
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    parser.nextToken();
                    id = key.equals("_id") ? parser.getText() : id;
                    if (key.equals("row")) {
                        refused.add(id);
                    }
                    parser.skipChildren();
                }
            }
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
        return refused;
    }

    /** Goes before a tuple in the spool, which could not otherwise say whose it is if Doris refuses it. */
    public static void appendTupleHead(Document document, RowBuffer out) {
        out.append(identity(document) + "\t");
    }

    private static ObjectNode identity(Document document) {
        ObjectNode line =
                Json.MAPPER.createObjectNode().put("_index", document.index()).put("_id", document.id());
        if (!document.routing().isEmpty()) {
            line.put("_routing", document.routing());
        }
        return document.type().isEmpty() ? line : line.put("_type", document.type());
    }

    private static ObjectNode explain(ObjectNode line, Diagnostic problem) {
        return line.put("field", problem.field())
                .put("code", problem.code().name())
                .put("cause", problem.cause());
    }

    private static boolean isPlainJson(Document document) {
        try (JsonParser parser = STRICT.createParser(document.bytes(), document.offset(), document.length())) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (IOException notJson) {
            return false;
        }
    }

    private static byte[] bytes(ObjectNode line) {
        return (line + "\n").getBytes(StandardCharsets.UTF_8);
    }
}
