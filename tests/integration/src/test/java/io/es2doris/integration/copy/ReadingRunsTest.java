package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.compare.Tally;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where documents lie apart on disk, a window is listed and then read run by run. Nothing may be lost between the two. */
@Timeout(300)
class ReadingRunsTest {
    private static final int COUNT = 1500;
    private static final int PAGE = 150;
    private static final Predicate<FaultyProxy.Request> LISTING =
            request -> request.body().contains("_none_");
    private static final Predicate<FaultyProxy.Request> RUNS =
            request -> request.body().contains("search_after");
    private static final Predicate<FaultyProxy.Request> WHOLE = Rig::readsWindow;

    @TempDir
    Path folder;

    @AutoClose
    private Rig<Doris> rig;

    private String open(SearchServer es, Model model) {
        String index = numbered(es, 1, COUNT);
        breakUp(es, index, 1, COUNT);
        open(es, index, model);
        return index;
    }

    private void open(SearchServer es, String source, Model model) {
        rig = new Rig<>(es, Doris.open(), folder).from(source, model);
        rig.set(SourceKeys.PROFILE, false).set(TableKeys.ARRAY_FIELDS, "tags").set(CopyKeys.VERIFY, false);
        rig.set(CopyKeys.BATCH_ROWS, PAGE).set(CopyKeys.READERS, 1);
    }

    /** Timed refreshes cut more segments the slower the machine is, and merges then put those out of order. */
    private static void inOneSegment(SearchServer es, String index, Runnable writes) {
        es.put("/" + index + "/_settings", "{\"index.refresh_interval\": -1}");
        writes.run();
        es.put("/" + index + "/_settings", "{\"index.refresh_interval\": null}");
    }

    private static String numbered(SearchServer es, int shards, int count) {
        String index = Rig.numbered(es, shards, 0);
        inOneSegment(es, index, () -> Rig.write(es, index, 1, count));
        return index;
    }

    /** Writing a document again leaves a gap where it lay. */
    private static void breakUp(SearchServer es, String index, int first, int last) {
        es.bulk(
                index,
                IntStream.iterate(first + 59, n -> n <= last, n -> n + 60)
                        .mapToObj(n -> "{\"index\": {\"_id\": \"" + n + "\"}}\n" + Rig.document(n) + "\n")
                        .collect(Collectors.joining()));
        es.refresh(index);
    }

    private long requests(Predicate<FaultyProxy.Request> kind) {
        return rig.proxy.requests().stream().filter(kind).count();
    }

    private void assertReadByRuns() {
        assertTrue(
                requests(RUNS) >= 4 && requests(WHOLE) <= 3,
                requests(RUNS) + " by runs, " + requests(WHOLE) + " whole");
    }

    private void assertFirstRunsWereReadAgain() {
        assertTrue(WHOLE.test(
                rig.proxy.requests().stream().dropWhile(RUNS.negate()).toList().get(1)));
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENSEARCH_2", "ELASTICSEARCH_7", "ELASTICSEARCH_8"})
    void readsRunByRun(SearchServers version) {
        open(version.get(), Model.DUPLICATE);
        if (version == SearchServers.ELASTICSEARCH_7) {
            rig.set(SourceKeys.USER, SearchServer.READER.user())
                    .set(SourceKeys.PASSWORD, SearchServer.READER.password());
        }
        rig.copiesExactly(COUNT);
        assertReadByRuns();
    }

    @Test
    void anIndexThatLiesInOneRunIsNeverListed() {
        SearchServer es = SearchServers.openSearch();
        open(es, numbered(es, 1, COUNT), Model.DUPLICATE);
        rig.copiesExactly(COUNT);
        assertEquals(0, requests(LISTING));
    }

    @Test
    void aBadListingOrRunIsReadAgainWhole() {
        open(SearchServers.openSearch(), Model.DUPLICATE);
        rig.set(CopyKeys.BATCH_ROWS, 110);
        List<Rule> rules = new ArrayList<>();
        Stream.of(HttpFault.missingShard(), HttpFault.timedOut(), HttpFault.tooManyRequests())
                .forEach(fault -> rules.add(rig.proxy.on(LISTING, fault)));
        Stream.of(
                        HttpFault.rewrite(reply -> reply.withArray("responses").remove(0)),
                        HttpFault.rewrite(reply -> reply.withArray("responses").setNull(0)),
                        HttpFault.rewrite(reply ->
                                reply.withObject("/responses/0").removeAll().put("status", 429)),
                        HttpFault.cutReply())
                .forEach(fault -> rules.add(rig.proxy.on(RUNS, fault)));
        rig.copiesExactly(COUNT);
        rules.forEach(rule -> assertEquals(1, rule.fired()));
    }

    @Test
    void stopsAskingAServerThatRefuses() {
        open(SearchServers.openSearch(), Model.DUPLICATE);
        Rule refusals = rig.proxy.on(RUNS, HttpFault.reply(403, "{}")).always();
        rig.set(CopyKeys.BATCH_ROWS, 100).copiesExactly(COUNT);
        assertEquals(10, refusals.fired());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aMergeThatMovesTheListedDocumentsLosesNone(Model model) {
        SearchServer es = SearchServers.openSearch();
        // Odd and even documents lie apart, as those of two writers would.
        String index = es.createIndex(
                "sorted",
                """
                {"settings": {"sort.field": "half"},
                 "mappings": {"properties": {"n": {"type": "long"}, "half": {"type": "long"}}}}""");
        List<String> documents = IntStream.rangeClosed(1, COUNT)
                .mapToObj(n -> "{\"n\": " + n + ", \"half\": " + n % 2 + "}")
                .toList();
        inOneSegment(es, index, () -> es.index(index, documents));
        open(es, index, model);
        rig.unset(TableKeys.ARRAY_FIELDS).proxy.on(RUNS, HttpFault.before(() -> {
            for (int n = COUNT + 1; n <= COUNT + 5; n++) {
                es.put("/" + index + "/_doc/" + n + "?refresh", "{\"n\": " + n + ", \"half\": -1}");
            }
            es.post("/" + index + "/_forcemerge?max_num_segments=1", "");
            es.refresh(index);
        }));
        rig.copiesExactly(COUNT + 5);
        assertFirstRunsWereReadAgain();
    }

    @Test
    void aDocumentUpdatedOnceItIsListedIsCopiedOnce() {
        SearchServer es = SearchServers.openSearch();
        String index = open(es, Model.DUPLICATE);
        rig.proxy.on(RUNS, HttpFault.before(() -> Rig.write(es, index, PAGE + 10, PAGE + 11)));
        rig.copiesExactly(COUNT);
        assertFirstRunsWereReadAgain();
    }

    @Test
    void anUpdateWithinARunIsRepairedInADuplicateTable() {
        SearchServer es = SearchServers.openSearch();
        String index = Rig.numbered(es, 1, 10);
        open(es, index, Model.DUPLICATE);
        rig.copiesExactly(10);
        inOneSegment(es, index, () -> Rig.write(es, index, 11, 700));
        Rig.write(es, index, 5, 5);
        inOneSegment(es, index, () -> Rig.write(es, index, 701, COUNT));
        breakUp(es, index, 11, COUNT);
        assertEquals(1, rig.endsAs(Verdict.EQUAL).count(Tally.RELOADED));
        assertTrue(requests(RUNS) > 0);
        assertEquals(1, Collections.frequency(rig.numbers(), 5L));
    }

    @Test
    void keepsToAnAliasFilterAndAQuery() {
        SearchServer es = SearchServers.openSearch();
        String index = numbered(es, 1, COUNT);
        breakUp(es, index, 1, COUNT);
        String alias = SearchServer.uniqueName("alias");
        es.put("/" + index + "/_alias/" + alias, "{\"filter\": {\"bool\": {\"must_not\": {\"term\": {\"n\": 500}}}}}");
        es.put("/" + Rig.numbered(es, 1, 0) + "/_alias/" + alias, "{}");
        open(es, alias, Model.DUPLICATE);
        rig.set(CopyKeys.QUERY, "NOT n:700").copy();
        assertEquals(Rig.upTo(COUNT).stream().filter(n -> n != 500 && n != 700).toList(), rig.numbers());
        assertReadByRuns();
    }

    @Test
    void readsAShrunkIndexWhoseRunsShareTheirNumbers() {
        SearchServer es = SearchServers.openSearch();
        String wide = numbered(es, 2, COUNT);
        es.put("/" + wide + "/_settings", "{\"index.blocks.write\": true}");
        String shrunk = SearchServer.uniqueName("shrunk");
        es.post(
                "/" + wide + "/_shrink/" + shrunk + "?wait_for_active_shards=1",
                "{\"settings\": {\"index.number_of_shards\": 1, \"index.number_of_replicas\": 0}}");
        open(es, shrunk, Model.DUPLICATE);
        rig.copiesExactly(COUNT);
        assertTrue(requests(RUNS) > 0);
    }
}
