package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

/** Whatever the cluster does to a page, and however its numbers lie, each document ends up in the table once. */
@Timeout(120)
class ReadFaultsTest {
    private static final int COUNT = 90;
    private static final Predicate<FaultyProxy.Request> WINDOW =
            request -> request.body().contains("\"_doc\"]");

    private static String index;

    private final SearchServer es = SearchServers.openSearch();

    @AutoClose
    private Rig<Doris> rig;

    @BeforeAll
    static void fill() {
        index = Rig.numbered(SearchServers.openSearch(), 2, COUNT);
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.plain(folder).set(SourceKeys.PROFILE, false).set(TableKeys.ARRAY_FIELDS, "tags");
    }

    static List<HttpFault> faults() {
        return List.of(
                HttpFault.failedShard(),
                HttpFault.missingShard(),
                HttpFault.timedOut(),
                emptyPage(),
                HttpFault.tooManyRequests(),
                HttpFault.htmlPage(502),
                HttpFault.loseReply(),
                HttpFault.cutReply());
    }

    private static HttpFault emptyPage() {
        return HttpFault.rewrite(reply -> reply.withObject("/hits").putArray("hits"));
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aBadPageIsAskedForAgain(Model model) {
        List<Rule> rules =
                faults().stream().map(fault -> rig.proxy.on(WINDOW, fault)).toList();
        // One page may meet all the faults, and the time that they take counts against the time to retry.
        rig.from(index, model).set(CopyKeys.RETRY_FOR, 3600).copiesExactly(COUNT);
        rules.forEach(rule -> assertEquals(1, rule.fired()));
    }

    @Test
    void aSurveyOfPartOfAShardIsAskedForAgain() {
        Rule rule = rig.proxy
                .on(request -> request.body().contains("\"desc\""), HttpFault.missingShard())
                .times(2);
        rig.from(index, Model.DUPLICATE).copiesExactly(COUNT);
        assertEquals(2, rule.fired());
    }

    @Test
    void pagesThatStayShortFailTheCopyWhichGoesOnLater() {
        rig.proxy.on(WINDOW, emptyPage()).after(3).always();
        rig.from(index, Model.DUPLICATE).set(CopyKeys.RETRY_FOR, 1).fails(SourceCode.PAGE_INCOMPLETE);
        rig.proxy.clearFaults();
        rig.unset(CopyKeys.RETRY_FOR).copiesExactly(COUNT);
    }

    @Test
    void pagesShrinkUntilABusyClusterTakesThem() {
        Pattern large = Pattern.compile("\"size\":\\d\\d");
        Rule rule = rig.proxy
                .on(WINDOW.and(request -> large.matcher(request.body()).find()), HttpFault.tooManyRequests())
                .always();
        rig.from(index, Model.DUPLICATE).set(CopyKeys.VERIFY, false).copiesExactly(COUNT);
        assertTrue(rule.fired() > 0);
    }

    @Test
    void pagesShrinkAroundHugeDocuments() {
        String mixed = es.createIndex(
                "huge",
                "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}, \"blob\": {\"type\": \"binary\"}}}}");
        es.index(
                mixed,
                IntStream.rangeClosed(1, 24)
                        .mapToObj(n -> "{\"n\": " + n + ", \"blob\": \"" + "QUJD".repeat(n <= 10 ? 200_000 : 1) + "\"}")
                        .toList());
        rig.from(mixed, Model.DUPLICATE)
                .unset(TableKeys.ARRAY_FIELDS)
                .unset(CopyKeys.BATCH_ROWS)
                .copiesExactly(24);
    }

    @Test
    void aShardThatIsReallyMissingFailsTheCopy() {
        String half = SearchServer.uniqueName("half");
        es.put(
                "/" + half + "?wait_for_active_shards=0",
                "{\"settings\": {\"number_of_shards\": 2, \"number_of_replicas\": 0,"
                        + " \"routing.allocation.total_shards_per_node\": 1}, \"mappings\": " + Rig.MAPPING + "}");
        try {
            RunResult<CopiedTable> result = rig.from(half, Model.UNIQUE)
                    .set(CopyKeys.RETRY_FOR, 1)
                    .set(CopyKeys.VERIFY, false)
                    .run();
            assertEquals(CopiedTable.Status.FAILED, result.tables().get(0).status(), Rig.describe(result));
        } finally {
            es.delete("/" + half);
        }
    }

    @Test
    void keepsWithinALowResultWindow() {
        String narrow = Rig.numbered(es, 1, 30);
        es.put("/" + narrow + "/_settings", "{\"index.max_result_window\": 7}");
        rig.from(narrow, Model.UNIQUE).copiesExactly(30);
    }

    @ParameterizedTest
    @CsvSource({"DUPLICATE, 20", "UNIQUE, 3"})
    void readsAShrunkIndexWhoseNumbersRepeat(Model model, int pageSize) {
        String wide = Rig.numbered(es, 4, 60);
        es.put("/" + wide + "/_settings", "{\"index.blocks.write\": true}");
        String shrunk = SearchServer.uniqueName("shrunk");
        es.post(
                "/" + wide + "/_shrink/" + shrunk + "?wait_for_active_shards=1",
                "{\"settings\": {\"index.number_of_shards\": 1, \"index.number_of_replicas\": 0}}");
        rig.from(shrunk, model).set(CopyKeys.BATCH_ROWS, pageSize).copiesExactly(60);
        assertEquals(0, rig.copy().loadedNow());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void readsAMuchUpdatedIndexInFewRequests(Model model) {
        String busy = Rig.numbered(es, 1, 10);
        es.bulk(busy, ("{\"index\": {\"_id\": \"11\"}}\n" + Rig.document(11) + "\n").repeat(3000));
        Rig.write(es, busy, 12, 100);
        rig.from(busy, model).set(CopyKeys.VERIFY, false).copiesExactly(100);
        assertTrue(rig.proxy.requests().stream().filter(WINDOW).count() <= 20);
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void readsAnAliasOverSeveralIndicesThroughItsFilter(Model model) {
        String first = Rig.numbered(es, 2, 50);
        String second = Rig.numbered(es, 1, 50);
        String alias = SearchServer.uniqueName("alias");
        es.put("/" + first + "/_alias/" + alias, "{\"filter\": {\"range\": {\"n\": {\"lte\": 30}}}}");
        es.put("/" + second + "/_alias/" + alias, "{}");
        rig.from(alias, model).copy();
        assertEquals(
                Stream.concat(Rig.upTo(30).stream(), Rig.upTo(50).stream())
                        .sorted()
                        .toList(),
                rig.numbers());
    }

    @Test
    void keepsTheSameIdUnderTwoRoutings() {
        String routed = Rig.numbered(es, 4, 0);
        for (int n = 1; n <= 8; n++) {
            es.put("/" + routed + "/_doc/same?refresh&routing=r" + n, Rig.document(n));
        }
        CopiedTable table =
                rig.from(routed, Model.UNIQUE).unset(SourceKeys.PROFILE).copy();
        assertTrue(table.loaded() > 1);
        assertEquals(es.count(routed), rig.doris.count(Rig.TABLE));
    }

    @Test
    void aRoutingFirstSeenDuringTheCopyStopsIt() {
        String routed = Rig.numbered(es, 2, 5);
        rig.from(routed, Model.UNIQUE).copiesExactly(5);
        es.put("/" + routed + "/_doc/1?refresh&routing=elsewhere", Rig.document(99));
        rig.unset(SourceKeys.PROFILE).fails(CopyCode.ROUTING_FIRST_SEEN);
        assertEquals(Rig.upTo(5), rig.numbers());
    }
}
