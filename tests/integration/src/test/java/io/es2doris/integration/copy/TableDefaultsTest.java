package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.DorisVersion;
import io.es2doris.testkit.doris.Privilege;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables that a copy makes unasked, and those that it finds. */
@Timeout(300)
class TableDefaultsTest {
    private static final String LOG =
            """
            {"mappings": {"properties": {"@timestamp": {"type": "date"}, "n": {"type": "long"},
              "error": {"properties": {"message": {"type": "text"}}}, "颜色": {"type": "keyword"}}}}""";

    @TempDir
    Path folder;

    private Rig<Doris> rig(DorisVersion version) {
        return new Rig<>(SearchServers.openSearch(), Doris.open(version), folder).unset(JobKeys.TABLE_NAME);
    }

    private static String day(Rig<?> rig, String stem, int day) {
        String index = rig.es.createIndexNamed("%s-2024.01.%02d".formatted(stem, day), LOG);
        write(rig, index, day, 1);
        return index;
    }

    private static void write(Rig<?> rig, String index, int day, int n) {
        rig.es.bulk(
                index,
                """
                {"index": {}}
                {"@timestamp": "2024-01-%02dT10:00:00Z", "n": %d, "error": {"message": "disk full"}, "颜色": "红"}
                """
                        .formatted(day, n));
        rig.es.refresh(index);
    }

    private static String definition(Rig<?> rig, String table) {
        return String.valueOf(
                rig.doris.select("SHOW CREATE TABLE `" + table + "`").get(0).get("Create Table"));
    }

    /** Without those in which Doris keeps the record of its migrations. */
    private static Set<String> tables(Rig<?> rig) {
        return Set.copyOf(Lists.filter(rig.doris.tables(), table -> !table.contains("es2doris")));
    }

    @Test
    void aDatedFamilyIsOneTableByDayFromItsFirstIndexOn() {
        try (Rig<Doris> rig = rig(DorisVersion.V2_1)) {
            String stem = SearchServer.uniqueName("app-log");
            String table = stem.replace('-', '_');
            day(rig, stem, 1);
            rig.set(SourceKeys.INDEX, stem + "-*").copy();
            day(rig, stem, 2);
            rig.copy();

            assertEquals(Set.of(table), tables(rig));
            assertEquals(List.of("红", "红"), rig.doris.column("SELECT `颜色` FROM " + table));
            String definition = definition(rig, table);
            assertTrue(
                    definition.contains("DUPLICATE KEY(`@timestamp`)")
                            && definition.contains("date_trunc(`@timestamp`, 'day')"),
                    definition);
            assertTrue(definition.contains("date (UTC)"), definition);
        }
    }

    @ParameterizedTest(name = "with its journal: {0}")
    @ValueSource(booleans = {true, false})
    void tablesOfEarlierDefaultsGoOnAsTheyAre(boolean journal) throws MigrationException {
        try (Rig<Doris> rig = rig(DorisVersion.V4)) {
            String stem = SearchServer.uniqueName("old-log");
            List<String> indices = List.of(day(rig, stem, 1), day(rig, stem, 2));
            Job today = rig.set(SourceKeys.INDEX, stem + "-*").job;
            Job.Builder names = new Job.Builder();
            indices.forEach(index -> names.put(TableKeys.NAME.forIndex(index), index.replace('.', '_')));
            rig.job = today.overlay(names.build()).with(TableKeys.SEARCH_FIELDS, List.of());
            rig.copy();
            Set<String> before = tables(rig);

            Path state = journal ? rig.state : folder.resolve("elsewhere");
            RunResult<Verification> verified =
                    Migration.of(today, JdbcTarget.of(today), state).verify(Progress.NONE);

            assertEquals(List.of(1L, 1L), Lists.map(verified.tables(), Verification::documents));
            assertTrue(verified.isComplete(), verified.allDiagnostics().toString());
            assertTrue(Diagnostic.any(verified.allDiagnostics(), PlanCode.INDICES_KEPT_APART));
            rig.job = today;
            write(rig, indices.get(0), 1, 2);
            assertTrue(Rig.reports(rig.copy(), PlanCode.WORD_SEARCH_LOST));
            assertEquals(before, tables(rig));
            assertEquals(2, rig.doris.count(stem + "-2024_01_01"));
        }
    }

    @Test
    void aRebuildKeepsTheNameAndTakesTodaysShape() throws MigrationException {
        try (Rig<Doris> rig = rig(DorisVersion.V4)) {
            String stem = SearchServer.uniqueName("re-built");
            String retired = day(rig, stem, 1);
            day(rig, stem, 2);
            Job today = rig.set(SourceKeys.INDEX, stem + "-*").job;
            rig.job = today.with(TableKeys.SEARCH_FIELDS, List.of());
            rig.set(JobKeys.TABLE_NAME, stem).set(TableKeys.APPEND_ONLY, false).copy();
            assertTrue(definition(rig, stem).contains("CLUSTER BY (`@timestamp`)"));
            day(rig, stem, 3);
            rig.es.delete("/" + retired);

            CutoverCase.only(
                    Migration.of(today, JdbcTarget.of(today), rig.state).cutover(Progress.NONE),
                    RebuiltTable.Status.SWAPPED);

            String definition = definition(rig, stem);
            assertTrue(
                    definition.contains("DUPLICATE KEY(`@timestamp`)") && definition.contains("field_pattern"),
                    definition);
            assertEquals(
                    Collections.nCopies(3, "{\"message\":\"disk full\"}"),
                    rig.doris.column("SELECT CAST(error AS STRING) FROM `" + stem + "`"));
        }
    }

    @Test
    void aVectorAtUnitLengthIsCompared() throws IOException {
        Path dump = Files.writeString(folder.resolve("v.jsonl"), "{\"v\": [3, 4, 0.1]}\n{\"v\": [1e-9, -7, 2]}\n");
        try (Rig<DorisDouble> rig = new Rig<>(SearchServers.openSearch(), Doris.openDouble(DorisVersion.V4), folder)) {
            rig.unset(SourceKeys.URL).set(SourceKeys.DOCS, dump);
            rig.set(SourceKeys.TEXT, "{\"properties\": {\"v\": {\"type\": \"dense_vector\", \"dims\": 3}}}");

            CopiedTable copied = rig.copy();

            assertTrue(Rig.reports(copied, PlanCode.VECTOR_IN_UNIT_LENGTH));
            assertEquals(Verdict.EQUAL, copied.verdict().verdict());
        }
    }

    @Test
    void namesThatWereRespeltStaySo() throws MigrationException {
        try (Rig<Doris> rig = rig(DorisVersion.V2_1)) {
            Job today = rig.set(SourceKeys.INDEX, day(rig, SearchServer.uniqueName("ascii"), 1)).job;
            rig.set(TableKeys.UNICODE_NAMES, false).copy();

            RunResult<Verification> verified = Migration.of(today, JdbcTarget.of(today), folder.resolve("elsewhere"))
                    .verify(Progress.NONE);

            assertTrue(verified.isComplete(), verified.allDiagnostics().toString());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V2_1", "V4"})
    void aTableThatWasOnlyCreatedIsFilled(DorisVersion version) throws MigrationException {
        try (Rig<Doris> rig = rig(version)) {
            String index = day(rig, SearchServer.uniqueName("first"), 1);
            rig.set(SourceKeys.INDEX, index);
            Migration.of(rig.job.with(JobKeys.EXECUTE, true), JdbcTarget.of(rig.job), rig.state)
                    .convert(Progress.NONE);

            assertTrue(Rig.reports(rig.copy(), PlanCode.TABLE_MADE_READY));
            write(rig, index, 1, 2);

            assertEquals(2, rig.copy().loaded());
            assertEquals(1, tables(rig).size());
        }
    }

    @Test
    void aUniqueTableThatWasOnlyCreatedIsFilledAndFollowsUpdates() throws MigrationException {
        try (Rig<Doris> rig = rig(DorisVersion.V2_1).set(JobKeys.TABLE_NAME, Rig.TABLE)) {
            String index = Rig.numbered(rig.es, 1, 3);
            rig.from(index, Model.UNIQUE);
            Migration.of(rig.job.with(JobKeys.EXECUTE, true), JdbcTarget.of(rig.job), rig.state)
                    .convert(Progress.NONE);

            rig.endsAs(Verdict.EQUAL);
            rig.es.put("/" + index + "/_doc/3?refresh=true", "{\"n\": 4}");
            rig.endsAs(Verdict.EQUAL);

            assertEquals(List.of(1L, 2L, 4L), rig.numbers());
        }
    }

    @Test
    void aCreatedTableThatHoldsRowsIsNotAltered() throws MigrationException {
        try (Rig<Doris> rig = rig(DorisVersion.V2_1).set(JobKeys.TABLE_NAME, Rig.TABLE)) {
            rig.set(SourceKeys.INDEX, Rig.numbered(rig.es, 1, 3));
            Migration.of(rig.job.with(JobKeys.EXECUTE, true), JdbcTarget.of(rig.job), rig.state)
                    .convert(Progress.NONE);
            rig.doris.execute("INSERT INTO copied (n) VALUES (7)");

            rig.fails(DorisCode.TABLE_NEEDS_ALTER);
            assertFalse(definition(rig, Rig.TABLE).contains("_rescued"));
        }
    }

    @Test
    void aKeyOnALiveIndexIsUnique() {
        try (Rig<Doris> rig = rig(DorisVersion.V2_1).set(JobKeys.TABLE_NAME, Rig.TABLE)) {
            String index = Rig.numbered(rig.es, 1, 3);
            rig.set(SourceKeys.INDEX, index).set(TableKeys.KEY_COLUMNS, "n").copy();
            Rig.write(rig.es, index, 1, 3);
            rig.copy();

            assertEquals(Rig.upTo(3), rig.numbers());
            assertTrue(definition(rig, Rig.TABLE).contains("UNIQUE KEY(`n`)"));
        }
    }

    @Test
    void timesWithoutAZoneCanBeLocalAndStaySo() {
        try (Rig<Doris> rig = rig(DorisVersion.V2_1).set(JobKeys.TABLE_NAME, Rig.TABLE)) {
            String index = rig.es.createIndex(
                    "local",
                    """
                    {"mappings": {"properties": {"at": {"type": "date", "format": "yyyy-MM-dd HH:mm:ss||epoch_millis"}}}}""");
            rig.es.index(index, "{\"at\": \"2024-03-01 20:00:00\"}", "{\"at\": 1709294400000}");
            rig.set(SourceKeys.INDEX, index).set(TableKeys.TIME_ZONE, "Asia/Shanghai");

            rig.set(TableKeys.SOURCE_TIME_ZONE, "Asia/Shanghai").copy();

            assertEquals(
                    Collections.nCopies(2, "2024-03-01 20:00:00.000"),
                    rig.doris.column("SELECT CAST(`at` AS STRING) FROM copied"));
            rig.unset(TableKeys.SOURCE_TIME_ZONE).fails(JournalCode.PLAN_CHANGED);
        }
    }

    @Test
    void aUserWhoMayNotCreateAnalyzersGetsTheBuiltInParser() {
        try (Rig<DorisDouble> rig = new Rig<>(SearchServers.openSearch(), Doris.openDouble(DorisVersion.V4), folder)) {
            rig.doris.addUser("loader", "example", Privilege.SELECT, Privilege.LOAD, Privilege.CREATE, Privilege.ALTER);
            rig.set(JobKeys.DORIS_USER, "loader")
                    .set(JobKeys.DORIS_PASSWORD, "example")
                    .set(TableKeys.REPLICAS, 1);

            CopiedTable copied = rig.set(SourceKeys.INDEX, day(rig, SearchServer.uniqueName("plain"), 1))
                    .copy();

            assertTrue(Rig.reports(copied, PlanCode.ANALYZERS_NOT_CREATED));
            assertTrue(definition(rig, Rig.TABLE).contains("\"parser\" = \"unicode\""));
        }
    }
}
