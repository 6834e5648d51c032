package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Narrator;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.net.Route;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.LoadRequest;
import io.es2doris.testkit.doris.Privilege;
import io.es2doris.testkit.doris.SqlFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever Doris does to a load, each document ends up in the table once. */
@Timeout(120)
class LoadFaultsTest {
    private static final int COUNT = 60;
    private static final Duration BRIEFLY = Duration.ofMillis(400);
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
        rig = Rig.faulty(folder).set(SourceKeys.PROFILE, false).set(TableKeys.ARRAY_FIELDS, "tags");
        doris = rig.doris;
    }

    enum StreamLoadFault {
        REPLY_LOST_AFTER_COMMIT(LoadFault.loseReply()),
        FAILURE_REPORTED_AFTER_COMMIT(LoadFault.failAfterCommit()),
        DROPPED_DURING_UPLOAD(LoadFault.dropDuringUpload()),
        OPEN_THEN_COMMITTED(LoadFault.leaveOpenThenCommit(BRIEFLY)),
        OPEN_THEN_ABORTED(LoadFault.leaveOpenThenAbort(BRIEFLY)),
        PUBLISH_TIMEOUT(LoadFault.publishTimeout(BRIEFLY)),
        BACK_END_DIES(LoadFault.backendDies(BRIEFLY)),
        TOO_MANY_VERSIONS(LoadFault.tooManyVersions()),
        TOO_MANY_SEGMENTS(LoadFault.tooManySegments()),
        MEMORY_LIMIT(LoadFault.memoryLimit()),
        TOO_MANY_TRANSACTIONS(LoadFault.tooManyTransactions());

        final LoadFault fault;

        StreamLoadFault(LoadFault fault) {
            this.fault = fault;
        }
    }

    enum InsertFault {
        DROPPED_BEFORE(SqlFault.dropConnection()),
        DROPPED_AFTER_COMMIT(SqlFault.dropConnection().afterEffect()),
        OPEN_THEN_COMMITTED(SqlFault.leaveOpenThenCommit(BRIEFLY)),
        OPEN_THEN_ABORTED(SqlFault.leaveOpenThenAbort(BRIEFLY)),
        PUBLISH_TIMEOUT(SqlFault.publishTimeout(BRIEFLY));

        final SqlFault fault;

        InsertFault(SqlFault fault) {
            this.fault = fault;
        }
    }

    static Stream<Object[]> onBothModels(Object[] faults) {
        return Stream.of(faults).flatMap(fault -> Stream.of(Model.values()).map(model -> new Object[] {fault, model}));
    }

    static Stream<Object[]> streamLoadFaults() {
        return onBothModels(StreamLoadFault.values());
    }

    static Stream<Object[]> insertFaults() {
        return onBothModels(InsertFault.values());
    }

    static Stream<Object[]> routes() {
        return onBothModels(new Object[] {CopyKeys.LoadRoute.STREAM_LOAD, CopyKeys.LoadRoute.INSERT});
    }

    @ParameterizedTest
    @MethodSource("streamLoadFaults")
    void survivesAFaultOfStreamLoad(StreamLoadFault fault, Model model) {
        doris.setLiveBackends(2);
        Rule rule = doris.onLoad(fault.fault).after(1);
        rig.from(index, model).copiesExactly(COUNT);
        assertEquals(1, rule.fired());
    }

    @ParameterizedTest
    @MethodSource("insertFaults")
    void survivesAFaultOfTheSqlConnection(InsertFault fault, Model model) {
        Rule rule = doris.onStatement(INSERT, fault.fault).after(1);
        rig.from(index, model).set(CopyKeys.ROUTE, "insert").copiesExactly(COUNT);
        assertEquals(1, rule.fired());
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aCommitThatDorisHasForgottenIsNotRepeated(CopyKeys.LoadRoute route, Model model) {
        AtomicBoolean committed = new AtomicBoolean();
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        Runnable stall = () -> {
            committed.set(true);
            stopped.join();
        };
        doris.onLoad(LoadFault.afterCommit(stall).thenDropConnection()).after(1);
        doris.onStatement(INSERT, SqlFault.run(stall).afterEffect()).after(1);
        rig.from(index, model).set(CopyKeys.ROUTE, route).set(CopyKeys.LOADERS, 1);
        assertEquals(20, rig.cancelWhen(committed::get).tables().get(0).loaded());
        stopped.complete(null);
        assertEquals(40, doris.count(Rig.TABLE));
        doris.forgetLabels();
        rig.copiesExactly(COUNT);
    }

    @ParameterizedTest
    @CsvSource({"DUPLICATE, true", "DUPLICATE, false", "UNIQUE, true", "UNIQUE, false"})
    void aLoadThatIsStillOpenAtTheResumeIsWaitedFor(Model model, boolean commits) {
        leaveSecondLoadOpen(model);
        AtomicBoolean waited = new AtomicBoolean();
        RunResult<CopiedTable> result = rig.run(new Narrator() {
            @Override
            public boolean isCancelled() {
                return false;
            }

            @Override
            protected void showDetail(String text) {
                if (text.startsWith("Waiting for Doris") && !waited.getAndSet(true)) {
                    (commits ? (Runnable) doris::commitOpenLoads : (Runnable) doris::abortOpenLoads).run();
                }
            }
        });
        assertTrue(waited.get() && result.isComplete(), Rig.describe(result));
        assertEquals(Rig.upTo(COUNT), rig.numbers());
    }

    private void leaveSecondLoadOpen(Model model) {
        Rule rule = doris.onLoad(LoadFault.leaveOpenThenCommit(LoadFault.UNTIL_TOLD))
                .after(1);
        AtomicBoolean waiting = new AtomicBoolean();
        rig.from(index, model).set(CopyKeys.LOADERS, 1).run(new Narrator() {
            @Override
            public boolean isCancelled() {
                return waiting.get();
            }

            @Override
            protected void showDetail(String text) {
                waiting.compareAndSet(false, text.startsWith("Waiting for Doris"));
            }
        });
        assertEquals(1, rule.fired());
        assertTrue(doris.labels().containsValue("PREPARE"), doris.labels().toString());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void anAbortThatDorisHasForgottenIsSentAgain(Model model) {
        leaveSecondLoadOpen(model);
        doris.abortOpenLoads();
        doris.forgetLabels();
        rig.copiesExactly(COUNT);
    }

    @Test
    void aForgottenBatchThatIsPartlyThereStopsTheCopy() {
        leaveSecondLoadOpen(Model.DUPLICATE);
        List<Long> settled = rig.numbers();
        doris.commitOpenLoads();
        doris.forgetLabels();
        long inDoubt = rig.numbers().stream()
                .filter(n -> !settled.contains(n))
                .findFirst()
                .orElseThrow();
        doris.removeRows(Rig.TABLE, "n = " + inDoubt);
        rig.fails(LoadCode.BATCH_PARTLY_THERE);
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void batchesThatAPowerCutTookFromTheSpoolAreReadAgain(Model model) throws IOException {
        leaveSecondLoadOpen(model);
        doris.commitOpenLoads();
        List<Path> spooled = rig.stateFiles("\\d+\\.jsonl");
        assertFalse(spooled.isEmpty());
        for (Path file : spooled) {
            Files.write(file, new byte[(int) Files.size(file)]);
        }
        rig.copiesExactly(COUNT);
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aCopyBegunByStreamLoadGoesOnByInsert(Model model) {
        leaveSecondLoadOpen(model);
        doris.commitOpenLoads();
        rig.set(CopyKeys.ROUTE, "insert").copiesExactly(COUNT);
    }

    @ParameterizedTest
    @MethodSource("routes")
    void oneBadRowIsRejectedAndItsBatchLoaded(CopyKeys.LoadRoute route, Model model) throws IOException {
        doris.refuseRows(row -> "27".equals(row.get("_id")));
        CopiedTable table = rig.from(index, model).set(CopyKeys.ROUTE, route).copy();
        assertEquals(Rig.upTo(COUNT).stream().filter(n -> n != 27).toList(), rig.numbers());
        assertEquals(List.of(60L, 59L, 1L), List.of(table.read(), table.loaded(), table.rejected()));
        JsonNode reject =
                new ObjectMapper().readTree(Files.readString(table.rejectsFile().orElseThrow()));
        assertEquals("27", reject.path("_id").asText());
        assertTrue(reject.path("row").asText().contains("2023-11-14 22:13:47"), reject.toString());
    }

    @Test
    void aTableThatRefusesEveryRowStopsTheCopy() {
        doris.refuseRows(row -> true);
        rig.from(index, Model.UNIQUE).unset(CopyKeys.BATCH_ROWS).fails(LoadCode.TOO_MANY_ROWS_REFUSED);
    }

    @Test
    void givesUpOnALoadThatKeepsFailingAndGoesOnLater() {
        doris.onLoad(LoadFault.fail("[INTERNAL_ERROR]disk is broken")).after(1).always();
        String message =
                rig.from(index, Model.DUPLICATE).set(CopyKeys.RETRY_FOR, 1).fails(LoadCode.LOAD_KEEPS_FAILING);
        assertTrue(message.contains("disk is broken"), message);
        doris.clearFaults();
        rig.copiesExactly(COUNT);
    }

    @Test
    void aLoadThatIsNeverAnsweredCanBeCancelled() {
        Rule rule = doris.onLoad(LoadFault.hang());
        rig.from(index, Model.DUPLICATE).cancelWhen(() -> rule.fired() > 0);
        doris.abortOpenLoads();
        rig.copiesExactly(COUNT);
    }

    @Test
    void anUnreachableBackEndIsNamedBeforeTheCopyAndCanBeOverridden() {
        doris.redirectToClosedPort();
        String message = rig.from(index, Model.DUPLICATE).fails(LoadCode.BACKEND_UNREACHABLE);
        assertTrue(message.matches("http://127\\.0\\.0\\.1:\\d+: .*--backend.*"), message);
        assertEquals(List.of(), doris.loads());
        rig.set(CopyKeys.BACKENDS, doris.host() + ":" + doris.backendPorts().get(0))
                .copiesExactly(COUNT);
    }

    @Test
    void reachesFrontAndBackEndsThroughTheConnectionsTunnel() throws MigrationException {
        doris.redirectToClosedPort();
        Target direct = JdbcTarget.of(rig.job);
        AtomicInteger open = new AtomicInteger();
        Route tunnel = (host, port) -> {
            open.incrementAndGet();
            return new Route.Forward(
                    host, port == doris.httpPort() ? port : doris.backendPorts().get(0), open::decrementAndGet);
        };
        Target tunnelled = new Target() {
            @Override
            public Connection connect(Progress progress) throws MigrationException {
                return direct.connect(progress);
            }

            @Override
            public String id() {
                return direct.id();
            }

            @Override
            public String name() {
                return direct.name();
            }

            @Override
            public Login login() {
                return direct.login();
            }

            @Override
            public Route route() {
                return tunnel;
            }
        };
        RunResult<CopiedTable> result = Migration.of(rig.from(index, Model.UNIQUE).job, tunnelled, rig.state)
                .copy(Progress.NONE);
        assertEquals(Rig.upTo(COUNT), rig.numbers(), Rig.describe(result));
        assertEquals(0, open.get());
    }

    @Test
    void takesTurnsAmongFrontAndBackEnds() {
        doris.setLiveBackends(3);
        Object[] backends = doris.backendPorts().stream()
                .map(port -> "http://" + doris.host() + ":" + port)
                .toArray();
        rig.from(index, Model.DUPLICATE).set(CopyKeys.LOAD_URLS, backends).set(CopyKeys.LABEL_PREFIX, "night");
        rig.set(CopyKeys.LOAD_PROPERTY.of("exec_mem_limit"), 1_000_000_000).copiesExactly(COUNT);
        List<LoadRequest> loads = doris.loads().stream()
                .filter(load -> load.label().startsWith("night_"))
                .toList();
        assertEquals(
                Set.copyOf(doris.backendPorts()),
                loads.stream().map(LoadRequest::port).collect(Collectors.toSet()));
        assertEquals("1000000000", loads.get(0).headers().get("exec_mem_limit"));
    }

    @Test
    void fallsBackToInsertWhereHttpIsClosedAndSaysSo() {
        doris.stopHttp();
        rig.from(index, Model.DUPLICATE).fails(LoadCode.FRONTEND_UNREACHABLE);
        RunResult<CopiedTable> result = rig.unset(CopyKeys.LOAD_URLS).run();
        assertTrue(
                result.diagnostics().stream().anyMatch(found -> found.code() == LoadCode.LOADING_BY_INSERT),
                Rig.describe(result));
        assertEquals(Rig.upTo(COUNT), rig.numbers());
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream_load", "insert"})
    void aMissingPrivilegeIsFoundBeforeAnythingIsRead(String route) throws IOException {
        doris.addUser("maker", "pw", Privilege.CREATE, Privilege.SELECT);
        rig.from(index, Model.UNIQUE).set(JobKeys.DORIS_USER, "maker").set(JobKeys.DORIS_PASSWORD, "pw");
        rig.set(TableKeys.REPLICAS, 1).set(CopyKeys.ROUTE, route).fails(LoadCode.LOAD_REFUSED);
        assertFalse(rig.proxy.requests().stream()
                .anyMatch(request -> request.target().contains("_shards:")));
    }
}
