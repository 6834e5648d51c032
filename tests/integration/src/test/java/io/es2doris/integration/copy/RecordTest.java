package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.cli.Console;
import io.es2doris.cli.Main;
import io.es2doris.core.api.Exporting;
import io.es2doris.core.api.Migration;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.cutover.CutoverCode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.record.RecordTable;
import io.es2doris.core.record.RunNote;
import io.es2doris.core.record.StatusColumn;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.Login;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Days two to twenty of a migration: other machines, other connections, and other users who can write its record. */
@Timeout(120)
class RecordTest {
    private static final String SECRET = "elastic-s3cret";

    @TempDir
    Path folder;

    @AutoClose
    private Rig<Doris> rig;

    private String index;
    private String out = "";
    private String err = "";
    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void open() {
        rig = Rig.plain(folder);
        index = Rig.numbered(rig.es, 2, 30);
        rig.unset(CopyKeys.LOAD_URLS).set(SourceKeys.INDEX, index).set(CopyKeys.FOLLOW_INTERVAL, 1);
    }

    /** With the state directory of that machine, and no source. */
    private int run(String machine, String line) {
        StringWriter output = new StringWriter();
        StringWriter errors = new StringWriter();
        environment.put("DORIS_PASSWORD", rig.doris.password());
        environment.put("ES2DORIS_STATE_DIR", folder.resolve(machine).toString());
        String doris = " --doris-host %s --doris-port %s --doris-user %s --doris-db %s"
                .formatted(rig.doris.host(), rig.doris.port(), rig.doris.user(), rig.doris.database());
        Console console = new Console(
                InputStream.nullInputStream(),
                new PrintWriter(output),
                new PrintWriter(errors),
                environment,
                false,
                new AtomicBoolean());
        int code = Main.run(console, (line + doris).split(" "));
        out = output.toString();
        err = errors.toString();
        return code;
    }

    private void succeeds(String machine, String line) {
        assertEquals(0, run(machine, line), () -> out + err);
    }

    private void fails(String machine, String line, Code code) {
        assertEquals(2, run(machine, line), () -> out + err);
        assertTrue(err.contains(code.name()), err);
    }

    private Migration on(String machine, Job job) {
        return Migration.of(job, JdbcTarget.of(job), folder.resolve(machine));
    }

    private List<MigrationStatus> statuses() {
        return assertDoesNotThrow(
                () -> on("viewer", rig.job).status(Progress.NONE).tables());
    }

    private MigrationStatus status() {
        return statuses().get(0);
    }

    private String trust() {
        return err.replaceFirst("(?s).*(--trust \\w+).*", "$1");
    }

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

    /** A follower that stands still between two rounds, as a laptop does when its lid is closed. */
    private final class Laptop implements Clock, AutoCloseable {
        final Semaphore asleep = new Semaphore(0);
        final Semaphore awake = new Semaphore(0);
        final AtomicBoolean stopped = new AtomicBoolean();
        final FutureTask<RunResult<CopiedTable>> run;
        volatile long slept;

        Laptop(Job job) throws InterruptedException {
            run = new FutureTask<>(() -> new Migration(
                            job.with(CopyKeys.FOLLOW, true),
                            JdbcTarget.of(job),
                            folder.resolve("laptop"),
                            Optional.empty(),
                            this)
                    .copy(stopped::get));
            new Thread(run).start();
            assertTrue(asleep.tryAcquire(60, TimeUnit.SECONDS));
        }

        @Override
        public long millis() {
            return System.currentTimeMillis() + slept;
        }

        @Override
        public void sleep(Duration time, Progress progress) throws MigrationException {
            if (time.equals(Duration.ofSeconds(1))) {
                asleep.release();
                TaskGroup.acquire(awake, 1, progress);
            } else {
                Clock.super.sleep(time, progress);
            }
        }

        /** Doris's clock cannot be moved, so the lease is made older. */
        void oversleep() {
            slept += Duration.ofHours(1).toMillis();
            rig.doris.execute("INSERT INTO %1$s SELECT kind, name, `format`, 1, body FROM %1$s WHERE kind = 'lease'"
                    .formatted(RecordTable.NAME));
        }

        @Override
        public void close() throws ExecutionException, InterruptedException {
            stopped.set(true);
            run.get();
        }
    }

    @Test
    void aSecondRunIsToldWhoHoldsTheTable() throws Exception {
        try (Laptop laptop = new Laptop(rig.job)) {
            fails("b", "copy", RecordCode.TABLE_HELD);
            assertTrue(err.contains("(" + ProcessHandle.current().pid() + ")"), err);
            fails(
                    "b",
                    "copy --part 1/2 --table-name copied --es-url " + rig.es.url() + " --es-index " + index,
                    RecordCode.TABLE_HELD);
            succeeds("b", "verify");
            assertTrue(status().state().isRunning());

            laptop.oversleep();
            Rig.write(rig.es, index, 31, 31);
            laptop.awake.release();
            assertTrue(laptop.asleep.tryAcquire(60, TimeUnit.SECONDS));
            assertEquals(Rig.upTo(31), rig.numbers());
            fails("b", "copy", RecordCode.TABLE_HELD);
        }
        assertEquals("was following", StatusColumn.STATE.text(status()));
        assertTrue(status().lag().isPresent());
        succeeds("b", "copy");
    }

    @Test
    void aHolderThatSleptPastItsLeaseLoadsNothingMore() throws Exception {
        try (Laptop laptop = new Laptop(rig.set(TableKeys.APPEND_ONLY, true).job)) {
            laptop.oversleep();
            Rig.write(rig.es, index, 31, 40);
            succeeds("b", "copy");
            laptop.awake.release(100);

            assertTrue(Diagnostic.any(laptop.run.get().allDiagnostics(), RecordCode.TABLE_TAKEN_OVER));
        }
        assertEquals(Rig.upTo(40), rig.numbers());
        assertEquals(MigrationStatus.State.COPIED, status().state());
        succeeds("laptop", "copy");
        assertEquals(Rig.upTo(40), rig.numbers());
    }

    @Test
    void ofRunsThatStartTogetherOneLoads() throws Exception {
        rig.set(TableKeys.APPEND_ONLY, true).copy();
        Rig.write(rig.es, index, 31, 60);
        List<FutureTask<RunResult<CopiedTable>>> runs = Stream.of("a", "b", "c")
                .map(machine -> new FutureTask<>(() -> on(machine, rig.job).copy(Progress.NONE)))
                .toList();
        runs.forEach(run -> new Thread(run).start());

        long loaded = 0;
        for (FutureTask<RunResult<CopiedTable>> run : runs) {
            loaded += run.get().tables().get(0).loadedNow();
        }
        assertEquals(30, loaded);
        assertEquals(Rig.upTo(60), rig.numbers());
    }

    @Test
    void partsGoSideBySideAndAddUp() throws Exception {
        try (Laptop laptop = new Laptop(rig.job.with(CopyKeys.PART, "1/2"))) {
            rig.set(CopyKeys.PART, "2/2").copy();
            assertFalse(laptop.run.isDone());
        }
        Rig.write(rig.es, index, 31, 40);
        succeeds("b", "copy");

        assertEquals(Rig.upTo(40), rig.numbers());
        assertEquals("40", StatusColumn.DOCUMENTS.text(status()));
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
