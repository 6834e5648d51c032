package io.es2doris.integration.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a feed and a retention read from real servers. */
class PipelinesAndPoliciesTest {
    private static Command export(String kind, SearchServer server, String index) {
        return Command.run(
                List.of(
                        "--es-url",
                        server.url(),
                        "--es-index",
                        index,
                        "--doris-db",
                        "d",
                        "--state-dir",
                        "absent",
                        "--doris-version",
                        "4.0"),
                "export",
                kind);
    }

    @Test
    void aFeedFollowsTheIndexsPipelineIntoThoseThatItCalls() {
        SearchServer server = SearchServers.ELASTICSEARCH_6.get();
        server.put(
                "/_ingest/pipeline/feed@inner",
                """
    {"processors": [{"grok": {"field": "line", "patterns": ["%{WORD:word}"]}}, {"trim": {"field": "word"}}]}""");
        server.put(
                "/_ingest/pipeline/feed-outer",
                """
    {"processors": [{"pipeline": {"name": "feed@inner"}}, {"rename": {"field": "word", "target_field": "k"}}]}""");
        String index = server.createIndex(
                "fed",
                """
    {"settings": {"default_pipeline": "feed-outer"}, "mappings": {"_doc": {"properties": {"k": {"type": "keyword"}}}}}""");
        Command refused = export("vector", server, index);
        assertEquals(2, refused.code(), refused.err());
        assertTrue(refused.err().contains("ingest processors: grok(line)."), refused.err());
    }

    @Test
    void aServerWithoutPoliciesGivesNoRetention() {
        SearchServer server = SearchServers.openSearch();
        Command done = export(
                "retention",
                server,
                server.createIndex("kept", """
    {"mappings": {"properties": {"@timestamp": {"type": "date"}}}}"""));
        assertEquals(1, done.code(), done.err());
        assertTrue(done.err().contains("RETENTION_HAS_NO_POLICY") && !done.out().contains("ALTER"), done.err());
    }

    @Test
    void aFeedIsForTheOneTableThatACopyMakesOfDailyIndices() {
        SearchServer server = SearchServers.openSearch();
        String stem = SearchServer.uniqueName("daily") + "x";
        for (String day : List.of("01", "02")) {
            server.createIndexNamed(
                    stem + "-2024.01." + day, "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}}}}");
        }
        Command done = export("filebeat", server, stem + "-*");
        assertTrue(done.out().contains("table: \"" + stem.replace('-', '_') + "\""), done.out() + done.err());
    }
}
