package io.es2doris.integration.query;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.query.Fidelity;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.query.Translation;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what a real Doris answered, then or now, against a real search server. */
class RecordedSearchesTest {
    private static final Path FOLDER = SharedFiles.checkout().resolve("tests/integration/src/test/resources/searches");

    private static SearchedCopy indexed() throws IOException, MigrationException {
        return new SearchedCopy(
                        SearchedCopy.fullestServer(),
                        Files.readString(FOLDER.resolve("index.json")),
                        Files.readAllLines(FOLDER.resolve("documents.jsonl")))
                .set(TableKeys.BUCKETS, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.1", "4"})
    void theRecordedAnswersAreThoseOfTheServer(String version) throws IOException, MigrationException {
        String recorded = Files.readString(FOLDER.resolve("doris-" + version + ".txt"));
        try (SearchedCopy copy = indexed()) {
            assertEquals(recorded, search(copy, copy.planned(version), Transcript.replaying(recorded)));
        }
    }

    @Test
    void soAreThoseOfARealDoris(@TempDir Path state) throws IOException, MigrationException {
        try (Doris doris = SearchedCopy.realDoris();
                SearchedCopy copy = indexed()) {
            SearchedTable table = copy.copy(doris, state);

            String transcript = search(copy, table, copy::query);

            if (Boolean.getBoolean("update.recorded")) {
                Files.writeString(
                        FOLDER.resolve(table.plan().version().atLeast(4, 0) ? "doris-4.txt" : "doris-2.1.txt"),
                        transcript);
            }
        }
    }

    private static String search(SearchedCopy copy, SearchedTable table, QueryRunner.Rows doris)
            throws IOException, MigrationException {
        Transcript transcript = new Transcript(doris);
        QueryRunner runner = new QueryRunner(table, transcript);
        assertAll(Files.readAllLines(FOLDER.resolve("requests.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" \\| ", 3))
                .map(row -> () -> check(row[0], row[1], request(row[2]), copy, runner, transcript)));
        aHitHasItsSourceAgain(copy, runner, transcript);
        aDifferenceNamesADocumentAndItsCause(copy, runner, transcript);
        return transcript.toString();
    }

    private static ObjectNode request(String json) throws MigrationException {
        ObjectNode body = (ObjectNode) Json.read("request", json);
        return body.has("_source") ? body : body.put("_source", false);
    }

    private static void check(
            String fidelity, String name, JsonNode body, SearchedCopy copy, QueryRunner runner, Transcript transcript)
            throws MigrationException {
        transcript.remark(name);
        Translation translation = runner.translate(body);
        assertEquals(fidelity, translation.fidelity().label(), () -> name + ": " + translation.diagnostics());
        if (translation.fidelity() == Fidelity.REFUSED) {
            return;
        }
        JsonNode reply = runner.run(body).reply();
        boolean scripted = body.findValue("script") != null;
        if (scripted) {
            transcript.remark("answered " + reply.path("aggregations"));
        }
        if (translation.fidelity() == Fidelity.EXACT && (!scripted || System.getenv("SEARCH_URL") != null)) {
            assertEquals(List.of(), runner.compare(body, copy::search).findings(), name);
        }
    }

    private static void aHitHasItsSourceAgain(SearchedCopy copy, QueryRunner runner, Transcript transcript)
            throws MigrationException {
        transcript.remark("a source");
        JsonNode body = request(
                """
                {"size": 3, "sort": "n", "query": {"ids": {"values": ["1", "3", "5"]}},
                 "_source": {"includes": ["user", "s*", "tags", "ok", "client", "level", "ratio", "items.sku"], "excludes": "user.bio"}}""");

        assertEquals(
                copy.search(body).findValues("_source"),
                runner.run(body).reply().findValues("_source"));
    }

    private static void aDifferenceNamesADocumentAndItsCause(
            SearchedCopy copy, QueryRunner runner, Transcript transcript) throws MigrationException {
        transcript.remark("differences");
        assertCause(
                QueryCode.ANSWER_READS_DIFFERENTLY,
                "Document 1 ",
                "{\"query\": {\"match_phrase\": {\"notes\": \"wine glass\"}}}",
                copy,
                runner);
        copy.server.bulk(
                copy.index,
                """
                {"delete": {"_id": "3"}}
                {"update": {"_id": "4"}}
                {"doc": {"n": 26}}
                {"index": {"_id": "8"}}
                {"tags": "new"}
                """);
        copy.server.refresh(copy.index);
        assertCause(
                QueryCode.ANSWER_HAS_EXTRA_ROW,
                "Row 3 ",
                "{\"query\": {\"term\": {\"user.name\": \"al\"}}}",
                copy,
                runner);
        assertCause(
                QueryCode.ANSWER_LACKS_ROW,
                "Document 8 ",
                "{\"query\": {\"exists\": {\"field\": \"tags\"}}}",
                copy,
                runner);
        assertCause(
                QueryCode.ANSWER_HAS_OTHER_VALUE,
                "Document 4 has [26]",
                "{\"query\": {\"term\": {\"ok\": true}}, \"aggs\": {\"s\": {\"sum\": {\"field\": \"n\"}}}}",
                copy,
                runner);
    }

    private static void assertCause(QueryCode code, String start, String request, SearchedCopy copy, QueryRunner runner)
            throws MigrationException {
        List<Diagnostic> differences =
                runner.compare(request(request), copy::search).findings();

        assertEquals(List.of(QueryCode.ANSWERS_DIFFER, code), Lists.map(differences, Diagnostic::code));
        assertTrue(
                differences.get(1).cause().startsWith(start), differences.get(1).cause());
    }
}
