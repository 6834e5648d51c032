package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.api.Exporting;
import io.es2doris.core.api.Migration;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.cutover.CutoverCode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.record.RecordTable;
import io.es2doris.core.record.RunNote;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.Login;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Days two to twenty of a migration: other machines, other connections, and other users who can write its record. */
@Timeout(120)
class RecordTest extends RecordCase {
    private static final String SECRET = "elastic-s3cret";

    @Test
    void anotherMachineGoesOnWithTheEditsAndOnlyTheSecrets() throws Exception {
        rig.set(SourceKeys.USER, "reader").set(SourceKeys.PASSWORD, SECRET);
        rig.set(TableKeys.COLUMN_SKIP.of("tags").forIndex("copy*"), true)
                .set(TableKeys.APPEND_ONLY, true)
                .copy();
        Rig.write(rig.es, index, 31, 35);

        fails("b", "copy", RecordCode.RECORDED_SECRET_MISSING);
        environment.put("ES_PASSWORD", SECRET);
        fails("b", "copy", RecordCode.RECORDED_ADDRESS_UNTRUSTED);
        assertTrue(err.contains(rig.job.text(SourceKeys.URL)), err);
        succeeds("b", "copy --format json " + trust());
        assertEquals("equal", Json.read("", out).at("/tables/0/verdict").asText());
        Rig.write(rig.es, index, 36, 38);
        rig.copy();
        succeeds("b", "verify --format json");
        assertEquals(38, Json.read("", out).at("/tables/0/rows").asLong());

        assertEquals(Rig.upTo(38), rig.numbers());
        assertEquals(
                List.of(3L, 5L, 30L),
                status().runs().stream().map(RunNote::loaded).toList());
        assertFalse(rig.doris.column("DESC copied").contains("tags"));
        assertFalse(rig.doris.rows(RecordTable.NAME).toString().contains(SECRET));
        succeeds("d", "status --format json");
        JsonNode table = Json.read("", out).at("/tables/0");
        assertEquals(
                List.of("copied", index, "equal", "38", "38"),
                Stream.of("/name", "/sources/0", "/verdict", "/documents", "/rows")
                        .map(path -> table.at(path).asText())
                        .toList());
    }

    @Test
    void theRecordIsTheSameWhateverTheSecrets() {
        String sql = "SELECT 'password=%s'";
        rig.set(SourceKeys.USER, "reader")
                .set(SourceKeys.PASSWORD, SECRET)
                .set(CopyKeys.SQL_AFTER, sql.formatted(SECRET))
                .copy();
        String jobs = "SELECT body FROM " + RecordTable.NAME + " WHERE kind = 'job'";
        String job = rig.doris.value(jobs);
        // As format 1 had it, of a job that no table runs any more.
        rig.doris.execute("INSERT INTO %s VALUES ('job', 'old', 1, 0, %s)"
                .formatted(RecordTable.NAME, Sql.literal(job.replaceFirst("}$", ",\"seal\":\"1a2b\"}"))));

        rig.loseState();
        rig.set(SourceKeys.PASSWORD, "other").set(CopyKeys.SQL_AFTER, sql.formatted("other"));

        assertTrue(Diagnostic.any(rig.run().allDiagnostics(), CopyCode.SQL_TAKEN_AS_RUN));
        assertEquals(List.of(job, job), rig.doris.column(jobs));
        String journal = rig.doris.value("SELECT body FROM " + RecordTable.NAME + " WHERE kind = 'journal'");
        assertTrue(journal.contains("copy.sql_after.0") && !journal.contains("copy.sql_after#"), journal);
    }

    @Test
    void oneTableIsPickedAndNoneMeansAll() {
        String other = Rig.numbered(rig.es, 1, 4);
        succeeds("a", "copy --es-url " + rig.es.url() + " --es-index " + index + "," + other);
        assertEquals(
                1, err.lines().filter(line -> line.contains("TABLE_CREATED")).count(), err);
        rig.copy();
        Map<String, String> tables = statuses().stream()
                .filter(status -> !status.table().equals(Rig.TABLE))
                .collect(Collectors.toMap(MigrationStatus::source, MigrationStatus::table));
        Rig.write(rig.es, index, 31, 31);
        Rig.write(rig.es, other, 5, 5);

        succeeds("b", "copy --table-name " + tables.get(other));
        assertEquals(
                List.of(30L, 5L, 30L),
                Stream.of(tables.get(index), tables.get(other), Rig.TABLE)
                        .map(rig.doris::count)
                        .toList());
        succeeds("b", "copy");
        assertEquals(
                List.of(31L, 5L, 31L),
                Stream.of(tables.get(index), tables.get(other), Rig.TABLE)
                        .map(rig.doris::count)
                        .toList());
        fails("b", "copy --table-name nothing", RecordCode.NOTHING_RECORDED);
    }

    @Test
    void aStateDirectoryServesEveryNameOfItsDoris() throws Exception {
        rig.set(TableKeys.COLUMN_TYPE.of("n"), "INT").copy();
        Target today = JdbcTarget.of(rig.job);
        Rig.write(rig.es, index, 31, 32);

        RunResult<CopiedTable> result = Migration.of(rig.job, new Renamed("mysql8-18f", today), rig.state)
                .copy(Progress.NONE);

        assertTrue(result.isComplete(), Rig.describe(result));
        assertEquals(2, result.tables().get(0).loadedNow());
        assertEquals(1, rig.stateFiles("journal").size());
    }

    private record Renamed(String id, Target real) implements Target {
        @Override
        public String name() {
            return id;
        }

        @Override
        public Login login() {
            return real.login();
        }

        @Override
        public Connection connect(Progress progress) throws MigrationException {
            return real.connect(progress);
        }
    }

    @Test
    void aTableThatWasMadeAgainIsNotBelieved() {
        rig.copy();
        rig.doris.execute("CREATE TABLE twin LIKE copied", "DROP TABLE copied", "ALTER TABLE twin RENAME copied");

        assertEquals(List.of(), statuses());
        fails("state", "copy", RecordCode.NOTHING_RECORDED);
        succeeds("b", "copy --table-name copied --es-url " + rig.es.url() + " --es-index " + index);
        assertEquals(Rig.upTo(30), rig.numbers());
    }

    @Test
    void sqlInTheRecordWaitsForConsentToThatVeryText() {
        rig.set(CopyKeys.SQL_AFTER, "CREATE TABLE first LIKE @table").copy();
        succeeds("state", "copy");
        fails("b", "copy", RecordCode.RECORDED_SETTING_UNTRUSTED);
        String first = trust();
        assertDoesNotThrow(() -> on("other", rig.job.with(CopyKeys.SQL_AFTER, "CREATE TABLE second LIKE @table"))
                .copy(Progress.NONE));

        fails("b", "copy " + first, RecordCode.RECORDED_SETTING_UNTRUSTED);
        fails("state", "copy", RecordCode.RECORDED_SETTING_UNTRUSTED);
        assertTrue(err.contains("CREATE TABLE second LIKE @table"), err);
        succeeds("b", "verify " + trust());
        succeeds("b", "copy");
    }

    @Test
    void secretsDoNotFollowAnAddressThatSomebodyElseRecorded() throws Exception {
        rig.set(SourceKeys.USER, "reader").set(SourceKeys.PASSWORD, SECRET).copy();
        environment.put("ES_PASSWORD", SECRET);
        try (FaultyProxy elsewhere = new FaultyProxy(rig.es)) {
            on("other", rig.job.with(SourceKeys.URL, elsewhere.url()).with(SourceKeys.PASSWORD, "guess"))
                    .copy(Progress.NONE);
            int requests = elsewhere.requests().size();

            fails("state", "copy", RecordCode.RECORDED_ADDRESS_UNTRUSTED);
            fails("b", "verify", RecordCode.RECORDED_ADDRESS_UNTRUSTED);
            assertEquals(1, run("b", "report -o " + folder.resolve("r.html")), err);
            assertEquals(requests, elsewhere.requests().size());
        }
    }

    private void delete(int id) {
        rig.es.delete("/" + index + "/_doc/" + id + "?refresh=true");
    }

    @Test
    void mirroringLastsWhereItWasAgreedTo() {
        rig.set(CopyKeys.MIRROR_DELETES, true).copy();
        delete(30);
        rig.unset(CopyKeys.MIRROR_DELETES).copy();
        delete(29);
        succeeds("state", "copy");
        assertEquals(Rig.upTo(28), rig.numbers());

        delete(28);
        for (int twice = 0; twice < 2; twice++) {
            assertEquals(1, run("b", "copy"), out + err);
            assertTrue(err.contains("MIRROR_NOT_AGREED"), err);
        }
        assertEquals(Rig.upTo(28), rig.numbers());
        succeeds("b", "copy --mirror-deletes");
        delete(27);
        succeeds("b", "copy");
        assertEquals(Rig.upTo(26), rig.numbers());

        rig.set(CopyKeys.MIRROR_DELETES, false).copy();
        assertFalse(status().mirrorsDeletes());
    }

    @Test
    void aRebuildIsSwappedBackFromAnotherMachineAndItsJobWithIt() {
        rig.copy();
        succeeds("b", "cutover --table-name copied -c {\"columns\":{\"n\":{\"name\":\"number\"}}}");
        assertTrue(status().kept().isPresent());
        Rig.write(rig.es, index, 31, 31);
        succeeds("c", "copy");
        assertEquals("31", rig.doris.value("SELECT MAX(`number`) FROM copied"));

        succeeds("d", "cutover --swap-back copied");
        succeeds("c", "copy");
        assertEquals(Rig.upTo(31), rig.numbers());
        assertEquals(Optional.empty(), status().kept());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFinishedTableTakesPlainWritesAndNoCopyUntilItIsReopened(boolean appendOnly) {
        rig.set(TableKeys.APPEND_ONLY, appendOnly).copy();
        delete(30);
        Rig.write(rig.es, index, 1, appendOnly ? 0 : 7);
        fails("b", "finish", CutoverCode.NOT_EQUAL_YET);
        succeeds("b", "finish --deletes");

        rig.doris.execute(
                appendOnly
                        ? "INSERT INTO copied (n, `at`) VALUES (30, '2024-01-01')"
                        : "INSERT INTO copied (_id, n) VALUES ('7', 30), ('new', 7)");
        assertEquals(Rig.upTo(30), rig.numbers());
        assertEquals(MigrationStatus.State.FINISHED, status().state());
        rig.fails(RecordCode.TABLE_FINISHED);
        fails("c", "reconcile --deletes --table-name copied", RecordCode.TABLE_FINISHED);
        fails("c", "copy --table-name copied", RecordCode.TABLE_FINISHED);
        succeeds("c", "finish --table-name copied");
        assertEquals(Rig.upTo(30), rig.numbers());

        Rig.write(rig.es, index, 31, 31);
        assertEquals(appendOnly ? 0 : 2, run("c", "copy --table-name copied --reopen"), out + err);
        assertEquals(Rig.upTo(31), rig.numbers());
        assertEquals(appendOnly ? 0 : 1, status().verdict().orElseThrow().differing());
        Rig.write(rig.es, index, 32, 32);
        run("c", "copy");
        assertEquals(Rig.upTo(32), rig.numbers());
    }

    @Test
    void finishWaitsOutAPauseOfTheWritersAndKeepsTheComparedSearches() throws Exception {
        rig.copy();
        rig.doris.execute(
                "INSERT INTO %1$s SELECT 'search', concat(name, ' shape'), 2, 0, '{}' FROM %1$s WHERE kind = 'table'"
                        .formatted(RecordTable.NAME));
        Rig.write(rig.es, index, 31, 31);
        Clock pausing = new Clock() {
            @Override
            public void sleep(Duration time, Progress progress) throws MigrationException {
                if (time.toSeconds() == 10) {
                    Rig.write(rig.es, index, 1, 1);
                } else {
                    Clock.super.sleep(time, progress);
                }
            }
        };

        RunResult<?> early = new Migration(rig.job, JdbcTarget.of(rig.job), rig.state, Optional.empty(), pausing)
                .finish(Progress.NONE);

        assertTrue(Diagnostic.any(early.allDiagnostics(), CutoverCode.WRITERS_STILL_AT_WORK), early.summary());
        rig.copy();
        succeeds("state", "finish");
        String id = rig.doris.value(
                "SELECT name FROM " + RecordTable.NAME + " WHERE kind = 'table' AND body LIKE '%FINISHED%'");
        assertEquals(
                "{}", rig.doris.value("SELECT body FROM " + RecordTable.NAME + " WHERE name = '" + id + " shape'"));
    }

    @Test
    void aFeedIsMadeOfTheRecordForTheColumnsThatTheCopyWrote() throws MigrationException {
        rig.set(TableKeys.COLUMN_NAME.of("n"), "number").copy();
        rig.es.put("/" + index + "/_doc/31?refresh=true", "{\"n\": [1, 2], \"later\": 1}");
        Migration elsewhere = on("b", rig.job.only(key -> key.isIn("doris")));

        String feed = new Exporting(elsewhere, Map.of())
                .export(ExportKeys.Kind.FILEBEAT, Progress.NONE)
                .text()
                .orElseThrow();

        assertTrue(feed.contains("`number` = CAST(regexp_replace(f") && !feed.contains("`later`"), feed);
    }

    @Test
    void theReportNamesWhatWasLeftAndKeepsTextAsText() throws IOException {
        String left = Rig.numbered(rig.es, 1, 2);
        rig.es.put("/" + index + "/_mapping", "{\"dynamic\": false}");
        rig.es.put("/" + index + "/_doc/31?refresh=true", "{\"n\": 31, \"at\": \"2023-11-20\", \"<script>\": 1}");
        rig.copy();
        rig.es.put("/" + index + "/_doc/32?refresh=true", "{\"n\": 32, \"at\": \"2023-11-21\"}");
        Path file = folder.resolve("report.html");

        succeeds("b", "report -o " + file);

        String page = Files.readString(file);
        Stream.of(
                        left,
                        "&lt;script&gt; (1)",
                        "2023-11-14 (30 documents, 30 rows)",
                        "Some days have other counts now",
                        "copied has other counts than its source on 2023-11-21 (1 documents, 0 rows).")
                .forEach(text -> assertTrue(page.contains(text), text));
        assertFalse(page.contains("<script")
                || page.substring(page.indexOf("not migrated")).contains(index));
    }

    @Test
    void aJobThatOnlyAddsToATableLeavesItsRecordAlone() throws MigrationException {
        rig.copy();
        String other = Rig.numbered(rig.es, 1, 0);
        Rig.write(rig.es, other, 31, 32);
        Job guest = rig.job.with(SourceKeys.INDEX, other);
        assertTrue(on("guest", guest.with(CopyKeys.APPEND, true))
                .copy(Progress.NONE)
                .isComplete());
        Rig.write(rig.es, other, 33, 33);
        assertTrue(on("guest", guest).copy(Progress.NONE).isComplete());

        assertEquals(
                List.of(index, 1), List.of(status().source(), status().runs().size()));
        assertEquals(Rig.upTo(33), rig.numbers());
    }
}
