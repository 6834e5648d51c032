package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What spares many small indices their waiting must cost none of them a document. */
@Timeout(120)
class ManyIndicesTest {
    private static final int TABLES = 7;
    private static final int COUNT = 30;
    private static final Predicate<FaultyProxy.Request> WINDOW = Rig::readsWindow;

    private final SearchServer es = SearchServers.openSearch();
    private final String name = SearchServer.uniqueName("small");

    @AutoClose
    private Rig<DorisDouble> rig;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder).from(name + "*", Model.DUPLICATE).unset(JobKeys.TABLE_NAME);
    }

    private List<String> fill(int indices) {
        return IntStream.range(0, indices)
                .mapToObj(i -> Rig.numbered(es, name + "_" + (char) ('a' + i), 1, COUNT))
                .toList();
    }

    private void assertAllCopied(List<String> tables) {
        RunResult<CopiedTable> result = rig.run();
        assertTrue(result.isComplete(), () -> Rig.describe(result));
        assertEquals(
                tables,
                result.tables().stream().map(table -> table.table().table()).toList());
        for (CopiedTable table : result.tables()) {
            assertTrue(table.verification().orElseThrow().verdict().equals(Verdict.EQUAL));
            assertEquals(COUNT, rig.doris.count(table.table().table()));
        }
    }

    /** Holds each window back a little, and tells the most indices, and the most searches, that were under way at once. */
    private List<Integer> mostAtOnce(List<String> tables, int awaited) {
        CountDownLatch together = new CountDownLatch(1);
        List<String> underWay = new ArrayList<>();
        int[] most = new int[2];
        rig.proxy
                .on(WINDOW, (request, server) -> {
                    synchronized (underWay) {
                        underWay.add(request.target());
                        most[0] = Math.max(most[0], Set.copyOf(underWay).size());
                        most[1] = Math.max(most[1], underWay.size());
                        if (most[0] >= awaited) {
                            together.countDown();
                        }
                    }
                    assertTrue(together.await(2, TimeUnit.MINUTES));
                    // Only a chance for one too many to show; no result waits for it.
                    Thread.sleep(150);
                    synchronized (underWay) {
                        underWay.remove(request.target());
                    }
                    return server.apply(request);
                })
                .always();
        assertAllCopied(tables);
        return List.of(most[0], most[1]);
    }

    @Test
    void smallTablesGoSideBySideWithinTheReaders() {
        rig.set(CopyKeys.READERS, 2).set(CopyKeys.BATCH_ROWS, 10);
        assertEquals(List.of(2, 2), mostAtOnce(fill(4), 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"statement", "fail fast", "one loader", "no profile", "a large document"})
    void theyGoInOrderWhereThatCanMatterOrTheyMayBeLarge(String reason) {
        List<String> tables = fill(2);
        switch (reason) {
            case "a large document" ->
                es.put("/" + tables.get(0) + "/_doc/1?refresh", "{\"n\": 1" + " ".repeat(300_000) + "}");
            case "statement" -> rig.set(CopyKeys.SQL_AFTER, "SELECT 1");
            case "fail fast" -> rig.set(JobKeys.FAIL_FAST, true);
            case "one loader" -> rig.set(CopyKeys.LOADERS, 1);
            default -> rig.set(SourceKeys.PROFILE, false);
        }
        assertEquals(1, mostAtOnce(tables, 1).get(0));
    }

    @Test
    void theyShareTheLoaders() {
        AtomicInteger underWay = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        rig.set(CopyKeys.LOADERS, 2).set(CopyKeys.BATCH_ROWS, 10);
        Runnable slowly = () -> {
            most.accumulateAndGet(underWay.incrementAndGet(), Math::max);
            // Only a chance for one too many to show; no result waits for it.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
            underWay.decrementAndGet();
        };
        rig.doris.onLoad(LoadFault.beforeCommit(slowly)).always();

        assertEquals(2, mostAtOnce(fill(2), 2).get(0));
        assertTrue(most.get() > 0 && most.get() <= 2, most::toString);
    }

    private List<String> namesAskedAbout(String endpoint) {
        return rig.proxy.requests().stream()
                .map(FaultyProxy.Request::target)
                .filter(target -> target.contains(endpoint))
                .map(target -> target.substring(1, target.indexOf(endpoint)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/_stats/docs", "/_settings/index.uuid"})
    void oneRequestAnswersForTheNextTablesAndItsRefusalFailsNone(String endpoint) {
        List<String> tables = fill(4);
        Rule refused = rig.proxy
                .on(
                        request -> request.target().contains(endpoint)
                                && request.target().split(endpoint, -1)[0].contains(","),
                        HttpFault.reply(403, "{}"))
                .always();

        RunResult<CopiedTable> result = rig.run();

        assertTrue(refused.fired() > 0);
        assertTrue(namesAskedAbout(endpoint).containsAll(tables));
        for (CopiedTable table : result.tables()) {
            assertEquals(Verdict.EQUAL, table.verdict().verdict());
            assertFalse(Rig.reports(table, SourceCode.STATISTICS_UNSEEN)
                    || Rig.reports(table, SourceCode.INDEX_LIFE_UNKNOWN));
        }
    }

    /** Only the statistics know of such a write, and an answer from before it is still less than a second old. */
    @Test
    void aHiddenWriteDuringAComparisonIsNeverMissed() {
        List<String> tables = fill(3);
        for (String index : tables) {
            es.put("/" + index + "/_settings", "{\"refresh_interval\": -1}");
            rig.proxy.on(
                    request -> Rig.closesComparison(request) && request.target().contains(index), (request, server) -> {
                        es.put("/" + index + "/_doc/late", Rig.document(COUNT + 1));
                        return server.apply(request);
                    });
        }

        assertEquals(
                Collections.nCopies(3, Verdict.BEHIND),
                rig.run().tables().stream()
                        .map(table -> table.verdict().verdict())
                        .toList());
    }

    @Test
    void aWriteDuringItsReadIsCopiedByTheSameRun() {
        List<String> tables = fill(3);
        for (String index : tables) {
            rig.proxy.on(WINDOW.and(request -> request.target().contains(index)), (request, server) -> {
                Rig.write(es, index, COUNT + 1, COUNT + 1);
                return server.apply(request);
            });
        }

        for (CopiedTable table : rig.run().tables()) {
            assertEquals(Verdict.EQUAL, table.verdict().verdict());
            assertEquals(COUNT + 1, rig.doris.count(table.table().table()));
        }
    }

    @Test
    void oneTableThatFailsLeavesTheOthersWhole() {
        List<String> tables = fill(TABLES);
        rig.proxy
                .on(WINDOW.and(request -> request.target().contains(tables.get(1))), HttpFault.reply(400, "{}"))
                .always();
        assertEquals(
                List.of(tables.get(1)),
                rig.run().tables().stream()
                        .filter(table -> table.status() != CopiedTable.Status.DONE)
                        .map(table -> table.table().table())
                        .toList());
        rig.proxy.clearFaults();
        assertAllCopied(tables);
    }

    @Test
    void aCancelStopsAllAndTheNextRunFinishesThem() {
        List<String> tables = fill(TABLES);
        Rule hung = rig.doris.onLoad(LoadFault.hang()).after(3);
        RunResult<CopiedTable> result = rig.run(() -> hung.fired() > 0);
        List<CopiedTable.Status> statuses =
                result.tables().stream().map(CopiedTable::status).toList();
        assertTrue(
                statuses.containsAll(List.of(CopiedTable.Status.CANCELLED, CopiedTable.Status.NOT_RUN)),
                statuses::toString);
        assertFalse(statuses.contains(CopiedTable.Status.FAILED), statuses::toString);
        rig.doris.abortOpenLoads();
        assertAllCopied(tables);
    }

    @Test
    void manyTablesAreProfiledCreatedAndFollowedSideBySide() throws Exception {
        List<String> tables = fill(9);
        Rule profiles = rig.proxy
                .on(request -> request.body().contains("\"timeout\""), meetingAnother())
                .times(2);
        rig.unset(CopyKeys.BATCH_ROWS);
        assertAllCopied(tables);
        assertEquals(2, profiles.fired());

        try (Following following = new Following(rig)) {
            Rule rounds = rig.proxy.on("/_stats/docs", meetingAnother()).times(2);
            tables.forEach(index -> Rig.write(es, index, COUNT + 1, COUNT + 1));
            following.wholeRound();
            assertEquals(2, rounds.fired());
            tables.forEach(table -> assertEquals(COUNT + 1, rig.doris.count(table)));
        }
    }

    /** Lets a request pass only once a second is under way. */
    private static HttpFault meetingAnother() {
        CountDownLatch both = new CountDownLatch(2);
        return (request, server) -> {
            both.countDown();
            both.await();
            return server.apply(request);
        };
    }

    @Test
    void aLargeFamilyCatchesUpWithoutSearchingItsIdleIndices() {
        List<String> indices = fill(18);
        rig.set(JobKeys.MERGE, true)
                .set(JobKeys.TABLE_NAME, Rig.TABLE)
                .set(CopyKeys.VERIFY, false)
                .unset(CopyKeys.BATCH_ROWS)
                .copy();
        Rig.write(es, indices.get(5), COUNT + 1, COUNT + 1);
        int before = rig.proxy.requests().size();
        assertEquals(1, rig.copy().loadedNow());
        assertEquals(
                Set.of("/" + indices.get(5)),
                rig.proxy.requests().stream()
                        .skip(before)
                        .filter(request -> request.body().contains("\"desc\""))
                        .map(request -> request.target().replaceFirst("/_search.*", ""))
                        .collect(Collectors.toSet()));

        rig.proxy.on("_stats/docs", HttpFault.reply(403, "{}")).always();
        Rig.write(es, indices.get(9), COUNT + 1, COUNT + 2);
        assertEquals(2, rig.copy().loadedNow());

        // As OpenSearch answers for a searchable snapshot.
        rig.proxy.clearFaults();
        Rule zeros = rig.proxy
                .on("_stats/docs", HttpFault.rewrite(reply -> reply.findParents("max_seq_no")
                        .forEach(numbers -> ((ObjectNode) numbers).put("max_seq_no", 0))))
                .always();
        Rig.write(es, indices.get(11), COUNT + 1, COUNT + 4);
        assertEquals(4, rig.copy().loadedNow());
        assertTrue(zeros.fired() > 0);
        assertEquals(18 * COUNT + 7, rig.doris.count(Rig.TABLE));
    }
}
