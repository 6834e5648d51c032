package io.es2doris.integration.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.net.Http;
import io.es2doris.core.net.Route;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.YamlText;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The requests that exported jobs would make. The double knows too few functions to judge them, so these need a real Doris. */
class HandOverTest {
    private static final String MAPPING =
            """
   {"events": {"mappings": {"properties": {
     "@timestamp": {"type": "date"}, "local": {"type": "date", "format": "dd/MM/yyyy HH:mm||epoch_second"},
     "apache": {"type": "date", "format": "dd/MMM/yyyy:HH:mm:ss Z"}, "day": {"type": "date", "format": "yyyy-MM-dd"},
     "k": {"type": "keyword"}, "old name": {"type": "text"}, "tags": {"type": "keyword"}, "sizes": {"type": "long"},
     "n": {"type": "long"}, "ok": {"type": "boolean"}, "ratio": {"type": "double"}, "client": {"type": "ip"},
     "peers": {"type": "ip"}, "f1": {"type": "constant_keyword", "value": "prod"}, "visits": {"type": "date"},
     "host": {"properties": {"name": {"type": "keyword"}}}, "extra": {"properties": {"n": {"type": "long"}, "note": {"type": "text"}}},
     "raw": {"type": "object", "enabled": false}}}}}""";
    private static final List<String> EVENTS = Stream.of(
                    """
   {"k": "1", "@timestamp": "2024-07-09T22:15:30.125+02:00", "local": "31/01/2024 23:59", "day": "2024-02-29",
    "apache": "10/Oct/2023:13:55:36 -0700", "old name": "one\\ntwo \\"q\\" C:\\\\tmp 中文", "sizes": [1, 2], "n": "5",
    "tags": ["5\\" disk", "a\\nb", "'x'", "a,b]", ""], "ok": true, "ratio": 0.25, "client": "10.0.0.1",
    "peers": ["10.0.0.2", "::1"], "host": {"name": "a"}, "extra": {"n": 1, "note": ["a b", "c"]}, "raw": {"a": [1]}}""",
                    """
   {"k": "2", "@timestamp": 1700000000123, "local": 1700000000, "tags": "[lone", "sizes": 3, "n": 9007199254740993,
    "ok": "false", "client": "2001:db8::1", "peers": "10.0.0.3", "host.name": "b", "raw": "text"}""",
                    """
   {"k": "3", "@timestamp": "2024-03-09", "local": "soon", "n": "many", "tags": [], "ratio": ""}""")
            .map(event -> event.replace("\n", ""))
            .toList();

    @TempDir
    Path folder;

    @AutoClose
    private final Doris doris = Doris.open();

    @BeforeEach
    void needsARealDoris() {
        assumeFalse(doris instanceof DorisDouble, "Only a real Doris can judge a load's expressions; set DORIS_URL.");
    }

    private Command run(String table, String... arguments) throws IOException {
        Command done = Command.run(
                List.of(
                        "-c",
                        "{replication_num: 1, " + table + "}",
                        "--doris-host",
                        doris.host(),
                        "--doris-port",
                        String.valueOf(doris.port()),
                        "--doris-user",
                        doris.user(),
                        "--doris-db",
                        doris.database(),
                        "--state-dir",
                        folder.resolve("state").toString(),
                        "--load-url",
                        doris.host() + ":" + doris.httpPort()),
                arguments);
        assertTrue(done.code() < 2, done.err());
        return done;
    }

    /** The headers of a shipper's loads, for this very Doris. */
    private Map<String, String> feed(String table, String shipper, String... source) throws Exception {
        List<String> arguments =
                List.of("export", shipper, "--accept-loss", "--doris-version", isDoris4() ? "4.0" : "2.1");
        return headers(
                shipper,
                run(table, Lists.concat(arguments, List.of(source)).toArray(String[]::new))
                        .out());
    }

    private boolean isDoris4() {
        return !doris.select("SHOW VARIABLES LIKE 'enable_strict_cast'").isEmpty();
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private void load(String table, Map<String, String> headers, String body) throws Exception {
        JsonNode result = send(table, headers, body);
        assertEquals(
                "Success 0",
                result.path("Status").asText() + " " + result.path("NumberFilteredRows"),
                result.toString());
    }

    private JsonNode send(String table, Map<String, String> headers, String body) throws Exception {
        Map<String, String> all = new HashMap<>(headers);
        all.put("Expect", "100-continue");
        all.put(
                "Authorization",
                "Basic "
                        + Base64.getEncoder()
                                .encodeToString(
                                        (doris.user() + ":" + doris.password()).getBytes(StandardCharsets.UTF_8)));
        // See FEED_HEADERS_LONG.
        String port =
                isDoris4() ? doris.select("SHOW BACKENDS").get(0).get("HttpPort") : String.valueOf(doris.httpPort());
        String url = "http://" + doris.host() + ":" + port + "/api/" + doris.database() + "/" + table + "/_stream_load";
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        try (Http http = new Http(Route.DIRECT, Optional.empty(), Optional.empty(), Duration.ofMinutes(1))) {
            while (true) {
                Http.Body content = new Http.Body(new ByteArrayInputStream(bytes), bytes.length);
                Http.Response reply = http.send(
                        new Http.Call(
                                "PUT",
                                URI.create(url.replaceFirst("//.*@", "//")),
                                all,
                                content,
                                Duration.ofMinutes(1)),
                        1 << 20,
                        new byte[0],
                        Progress.NONE);
                if (reply.status() != 307) {
                    return Json.MAPPER.readTree(reply.bytes(), 0, reply.length());
                }
                url = reply.headers().get("Location");
            }
        }
    }

    private static Map<String, String> headers(JsonNode object) {
        return Json.keys(object).stream()
                .collect(Collectors.toMap(key -> key, key -> object.path(key).asText()));
    }

    private static Map<String, String> headers(String shipper, String text) throws Exception {
        if (!shipper.equals("logstash")) {
            return headers(Json.tree(YamlText.read("feed.yaml", text)).findPath("headers"));
        }
        return Pattern.compile("(?m)^ +\"(\\w+)\" => .(.*).$")
                .matcher(text)
                .results()
                .collect(Collectors.toMap(header -> header.group(1), header -> header.group(2)));
    }

    private List<Map<String, String>> values() {
        return doris.select("SELECT *, size(tags) AS tag_count FROM events ORDER BY k").stream()
                .<Map<String, String>>map(row -> {
                    Map<String, String> own = new TreeMap<>(row);
                    own.keySet().removeAll(List.of("_id", "_seq_no", "_batch", "_rescued"));
                    return own;
                })
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "logstash, duplicate, Z, Z",
        "filebeat, unique, America/New_York, Z",
        "vector, unique, +08:00, Europe/Berlin"
    })
    void aFeedGivesTheRowsThatACopyGave(String shipper, String model, String zone, String textZone) throws Exception {
        String table = "flatten_fields: [host], model: " + model + ", time_zone: '" + zone + "', source_time_zone: '"
                + textZone + "'";
        String mapping = file("mapping.json", MAPPING);
        String documents = file("events.jsonl", String.join("\n", EVENTS));
        run(table, "copy", "-i", mapping, "--docs", documents);
        List<Map<String, String>> copied = values();
        doris.execute("TRUNCATE TABLE events");

        load("events", feed(table, shipper, "-i", mapping, "--docs", documents), String.join("\n", EVENTS));
        assertEquals(copied, values());
        assertEquals(
                Json.read("", "{\"local\": \"soon\", \"n\": \"many\"}"),
                Json.read("", doris.value("SELECT _rescued FROM events WHERE k = '3'")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEventReplacesTheCopiedRowOfItsIdBeforeAndAfterTheTableIsHandedOver(boolean handedOver) throws Exception {
        String mapping = file("mapping.json", MAPPING);
        String documents = file("events.jsonl", "{\"_id\": \"a\", \"_seq_no\": 900, \"_source\": {\"k\": \"old\"}}");
        run("model: unique", "copy", "-i", mapping, "--docs", documents);
        if (handedOver) {
            run("model: unique", "finish", "-i", mapping, "--docs", documents);
        }

        load(
                "events",
                feed("model: unique", "filebeat", "-i", mapping, "--docs", documents),
                "{\"@metadata\": {\"_id\": \"a\"}, \"k\": \"new\"}\n{\"k\": \"other\"}");
        assertEquals(List.of("new", "other"), doris.column("SELECT k FROM events ORDER BY k"));
    }

    @Test
    void whatAFeedsColumnsCannotHoldIsRescuedOrFailsTheLoad() throws Exception {
        String table = "model: duplicate, partition_unit: day, flatten_fields: [host], columns: {hidden: {skip: true}}";
        String mapping = file(
                "mapping.json",
                """
                {"events": {"mappings": {"properties": {"@timestamp": {"type": "date"}, "n": {"type": "long"}, "k": {"type": "keyword"},
                  "body": {"type": "text"}, "sizes": {"type": "long"}, "at": {"type": "geo_point"}, "span": {"type": "long_range"},
                  "kin": {"type": "join", "relations": {"a": "b"}}, "hidden": {"type": "keyword"},
                  "host": {"properties": {"name": {"type": "keyword"}}}}}}}""");
        String documents = file("events.jsonl", "{\"@timestamp\": \"2024-01-01\", \"sizes\": [1, 2]}");
        run(table, "copy", "-i", mapping, "--docs", documents);
        doris.execute("TRUNCATE TABLE events");
        Map<String, String> feed = feed(table, "logstash", "-i", mapping, "--docs", documents);
        String tooLong = "é".repeat(40_000);

        load(
                "events",
                feed,
                """
                {"n": 1, "at": "1.5,2", "kin": "a", "host": {"name": "h"}, "hidden": "x", "@metadata": {"beat": "b"}}
                {"n": 2.5, "@timestamp": "2024-01-01T00:00:00.0001Z", "at": [2, 1.5], "sizes": [1, "x"], "span": {"gt": 1, "lte": 2}}
                {"n": 3, "@timestamp": "soon", "at": "u4pruyd", "k": "%s"}
                {"n": 4, "@timestamp": "2024-01-01", "at": "POINT (2 1.5)", "k": true, "new": 1, "host": {"os": "x"}, "hidden": "x"}"""
                        .formatted(tooLong));

        assertEquals(
                List.of("1 1.5 a", "2 1.5 2", "3", "4 1.5 " + (isDoris4() ? "true" : "1")),
                doris.column(
                        "SELECT concat_ws(' ', n, CAST(`at`['lat'] AS DOUBLE), kin_name, span_lte, k) FROM events ORDER BY n"));
        List<String> rescued = List.of(
                "{'@timestamp': null}",
                "{'n': '2.5', '@timestamp': '2024-01-01T00:00:00.0001Z', 'sizes': '[1,\\'x\\']', 'span': '{\\'gt\\':1,\\'lte\\':2}'}",
                "{'@timestamp': 'soon', 'at': 'u4pruyd', 'k': '" + tooLong + "'}",
                isDoris4() ? "{'_source': '{\\'new\\':1,\\'host\\':{\\'os\\':\\'x\\'}}'}" : "{}");
        List<String> stored = doris.column("SELECT ifnull(CAST(_rescued AS STRING), '{}') FROM events ORDER BY n");
        for (int i = 0; i < rescued.size(); i++) {
            // One reader of Doris's keeps the spaces inside an array or an object, and the other does not.
            assertEquals(
                    Json.read("", rescued.get(i).replace('\'', '"')),
                    Json.read("", stored.get(i).replace(" ", "")));
        }
        String oversized = "{\"n\": 5, \"body\": \"" + "x".repeat((isDoris4() ? 10 : 1) << 20) + "y\"}";
        assertEquals("Fail", send("events", feed, oversized).path("Status").asText());
        assertEquals(4, doris.count("events"));
    }

    @Test
    void dorisStandsInForTheLastIngestProcessors() throws Exception {
        String mapping = file("mapping.json", MAPPING);
        String documents = file("events.jsonl", "{\"k\": \"copied\"}");
        String pipeline = file(
                "pipeline.json",
                """
    {"processors": [{"rename": {"field": "log.level", "target_field": "k"}}, {"lowercase": {"field": "k"}},
      {"date": {"field": "when", "formats": ["yyyy-MM-dd HH:mm:ss,SSS", "ISO8601"], "timezone": "Europe/Berlin"}},
      {"remove": {"field": ["when", "n"]}}, {"set": {"field": "ratio", "value": 0.5, "override": false}},
      {"set": {"field": "local", "value": "{{_ingest.timestamp}}"}}, {"convert": {"field": "ok", "type": "boolean"}}]}""");
        run("model: unique", "copy", "-i", mapping, "--docs", documents);
        doris.execute("TRUNCATE TABLE events");

        load(
                "events",
                feed("model: unique", "vector", "-i", mapping, "--docs", documents, "--ingest-pipeline", pipeline),
                """
    {"log": {"level": "WARN"}, "when": "2024-07-01 12:00:00,250", "n": 1, "ok": "true"}
    {"log.level": "X", "when": "2024-01-01T12:00:00.999999Z", "ratio": 2}""");
        assertEquals(
                List.of("warn 2024-07-01 10:00:00.250 0.5 1", "x 2024-01-01 12:00:00.999 2"),
                doris.column(
                        "SELECT concat_ws(' ', k, `@timestamp`, n, ratio, ok) FROM events WHERE year(`local`) > 2024 ORDER BY k"));
    }

    @Test
    void aRetargetedDataxJobLoadsEveryRowThatTheOldOneDid() throws Exception {
        String job = file(
                "job.json",
                """
    {"job": {"content": [{"reader": {"name": "mysqlreader", "parameter": {}}, "writer": {"name": "elasticsearchwriter",
      "parameter": {"index": "firms", "splitter": ",", "primaryKeyInfo": {"column": ["a", "b"], "fieldDelimiter": "-"},
      "column": [{"name": "a", "type": "keyword"}, {"name": "b", "type": "keyword"}, {"name": "create_time", "type": "date"},
        {"name": "seen", "type": "date", "timezone": "+08:00", "format": "yyyy-MM-dd HH:mm:ss||yyyy-MM-dd||epoch_millis"},
        {"name": "peers", "type": "ip", "array": true}, {"name": "place", "type": "geo_point"}]}}}]}}""");
        run(
                "time_zone: Z",
                "export",
                "datax",
                "-i",
                job,
                "-o",
                folder.resolve("new.json").toString());
        Command.statements(Files.readString(folder.resolve("new.tables.sql"))).forEach(doris::execute);
        JsonNode writer =
                Json.read("", Files.readString(folder.resolve("new.json"))).at("/job/content/0/writer/parameter");
        assertEquals(List.of("a", "b", "create_time", "seen", "read_5", "read_6"), Json.texts(writer.path("column")));
        load(
                "firms",
                headers(writer.path("loadProps")),
                """
    [{"a": "x", "b": null, "create_time": null, "seen": "2024-01-02 08:00:00.250+08:00", "read_5": "10.0.0.1,::ffff:10.0.0.2"},
     {"a": null, "b": "x", "create_time": "1704067200000", "seen": "2024-01-02 08:00:00", "read_5": null, "read_6": "1.5,2"}]""");
        assertEquals(
                "Fail",
                send("firms", headers(writer.path("loadProps")), "[{\"a\": \"y\", \"seen\": \"soon\"}]")
                        .path("Status")
                        .asText());
        assertEquals(
                List.of("-x 2024-01-01 00:00:00.000 2024-01-02 00:00:00.000 1.5", "x- 2024-01-02 00:00:00.250 2"),
                doris.column(
                        "SELECT concat_ws(' ', _id, create_time, seen, size(peers), CAST(place['lat'] AS DOUBLE)) FROM firms ORDER BY _id"));
    }

    @Test
    void dorisTakesTheRetentionAndItsQueryCountsTheRowsThatWouldGo() throws Exception {
        String mapping = file("mapping.json", MAPPING);
        String documents = file(
                "events.jsonl",
                Stream.of(0, 3, 4, 40)
                        .map(days -> "{\"@timestamp\": \"" + Instant.now().minus(Duration.ofDays(days)) + "\"}\n")
                        .collect(Collectors.joining()));
        String policy = file(
                "policy.json",
                "{\"policy\": {\"phases\": {\"delete\": {\"min_age\": \"3d\", \"actions\": {\"delete\": {}}}}}}");
        run("partition_unit: day", "copy", "-i", mapping, "--docs", documents);
        List<String> script = Command.statements(run(
                        "partition_unit: day",
                        "export",
                        "retention",
                        "-i",
                        mapping,
                        "--docs",
                        documents,
                        "--policy-file",
                        policy,
                        "--accept-loss")
                .out());
        assertEquals("2", doris.value(script.get(0)));
        doris.execute(script.get(1));
        assertEquals("-3", doris.select("SHOW DYNAMIC PARTITION TABLES").get(0).get("Start"));
    }
}
