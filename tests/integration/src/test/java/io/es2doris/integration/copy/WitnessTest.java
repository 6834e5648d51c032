package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.es2doris.core.api.Migration;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.row.RowCode;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Blind spots that a comparison would share with the copy, and failures that need not be. */
@Timeout(120)
class WitnessTest {
    private final SearchServer es = SearchServers.openSearch();

    @TempDir
    Path folder;

    @AutoClose
    private Rig<Doris> rig;

    @BeforeEach
    void open() {
        rig = Rig.plain(folder);
    }

    private String behindAPipeline() {
        String index = Rig.numbered(es, 1, 30);
        es.put(
                "/_search/pipeline/" + index,
                "{\"request_processors\": [{\"filter_query\": {\"query\": {\"range\": {\"n\": {\"gt\": 10}}}}}]}");
        es.put("/" + index + "/_settings", "{\"index.search.default_pipeline\": \"" + index + "\"}");
        assertEquals(
                20, es.get("/" + index + "/_search").at("/hits/total/value").asLong());
        return index;
    }

    @Test
    void aDefaultSearchPipelineIsPassedBy() {
        rig.from(behindAPipeline(), Model.UNIQUE).copiesExactly(30);

        assertEquals(Verdict.EQUAL, rig.verify().verdict());
    }

    @Test
    void documentsThatSearchesHideLeaveNoVerdict() {
        rig.proxy.on("/_settings", HttpFault.reply(403, "{}")).always();

        assertTrue(rig.from(behindAPipeline(), Model.UNIQUE)
                .fails(SourceCode.DOCUMENTS_HIDDEN)
                .contains("show 20"));
        assertEquals(Verdict.NOT_CHECKED, rig.verify().verdict());
    }

    @Test
    void nestedObjectsAndFiltersAreNotTakenForHiddenDocuments() {
        String index = es.createIndex(
                "nested",
                "{\"mappings\": {\"properties\": {\"a\": {\"type\": \"nested\", \"properties\": {\"b\": {\"type\": \"nested\"}}}}}}");
        es.index(index, "{\"n\": 1, \"a\": [{\"b\": [{\"x\": 1}, {\"x\": 2}]}, {\"y\": 1}]}", "{\"n\": 2}");

        assertEquals(
                1,
                rig.from(index, Model.UNIQUE)
                        .set(CopyKeys.QUERY, "n:1")
                        .endsAs(Verdict.EQUAL)
                        .documents());
    }

    @Test
    void aClusterWideRefreshIntervalIsWaitedFor() {
        es.put("/_cluster/settings", "{\"transient\": {\"cluster.default.index.refresh_interval\": \"4s\"}}");
        try {
            String index = Rig.numbered(es, 1, 1);
            es.put("/" + index + "/_doc/2", Rig.document(2));

            rig.from(index, Model.UNIQUE).endsAs(Verdict.EQUAL);

            assertEquals(Rig.upTo(2), rig.numbers());
        } finally {
            es.put("/_cluster/settings", "{\"transient\": {\"cluster.default.index.refresh_interval\": null}}");
        }
    }

    @Test
    void aLastWriteThatIsADeleteIsNoHiddenWrite() {
        String index = Rig.numbered(es, 1, 3);
        es.put("/" + index + "/_settings", "{\"refresh_interval\": -1}");
        es.delete("/" + index + "/_doc/3?refresh");

        rig.from(index, Model.UNIQUE).endsAs(Verdict.EQUAL);

        es.delete("/" + index + "/_doc/2");
        rig.endsAs(Verdict.NOT_CHECKED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aShardShowsAllThatWasWrittenBeforeItStartedButNoMore(boolean deletes) {
        String index = Rig.numbered(es, 1, 3);
        es.put("/" + index + "/_settings", "{\"refresh_interval\": -1}");
        es.put("/" + index + "/_doc/4", Rig.document(4));
        es.post("/" + index + "/_close", "");
        es.post("/" + index + "/_open?wait_for_active_shards=1", "");

        rig.from(index, Model.UNIQUE).copiesExactly(4);

        if (deletes) {
            es.delete("/" + index + "/_doc/2");
        } else {
            es.put("/" + index + "/_doc/2", Rig.document(5));
        }
        es.post("/" + index + "/_flush", "");
        rig.endsAs(Verdict.NOT_CHECKED);
    }

    @Test
    void valuesThatAreIndexedButNotInTheSourceAreMissed() {
        String index = es.createIndex(
                "pruned",
                """
                {"mappings": {"_source": {"excludes": ["secret"]}, "properties": {"secret": {"type": "text"},
                  "unset": {"type": "keyword", "null_value": "none"}, "all": {"type": "text"},
                  "name": {"type": "keyword", "copy_to": "all"}}}}""");
        es.index(index, "{\"secret\": \"x\", \"unset\": null, \"name\": \"a\"}");

        assertTrue(rig.from(index, Model.UNIQUE)
                .fails(VerifyCode.VERIFY_VALUES_UNREAD)
                .contains(": secret (1 documents, 0 rows)."));

        rig.set(JobKeys.TABLE_NAME, "other")
                .set(TableKeys.COLUMN_SKIP.of("secret"), true)
                .endsAs(Verdict.EQUAL);
    }

    @Test
    void aWitnessThatTheUserMayNotSeeIsNamed() {
        rig.proxy.on("/_stats", HttpFault.reply(403, "{}")).always();

        assertTrue(Rig.reports(rig.from(Rig.numbered(es, 1, 3), Model.UNIQUE).copy(), SourceCode.STATISTICS_UNSEEN));
    }

    @Test
    void aClosedIndexBehindAnAliasIsNamedAndKeepsItsRows() throws MigrationException {
        String alias = SearchServer.uniqueName("partly");
        Rig.numbered(es, alias + "-open", 1, 3);
        String closed = Rig.numbered(es, alias + "-shut", 1, 0);
        Rig.write(es, closed, 4, 6);
        es.put("/" + alias + "-*/_alias/" + alias, "{}");
        es.post("/" + closed + "/_close", "");

        rig.from(alias, Model.UNIQUE).fails(SourceCode.CLOSED_INDEX_UNCOPIED);
        assertEquals(Rig.upTo(3), rig.numbers());
        assertEquals(Verdict.NOT_CHECKED, rig.verify().verdict());
        es.post("/" + closed + "/_open?wait_for_active_shards=1", "");
        rig.copiesExactly(6);
        es.post("/" + closed + "/_close", "");

        assertEquals(3, rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL).count(Tally.KEPT));
        assertTrue(Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state)
                .cutover(Progress.NONE)
                .isComplete());
        assertEquals(Rig.upTo(6), rig.numbers());
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENSEARCH_2", "ELASTICSEARCH_5", "ELASTICSEARCH_8"})
    void anEmptyIndexWithNoMappingIsEqualAndCatchesUp(SearchServers version) {
        rig.close();
        rig = new Rig<>(version.get(), Doris.open(), folder);
        String index = rig.es.createIndex("blank", "{}");

        rig.set(SourceKeys.INDEX, index).endsAs(Verdict.EQUAL);
        Rig.write(rig.es, index, 1, 2);

        assertEquals(2, rig.endsAs(Verdict.EQUAL).rows());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void mendedRejectsAreLoadedAsTheManualSays(Model model) throws IOException {
        String index = Rig.numbered(es, 1, 2);
        es.put("/" + index + "/_doc/3?refresh", "{\"tags\": \"late\"}");
        rig.from(index, model);
        rig.set(
                model == Model.UNIQUE ? TableKeys.KEY_COLUMNS : TableKeys.PARTITION_FIELD,
                model == Model.UNIQUE ? "n" : "at");
        Path rejects = rig.copy().rejectsFile().orElseThrow();
        Path mended = Files.writeString(
                folder.resolve("mended.jsonl"),
                Files.readString(rejects).replace("{\"tags\": \"late\"}", Rig.document(3)));

        rig.set(SourceKeys.DOCS, mended).set(CopyKeys.APPEND, true).endsAs(Verdict.EQUAL);
        rig.endsAs(Verdict.EQUAL);

        assertEquals(
                1,
                rig.unset(SourceKeys.DOCS)
                        .unset(CopyKeys.APPEND)
                        .set(CutoverKeys.DELETES, true)
                        .endsAs(Verdict.EQUAL)
                        .rejected());
        assertEquals(Rig.upTo(3), rig.numbers());
        assertTrue(Files.exists(rejects));
    }

    @Test
    void aValueOverTheLimitIsKeptBesideItsRow() throws IOException {
        String index = es.createIndex(
                "huge", "{\"mappings\": {\"properties\": {\"t\": {\"type\": \"text\", \"index\": false}}}}");
        String text = "y".repeat(1_100_000);
        es.index(index, "{\"n\": 1}", "{\"n\": 2, \"t\": \"" + text + "\"}");

        CopiedTable table =
                rig.from(index, Model.UNIQUE).set(CopyKeys.VALUE_LIMIT_MB, 1).copiesExactly(2);

        assertEquals(Map.of("t", 1L), table.rescued());
        assertTrue(Rig.reports(table, RowCode.RESCUED_OVERSIZED) && Rig.reports(table, CopyCode.OVERSIZED_KEPT));
        assertTrue(rig.doris.value("SELECT _rescued FROM copied WHERE n = 2").contains("oversized, 1100000 bytes"));
        Path kept = rig.stateFiles(".*\\.json").stream()
                .filter(file -> file.getParent().endsWith("oversized"))
                .findFirst()
                .orElseThrow();
        assertEquals(
                text,
                new ObjectMapper().readTree(kept.toFile()).at("/_source/t").asText());
    }
}
