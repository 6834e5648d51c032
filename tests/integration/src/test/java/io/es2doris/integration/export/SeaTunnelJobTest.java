package io.es2doris.integration.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.text.Json;
import io.es2doris.testkit.SeaTunnel;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The exported job on the real engine, from a real server. */
class SeaTunnelJobTest {
    private static final String MAPPING =
            """
            {"mappings": {"properties": {
              "@timestamp": {"type": "date"},
              "seconds": {"type": "date", "format": "epoch_second"},
              "local": {"type": "date", "format": "dd/MM/yyyy HH:mm||epoch_millis"},
              "day": {"type": "date", "format": "yyyy-MM-dd"},
              "message": {"type": "text"},
              "tags": {"type": "keyword"},
              "sizes": {"type": "long"},
              "count": {"type": "long"},
              "huge": {"type": "long"},
              "price": {"type": "scaled_float", "scaling_factor": 100},
              "ratio": {"type": "float"},
              "ok": {"type": "boolean"},
              "client": {"type": "ip"},
              "place": {"type": "geo_point"},
              "span": {"type": "integer_range"},
              "odd \\"name\\"": {"type": "keyword"},
              "user": {"properties": {"name": {"type": "keyword"}, "roles": {"type": "keyword"}}},
              "extra": {"properties": {"n": {"type": "long"}, "on": {"type": "boolean"}, "when": {"type": "date"},
                "at": {"type": "geo_point"}}},
              "lines": {"type": "nested", "properties": {"sku": {"type": "keyword"}}},
              "shape": {"type": "object", "enabled": false},
              "nanos": {"type": "date_nanos"},
              "peers": {"type": "ip"},
              "visits": {"type": "date"}}}}""";
    private static final String[] DOCUMENTS = Stream.of(
                    """
                    {"@timestamp": "2024-03-09T22:15:30.125+02:00", "seconds": 1700000000, "local": "31/01/2024 23:59",
                     "day": "2024-02-29", "message": "one\\ntwo\\t\\"q\\" C:\\\\tmp 中文 😀", "tags": ["5\\" disk", "a\\nb", "'x'", "a,b\\\\"],
                     "sizes": [1, 2], "count": "5", "huge": 9007199254740993, "price": 12.34, "ratio": 1234567.89, "ok": true,
                     "client": "10.0.0.1", "place": "41.12,-71.34", "span": {"gte": 1, "lte": 5}, "odd \\"name\\"": "\\\\N",
                     "user": {"name": "ann", "roles": ["a", "b"]}, "extra": {"n": 1, "on": true, "when": 1700000000000, "at": "1,2"},
                     "lines": [{"sku": "a"}, {"sku": "b"}], "shape": "POINT (1 2)", "nanos": "2024-01-01T00:00:00.123456Z",
                     "peers": ["10.0.0.2", "::1"], "visits": ["2024-01-01", 1700000000000]}""",
                    """
                    {"@timestamp": 1700000000123, "seconds": "1700000000", "local": 1700000000000, "message": "[1, 2]",
                     "tags": "lone", "sizes": 3, "count": [7], "ok": "false", "client": "2001:db8::1", "place": [-71.34, 41.12],
                     "user": {"name": "null", "roles": "c"}, "extra": {"n": "2", "on": "true"}, "lines": {"sku": "c"},
                     "shape": {"type": "point", "coordinates": [1.5, 2.5]}}""",
                    """
                    {"@timestamp": "2024-03-09", "message": "", "tags": [], "count": null, "place": {"lat": 1.5, "lon": 2.5}}""")
            .map(document -> document.replace("\n", ""))
            .toArray(String[]::new);

    @TempDir
    Path folder;

    @AutoClose
    private final Doris doris = Doris.open();

    private final SearchServer server = SearchServers.openSearch();

    private List<String> options(SearchServer source, String index) {
        return List.of(
                "--es-url",
                source.url(),
                "--es-index",
                index,
                "--table-name",
                "events",
                "-c",
                "{flatten_fields: [user], replication_num: 1, time_zone: '+08:00'}",
                "--doris-host",
                doris.host(),
                "--doris-port",
                String.valueOf(doris.port()),
                "--doris-user",
                doris.user(),
                "--doris-password",
                doris.password(),
                "--doris-db",
                doris.database());
    }

    private Command export(List<String> options, String... more) {
        return Command.run(
                Stream.concat(options.stream(), Stream.of(more)).toList(),
                "export",
                "seatunnel",
                "-o",
                folder.resolve("job.conf").toString(),
                "--load-url",
                doris.host() + ":" + doris.httpPort());
    }

    private void createTables() throws IOException {
        doris.execute(Command.statements(Files.readString(folder.resolve("job.tables.sql")))
                .toArray(String[]::new));
    }

    @Test
    void theEngineCopiesWhatVerifyExpectsAndRescuesTheRest() throws Exception {
        String index = server.createIndex("events", MAPPING);
        server.index(index, DOCUMENTS);
        Command export = export(options(server, index));
        assertTrue(export.code() < 2, export.err());
        String conf = Files.readString(folder.resolve("job.conf"));
        assertTrue(conf.contains("DORIS_PASSWORD") && (doris.password().isEmpty() || !conf.contains(doris.password())));
        createTables();
        // It arrives after the plan was made, with what no column holds.
        server.put(
                "/" + index + "/_doc/late?refresh=true",
                "{\"count\": [1, 2], \"huge\": 7.9, \"tags\": [\"it's \\\"x\\\"\"]}");

        SeaTunnel.install(folder.resolve("engine"))
                .run(folder.resolve("job.conf"), Map.of("DORIS_PASSWORD", doris.password()));

        assertEquals(4, doris.count("events"));
        assertEquals(
                "2024-03-10 04:15:30.125",
                doris.value("SELECT CAST(`@timestamp` AS STRING) FROM events WHERE _id = '1'"));
        assertEquals(
                Json.read("expected", "{\"count\": [1, 2], \"huge\": \"7.9\", \"tags\": [\"it's \\\"x\\\"\"]}"),
                Json.read("rescued", doris.value("SELECT _rescued FROM events WHERE _id = 'late'")));
        server.delete("/" + index + "/_doc/late?refresh=true");
        doris.execute("DELETE FROM events WHERE _id = 'late'");
        String state = "--state-dir=" + folder.resolve("state");
        Command verify = Command.run(options(server, index), "verify", "--all", state);
        assertEquals(0, verify.code(), verify.out() + verify.err());
    }

    @Test
    void aFamilyBehindALoginIsReadInParallelAndNeverLoadedTwice() throws Exception {
        SearchServer secured = SearchServers.ELASTICSEARCH_7.get();
        String family = SearchServer.uniqueName("days");
        for (String day : List.of("01", "02")) {
            secured.createIndexNamed(
                    family + "-" + day, "{\"mappings\": {\"properties\": {\"@timestamp\": {\"type\": \"date\"}}}}");
            secured.index(family + "-" + day, "{\"@timestamp\": \"2024-01-" + day + "\"}");
        }
        List<String> source = List.of(
                "--merge",
                "--append-only",
                "--no-verify-ssl",
                "--es-user",
                SearchServer.ADMIN.user(),
                "--es-password",
                SearchServer.ADMIN.password());
        List<String> options = Stream.concat(options(secured, family + "-*").stream(), source.stream())
                .toList();
        Command export = export(options);
        assertTrue(export.code() < 2, export.err());
        createTables();
        SeaTunnel engine = SeaTunnel.install(folder.resolve("engine"));
        Map<String, String> passwords =
                Map.of("DORIS_PASSWORD", doris.password(), "ES_PASSWORD", SearchServer.ADMIN.password());

        engine.run(folder.resolve("job.conf"), passwords);
        IOException again = assertThrows(IOException.class, () -> engine.run(folder.resolve("job.conf"), passwords));

        assertTrue(again.getMessage().contains("already has data"), again.getMessage());

        assertEquals(Set.of(family + "-01", family + "-02"), Set.copyOf(doris.column("SELECT _index FROM events")));
        assertEquals(2, doris.count("events"));
    }

    @Test
    void aJobThatWouldLoseAFieldIsWrittenOnlyOnceThatIsAccepted() {
        String index = server.createIndex(
                "lossy",
                "{\"mappings\": {\"dynamic\": false, \"properties\": {\"host\": {\"properties\": {\"name\": {\"type\": \"keyword\"}}}}}}");
        server.index(index, "{\"host.name\": \"a\", \"stray\": 1}");

        Command refused = export(options(server, index));

        assertEquals(2, refused.code());
        assertTrue(refused.err().contains("ENGINE_DROPS_DOTTED host.name:"), refused.err());
        assertTrue(refused.err().contains("ENGINE_DROPS_UNMAPPED stray:"), refused.err());
        assertFalse(Files.exists(folder.resolve("job.conf")));
        assertEquals(1, export(options(server, index), "--accept-loss").code());
        assertTrue(Files.exists(folder.resolve("job.conf")));
    }
}
