package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Narrator;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.Privilege;
import io.es2doris.testkit.doris.SqlFault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies into a Doris that lacks a node for a while, or is set up otherwise than by default. */
@Timeout(300)
class ClusterShapesTest {
    private static final int COUNT = 40;
    private static final String INSERT = "^INSERT .* WITH LABEL";

    private static String index;

    @AutoClose
    private Rig<DorisDouble> rig;

    private DorisDouble doris;

    @BeforeAll
    static void fill() {
        index = Rig.numbered(SearchServers.openSearch(), 1, COUNT);
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder).from(index, Model.DUPLICATE).set(CopyKeys.LOADERS, 1);
        doris = rig.doris;
    }

    /** Doris recovers once the copy has said six times that it waits, which is past the time to retry a plain fault. */
    private void copiesAfterWaiting(Runnable recovery) {
        AtomicInteger waits = new AtomicInteger();
        RunResult<CopiedTable> result = rig.set(CopyKeys.RETRY_FOR, 1).run(new Narrator() {
            @Override
            public boolean isCancelled() {
                return false;
            }

            @Override
            protected void showDetail(String text) {
                if (text.startsWith("Waiting for a node") && waits.incrementAndGet() == 6) {
                    recovery.run();
                }
            }
        });
        assertTrue(waits.get() >= 6 && result.isComplete(), Rig.describe(result));
        assertEquals(Rig.upTo(COUNT), rig.numbers());
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream_load", "insert"})
    void aLostQuorumIsWaitedFor(String route) {
        doris.onLoad(LoadFault.afterCommit(() -> doris.setQuorumLost(true)));
        doris.onStatement(INSERT, SqlFault.run(() -> doris.setQuorumLost(true)).afterEffect());
        rig.set(CopyKeys.ROUTE, route);
        copiesAfterWaiting(() -> doris.setQuorumLost(false));
    }

    @Test
    void aBackEndThatDiesIsWaitedFor() {
        doris.onLoad(LoadFault.backendDies(Duration.ZERO)).after(1);
        copiesAfterWaiting(() -> doris.setLiveBackends(1));
    }

    @Test
    void aBackEndThatIsDownAtTheStartIsWaitedFor() {
        doris.setLiveBackends(0);
        copiesAfterWaiting(() -> doris.setLiveBackends(1));
    }

    @Test
    void theVerificationWaitsOutTheBlackList() {
        doris.onStatement(
                        "COUNT\\(\\*\\) FROM",
                        SqlFault.fail(
                                "There is no scanNode Backend available.[10002: in black list(send fragments failed)]"))
                .always();
        copiesAfterWaiting(doris::clearFaults);
    }

    @Test
    void aQuorumThatStaysLostIsNotCalledAPrivilege() {
        doris.setQuorumLost(true);
        String message = rig.set(CopyKeys.RETRY_FOR, 1).fails(DorisCode.DORIS_NODE_ABSENT);
        assertTrue(message.contains("alive replica num") && !message.contains("privilege"), message);
    }

    @ParameterizedTest
    @CsvSource({"UNIQUE, true, 2", "UNIQUE, false, 3", "DUPLICATE, true, 2", "DUPLICATE, false, 2"})
    void aLostReplyInCloudModeIsResolvedWhoeverTheUserIs(Model model, boolean admin, int commits) {
        doris.setVariable("version_comment", "Doris version doris-2.1.7-rc01-abc (Cloud Mode)");
        doris.addUser(
                "loader",
                "pw",
                admin
                        ? new Privilege[] {Privilege.ADMIN}
                        : new Privilege[] {Privilege.CREATE, Privilege.LOAD, Privilege.SELECT});
        Rule lost = doris.onStatement(INSERT, SqlFault.dropConnection().afterEffect());
        rig.set(JobKeys.DORIS_USER, "loader").set(JobKeys.DORIS_PASSWORD, "pw").set(TableKeys.REPLICAS, 1);
        rig.set(TableKeys.MODEL, model).set(CopyKeys.ROUTE, "insert").copiesExactly(COUNT);
        assertEquals(1, lost.fired());
        assertEquals(
                commits,
                doris.labels().keySet().stream()
                        .filter(label -> label.startsWith("es2doris_"))
                        .count());
    }

    @Test
    void aConnectionThatDiedInThePoolIsNotLent() throws MigrationException {
        rig.copy();
        try (Sessions sessions = new Sessions(JdbcTarget.of(rig.job), RetryPolicy.BRIEF)) {
            sessions.once(DorisSession::server, Progress.NONE);
            doris.dropConnections();
            assertEquals(
                    List.of("40"),
                    sessions.once(
                            session -> session.firstColumn("SELECT COUNT(*) FROM " + doris.database() + ".copied"),
                            Progress.NONE));
        }
    }

    @Test
    void aSessionIsSyncedAgainForWorkThatBeganSince() throws MigrationException {
        try (Sessions sessions = new Sessions(JdbcTarget.of(rig.job), RetryPolicy.BRIEF)) {
            sessions.once(DorisSession::server, Progress.NONE);
            int before = doris.statements("^SYNC").size();
            sessions.once(DorisSession::server, System.nanoTime(), Progress.NONE);
            assertEquals(before + 1, doris.statements("^SYNC").size());
        }
    }

    @Test
    void aFollowerIsSyncedBetweenTheLastLoadAndTheCount() {
        rig.set(CopyKeys.ROUTE, "insert").copiesExactly(COUNT);
        List<String> sent = doris.statements(INSERT + "|^SYNC|COUNT\\(\\*\\) FROM");
        int count = sent.indexOf(doris.statements("COUNT\\(\\*\\) FROM").get(0));
        assertEquals("SYNC", sent.get(count - 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream_load", "insert"})
    void rowsWiderThanThePacketLimitAreCopiedAndVerified(String route) {
        doris.setVariable("max_allowed_packet", "1048576");
        String wide = rig.es.createIndex("wide", "{}");
        String text = "word ".repeat(150_000);
        rig.es.index(wide, "{\"a\": \"" + text + "\", \"b\": \"" + text + "\"}");
        CopiedTable table =
                rig.set(SourceKeys.INDEX, wide).set(CopyKeys.ROUTE, route).copy();
        assertEquals(1, table.verification().orElseThrow().documents());
        assertEquals(text, doris.value("SELECT b FROM copied"));
    }

    @Test
    void aCutoverWorksWhereTableNamesAreStoredInLowerCase() throws MigrationException {
        doris.setVariable("lower_case_table_names", "1");
        rig.set(JobKeys.TABLE_NAME, "Copied").copiesExactly(COUNT);
        rig.copiesExactly(COUNT);
        CutoverCase.only(
                Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state).cutover(Progress.NONE),
                RebuiltTable.Status.SWAPPED);
        assertEquals(
                List.of("copied", "copied_old_"),
                doris.tables().stream().map(name -> name.replaceAll("\\d", "")).toList());
    }
}
