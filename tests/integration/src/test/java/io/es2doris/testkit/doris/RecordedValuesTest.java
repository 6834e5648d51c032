package io.es2doris.testkit.doris;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Holds the double to what real back ends stored and answered. With {@code DORIS_URL} it asks that cluster instead, and
 * with {@code -Dupdate.recordings=true} it writes down its answers.
 */
class RecordedValuesTest {
    private static final Path FILE = RecordedVerdictsTest.RECORDINGS.resolve("values.jsonl");
    private static final Pattern REPEAT = Pattern.compile("«(.*?)×(\\d+)»");
    private static final int LONGEST_ANSWER = 120;

    @ParameterizedTest
    @EnumSource(names = {"V2_1", "V4"})
    void eachValueComesBackAsRecorded(DorisVersion version) throws IOException {
        String key = RecordedVerdictsTest.RECORDED_AS.get(version);
        boolean recording = Boolean.getBoolean("update.recordings");
        List<String> lines = new ArrayList<>();
        List<String> differences = new ArrayList<>();
        try (Doris doris = Doris.open(version)) {
            boolean real = !(doris instanceof DorisDouble);
            assumeTrue(
                    !real
                            || doris.column("SHOW VARIABLES LIKE 'hnsw_ef_search'")
                                            .isEmpty()
                                    == (version != DorisVersion.V4),
                    "The cluster is of the other version.");
            for (String line : Files.readAllLines(FILE)) {
                ObjectNode probe = (ObjectNode) Document.JSON.readTree(line);
                if (real || probe.path("modelled").asBoolean(true)) {
                    ObjectNode answer = ask(doris, probe);
                    if (recording && real) {
                        probe.set(key, answer);
                    } else if (!meaning(answer).equals(meaning(probe.path(key)))) {
                        differences.add(
                                probe.deepCopy().retain("type", "load", "insert", "read", key) + "\n  now " + answer);
                    }
                }
                lines.add(probe.toString());
            }
        }
        if (recording) {
            Files.write(FILE, lines);
        }
        assertTrue(lines.size() > 100);
        assertEquals("", String.join("\n", differences));
    }

    /** Blanks, the wording of a failure and the last digit of a double that reads back the same do not count. */
    private static List<Object> meaning(JsonNode answer) {
        List<Object> meaning = new ArrayList<>(List.of(answer.path("outcome")));
        for (JsonNode row : answer.path("rows")) {
            try {
                meaning.add(
                        row.asText().startsWith("{")
                                ? Document.JSON.readTree(row.asText())
                                : row.toString().replace(", ", ","));
            } catch (JsonProcessingException notJson) {
                meaning.add(row);
            }
        }
        return meaning;
    }

    private static ObjectNode ask(Doris doris, JsonNode probe) {
        doris.execute(
                "DROP TABLE IF EXISTS t FORCE",
                "CREATE TABLE t (k INT, v " + probe.path("type").asText()
                        + (probe.has("index") ? ", INDEX i (v) USING INVERTED" : "")
                        + ") DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1 PROPERTIES ('replication_num' = '1', 'inverted_index_storage_format' = 'V2')");
        ObjectNode answer = Document.JSON.createObjectNode();
        try {
            if (probe.has("insert")) {
                doris.execute("INSERT INTO t (k, v) VALUES " + rows(probe.path("insert"), "(%d, %s)", ","));
            } else {
                JsonNode reply = Loads.load(doris, rows(probe.path("load"), "{\"k\":%d,\"v\":%s}", "\n"));
                if (!reply.path("Status").asText().equals("Success")) {
                    return failure(
                            reply.path("NumberFilteredRows").asInt() > 0 ? "filtered" : "failed",
                            reply.path("Message").asText());
                }
            }
            ArrayNode rows = answer.put("outcome", "stored").putArray("rows");
            for (String value :
                    doris.column("SELECT " + expanded(probe.path("read").asText("v")) + " FROM t ORDER BY k")) {
                rows.add(value == null || value.length() <= LONGEST_ANSWER ? value : value.length() + " characters");
            }
            return answer;
        } catch (IllegalStateException refusal) {
            return failure("failed", refusal.getMessage());
        }
    }

    private static ObjectNode failure(String outcome, String message) {
        String firstLine = message.lines()
                .findFirst()
                .orElse("")
                .replaceAll(" /\\S*/", " …/")
                .replaceAll("k{20,}", "k…")
                .replaceAll(" url: \\S+", "");
        return Document.JSON
                .createObjectNode()
                .put("outcome", outcome)
                .put("message", firstLine.substring(0, Math.min(firstLine.length(), 240)));
    }

    private static String rows(JsonNode values, String form, String separator) {
        return IntStream.range(0, values.size())
                .mapToObj(k -> form.formatted(k, expanded(values.get(k).asText())))
                .collect(Collectors.joining(separator));
    }

    private static String expanded(String text) {
        return REPEAT.matcher(text)
                .replaceAll(part -> Matcher.quoteReplacement(part.group(1).repeat(Integer.parseInt(part.group(2)))));
    }
}
