package io.es2doris.core.query.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a search slow log, plain or JSON. Each line stands alone, and those of other logs are passed over. */
final class SlowLog {
    private static final String ECS = "elasticsearch.slowlog.";
    private static final String SOURCE = " source[";

    private static final Pattern LOG_LINE = Pattern.compile(
            "(?m)^\\[\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:[^]\\n]*+]\\[[A-Z ]{4,5}]|\\] took\\[[^]\\[]*+], took_millis\\[");

    /** It finds an entry whose end has been cut off too. */
    private static final Pattern JSON_ENTRY =
            Pattern.compile("[\".]search_type\": ?\"\\w*QUERY_\\w+\",.{0,400}?[\".]source\": ?\"");

    /** OpenSearch's log of whole requests names no shard. */
    private static final Pattern PLAIN_ENTRY =
            Pattern.compile("(?:\\[([^]\\[]++)]\\[\\d++] )?took\\[[^]\\[]*+], took_millis\\[");

    private static final Pattern SHARD = Pattern.compile("\\[([^]\\[\"]++)]\\[\\d++]");

    private SlowLog() {}

    static boolean isOne(String text) {
        return LOG_LINE.matcher(text).find() || JSON_ENTRY.matcher(text).find();
    }

    static void read(String text, RequestGroups found) throws MigrationException {
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            Matcher plain = PLAIN_ENTRY.matcher(line);
            if (JSON_ENTRY.matcher(line).find()) {
                found.add(ofJson(found.nameOf(number), line.substring(Math.max(0, line.indexOf('{')))));
            } else if (plain.find()) {
                // The log of slow writes has no type of search.
                int type = line.indexOf(" search_type[", plain.end());
                int source = line.indexOf(SOURCE, type);
                if (type >= 0) {
                    found.add(request(
                            found.nameOf(number),
                            Stream.ofNullable(plain.group(1)).toList(),
                            source < 0 ? "{" : line.substring(source + SOURCE.length())));
                }
            }
        }
    }

    static boolean isEntry(JsonNode value) {
        return value.path(ECS + "source").isTextual()
                || (value.has("took_millis") && value.path("source").isTextual());
    }

    private static NamedRequest ofJson(String name, String line) {
        try {
            return request(name, Json.readFirst(name, line, 1, any -> {}).value());
        } catch (MigrationException cut) {
            return request(name, index(line), "{");
        }
    }

    static NamedRequest request(String name, JsonNode entry) {
        String prefix = entry.has(ECS + "source") ? ECS : "";
        return request(
                name,
                index(entry.path(prefix + "message").asText()),
                entry.path(prefix + "source").asText("{"));
    }

    private static List<String> index(String text) {
        Matcher shard = SHARD.matcher(text);
        return shard.find() ? List.of(shard.group(1)) : List.of();
    }

    /** @param source the request, and in a plain log the rest of its line */
    private static NamedRequest request(String name, List<String> indices, String source) {
        try {
            JsonPiece.requireSmall(source);
            ObjectNode body = body(source);
            boolean rewritten = body.findValue("match_none") != null;
            List<Diagnostic> notes = rewritten ? List.of(InputCode.SLOW_LOG_REWRITTEN.at("")) : List.of();
            return new NamedRequest(name, indices, true, fields -> body, notes);
        } catch (MigrationException e) {
            return NamedRequest.unreadable(name, indices, e.diagnostic());
        }
    }

    private static ObjectNode body(String source) throws MigrationException {
        try {
            // From version 8 the request is escaped twice.
            String json = source.startsWith("{\\\"")
                    ? Json.MAPPER.readTree('"' + source + '"').asText()
                    : source;
            return json.isEmpty() || json.startsWith("]")
                    ? Json.object()
                    : Json.MAPPER.readValue(json, ObjectNode.class);
        } catch (JsonProcessingException cut) {
            throw InputCode.SLOW_LOG_CUT.failure("");
        }
    }
}
