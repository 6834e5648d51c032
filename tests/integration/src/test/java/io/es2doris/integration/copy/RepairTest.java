package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.record.RecordTable;
import io.es2doris.core.repair.RepairCode;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever has happened to the source or the table, a copy brings the table right, and destroys nothing unasked. */
@Timeout(120)
class RepairTest {
    private final SearchServer es = SearchServers.openSearch();

    @TempDir
    Path folder;

    @AutoClose
    private Rig<Doris> rig;

    @BeforeEach
    void open() {
        rig = Rig.plain(folder);
    }

    private String aliased(String alias, String suffix, int first, int last) {
        String index = Rig.numbered(es, alias + suffix, 2, 0);
        Rig.write(es, index, first, last);
        es.put("/" + index + "/_alias/" + alias, "{}");
        return index;
    }

    private void delete(String index, int first, int last) {
        es.bulk(
                index,
                IntStream.rangeClosed(first, last)
                        .mapToObj(n -> "{\"delete\": {\"_id\": \"" + n + "\"}}\n")
                        .collect(Collectors.joining()));
        es.refresh(index);
    }

    /** Gives the row another {@code n} and leaves its marks; a DUPLICATE table then has both. */
    private void tamper(String id, long n) {
        boolean numbered = rig.doris.rows(Rig.TABLE).get(0).containsKey("_seq_no");
        String marks = numbered ? "_seq_no, _batch" : "_batch";
        rig.doris.execute(
                "INSERT INTO copied (_id, n, tags, at, %s) SELECT _id, %d, tags, at, %s FROM copied WHERE _id = '%s'"
                        .formatted(marks, n, marks, id));
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aRunThatFindsNothingNewReadsNoDocumentAndStillFindsOneWrongRow(Model model) {
        String index = Rig.numbered(es, 2, 5000);
        rig.from(index, model).unset(CopyKeys.BATCH_ROWS);
        assertEquals(0, rig.endsAs(Verdict.EQUAL).count(Tally.COMPARED), "Every checksum was foretold");
        assertEquals(0, rig.endsAs(Verdict.EQUAL).count(Tally.COMPARED));

        tamper("7", -7);
        rig.doris.execute("DELETE FROM copied WHERE _id = '4321'");
        es.put("/" + index + "/_doc/9?refresh", Rig.document(9));
        Verification mended = rig.endsAs(Verdict.EQUAL);

        assertTrue(mended.count(Tally.COMPARED) < 20, mended.summary());
        assertEquals(Rig.upTo(5000), rig.numbers());
    }

    @Test
    void rowsThatOnlyDorisCanPrintAreReadOnce() {
        String index = es.createIndex("objects", "{}");
        es.index(index, "{\"o\": {\"a\": 1.5, \"b\": true}}", "{\"o\": {\"a\": 0.1}}");

        assertEquals(2, rig.from(index, Model.UNIQUE).endsAs(Verdict.EQUAL).count(Tally.COMPARED));
        assertEquals(0, rig.endsAs(Verdict.EQUAL).count(Tally.COMPARED));
    }

    @Test
    void theChecksumsOfPlainValuesAreForetold() {
        String index = es.createIndex(
                "plain",
                """
                {"mappings": {"properties": {"b": {"type": "boolean"}, "f": {"type": "float"}, "d": {"type": "double"},
                  "at": {"type": "date"}, "ip": {"type": "ip"}, "u": {"type": "unsigned_long"}, "k": {"type": "keyword"},
                  "p": {"type": "scaled_float", "scaling_factor": 100}, "ns": {"type": "long"}, "ks": {"type": "keyword"}}}}""");
        es.index(
                index,
                """
                {"b": true, "f": 1.1, "d": 0.30000000000000004, "at": "2024-01-01T10:00:00.12Z", "ip": "10.0.0.1",\
                 "u": 18446744073709551615, "k": "杭\\n\\"州", "p": 7.9, "ns": [1, 2], "ks": ["a\\"b", ""]}""",
                "{\"b\": false, \"f\": 3, \"d\": -12.50, \"at\": 0, \"k\": \"\", \"ns\": [], \"ks\": \"one\"}",
                "{}");

        assertEquals(0, rig.from(index, Model.UNIQUE).endsAs(Verdict.EQUAL).count(Tally.COMPARED));
    }

    @Test
    void aRowThatAnotherWriterNumberedHigherIsReplacedAndLaterUpdatesStillArrive() {
        String index = Rig.numbered(es, 1, 10);
        rig.from(index, Model.UNIQUE).copy();
        rig.doris.execute(
                "INSERT INTO copied (_id, n, _seq_no) VALUES ('7', -7, 5000), ('8', -8, 5000)",
                "DELETE FROM copied WHERE _id = '8'");
        assertEquals(
                List.of(1L, 1L), List.of(rig.verify().missing(), rig.verify().differing()));

        rig.endsAs(Verdict.EQUAL);
        es.put("/" + index + "/_doc/7?refresh", Rig.document(11));

        assertEquals(0, rig.endsAs(Verdict.EQUAL).count(Tally.RELOADED));
        assertEquals(List.of(1L, 2L, 3L, 4L, 5L, 6L, 8L, 9L, 10L, 11L), rig.numbers());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChangedKeyOfTheUsersOwnLeavesNoOldRow(boolean firstRelease) {
        String index = Rig.numbered(es, 1, 5);
        rig.from(index, Model.UNIQUE).set(TableKeys.KEY_COLUMNS, "n");
        (firstRelease ? rig.createAsFirstRelease() : rig).copy();
        es.put("/" + index + "/_doc/2?refresh", Rig.document(6));

        rig.endsAs(Verdict.EQUAL);

        assertEquals(List.of(1L, 3L, 4L, 5L, 6L), rig.numbers());
    }

    @Test
    void aDocumentGetsBackTheKeyThatADeletedOneHadTaken() {
        String index = Rig.numbered(es, 1, 1);
        rig.from(index, Model.UNIQUE).set(TableKeys.KEY_COLUMNS, "n").copy();
        es.put("/" + index + "/_doc/later?refresh", Rig.document(1));
        assertEquals(1, rig.endsAs(Verdict.EQUAL).count(Tally.COLLAPSED));
        es.delete("/" + index + "/_doc/later?refresh");

        rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL);

        assertEquals(List.of("1"), rig.doris.column("SELECT _id FROM copied"));
    }

    @ParameterizedTest
    @CsvSource({"SPLIT, UNIQUE", "SHRINK, DUPLICATE", "CLONE, DUPLICATE", "REINDEX, UNIQUE", "REINDEX, DUPLICATE"})
    void documentsUnderANewNameAreThereOnce(Moves way, Model model) {
        String alias = SearchServer.uniqueName("moved");
        String old = aliased(alias, "-a", 1, 40);
        aliased(alias, "-b", 41, 50);
        rig.from(alias, model).copy();
        way.move(es, alias, old, alias + "-new");
        es.put("/" + alias + "-new/_doc/3", Rig.document(51));
        delete(alias + "-new", 40, 40);
        assertNotEquals(Verdict.EQUAL, rig.verify().verdict());

        assertEquals(1, rig.endsAs(Verdict.DIFFERS).count(Tally.DELETED));
        assertEquals(50, rig.numbers().size());

        rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL);
        assertEquals(Lists.filter(Rig.upTo(51), n -> n != 3 && n != 40), rig.numbers());
    }

    @Test
    void aMonthThatWasReindexedUnderAnotherDateIsThereOnceAlsoWithoutAVerification() {
        String alias = SearchServer.uniqueName("orders");
        String old = aliased(alias, "-202401", 1, 30);
        rig.from(alias, Model.DUPLICATE).set(CopyKeys.VERIFY, false).copy();

        Moves.REINDEX.move(es, alias, old, alias + "-202402");

        assertEquals(30, rig.endsAs(Verdict.EQUAL).count(Tally.REMOVED));
        assertEquals(Rig.upTo(30), rig.numbers());
    }

    @Test
    void aDroppedDayStaysThoughTheNextUsesItsIdsAndSoDoesOneThatIsMadeAgain() {
        String alias = SearchServer.uniqueName("days");
        String first = aliased(alias, "-2024.01.01", 1, 10);
        rig.from(alias, Model.DUPLICATE).set(CutoverKeys.DELETES, true).copy();
        es.index(aliased(alias, "-2024.01.02", 1, 0), Rig.document(11), Rig.document(12));
        es.delete("/" + first);
        assertEquals(10, rig.endsAs(Verdict.EQUAL).count(Tally.KEPT));

        aliased(alias, "-2024.01.01", 13, 13);

        assertEquals(10, rig.endsAs(Verdict.EQUAL).count(Tally.KEPT));
        assertEquals(Rig.upTo(13), rig.numbers());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDownsampledIndexIsReadOnlyWhereTheTableLacksItsOriginal(boolean copied) {
        String alias = SearchServer.uniqueName("metrics");
        String raw = aliased(alias, "-raw", 1, 10);
        aliased(alias, "-now", 11, 12);
        rig.from(alias, Model.DUPLICATE);
        if (copied) {
            rig.copy();
        }
        String sums = aliased(alias, "-sums", 100, 100);
        es.delete("/" + raw);
        // Only Elasticsearch with its X-Pack downsamples, and this is how it marks the result.
        rig.proxy
                .on("_settings/index.uuid", HttpFault.rewrite(reply -> reply.withObject(
                                "/" + sums + "/settings/index/downsample/source")
                        .put("name", raw)))
                .always();

        assertEquals(copied, Rig.reports(rig.copy(), SourceCode.INDEX_IS_DOWNSAMPLED));
        assertEquals(copied ? Rig.upTo(12) : List.of(11L, 12L, 100L), rig.numbers());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aRestoreTakesTheTableBackToo(Model model) {
        String index = Rig.numbered(es, 1, 40);
        String snapshot = "/_snapshot/" + index + "/one";
        es.put("/_snapshot/" + index, "{\"type\": \"fs\", \"settings\": {\"location\": \"" + index + "\"}}");
        es.put(snapshot + "?wait_for_completion=true", "{\"indices\": \"" + index + "\"}");
        es.put("/" + index + "/_doc/1", Rig.document(-1));
        Rig.write(es, index, 50, 51);
        rig.from(index, model).copy();
        es.post("/" + index + "/_close", "");
        es.post(snapshot + "/_restore?wait_for_completion=true", "");
        Rig.write(es, index, 41, 42);

        rig.set(CopyKeys.MIRROR_DELETES, true).endsAs(Verdict.EQUAL);

        assertEquals(Rig.upTo(42), rig.numbers());
    }

    @Test
    void anIndexThatIsMadeAgainNearlyEmptyTakesNoRowsUnasked() {
        String index = Rig.numbered(es, 1, 30);
        rig.from(index, Model.UNIQUE).copy();
        es.delete("/" + index);
        Rig.numbered(es, index, 1, 2);

        assertTrue(rig.set(CutoverKeys.DELETES, true)
                .fails(RepairCode.REPAIR_NEEDS_CONSENT)
                .contains("28 of the 30"));
        assertEquals(Rig.upTo(30), rig.numbers());

        rig.set(CopyKeys.ACCEPT_REMOVAL, true).endsAs(Verdict.EQUAL);
        assertEquals(Rig.upTo(2), rig.numbers());
    }

    @ParameterizedTest
    @CsvSource({"UNIQUE, false", "DUPLICATE, false", "DUPLICATE, true"})
    void aLostStateDirectoryCostsOnlyTime(Model model, boolean append) {
        String index = Rig.numbered(es, 2, 30);
        rig.from(index, model).copy();
        es.put("/" + index + "/_doc/31", "{\"n\": 31, \"fresh\": 1}");
        delete(index, 30, 30);
        rig.loseState();
        rig.doris.execute("DROP TABLE " + RecordTable.NAME);

        Verification found =
                rig.set(CopyKeys.APPEND, append).set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL);

        assertEquals(1, found.count(Tally.RELOADED));
        // An append takes no earlier row for its own.
        assertEquals(Lists.filter(Rig.upTo(31), n -> n != 30 || append), rig.numbers());
    }

    @Test
    void anEmptiedTableIsFilledAgain() {
        rig.from(Rig.numbered(es, 1, 30), Model.DUPLICATE)
                .set(CopyKeys.VERIFY, false)
                .copy();
        rig.doris.execute("TRUNCATE TABLE copied");

        rig.endsAs(Verdict.EQUAL);

        assertEquals(Rig.upTo(30), rig.numbers());
    }

    @Test
    void deletesUnderAWriterAreNeverPassedOver() {
        String index = Rig.numbered(es, 1, 100);
        rig.from(index, Model.UNIQUE).copy();
        delete(index, 81, 100);
        AtomicInteger next = new AtomicInteger(1000);
        rig.proxy
                .on(
                        Rig::closesComparison,
                        HttpFault.before(() -> Rig.write(es, index, next.get(), next.getAndIncrement())))
                .always();

        RunResult<CopiedTable> result = rig.run();
        assertEquals(
                "differs (80 documents, 100 rows, 20 of deleted documents)",
                result.tables().get(0).verdict().summary());
        assertEquals(Severity.WARNING, result.severity());

        rig.set(CopyKeys.MIRROR_DELETES, true).fails(RepairCode.REPAIR_NEEDS_CONSENT);
        assertEquals(
                20, rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.BEHIND).count(Tally.REMOVED));
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aDocumentDeletedDuringTheFirstCopyLosesItsRow(Model model) {
        String index = Rig.numbered(es, 1, 60);
        rig.proxy
                .on(Rig::readsWindow, HttpFault.before(() -> delete(index, 1, 1)))
                .after(1);

        rig.from(index, model).set(CopyKeys.READERS, 1).endsAs(Verdict.EQUAL);

        assertEquals(Rig.upTo(60).subList(1, 60), rig.numbers());
    }

    @Test
    void followingRemovesDeletesInLaterRoundsAndEndsWithAFreshVerdict() throws Exception {
        String index = Rig.numbered(es, 1, 30);
        try (Following following =
                new Following(rig.from(index, Model.DUPLICATE).set(CutoverKeys.DELETES, true))) {
            delete(index, 29, 30);
            following.next(Event.Compared.class, found -> found.rows() == 28);
            Rig.write(es, index, 29, 29);

            assertEquals(
                    "equal (29 documents, 29 rows)",
                    following.stop().tables().get(0).verdict().summary());
        }
    }

    @Test
    void theLagCountsFromTheLastMomentWhoseWritesAreAllVisible() throws Exception {
        String index = Rig.numbered(es, 1, 3);
        es.put("/" + index + "/_settings", "{\"refresh_interval\": -1}");
        try (Following following = new Following(rig.from(index, Model.UNIQUE))) {
            es.put("/" + index + "/_doc/4", Rig.document(4));
            long written = System.nanoTime();
            following.wholeRound();
            Duration hiddenFor = Duration.ofNanos(System.nanoTime() - written);

            assertTrue(following.next(Event.CaughtUp.class, any -> true).lag().compareTo(hiddenFor) >= 0);
            assertEquals(
                    Verdict.BEHIND, following.stop().tables().get(0).verdict().verdict());
        }
    }

    @Test
    void aSourceWithoutNumbersIsCaughtUpByRepair() {
        rig.close();
        rig = new Rig<>(SearchServers.ELASTICSEARCH_5.get(), Doris.open(), folder);
        String index = rig.es.createIndex("old", "{}");
        Rig.write(rig.es, index, 1, 10);
        rig.from(index, Model.DUPLICATE).copy();
        rig.es.bulk(index, "{\"index\": {\"_id\": \"1\"}}\n" + Rig.document(11));
        Rig.write(rig.es, index, 12, 12);

        rig.endsAs(Verdict.EQUAL);

        assertEquals(Rig.upTo(12).subList(1, 12), rig.numbers());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aTableFromAFileIsRepairedFromIt(Model model) throws IOException {
        Path dump = Files.write(
                folder.resolve("docs.jsonl"),
                Lists.map(
                        List.of(9, 1, 2, 3),
                        n -> "{\"_id\": \"" + (n == 9 ? 1 : n) + "\", \"_source\": " + Rig.document(n) + "}"));
        rig.unset(SourceKeys.URL)
                .set(SourceKeys.TEXT, Rig.MAPPING)
                .set(SourceKeys.DOCS, dump)
                .set(TableKeys.MODEL, model)
                .copy();
        List<Long> right = rig.numbers();
        rig.doris.execute("DELETE FROM copied WHERE n = 1");

        rig.endsAs(Verdict.EQUAL);

        assertEquals(right, rig.numbers());
    }
}
