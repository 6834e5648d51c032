package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.plan.PlanCode;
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
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Indices whose values are not all in {@code _source}, or that cannot be searched in the usual way. */
@Timeout(600)
class UnusualIndicesTest {
    @TempDir
    Path folder;

    @AutoClose
    private Rig<Doris> rig;

    private SearchServer es;

    private void on(SearchServers version) {
        es = version.get();
        rig = new Rig<>(es, Doris.open(), folder);
        if (version == SearchServers.ELASTICSEARCH_7) {
            rig.set(SourceKeys.USER, SearchServer.ADMIN.user()).set(SourceKeys.PASSWORD, SearchServer.ADMIN.password());
        }
    }

    private String value(String column, int id) {
        return rig.doris
                .value("SELECT " + column + " FROM copied WHERE _id = '" + id + "'")
                .replace(", ", ",");
    }

    private CopiedTable copiesEqual() {
        CopiedTable table = rig.copy();
        assertEquals(Verdict.EQUAL, table.verdict().verdict());
        return table;
    }

    @ParameterizedTest
    @EnumSource
    void prunedFieldsAreReadFromWhereTheIndexHoldsThem(SearchServers version) {
        on(version);
        String mapping =
                """
                {"_source": {"excludes": ["tags", "body", "name", "n*", "ok", "ip", "o"]}, "properties": {
                  "title": {"type": "keyword"}, "tags": {"type": "keyword"}, "body": {"type": "text", "store": true},
                  "name": {"type": "text", "fields": {"raw": {"type": "keyword"}}}, "n": {"type": "long"},
                  "narrow": {"type": "float"}, "ok": {"type": "boolean"}, "ip": {"type": "ip"},
                  "o": {"properties": {"k": {"type": "keyword"}}}}}""";
        boolean typed = version == SearchServers.ELASTICSEARCH_5 || version == SearchServers.ELASTICSEARCH_6;
        String index =
                es.createIndex("pruned", "{\"mappings\": " + (typed ? "{\"doc\": " + mapping + "}" : mapping) + "}");
        es.index(
                index,
                """
                {"title": "a", "tags": ["s=200", "m=GET"], "body": "Hello there", "name": "Ann Lee", \
                "n": 9007199254740993, "narrow": 1.1, "ok": true, "ip": "10.0.0.1", "o": {"k": "x"}}""",
                "{}");
        es.bulk(index, "{\"index\": {\"_id\": \"3\", \"routing\": \"r\"}}\n{\"tags\": \"one\"}");
        es.refresh(index);
        rig.set(SourceKeys.INDEX, index);
        CopiedTable table = copiesEqual();
        assertTrue(Rig.reports(table, PlanCode.SOURCE_RECOVERED) && !Rig.reports(table, PlanCode.SOURCE_PRUNED));
        assertEquals(Map.of(), table.rescued());
        assertEquals(
                List.of(
                        "a",
                        "[\"m=GET\",\"s=200\"]",
                        "Hello there",
                        "Ann Lee",
                        "9007199254740993",
                        "1.1",
                        "1",
                        "::ffff:10.0.0.1"),
                Stream.of("title", "tags", "body", "name", "n", "narrow", "ok", "ip")
                        .map(column -> value(column, 1))
                        .toList());
        assertTrue(value("o", 1).contains("\"x\""));
        assertEquals(List.of("[\"one\"]", "r"), List.of(value("tags", 3), value("_routing", 3)));

        rig.doris.execute("DELETE FROM copied WHERE _id = '1'");
        assertEquals(1, rig.verify().missing());
        rig.endsAs(Verdict.EQUAL);
        assertEquals("Hello there", value("body", 1));
    }

    @ParameterizedTest
    @EnumSource(names = {"ELASTICSEARCH_8", "ELASTICSEARCH_9"})
    void aPrunedVectorIsRead(SearchServers version) {
        on(version);
        String index = es.createIndex(
                "vectors",
                """
                {"mappings": {"_source": {"excludes": ["dv", "unit"]}, "properties": {"t": {"type": "keyword"},
                  "dv": {"type": "dense_vector", "dims": 3, "similarity": "l2_norm"},
                  "unit": {"type": "dense_vector", "dims": 2, "similarity": "cosine"}}}}""");
        es.index(index, "{\"t\": \"x\", \"dv\": [1.5, 2.5, 3.5], \"unit\": [1.5, -1.5]}");
        rig.set(SourceKeys.INDEX, index);
        assertTrue(Rig.reports(copiesEqual(), PlanCode.VECTOR_REBUILT));
        assertEquals(List.of("[1.5,2.5,3.5]", "[1.5,-1.5]"), List.of(value("dv", 1), value("unit", 1)));
    }

    @Test
    void aPrunedVectorOfOpenSearchIsRead() {
        on(SearchServers.OPENSEARCH_3);
        Assumptions.assumeTrue(es.get("/_nodes/plugins").toString().contains("opensearch-knn"), "No k-NN plug-in.");
        String index = es.createIndex(
                "knn",
                """
            {"settings": {"index.knn": true}, "mappings": {"_source": {"excludes": ["v"]}, "properties": {
              "v": {"type": "knn_vector", "dimension": 2, "method": {"name": "hnsw", "engine": "lucene"}}}}}""");
        es.index(index, "{\"v\": [1.5, -2.5]}", "{}");
        rig.set(SourceKeys.INDEX, index);
        assertEquals(2, copiesEqual().loaded());
        assertEquals("[1.5,-2.5]", value("v", 1));
    }

    @Test
    void withoutAnySourceWhatCannotBeReadIsNamedBeforeATableIsMade() {
        on(SearchServers.OPENSEARCH_2);
        String index = es.createIndex(
                "bare",
                """
                {"mappings": {"_source": {"enabled": false}, "properties": {"words": {"type": "text"},
                  "at": {"type": "date", "format": "yyyy/MM/dd||epoch_second"},
                  "parts": {"type": "nested", "properties": {"k": {"type": "keyword"}}}}}}""");
        es.index(index, "{\"words\": \"gone\", \"at\": 1700000000}", "{\"words\": \"too\"}");
        assertTrue(rig.set(SourceKeys.INDEX, index)
                .fails(PlanCode.FIELDS_UNREADABLE)
                .contains("parts.k, words"));
        assertEquals(List.of(), rig.doris.tables());
        rig.set(TableKeys.COLUMN_SKIP.of("words"), true).set(TableKeys.COLUMN_SKIP.of("parts"), true);
        assertEquals(2, copiesEqual().loaded());
        assertTrue(value("at", 1).startsWith("2023-11-14 22:13:20"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"object", "nested"})
    void anObjectThatLacksAnUnreadablePartIsNotEqual(String type) {
        on(SearchServers.OPENSEARCH_2);
        String index = es.createIndex(
                "part",
                """
                {"mappings": {"_source": {"excludes": ["parts.words"]}, "properties": {
                  "parts": {"type": "%s", "properties": {"n": {"type": "long"}, "words": {"type": "text"}}}}}}"""
                        .formatted(type));
        es.index(index, "{\"parts\": {\"n\": 1}}");
        rig.set(SourceKeys.INDEX, index).endsAs(Verdict.EQUAL);

        es.index(index, "{\"parts\": {\"n\": 2, \"words\": \"gone\"}}");

        assertTrue(rig.fails(VerifyCode.VERIFY_VALUES_UNREAD).contains("parts.words (1 documents, 0 rows)"));
    }

    @Test
    void aFieldThatTheServerWillNotGiveDoesNotCostTheOthers() {
        on(SearchServers.OPENSEARCH_2);
        rig.proxy
                .on(request -> request.body().matches(".*docvalue_fields[^]]*\"tags\".*"), HttpFault.reply(400, "{}"))
                .always();
        String index = es.createIndex(
                "half",
                "{\"mappings\": " + Rig.MAPPING.replaceFirst("\\{", "{\"_source\": {\"includes\": [\"at\"]}, ") + "}");
        Rig.write(es, index, 1, 3);
        assertTrue(
                rig.set(SourceKeys.INDEX, index).fails(PlanCode.SOURCE_PRUNED).contains("(tags)"));
        assertEquals(Rig.upTo(3), rig.numbers());
        assertEquals(Verdict.DIFFERS, rig.verify().verdict());
        rig.proxy.clearFaults();
        assertEquals(3, rig.endsAs(Verdict.EQUAL).count(Tally.RELOADED));
    }

    @ParameterizedTest
    @EnumSource(names = {"ELASTICSEARCH_7", "ELASTICSEARCH_8"})
    void anIndexFromASourceOnlySnapshotIsCopiedAndRepaired(SearchServers version) {
        on(version);
        String index = Rig.numbered(es, 2, 61);
        es.delete("/" + index + "/_doc/61?refresh");
        String snapshots = "/_snapshot/" + index;
        es.put(
                snapshots,
                "{\"type\": \"source\", \"settings\": {\"delegate_type\": \"fs\", \"location\": \"" + index + "\"}}");
        es.put(
                snapshots + "/one?wait_for_completion=true",
                "{\"indices\": \"" + index + "\", \"include_global_state\": false}");
        es.delete("/" + index);
        es.post(snapshots + "/one/_restore?wait_for_completion=true", "{\"indices\": \"" + index + "\"}");

        rig.from(index, Model.UNIQUE).set(CopyKeys.QUERY, "n:1").fails(PlanCode.SOURCE_ONLY_UNSEARCHABLE);
        assertEquals(List.of(), rig.doris.tables());
        rig.unset(CopyKeys.QUERY).set(SourceKeys.SAMPLE_SIZE, 10);
        assertEquals(Map.of(), copiesEqual().rescued());
        rig.doris.execute("DELETE FROM copied WHERE _id = '7'");
        rig.endsAs(Verdict.EQUAL);
        assertEquals(Rig.upTo(60), rig.numbers());
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENSEARCH_2", "OPENSEARCH_3", "ELASTICSEARCH_8", "ELASTICSEARCH_9"})
    void anIndexOfARemoteClusterIsCopiedWithItsDateFormats(SearchServers version) {
        on(version);
        String index = es.createIndex(
                "orders",
                """
                {"settings": {"number_of_shards": 2}, "mappings": {"properties": {"n": {"type": "long"},
                  "at": {"type": "date", "format": "epoch_second"}, "day": {"type": "date", "format": "dd/MM/yyyy"}}}}""");
        es.index(
                index,
                "{\"n\": 1, \"at\": 1700000000, \"day\": \"02/03/2024\", \"o\": {\"t\": \"a b\"}}",
                "{\"n\": 2}",
                "{\"n\": 3}");
        es.put("/" + index + "/_alias/few_" + index, "{\"filter\": {\"range\": {\"n\": {\"lte\": 2}}}}");
        String seeds = "{\"persistent\": {\"cluster.remote.far.seeds\": %s}}";
        es.put(
                "/_cluster/settings",
                seeds.formatted("[" + es.get("/_nodes/_local").findPath("transport_address") + "]"));
        try {
            rig.set(SourceKeys.INDEX, "far:absent").fails(SourceCode.REMOTE_NOT_FOUND);
            rig.set(SourceKeys.INDEX, "nowhere:" + index).fails(SourceCode.REMOTE_NOT_FOUND);
            rig.set(SourceKeys.INDEX, "far:" + index);
            CopiedTable table = copiesEqual();
            assertTrue(Rig.reports(table, ClusterCode.REMOTE_MAPPING_PARTIAL)
                    && Rig.reports(table, SourceCode.STATISTICS_NOT_OFFERED));
            assertEquals(Map.of(), table.rescued());
            assertEquals(Rig.upTo(3), rig.numbers());
            assertTrue(value("at", 1).startsWith("2023-11-14 22:13:20")
                    && value("day", 1).startsWith("2024-03-02"));

            es.delete("/" + index + "/_doc/3?refresh");
            rig.endsAs(Verdict.DIFFERS);
            rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL);
            assertEquals(Rig.upTo(2), rig.numbers());
            Rig.write(es, index, 4, 4);
            assertEquals(
                    2,
                    rig.set(SourceKeys.INDEX, "far:few_" + index)
                            .set(JobKeys.TABLE_NAME, "few")
                            .endsAs(Verdict.EQUAL)
                            .rows());
        } finally {
            es.put("/_cluster/settings", seeds.formatted("null"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENSEARCH_2", "ELASTICSEARCH_8"})
    void aFlushedUpdateIsNotTakenForADelete(SearchServers version) {
        on(version);
        String index =
                es.createIndex("unrefreshed", "{\"settings\": {\"refresh_interval\": -1, \"number_of_shards\": 1}}");
        es.put("/" + index + "/_doc/1", "{\"n\": 1}");
        es.put("/" + index + "/_doc/2", "{\"n\": 2}");
        es.delete("/" + index + "/_doc/2?refresh");
        rig.set(SourceKeys.INDEX, index).endsAs(Verdict.EQUAL);

        es.put("/" + index + "/_doc/1", "{\"n\": 3}");
        es.post("/" + index + "/_flush", "");
        rig.endsAs(Verdict.NOT_CHECKED);

        es.refresh(index);
        rig.endsAs(Verdict.EQUAL);
        assertEquals(List.of(3L), rig.numbers());
        rig.proxy.on("/_stats", HttpFault.reply(403, "{}")).always();
        rig.endsAs(Verdict.NOT_CHECKED);
    }

    @Test
    void dateMathNamesTheIndexThatTheServerMakesOfIt() {
        on(SearchServers.OPENSEARCH_2);
        String name = "<" + SearchServer.uniqueName("math") + "-{now-1y/y{yyyy.MM.dd|+08:00}}>";
        Rig.write(
                es,
                es.put("/" + URLEncoder.encode(name, StandardCharsets.UTF_8), "{}")
                        .path("index")
                        .asText(),
                1,
                2);
        rig.set(SourceKeys.INDEX, name).copiesExactly(2);
        rig.set(SourceKeys.INDEX, "<logs-{today}>").fails(SourceCode.DATE_MATH_INVALID);
    }

    @ParameterizedTest
    @ValueSource(strings = {"columnar", "logsdb_columnar"})
    void aColumnarIndexIsCopiedWithoutSequenceNumbers(String mode) {
        on(SearchServers.ELASTICSEARCH_9);
        String index = es.createIndex("columns", "{\"settings\": {\"index.mode\": \"" + mode + "\"}}");
        String document = "{\"@timestamp\": \"2024-01-01T00:00:00Z\", \"n\": %d, \"o\": {\"k\": \"x\"}}";
        // More than a search counts unasked.
        es.index(
                index,
                IntStream.rangeClosed(1, 10_050).mapToObj(document::formatted).toList());
        rig.set(SourceKeys.INDEX, index);
        CopiedTable table = copiesEqual();
        assertTrue(Rig.reports(table, PlanCode.SOURCE_SYNTHETIC));
        assertEquals(Map.of(), table.rescued());
        es.put("/" + index + "/_doc/1", document.formatted(10_051));
        es.delete("/" + index + "/_doc/2?refresh");
        rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL);
        assertEquals(Rig.upTo(10_051).subList(2, 10_051), rig.numbers());
    }

    /** No server here has the type, so the replies are given its two shapes. */
    @Test
    void theEmbeddingsOfSemanticTextAreNotRescued() {
        on(SearchServers.OPENSEARCH_2);
        String index = es.createIndex("meaning", "{\"mappings\": {\"enabled\": false}}");
        es.index(
                index,
                "{\"t\": \"new\", \"_inference_fields\": {\"t\": {\"inference\": {\"chunks\": [{\"embeddings\": [0.5]}]}}}}",
                "{\"t\": {\"text\": \"old\", \"inference\": {\"chunks\": [{\"embeddings\": [0.5]}]}}}");
        rig.proxy
                .on(
                        "/_mapping",
                        HttpFault.reply(
                                200,
                                "{\"" + index
                                        + "\": {\"mappings\": {\"properties\": {\"t\": {\"type\": \"semantic_text\"}}}}}"))
                .always();
        rig.set(SourceKeys.INDEX, index);
        assertEquals(Map.of(), copiesEqual().rescued());
        assertEquals(List.of("new", "old"), List.of(value("t", 1), value("t", 2)));
    }
}
