package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.LoadRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that users of other tools reported, each copied from a real server. */
@Timeout(120)
class ReportedCasesTest {
    private final SearchServer es = SearchServers.openSearch();

    @TempDir
    Path folder;

    @AutoClose
    private Rig<DorisDouble> rig;

    @BeforeEach
    void open() {
        rig = Rig.faulty(folder);
    }

    private static JsonNode reported(String id) throws IOException {
        for (String line : Files.readAllLines(SharedFiles.require("cases/reports.jsonl"))) {
            JsonNode report = new ObjectMapper().readTree(line);
            if (report.path("id").asText().equals(id)) {
                return report;
            }
        }
        throw new AssertionError("No case " + id);
    }

    /** Indexes the case's documents, and points the job at them. */
    private void given(String id) throws IOException {
        JsonNode report = reported(id);
        String prefix = SearchServer.uniqueName("case") + "_";
        report.path("mapping").forEachEntry((name, body) -> es.createIndexNamed(prefix + name, body.toString()));
        for (JsonNode hit : report.path("docs")) {
            ObjectNode action = new ObjectMapper()
                    .createObjectNode()
                    .put("_id", hit.path("_id").asText());
            if (hit.has("_routing")) {
                action.put("routing", hit.path("_routing").asText());
            }
            es.bulk(prefix + hit.path("_index").asText(), "{\"index\": " + action + "}\n" + hit.path("_source") + "\n");
        }
        es.refresh(prefix + "*");
        rig.set(SourceKeys.INDEX, prefix + "*")
                .set(JobKeys.MERGE, report.path("mapping").size() > 1);
    }

    private String select(String columns) {
        return rig
                .doris
                .select("SELECT " + columns + " FROM copied ORDER BY _id"
                        + (rig.job.isOn(JobKeys.MERGE) ? ", _index" : ""))
                .stream()
                .map(row -> row.values().stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            r01 | tag                | ["a"]; ["b", "c"]; []
            r03 | at                 | 2024-03-09 22:15:30.125; 2024-03-09 22:15:00.000; 2024-03-09 00:00:00.000
            r05 | ms, sec            | 2023-11-14 22:13:20.123 2023-11-14 22:13:20.000; 2023-11-14 22:13:20.123 2023-11-14 22:13:20.000
            r07 | n, ok, code        | 7 1 404; -7 0 true; null 0 x
            r08 | id, big            | 9007199254740993 18446744073709551615; -9223372036854775808 0
            r09 | `@timestamp`, level | 2024-01-01 00:00:00.000 info; null null; null null
            r13 | code, old, added   | 200 x null; E42 null 1.5
            r14 | url                | /short; /a/path/well/over/eight/characters
            r17 | _id, rel_name, rel_parent | 1 post null; 2 reply 1
            """)
    void holdsWhatElasticsearchRead(String id, String columns, String expected) throws IOException {
        given(id);
        assertEquals(0, rig.copy().rejected());
        assertEquals(expected, select(columns));
    }

    @Test
    void anArrayInAForcedScalarIsKeptAndNeverCut() throws IOException {
        given("r01");
        assertEquals(
                Map.of("tag", 1L),
                rig.set(TableKeys.COLUMN_ARRAY.of("tag"), false).copy().rescued());
        assertEquals("a null; null {\"tag\":[\"b\",\"c\"]}; null null", select("tag, _rescued"));
    }

    @Test
    void truncationsAreCounted() throws IOException {
        given("r07");
        assertEquals(Map.of("n", 2L), rig.copy().rescued());
    }

    @Test
    void noDateIsInventedForAPartition() throws IOException {
        given("r09");
        CopiedTable table = rig.set(TableKeys.MODEL, Model.DUPLICATE)
                .set(TableKeys.PARTITION_FIELD, "@timestamp")
                .copy();
        assertEquals(List.of(1L, 2L), List.of(table.loaded(), table.rejected()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream_load", "insert"})
    void valuesLoadUnderNamesThatDorisRefuses(String route) throws IOException {
        given("r12");
        rig.set(CopyKeys.ROUTE, route).copy();
        assertTrue(rig.doris.rows(Rig.TABLE).get(0).values().containsAll(List.of("1", "o", "u", "3", "q", "杭州")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream_load", "insert"})
    void textThatLooksLikeADelimiterStaysText(String route) throws IOException {
        given("r16");
        rig.set(CopyKeys.ROUTE, route).copy();
        assertEquals(
                reported("r16")
                        .path("docs")
                        .valueStream()
                        .map(hit -> hit.path("_source").path("msg").asText())
                        .toList(),
                rig.doris.column("SELECT msg FROM copied ORDER BY _id"));
    }

    /** From a dump, since the server lacks the analyzer. */
    @Test
    void aMultiFieldAddsNoColumn() throws IOException {
        JsonNode report = reported("r19");
        rig.unset(SourceKeys.URL).set(SourceKeys.TEXT, report.path("mapping"));
        rig.set(
                        SourceKeys.DOCS,
                        Files.writeString(
                                folder.resolve("docs.jsonl"),
                                report.path("docs").path(0) + "\n"))
                .copy();
        Map<String, String> row = rig.doris.rows(Rig.TABLE).get(0);
        assertEquals(
                List.of("title"),
                row.keySet().stream().filter(name -> !name.startsWith("_")).toList());
        assertEquals("数据仓库迁移", row.get("title"));
    }

    @Test
    void copyingTwiceLeavesOneRowForEachId() throws IOException {
        given("r21");
        rig.copy();
        assertEquals(
                2,
                rig.set(CopyKeys.RESTART, true)
                        .set(CopyKeys.APPEND, true)
                        .copy()
                        .loadedNow());
        assertEquals("x".repeat(512) + "; 订单-1", select("_id"));
    }

    /** With no front end to ask, the label itself has to tell. */
    @Test
    void aRetryKeepsItsLabel() throws IOException {
        given("r22");
        rig.doris.onLoad(LoadFault.dropDuringUpload());
        rig.doris.onLoad(LoadFault.loseReply());
        rig.set(
                CopyKeys.LOAD_URLS,
                rig.doris.host() + ":" + rig.doris.backendPorts().get(0));
        rig.set(TableKeys.MODEL, Model.DUPLICATE).copiesExactly(2);
        List<String> labels = rig.doris.loads().stream()
                .map(LoadRequest::label)
                .filter(label -> label.startsWith("es2doris_"))
                .toList();
        assertTrue(labels.size() > 1 && Set.copyOf(labels).size() == 1, labels.toString());
    }

    @Test
    void anUnreachableBackEndCanBeOverridden() throws IOException {
        given("r23");
        rig.doris.redirectToClosedPort();
        rig.unset(CopyKeys.LOAD_URLS).fails(LoadCode.BACKEND_UNREACHABLE);
        rig.set(
                        CopyKeys.BACKENDS,
                        rig.doris.host() + ":" + rig.doris.backendPorts().get(0))
                .copiesExactly(1);
    }

    @Test
    void anIncompleteReadIsNeverASuccess() throws IOException {
        given("r24");
        rig.proxy.on("_shards:", HttpFault.failedShard()).after(1).always();
        rig.set(CopyKeys.RETRY_FOR, 1).fails(ClusterCode.CLUSTER_PARTIAL_RESULT);
        rig.proxy.clearFaults();
        rig.copiesExactly(3);
    }
}
