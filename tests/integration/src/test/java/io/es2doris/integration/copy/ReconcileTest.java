package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.cli.Console;
import io.es2doris.cli.Main;
import io.es2doris.core.api.Migration;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.reconcile.ReconcileCode;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.state.SavedCopy;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.SqlFault;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class ReconcileTest {
    @AutoClose
    private Rig<DorisDouble> rig;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder);
    }

    private Reconciliation reconcile(boolean remove) throws MigrationException {
        Job job = rig.job.with(CutoverKeys.DELETES, remove);
        return Migration.of(job, JdbcTarget.of(job), rig.state)
                .reconcile(counted -> {}, Progress.NONE)
                .tables()
                .get(0);
    }

    private static List<Code> codes(Reconciliation table) {
        return table.diagnostics().stream().map(Diagnostic::code).toList();
    }

    private void delete(String index, int... ids) {
        IntStream.of(ids).forEach(id -> rig.es.delete("/" + index + "/_doc/" + id));
        rig.es.refresh(index);
    }

    private void stopRefreshing(String index) {
        rig.es.put("/" + index + "/_settings", "{\"refresh_interval\": -1}");
    }

    private String cli(int exitCode, String... more) throws MigrationException {
        Path file = rig.state.resolve("job.yaml");
        JobFile.save(rig.job.with(CopyKeys.STATE_DIR, rig.state.toString()), file);
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        Console console = new Console(
                InputStream.nullInputStream(),
                writer,
                writer,
                Map.of("DORIS_PASSWORD", rig.doris.password()),
                false,
                new AtomicBoolean());
        String[] arguments = Stream.concat(Stream.of("reconcile", "-f", file.toString()), Stream.of(more))
                .toArray(String[]::new);
        assertEquals(exitCode, Main.run(console, arguments), output::toString);
        return output.toString();
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void countsFirstAndRemovesOnlyOnRequest(Model model) throws MigrationException {
        String index = Rig.numbered(rig.es, 2, 1300);
        rig.from(index, model).set(CopyKeys.BATCH_ROWS, 1000);
        if (model == Model.DUPLICATE) {
            rig.set(TableKeys.PARTITION_FIELD, "at");
        }
        rig.copy();
        rig.es.bulk(
                index,
                IntStream.rangeClosed(101, 1300)
                        .mapToObj(n -> "{\"delete\": {\"_id\": \"" + n + "\"}}\n")
                        .collect(Collectors.joining()));
        rig.es.refresh(index);

        assertTrue(cli(1).contains("1,300 rows; 1,200 deleted at the source"));
        assertEquals(List.of(), rig.doris.statements("^DELETE"));

        rig.doris.onStatement("^DELETE", SqlFault.dropConnection().afterEffect());
        assertTrue(cli(0, "--deletes").contains("1,200 rows removed"));
        assertEquals(Rig.upTo(100), rig.numbers());
        assertEquals(0, rig.copy().loadedNow());
    }

    @Test
    void theCountComesBeforeTheFirstRemoval() throws MigrationException {
        String index = Rig.numbered(rig.es, 1, 5);
        rig.from(index, Model.UNIQUE).set(CutoverKeys.DELETES, true).copy();
        delete(index, 4, 5);
        assertFalse(SavedCopy.in(rig.state).get(0).job().has(CutoverKeys.DELETES));
        List<Long> told = new ArrayList<>();

        Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state)
                .reconcile(
                        found -> told.addAll(
                                List.of(found.deleted(), (long) rig.numbers().size())),
                        Progress.NONE);

        assertEquals(List.of(2L, 5L), told);
        assertEquals(Rig.upTo(3), rig.numbers());
    }

    @ParameterizedTest
    @EnumSource(
            value = SearchServers.class,
            names = {"ELASTICSEARCH_5", "ELASTICSEARCH_6", "ELASTICSEARCH_8"})
    void confirmsEachByAGetWithItsRouting(SearchServers server, @TempDir Path folder) throws MigrationException {
        rig.close();
        rig = new Rig<>(server.get(), Doris.openDouble(), folder);
        String index =
                rig.es.createIndex("routed", "{\"settings\": {\"number_of_shards\": 4, \"refresh_interval\": -1}}");
        String write = "{\"index\": {\"_id\": \"it's\", \"routing\": \"%s\"}}\n{\"n\": %d}\n";
        String delete = "{\"delete\": {\"_id\": \"it's\", \"routing\": \"%s\"}}\n";
        List<String> routings = routingsOfOwnShards(index);
        rig.es.bulk(
                index,
                IntStream.range(0, 3)
                        .mapToObj(n -> write.formatted(routings.get(n), n + 1))
                        .collect(Collectors.joining()));
        rig.es.refresh(index);
        rig.from(index, Model.UNIQUE).copiesExactly(3);
        rig.es.bulk(index, delete.formatted(routings.get(1)) + delete.formatted(routings.get(2)));
        rig.es.refresh(index);
        // Written again, though no search shows it.
        rig.es.put(
                "/" + index + (server == SearchServers.ELASTICSEARCH_8 ? "/_doc" : "/doc") + "/it's?routing="
                        + routings.get(1),
                "{\"n\": 2}");

        assertEquals(1, reconcile(true).removed());

        assertEquals(Rig.upTo(2), rig.numbers());
    }

    private List<String> routingsOfOwnShards(String index) {
        Map<Integer, String> byShard = new TreeMap<>();
        for (int i = 0; byShard.size() < 3; i++) {
            byShard.putIfAbsent(
                    rig.es
                            .get("/" + index + "/_search_shards?routing=r" + i)
                            .at("/shards/0/0/shard")
                            .asInt(),
                    "r" + i);
        }
        return List.copyOf(byShard.values());
    }

    @Test
    void aVersionThatLandsBeforeTheRemovalStays() throws MigrationException {
        String index = Rig.numbered(rig.es, 1, 5);
        rig.from(index, Model.UNIQUE).set(CopyKeys.VERIFY, false).copy();
        delete(index, 4, 5);
        Journal following =
                Journal.open(SavedCopy.in(rig.state).get(0).journals().get(Rig.TABLE), false);
        rig.doris.onStatement("^DELETE", SqlFault.run(() -> {
            following.close();
            Rig.write(rig.es, index, 4, 4);
            rig.copy();
        }));

        assertEquals(2, reconcile(true).gone());

        assertEquals(Rig.upTo(4), rig.numbers());
    }

    @Test
    void besideAWriterAndAFollowingCopyWhoseLoadsOvertakeEachOther() throws Exception {
        String index = rig.es.createIndex("followed", "{\"settings\": {\"number_of_shards\": 2}}");
        try (Traffic traffic = new Traffic(rig.es, index, n -> "")) {
            rig.from(index, Model.UNIQUE).set(CopyKeys.VERIFY, false).copy();
            AtomicInteger loads = new AtomicInteger();
            rig.doris
                    .onLoad(load -> loads.incrementAndGet() % 2 == 0, LoadFault.delay(Duration.ofMillis(100)))
                    .always();
            AtomicBoolean stopped = new AtomicBoolean();
            Job following = rig.job.with(CopyKeys.FOLLOW, true).with(CopyKeys.FOLLOW_INTERVAL, "1");
            FutureTask<RunResult<CopiedTable>> follower = new FutureTask<>(() ->
                    Migration.of(following, JdbcTarget.of(following), rig.state).copy(stopped::get));
            new Thread(follower).start();
            traffic.write();
            try {
                while (loads.get() < 10 && !follower.isDone()) {
                    if (loads.get() == 0) {
                        Thread.sleep(50);
                    } else {
                        assertEquals(List.of(), codes(reconcile(true)));
                    }
                }
            } finally {
                stopped.set(true);
            }
            assertNotEquals(
                    CopiedTable.Status.FAILED, follower.get().tables().get(0).status());
            traffic.stop();

            rig.copy();
            reconcile(true);
            traffic.assertHeldBy(rig.doris, Rig.TABLE);
        }
    }

    @Test
    void withoutASequenceColumnItWaitsForARunningCopy() throws MigrationException {
        String index = Rig.numbered(rig.es, 1, 5);
        rig.from(index, Model.DUPLICATE).copy();
        delete(index, 5);
        Journal following =
                Journal.open(SavedCopy.in(rig.state).get(0).journals().get(Rig.TABLE), false);
        try (following) {
            assertEquals(List.of(JournalCode.COPY_RUNNING), codes(reconcile(true)));
            assertEquals(1, reconcile(false).gone());
        }
    }

    @Test
    void anIndexDroppedByRetentionDeletesNothing() throws MigrationException {
        String family = SearchServer.uniqueName("days");
        String before = Rig.numbered(rig.es, family + "-1", 1, 4);
        String during = Rig.numbered(rig.es, family + "-2", 1, 4);
        String staying = Rig.numbered(rig.es, family + "-3", 1, 4);
        rig.from(family + "-*", Model.DUPLICATE).set(JobKeys.MERGE, true).copy();
        rig.es.delete("/" + before);
        delete(during, 1);
        delete(staying, 1);
        rig.proxy.on(during + "/_mget", HttpFault.before(() -> rig.es.delete("/" + during)));

        reconcile(true);
        Reconciliation found = reconcile(true);

        assertEquals(List.of(VerifyCode.RETIRED_ROWS_KEPT), codes(found));
        assertEquals(
                List.of(before, during),
                rig.doris.column("SELECT _index FROM " + Rig.TABLE + " WHERE n = 1 ORDER BY _index"));
        assertEquals(11, rig.numbers().size());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDocumentThatLeftTheFilterIsRemovedOnceThatIsCertain(boolean byAlias) throws MigrationException {
        String index = Rig.numbered(rig.es, 1, 5);
        String positive = "{\"range\": {\"n\": {\"gt\": 0}}}";
        rig.es.put("/" + index + "/_alias/" + index + "_seen", "{\"filter\": " + positive + "}");
        rig.from(byAlias ? index + "_seen" : index, Model.UNIQUE)
                .set(CopyKeys.QUERY, byAlias ? "" : positive)
                .copy();
        rig.es.put("/" + index + "/_doc/4", "{\"n\": -4}");
        rig.es.put("/" + index + "/_doc/5?refresh=true", "{\"n\": -5}");
        stopRefreshing(index);
        rig.es.put("/" + index + "/_doc/4", "{\"n\": 4}");

        Reconciliation found = reconcile(true);

        assertEquals(List.of(0L, 1L), List.of(found.gone(), found.filteredOut()));
        assertEquals(Rig.upTo(4), rig.numbers());
    }

    private void append(String index, Path state) throws MigrationException {
        Job other = rig.job
                .with(SourceKeys.INDEX, index)
                .with(CopyKeys.APPEND, true)
                .with(CopyKeys.VERIFY, false);
        assertTrue(Migration.of(other, JdbcTarget.of(other), state)
                .copy(Progress.NONE)
                .isComplete());
    }

    /** Rows of the same sequence numbers as three that the table has lost, so that no count or number tells. */
    private void appendThreeOthers(Path state) throws MigrationException {
        String other = Rig.numbered(rig.es, 1, 0);
        Rig.write(rig.es, other, 101, 103);
        append(other, state);
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void rowsOfOtherWritersStay(Model model, @TempDir Path elsewhere) throws MigrationException {
        String index = Rig.numbered(rig.es, 1, 6);
        rig.from(index, model).copy();
        delete(index, 1, 2, 3);
        assertEquals(3, reconcile(true).removed());
        appendThreeOthers(elsewhere);
        rig.doris.execute("INSERT INTO " + Rig.TABLE
                + (model == Model.UNIQUE ? " (_id, n, _seq_no) VALUES ('4', 104, 99)" : " (_id, n) VALUES ('4', 104)"));
        delete(index, 4, 5);

        Verification found = rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.DIFFERS);

        assertEquals(List.of(6L, 101L, 102L, 103L, 104L), rig.numbers());
        assertEquals(List.of(4L, 0L), List.of(found.count(Tally.EXTRA), found.count(Tally.DELETED)));
        assertEquals(
                4, rig.set(VerifyKeys.OTHER_ROWS, true).endsAs(Verdict.EQUAL).count(Tally.OTHER));
        assertEquals(0, reconcile(false).deleted());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void rowsThatAnotherJobTookFromTheSameIndexStay(Model model, @TempDir Path elsewhere) throws MigrationException {
        String index = Rig.numbered(rig.es, 1, 4);
        rig.from(index, model).set(CopyKeys.QUERY, "n:<3").copy();
        rig.set(CopyKeys.QUERY, "n:>2");
        append(index, elsewhere);
        rig.set(CopyKeys.QUERY, "n:<3");
        delete(index, 2);

        assertEquals(1, reconcile(true).removed());

        assertEquals(List.of(1L, 3L, 4L), rig.numbers());
    }

    @Test
    void aJournalOfTheFirstFormatRemovesWhatItCanKnow(@TempDir Path elsewhere) throws MigrationException, IOException {
        String index = Rig.numbered(rig.es, 1, 6);
        rig.from(index, Model.UNIQUE).createAsFirstRelease().copy();
        delete(index, 1, 2, 3);
        assertEquals(3, reconcile(true).removed());
        appendThreeOthers(elsewhere);
        Path journal = rig.stateFiles("journal").get(0);
        Files.writeString(journal, Files.readString(journal).replace("es2doris journal 3", "es2doris journal 1"));
        Files.delete(journal.resolveSibling("marks"));

        assertEquals(
                List.of(VerifyCode.UNMARKED_ROWS_KEPT, ReconcileCode.RECONCILE_SHARED_TABLE), codes(reconcile(true)));
        delete(index, 4);
        assertEquals(1, reconcile(true).removed());

        assertEquals(List.of(5L, 6L, 101L, 102L, 103L), rig.numbers());
    }

    @Test
    void removesNothingWhereItCannotBeSure() throws MigrationException {
        String index = Rig.numbered(rig.es, 1, 5);
        rig.from(index, Model.DUPLICATE);
        assertEquals(List.of(ReconcileCode.RECONCILE_NEEDS_JOURNAL), codes(reconcile(true)));
        rig.copy();
        delete(index, 5);

        rig.set(CopyKeys.QUERY, "n:1");
        assertEquals(List.of(SourceCode.SOURCE_CHANGED), codes(reconcile(true)));
        rig.unset(CopyKeys.QUERY);

        rig.proxy.on(
                "_mget",
                HttpFault.reply(
                        200, "{\"docs\": [{\"_id\": \"5\", \"error\": {\"reason\": \"no shard available\"}}]}"));
        assertEquals(List.of(ReconcileCode.RECONCILE_SHARED_TABLE), codes(reconcile(true)));

        rig.doris.execute("INSERT INTO " + Rig.TABLE + " (_id, n) VALUES ('theirs', 6)");
        rig.es.delete("/" + index);
        Rig.numbered(rig.es, index, 1, 1);
        assertEquals(List.of(SourceCode.INDEX_RECREATED), codes(reconcile(true)));
        assertEquals(Rig.upTo(6), rig.numbers());
    }
}
