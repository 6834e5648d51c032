package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.cutover.CutoverCode;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.DorisVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Doris finds what the index found. The double searches nothing, so with it only the stored values are compared. */
@Timeout(600)
class WordSearchTest {
    private static final String SAMPLE =
            "Über École Привет the 北京 foo_bar 3.14 a.b.com it's e-mail a@b.com x1y C++ /var/log/a.log";
    private static final List<String> WORDS =
            List.of("disk", "Full", "error", "net-work", "北京", "a.b.com", "42", "the", "it's");

    @TempDir
    Path folder;

    private static String text(Random random) {
        return '"' + random.ints(2, 0, WORDS.size()).mapToObj(WORDS::get).collect(Collectors.joining(" ")) + '"';
    }

    private static Set<String> hits(Rig<?> rig, String index, String query) {
        JsonNode reply = rig.es.post("/" + index + "/_search?size=1000", "{\"query\": " + query + "}");
        return reply.at("/hits/hits")
                .valueStream()
                .map(hit -> hit.path("_id").asText())
                .collect(Collectors.toSet());
    }

    private static Set<String> rows(Rig<?> rig, String condition) {
        return Set.copyOf(rig.doris.column("SELECT _id FROM copied WHERE " + condition));
    }

    @Test
    void historyGetsItsWordsInARebuild() throws MigrationException {
        try (Rig<Doris> rig = Rig.plain(folder)) {
            String family = SearchServer.uniqueName("words");
            for (String day : List.of(family + "-1", family + "-2")) {
                rig.es.createIndexNamed(
                        day,
                        """
                        {"mappings": {"properties": {"notes": {"type": "text"},
                                                     "error": {"properties": {"message": {"type": "text"}}}}}}""");
                rig.es.index(day, "{\"notes\": [\"a\", \"b\"], \"error\": {\"message\": \"disk full\"}}");
            }
            rig.set(SourceKeys.INDEX, family + "-*").set(JobKeys.MERGE, true).set(JobKeys.DORIS_VERSION, "2.1");
            Job bare = rig.job.with(TableKeys.SEARCH_FIELDS, List.of());
            Migration.of(bare, JdbcTarget.of(bare), rig.state).copy(Progress.NONE);
            rig.es.delete("/" + family + "-1");

            RunResult<RebuiltTable> rebuilt =
                    Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state).cutover(Progress.NONE);

            assertTrue(Diagnostic.any(rebuilt.allDiagnostics(), CutoverCode.HISTORY_SEARCH_PARTIAL), rebuilt::toString);
            assertEquals(List.of("disk full", "disk full"), rig.doris.column("SELECT error_message FROM copied"));
            assertEquals(List.of("a\nb", "a\nb"), rig.doris.column("SELECT notes_text FROM copied"));
        }
    }

    @ParameterizedTest
    @CsvSource({"V2_1, stream_load", "V4, stream_load", "V4, insert"})
    void wordsAreFoundAtTheTopInObjectsAndInArrays(DorisVersion version, String route) {
        try (Rig<Doris> rig = new Rig<>(SearchServers.openSearch(), Doris.open(version), folder)) {
            String index = rig.es.createIndex(
                    "words",
                    """
                    {"mappings": {"properties": {"title": {"type": "text"}, "notes": {"type": "text"},
                      "created_at": {"type": "date"}, "n": {"type": "long"}, "price": {"type": "double"}, "ip": {"type": "ip"},
                      "labels": {"type": "object", "dynamic": false},
                      "error": {"properties": {"message": {"type": "text"}, "code": {"type": "keyword"}}},
                      "items": {"type": "nested", "properties": {"name": {"type": "text"}}}}}}""");
            Random random = new Random(17);
            rig.es.index(
                    index,
                    IntStream.range(0, 200)
                            .mapToObj(n ->
                                    """
                    {"title": %s, "notes": [%s, %s], "error": {"message": %s, "code": "E %d"}, "items": [{"name": %s}, {"name": %s}],\
                     "created_at": %d, "n": %d, "price": %d.5, "ip": "10.0.0.%d", "labels": {"k%d": 1}}"""
                                            .formatted(
                                                    text(random),
                                                    text(random),
                                                    text(random),
                                                    text(random),
                                                    n % 3,
                                                    text(random),
                                                    text(random),
                                                    n * 1000L + 1_700_000_000_000L,
                                                    n,
                                                    n,
                                                    n,
                                                    n))
                            .toList());
            rig.set(SourceKeys.INDEX, index).set(CopyKeys.ROUTE, route).copy();
            // Shapes that the plan has not seen.
            rig.es.bulk(
                    index,
                    """
                    {"index": {}}
                    {"error": {"message": ["disk", "the end"]}}
                    {"index": {}}
                    {"error.message": 42, "notes": "disk"}
                    """);
            rig.es.refresh(index);

            assertEquals(202, rig.copy().verification().orElseThrow().documents());

            boolean typed = !rig.doris.column("DESC copied").contains("error_message");
            assertEquals(
                    List.of("disk"),
                    rig.doris.column("SELECT notes_text FROM copied WHERE n IS NULL AND notes_text IS NOT NULL"));
            if (rig.doris instanceof DorisDouble) {
                return;
            }
            Map<String, String> places = Map.of(
                    "title",
                    "title",
                    "notes",
                    "notes_text",
                    "items.name",
                    "items_name",
                    "error.message",
                    typed ? "error['message']" : "error_message");
            places.forEach((field, column) -> WORDS.forEach(word -> {
                String match = "{\"match\": {\"%s\": \"%s\"}}".formatted(field, word);
                Set<String> wanted = hits(
                        rig,
                        index,
                        field.startsWith("items")
                                ? "{\"nested\": {\"path\": \"items\", \"query\": " + match + "}}"
                                : match);
                assertFalse(wanted.isEmpty());
                assertEquals(wanted, rows(rig, column + " MATCH_ANY " + Sql.literal(word)), field + " " + word);
            }));
            assertEquals(
                    hits(rig, index, "{\"term\": {\"error.code\": \"E 1\"}}"),
                    rows(rig, "CAST(error['code'] AS STRING) = 'E 1'"));
            assertEquals(hits(rig, index, "{\"range\": {\"n\": {\"gt\": 150}}}"), rows(rig, "n > 150"));
            assertEquals(hits(rig, index, "{\"range\": {\"price\": {\"lt\": 9}}}"), rows(rig, "price < 9"));
            assertEquals(
                    hits(rig, index, "{\"term\": {\"ip\": \"10.0.0.7\"}}"),
                    rows(rig, "ip = CAST('::ffff:10.0.0.7' AS IPV6)"));
            assertEquals(
                    hits(rig, index, "{\"range\": {\"created_at\": {\"lt\": \"2023-11-14T22:14:00Z\"}}}"),
                    rows(rig, "created_at < '2023-11-14 22:14:00'"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"standard", "simple", "whitespace", "folding", "stop", "english", "pattern"})
    @EnabledIfEnvironmentVariable(
            named = "DORIS_URL",
            matches = ".+",
            disabledReason = "Only a real Doris has tokenizers.")
    void aParserGivesTheAnalyzersTokensOrThePlanWarns(String analyzer) {
        try (Rig<Doris> rig = new Rig<>(SearchServers.ELASTICSEARCH_6.get(), Doris.open(), folder)) {
            String index = rig.es.createIndex(
                    "tokens",
                    """
                    {"settings": {"analysis": {"analyzer": {"folding": {"tokenizer": "standard", "filter": ["lowercase", "asciifolding"]}}}},
                     "mappings": {"doc": {"properties": {"t": {"type": "text", "analyzer": "%s"}}}}}"""
                            .formatted(analyzer));
            rig.es.put("/" + index + "/doc/1?refresh", "{\"t\": \"" + SAMPLE + "\"}");
            CopiedTable copied = rig.set(SourceKeys.INDEX, index).copy();
            String definition = String.valueOf(
                    rig.doris.select("SHOW CREATE TABLE copied").get(0).get("Create Table"));
            String properties = definition.replaceFirst("(?s).*idx_t .*?PROPERTIES\\((.*?)\\).*", "$1");

            JsonNode analyzed =
                    rig.es.post("/" + index + "/_analyze", "{\"field\": \"t\", \"text\": \"" + SAMPLE + "\"}");
            String printed =
                    rig.doris.value("SELECT tokenize(" + Sql.literal(SAMPLE) + ", " + Sql.literal(properties) + ")");

            List<String> tokens = Pattern.compile("\"([^\"]+)\"(?!:)\\s*[,}\\]]")
                    .matcher(String.valueOf(printed))
                    .results()
                    .map(token -> token.group(1))
                    .toList();
            boolean warned = Rig.reports(copied, PlanCode.ANALYZER_APPROXIMATED)
                    || Rig.reports(copied, PlanCode.CASE_NOT_FOLDED);
            assertEquals(
                    !warned,
                    analyzed.findValuesAsText("token").equals(tokens),
                    tokens + " beside " + analyzed.findValuesAsText("token"));
            assertTrue(tokens.stream().anyMatch("привет"::equalsIgnoreCase), tokens.toString());
        }
    }
}
