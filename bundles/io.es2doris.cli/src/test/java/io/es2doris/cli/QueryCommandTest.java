package io.es2doris.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryCommandTest {
    private static final String EXACT = "{'query': {'term': {'level': 'ERROR'}}}\n";
    private static final String APPROXIMATE = "GET /logs/_search?routing=a\n";
    private static final String REFUSED = "{'query': {'script': {'script': 'true'}}}\n";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private int run(String stdin, String... words) throws IOException {
        Path mapping = Files.writeString(
                folder.resolve("logs.json"),
                "{'properties': {'level': {'type': 'keyword'}, 'code': {'type': 'keyword', 'index': false}, 'n': {'type': 'long'}}}"
                        .replace('\'', '"'));
        Console console = new Console(
                new ByteArrayInputStream(stdin.replace('\'', '"').getBytes(StandardCharsets.UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                Map.of("HOME", folder.toString()),
                false,
                new AtomicBoolean());
        return Main.run(
                console,
                Stream.concat(Stream.of(words), Stream.of("-i", mapping.toString()))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({"0, exact", "1, approximate", "2, refused"})
    void theExitCodeAndTheJsonFollowTheFidelity(int code, String fidelity) throws IOException, MigrationException {
        assertEquals(
                code,
                run(List.of(EXACT, APPROXIMATE, REFUSED).get(code), "query", "--request", "-", "--format", "json"),
                err.toString());
        JsonNode query = Json.read("", out.toString()).path("queries").path(0);
        assertEquals(
                List.of("name", "fidelity", "sql", "diagnostics"),
                Json.keys(query).subList(0, 4));
        assertEquals(fidelity, query.path("fidelity").asText());
        assertEquals(code == 2, query.path("sql").isEmpty());
        assertTrue(code == 0 || !query.path("diagnostics").isEmpty());
        query.path("diagnostics")
                .forEach(found -> assertEquals(List.of("severity", "code", "field", "cause", "fix"), Json.keys(found)));
    }

    @Test
    void eachShapeIsPrintedOnceAndARefusalStopsNoOther() throws IOException {
        assertEquals(2, run(REFUSED + EXACT + EXACT.replace("ERROR", "WARN"), "query", "--request", "-"));
        assertEquals(
                List.of("-- stdin:1: refused", "-- stdin:2 (2 of this shape): exact"),
                out.toString()
                        .lines()
                        .filter(line -> line.startsWith("-- stdin"))
                        .toList());
        assertTrue(out.toString().contains("'ERROR'") && !out.toString().contains("'WARN'"), out.toString());
        assertTrue(
                err.toString().contains("[stdin:1] error ")
                        && err.toString().contains("Requests: 3; shapes: 2; exact: 1;"),
                err.toString());
    }

    @Test
    void aShapeHasTheLabelOfItsWorstRequest() throws IOException {
        assertEquals(2, run("{'term': {'n': '1'}}\n{'term': {'n': 'one'}}", "query", "--request", "-"));
        assertEquals("-- stdin:2 (2 of this shape): refused", out.toString().strip());
    }

    @Test
    void aNameStaysInItsComment() throws IOException {
        assertEquals(
                0,
                run("{'name': 'a\\nDROP TABLE t;', 'body': {'size': 0}}", "query", "--request", "-"),
                err.toString());
        assertTrue(out.toString().startsWith("-- a DROP TABLE t;: exact\n"), out.toString());
    }

    @Test
    void everySavedObjectWithoutARequestIsNamed() throws IOException {
        String charts = IntStream.range(0, 9)
                .mapToObj("{'type': 'lens', 'attributes': {'title': 'Chart %s'}}\n"::formatted)
                .collect(Collectors.joining());
        assertEquals(2, run(charts, "query", "--request", "-"));
        IntStream.range(0, 9).forEach(n -> assertTrue(err.toString().contains("Chart " + n), err.toString()));
        assertTrue(err.toString().contains("Inspect") && err.toString().contains("NO_SEARCH_FOUND"), err.toString());
    }

    @ParameterizedTest
    @CsvSource({
        "query, --request",
        "query --request - --run --compare, --compare",
        "query --request - --run, NO_DATABASE",
        "query --request absent.json, FILE_NOT_FOUND"
    })
    void aMistakeIsNamed(String words, String named) throws IOException {
        assertEquals(2, run(EXACT, words.split(" ")));
        assertTrue(err.toString().contains(named), err.toString());
    }

    @Test
    void searchesShapeTheTable() throws IOException {
        Path searches = Files.writeString(folder.resolve("app.kql"), "level : ERROR\ncode : E42\n");
        assertEquals(0, run("", "convert", "--searches", searches.toString()), err.toString());
        assertTrue(out.toString().contains("idx_code"), out.toString());
        assertTrue(err.toString().contains("code: It has \"index: inverted\" because of app.kql:2."), err.toString());
    }
}
