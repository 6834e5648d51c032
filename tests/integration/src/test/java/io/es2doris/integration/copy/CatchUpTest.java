package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Narrator;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Running a finished copy again. */
@Timeout(120)
class CatchUpTest {
    private final SearchServer es = SearchServers.openSearch();

    @AutoClose
    private Rig<Doris> rig;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.plain(folder);
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void bringsOnlyWhatWasWrittenSinceAndNewIndicesOfTheFamily(Model model) {
        String family = SearchServer.uniqueName("days");
        Rig.numbered(es, family + "-1", 2, 30);
        rig.from(family + "-*", model).set(JobKeys.MERGE, true).copiesExactly(30);
        assertEquals(0, rig.copy().loadedNow());
        Rig.write(es, family + "-1", 31, 40);
        Rig.write(es, Rig.numbered(es, family + "-2", 1, 0), 41, 45);
        assertEquals(15, rig.copiesExactly(45).loadedNow());

        es.delete("/" + family + "-1");
        Rig.write(es, family + "-2", 46, 47);
        assertEquals(2, rig.copiesExactly(47).loadedNow());
    }

    @Test
    void followsADataStreamThroughARollover() {
        String stream = SearchServer.uniqueName("stream");
        es.put(
                "/_index_template/" + stream,
                "{\"index_patterns\": [\"" + stream + "\"], \"data_stream\": {\"timestamp_field\": {\"name\": \"at\"}},"
                        + " \"template\": {\"settings\": {\"number_of_replicas\": 0}, \"mappings\": " + Rig.MAPPING
                        + "}}");
        es.post("/" + stream + "/_doc?refresh", Rig.document(1));
        rig.set(SourceKeys.INDEX, stream).copiesExactly(1);
        es.post("/" + stream + "/_doc?refresh", Rig.document(2));
        es.post("/" + stream + "/_rollover", "");
        es.post("/" + stream + "/_doc?refresh", Rig.document(3));
        rig.copiesExactly(3);
    }

    @Test
    void anUpdateReplacesItsRowInAUniqueTable() {
        String index = Rig.numbered(es, 1, 3);
        rig.from(index, Model.UNIQUE).copiesExactly(3);
        es.put("/" + index + "/_doc/2?refresh", Rig.document(22));
        assertEquals(1, rig.copy().loadedNow());
        assertEquals(List.of(1L, 3L, 22L), rig.numbers());
    }

    @Test
    void aDocumentUpdatedBeforeItsTurnIsNotLeftOut() {
        String index = Rig.numbered(es, 1, 50);
        rig.proxy.on(Rig::readsWindow, HttpFault.before(() -> Rig.write(es, index, 45, 50)));
        rig.from(index, Model.DUPLICATE)
                .set(SourceKeys.PROFILE, false)
                .set(CopyKeys.READERS, 1)
                .copiesExactly(50);
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void endsEqualToASourceThatWasWrittenThroughout(Model model) {
        String index = Rig.numbered(es, 2, 200);
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            Random random = new Random(7);
            for (int next = 201; !stop.get() && next < 1500; next += 3) {
                int old = model == Model.UNIQUE ? random.nextInt(1, next) : next + 2;
                es.bulk(index, "{\"index\": {\"_id\": \"" + old + "\"}}\n" + Rig.document(-next) + "\n");
                Rig.write(es, index, next, next + 1);
            }
        });
        rig.from(index, model).set(CopyKeys.BATCH_ROWS, 50).set(CopyKeys.VERIFY, false);
        try {
            rig.copy();
            rig.copy();
        } finally {
            stop.set(true);
            writer.join();
        }
        CopiedTable last =
                rig.set(CopyKeys.VERIFY, true).set(VerifyKeys.EVERYTHING, true).copy();
        assertTrue(last.verification().orElseThrow().verdict().equals(Verdict.EQUAL), last.summary());
        assertTrue(es.count(index) > 200);
    }

    @Test
    void anUpdateReachesADuplicateTableEvenWithoutAVerification() {
        String index = Rig.numbered(es, 1, 3);
        rig.from(index, Model.DUPLICATE).set(CopyKeys.VERIFY, false).copiesExactly(3);
        es.put("/" + index + "/_doc/2?refresh", Rig.document(22));

        rig.endsAs(Verdict.EQUAL);

        assertEquals(List.of(1L, 3L, 22L), rig.numbers());
    }

    @Test
    void aDeleteIsReportedAndHoldsBackLaterStatements() {
        String index = Rig.numbered(es, 1, 3);
        assertTrue(rig.from(index, Model.UNIQUE)
                .copiesExactly(3)
                .verification()
                .orElseThrow()
                .verdict()
                .equals(Verdict.EQUAL));
        es.delete("/" + index + "/_doc/2?refresh");
        assertTrue(Rig.reports(rig.copiesExactly(3), VerifyCode.VERIFY_DELETED));
        assertTrue(Rig.reports(rig.set(CopyKeys.SQL_AFTER, "DROP TABLE @table").copy(), CopyCode.SQL_AFTER_WAITS));
        assertEquals(List.of(Rig.TABLE), rig.doris.tables());
    }

    @Test
    void aSourceThatIsWrittenDuringTheVerificationIsAWarning() {
        String index = Rig.numbered(es, 1, 3);
        rig.proxy.on(Rig::closesComparison, HttpFault.before(() -> Rig.write(es, index, 4, 4)));
        assertTrue(Rig.reports(rig.from(index, Model.UNIQUE).copiesExactly(3), VerifyCode.VERIFY_BEHIND));
        assertTrue(rig.copiesExactly(4).verification().orElseThrow().verdict().equals(Verdict.EQUAL));
    }

    /** Makes the documents that match a query invisible to searches, as if their writes were still on the way. */
    private void hide(String query) {
        HttpFault hiding = (request, server) -> server.apply(request.withBody(request.body()
                .replaceFirst(
                        "\\{\"bool\":\\{\"filter\"",
                        Matcher.quoteReplacement("{\"bool\":{\"must_not\":" + query + ",\"filter\""))));
        rig.proxy.on("preference=", hiding).always();
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aWriteThatBecomesVisibleLateIsNotMissed(Model model) {
        String index = Rig.numbered(es, 1, 50);
        hide("{\"terms\":{\"n\":[1,17,18,49]}}");
        assertEquals(
                46, rig.from(index, model).set(CopyKeys.VERIFY, false).copy().loaded());
        rig.unset(CopyKeys.VERIFY).fails(SourceCode.DOCUMENTS_HIDDEN);
        rig.proxy.clearFaults();
        assertEquals(4, rig.copiesExactly(50).loadedNow());
    }

    @Test
    void anUpdateDoesNotMaskALateWrite() {
        String index = Rig.numbered(es, 1, 10);
        hide("{\"term\":{\"n\":8}}");
        rig.from(index, Model.UNIQUE).set(CopyKeys.VERIFY, false).copy();
        rig.proxy.clearFaults();
        Rig.write(es, index, 7, 7);
        assertEquals(2, rig.copy().loadedNow());
        assertEquals(Rig.upTo(10), rig.numbers());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aLateWriteBelowTheHolesThatAreKeptIsFoundByCount(Model model) {
        String index = es.createIndex("holes", "{}");
        es.index(
                index,
                IntStream.rangeClosed(1, 16_400)
                        .mapToObj(n -> "{\"n\": " + n + ", \"odd\": " + (n % 2 == 1) + "}")
                        .toList());
        hide("{\"term\":{\"n\":3}}");
        rig.from(index, model)
                .unset(CopyKeys.BATCH_ROWS)
                .set(CopyKeys.QUERY, "odd:true")
                .set(CopyKeys.VERIFY, false);
        assertEquals(8_199, rig.set(SourceKeys.PROFILE, false).copy().loaded());
        assertEquals(0, rig.copy().loadedNow());
        rig.proxy.clearFaults();
        assertEquals(1, rig.copy().loadedNow());
        assertEquals(8_200, rig.doris.count(Rig.TABLE));
    }

    @Test
    void aFieldThatAppearsIsRescuedAndReported() {
        String index = Rig.numbered(es, 1, 3);
        rig.from(index, Model.UNIQUE).copiesExactly(3);
        es.put("/" + index + "/_doc/4?refresh", "{\"n\": 4, \"fresh\": \"x\"}");
        assertEquals(Map.of("fresh", 1L), rig.copiesExactly(4).rescued());
        assertEquals("{\"fresh\":\"x\"}", rig.doris.value("SELECT _rescued FROM copied WHERE n = 4"));
    }

    @Test
    void aRestoredCopyIsNoNewMember() {
        String family = SearchServer.uniqueName("kept");
        String index = Rig.numbered(es, family + "-a", 1, 3);
        String snapshot = "/_snapshot/" + family + "/one";
        es.put("/_snapshot/" + family, "{\"type\": \"fs\", \"settings\": {\"location\": \"" + family + "\"}}");
        es.put(snapshot + "?wait_for_completion=true", "{\"indices\": \"" + index + "\"}");
        rig.from(family + "-*", Model.DUPLICATE).set(JobKeys.MERGE, true).copiesExactly(3);

        es.post(
                snapshot + "/_restore?wait_for_completion=true",
                "{\"rename_pattern\": \"-a\", \"rename_replacement\": \"-b\"}");
        assertTrue(Rig.reports(rig.copiesExactly(3), SourceCode.INDEX_IS_A_COPY));

        Rig.write(es, family + "-b", 4, 4);
        rig.fails(SourceCode.INDEX_COPY_WRITTEN);
    }

    @Test
    void followsUntilStoppedAndShowsTheLag() {
        String family = SearchServer.uniqueName("live");
        Rig.numbered(es, family + "-1", 1, 5);
        List<String> rounds = new CopyOnWriteArrayList<>();
        rig.from(family + "-*", Model.UNIQUE)
                .set(JobKeys.MERGE, true)
                .set(CopyKeys.FOLLOW, true)
                .set(CopyKeys.FOLLOW_INTERVAL, 1);
        RunResult<CopiedTable> result = rig.run(new Narrator() {
            @Override
            public boolean isCancelled() {
                return rounds.size() == 2;
            }

            @Override
            protected void showDetail(String text) {
                if (text.contains("lag") && rounds.add(text) && rounds.size() == 1) {
                    Rig.write(es, family + "-1", 6, 8);
                    Rig.write(es, Rig.numbered(es, family + "-2", 1, 0), 9, 10);
                }
            }
        });
        assertTrue(result.isComplete(), Rig.describe(result));
        assertTrue(rounds.get(1).matches("5 documents in the last round; lag [\\d.]+ s"), rounds.toString());
        assertEquals(Rig.upTo(10), rig.numbers());
    }
}
