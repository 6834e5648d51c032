package io.es2doris.integration.elastic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.ProfileCode;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that users of other tools reported, as far as the plan for a copy from a real cluster can prevent them. */
class ReportedCasesPlanTest {
    private final SearchServer server = SearchServers.openSearch();
    private final String prefix = SearchServer.uniqueName("case") + "_";

    private static JsonNode reported(String id) throws Exception {
        Path file = SharedFiles.require("cases").resolve("reports.jsonl");
        return Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(Files.readString(file)).readAll().stream()
                .filter(found -> found.path("id").asText().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** Loads the case, and gives the job that copies it into one table. */
    private Job loaded(String id) throws Exception {
        JsonNode reported = reported(id);
        reported.path("mapping")
                .properties()
                .forEach(index -> server.createIndexNamed(
                        prefix + index.getKey(), index.getValue().toString()));
        for (JsonNode hit : reported.path("docs")) {
            ObjectNode action = Json.object().put("_id", hit.path("_id").asText());
            if (hit.has("_routing")) {
                action.set("routing", hit.path("_routing"));
            }
            server.bulk(
                    prefix + hit.path("_index").asText(),
                    Searches.object("index", action) + "\n" + hit.path("_source"));
        }
        server.refresh(prefix + "*");
        return Logins.to(server.url())
                .with(SourceKeys.INDEX, prefix + "*")
                .with(JobKeys.MERGE, reported.path("mapping").size() > 1)
                .with(CopyKeys.ENABLED, true);
    }

    private static TablePlan plan(Job job) throws MigrationException {
        Plan plan =
                Plan.of(job.with(TableKeys.REPLICAS, "1"), Migration.of(job).survey(Progress.NONE), Optional.empty());
        assertEquals(1, plan.tables().size());
        return plan.tables().get(0);
    }

    private static String type(TablePlan table, String column) {
        return table.column(column).orElseThrow().type().sql();
    }

    private static Diagnostic about(TablePlan table, String field, Code code) {
        return table.diagnostics().stream()
                .filter(found -> found.code() == code && found.field().equals(field))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + code + " for " + field + " in " + table.diagnostics()));
    }

    private static void dorisAccepts(TablePlan table) throws Exception {
        assertFalse(table.hasErrors(), table.diagnostics().toString());
        try (Doris doris = Doris.open();
                Connection connection = doris.connect();
                Statement session = connection.createStatement()) {
            if (table.needsUnicodeSwitch()) {
                session.execute(CreateTable.UNICODE_SWITCH);
            }
            session.execute(CreateTable.statement(table, doris.database()));
            assertEquals(1, doris.tables().size());
        }
    }

    @ParameterizedTest(name = "{0}: {1} is {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            r01 | tag  | ARRAY<VARCHAR(65533)>
            r03 | at   | DATETIME(3)
            r05 | ms   | DATETIME(3)
            r05 | sec  | DATETIME(3)
            r07 | n    | BIGINT
            r07 | ok   | BOOLEAN
            r08 | id   | BIGINT
            r08 | big  | LARGEINT
            r14 | url  | STRING
            r16 | msg  | TEXT
            r21 | _id  | VARCHAR(512)
            r22 | n    | INT
            r23 | n    | INT
            r24 | n    | INT
            """)
    void theColumnHoldsEveryValue(String id, String column, String type) throws Exception {
        TablePlan table = plan(loaded(id));
        assertEquals(type, type(table, column));
        assertTrue(table.diagnostics().stream().noneMatch(found -> found.code() == PlanCode.VALUES_DO_NOT_FIT));
        dorisAccepts(table);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1000"})
    void anArrayIsFoundWhetherOrNotItIsSampledAndTheUserMayOverrule(String sampleSize) throws Exception {
        Job job = loaded("r01").with(SourceKeys.SAMPLE_SIZE, sampleSize);
        about(plan(job), "tag", PlanCode.ARRAY_FOUND);
        TablePlan forced = plan(job.with(TableKeys.COLUMN_TYPE.of("tag"), "STRING"));
        assertEquals("STRING", type(forced, "tag"));
        about(forced, "tag", PlanCode.ARRAY_IN_SCALAR);
    }

    @Test
    void fractionsInALongAreAnnounced() throws Exception {
        about(plan(loaded("r07")), "n", PlanCode.FRACTIONS_IN_INTEGER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1000"})
    void aTimestampThatDocumentsLackIsNoPartitionColumnUnlessTheUserInsists(String sampleSize) throws Exception {
        Job job = loaded("r09").with(SourceKeys.SAMPLE_SIZE, sampleSize).with(TableKeys.MODEL, "duplicate");
        TablePlan table = plan(job);
        assertEquals(Optional.empty(), table.layout().partition());
        assertTrue(table.column("@timestamp").orElseThrow().nullable());
        about(plan(job.with(TableKeys.PARTITION_FIELD, "@timestamp")), "@timestamp", PlanCode.PARTITION_REJECTS);
    }

    @Test
    void everyAwkwardNameGetsAColumnAndEachChangeIsReported() throws Exception {
        TablePlan table = plan(loaded("r12"));
        List<Column> columns = table.columns().stream()
                .filter(column -> column.field().isPresent())
                .toList();
        assertEquals(6, columns.size());
        for (Column column : columns) {
            assertTrue(column.name().equals(column.path())
                    || table.diagnostics().stream()
                            .anyMatch(found -> found.field().equals(column.path())));
        }
        dorisAccepts(table);
    }

    @Test
    void indicesThatDisagreeMakeOneTableInWhichEqualIdsStayApart() throws Exception {
        TablePlan table = plan(loaded("r13"));
        assertTrue(table.column("code").orElseThrow().type().isString());
        assertTrue(table.column("old").isPresent() && table.column("added").isPresent());
        assertTrue(table.layout().keys().containsAll(List.of("_index", "_id")));
        assertTrue(table.diagnostics().stream()
                .anyMatch(found -> found.field().equals("code")
                        && found.cause().contains("r13-a")
                        && found.cause().contains("r13-b")));
        dorisAccepts(table);
    }

    @Test
    void aJoinKeepsItsRelationItsParentAndTheRouting() throws Exception {
        TablePlan table = plan(loaded("r17"));
        assertEquals(
                2,
                table.columns().stream()
                        .filter(column -> column.path().equals("rel"))
                        .count());
        assertEquals(Set.of("_id", "_routing"), Set.copyOf(table.layout().keys()));
        about(table, "rel", PlanCode.JOIN_AS_COLUMNS);
        dorisAccepts(table);
    }

    /** From files, since no test server has the IK analyzer. */
    @Test
    void aMultiFieldInformsTheIndexAndAddsNoColumn(@TempDir Path folder) throws Exception {
        JsonNode reported = reported("r19");
        Path dump = Files.writeString(
                folder.resolve("docs.jsonl"), reported.path("docs").path(0) + "\n");
        TablePlan table = plan(Job.EMPTY
                .with(SourceKeys.TEXT, reported.path("mapping").toString())
                .with(SourceKeys.DOCS, dump.toString()));
        assertEquals(
                List.of("title"), table.columns().stream().map(Column::name).toList());
        assertEquals(1, table.indexes().size());
        about(table, "title.cn", PlanCode.IK_UNAVAILABLE);
        dorisAccepts(table);
    }

    @Test
    void oneOptionMakesTheIdTheKeyOfATableWithOnlyText() throws Exception {
        TablePlan table = plan(loaded("r21").without(CopyKeys.ENABLED).with(TableKeys.MODEL, "unique"));
        assertEquals(List.of("_id"), table.layout().keys());
        dorisAccepts(table);
    }

    @Test
    void aPartialReplyIsNeverTakenForTheWholeIndex() throws Exception {
        Job job = loaded("r24");
        try (FaultyProxy proxy = new FaultyProxy(server)) {
            proxy.on(request -> request.target().matches(".*/_(count|search)\\b.*"), HttpFault.missingShard())
                    .always();
            about(plan(job.with(SourceKeys.URL, proxy.url())), prefix + "r24", ProfileCode.INDEX_NOT_PROFILED);
        }
    }
}
