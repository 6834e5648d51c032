package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.cutover.CutoverCode;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.SavedCopy;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.SqlFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CutoverTest extends CutoverCase {
    private String store(String name, String clientType, String aliases) {
        return rig.es.createIndexNamed(
                name,
                """
                {"settings": {"number_of_shards": 2}, "aliases": {%s},
                 "mappings": {"properties": {"n": {"type": "long"}, "w": {"type": "long"}, "client": {"type": "%s"}}}}"""
                        .formatted(aliases, clientType));
    }

    @Test
    void aLongBecomesAnAddressWhileTheStoreIsWrittenAndRead() throws MigrationException {
        String alias = SearchServer.uniqueName("store");
        String first = store(alias + "_v1", "long", "\"" + alias + "\": {}");
        try (Traffic old = new Traffic(rig.es, first, n -> ", \"client\": " + (167_772_160 + n))) {
            rig.set(SourceKeys.INDEX, alias).copy();
            assertEquals("BIGINT", typeOf(LIVE, "client"));
            String second = store(alias + "_v2", "ip", "");
            try (Traffic traffic =
                    new Traffic(rig.es, second, n -> ", \"client\": \"10.0." + n / 256 + "." + n % 256 + "\"")) {
                rig.es.post(
                        "/_aliases",
                        """
                        {"actions": [{"remove": {"index": "%2$s", "alias": "%1$s"}}, {"add": {"index": "%3$s", "alias": "%1$s"}}]}"""
                                .formatted(alias, first, second));

                rig.doris
                        .onStatement("COUNT\\(\\*\\) FROM .*_new_", SqlFault.run(() -> traffic.burst(true)))
                        .always();
                traffic.write().read(rig.doris, LIVE);

                rig.set(CutoverKeys.DELETES, true);
                RebuiltTable table = cutOver(RebuiltTable.Status.SWAPPED);
                traffic.stop();
                rig.doris.clearFaults();

                assertEquals(
                        "::ffff:10.0.0.7",
                        rig.doris.value("SELECT CAST(client AS STRING) FROM " + LIVE + " WHERE n = 7"));
                assertEquals(Set.of(LIVE, table.kept().orElseThrow().table()), Set.copyOf(rig.doris.tables()));
                old.assertHeldBy(rig.doris, table.kept().orElseThrow().table());
                assertTrue(rig.set(CutoverKeys.DELETES, true).copy().loadedNow() < Traffic.STEADY);
                traffic.assertHeldBy(rig.doris, LIVE);
            }
        }
    }

    @Test
    void bothVersionsOfTheStoreShareATableWhileTheAliasSpansThem() throws MigrationException {
        String alias = SearchServer.uniqueName("store");
        rig.es.index(store(alias + "_v1", "long", "\"" + alias + "\": {}"), "{\"client\": 167772161}");
        rig.set(SourceKeys.INDEX, alias).copy();
        rig.es.index(store(alias + "_v2", "ip", "\"" + alias + "\": {}"), "{\"client\": \"10.0.0.2\"}");

        cutOver(RebuiltTable.Status.SWAPPED);

        assertEquals(
                List.of("10.0.0.2", "167772161"), rig.doris.column("SELECT client FROM " + LIVE + " ORDER BY client"));
    }

    @ParameterizedTest
    @CsvSource({"UNIQUE, missing", "UNIQUE, differing", "DUPLICATE, doubled"})
    void aDifferenceThatRepairCannotMendMeansNoSwap(Model model, String fault) throws MigrationException {
        String index = liveTable(model);
        rig.doris
                .onStatement("COUNT\\(\\*\\) FROM .*_new_", SqlFault.run(() -> {
                    Rig.write(rig.es, index, 31, 35);
                    switch (fault) {
                        case "missing" -> rig.doris.removeRows(staging(), "n = 7");
                        case "differing" -> rig.doris.changeRows(staging(), "n = 7", "n", "-7");
                        default -> rig.doris.doubleRows(staging(), "n = 7");
                    }
                }))
                .always();

        RebuiltTable table = cutOver(RebuiltTable.Status.NOT_SWAPPED);

        String faulty = staging();
        assertTrue(said(table, CutoverCode.STAGING_DIFFERS).contains(faulty));
        assertTrue(said(table, VerifyCode.valueOf("VERIFY_" + fault.toUpperCase(Locale.ROOT)))
                .matches(".*\\b7\\b.*"));
        assertEquals(List.of(), rig.doris.statements(SWAP));
        assertEquals(Rig.upTo(30), rig.numbers());

        rig.doris.clearFaults();
        cutOver(RebuiltTable.Status.SWAPPED);
        assertEquals(Rig.upTo(35), rig.numbers());
        assertTrue(rig.doris.tables().contains(faulty));
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void writesAndDeletesAroundTheVerificationAndTheSwapAllArrive(Model model) throws MigrationException {
        String index = liveTable(model);
        rig.doris.onStatement("COUNT\\(\\*\\) FROM .*_new_", SqlFault.run(() -> {
            rig.es.delete("/" + index + "/_doc/1");
            Rig.write(rig.es, index, 31, 35);
        }));
        rig.doris.onStatement(SWAP, SqlFault.run(() -> {
            rig.es.delete("/" + index + "/_doc/2");
            Rig.write(rig.es, index, 36, 40);
        }));
        rig.set(CutoverKeys.DELETES, true);

        cutOver(RebuiltTable.Status.SWAPPED);

        assertEquals(Rig.upTo(40).subList(2, 40), rig.numbers());
    }

    @Test
    void theFirstCutOverRenames() throws MigrationException {
        rig.from(Rig.numbered(rig.es, 1, 30), Model.UNIQUE).set(JobKeys.TABLE_NAME, "t".repeat(64));
        rig.doris
                .onStatement(" RENAME ", SqlFault.dropConnection().afterEffect())
                .after(2);

        assertEquals(Optional.empty(), cutOver(RebuiltTable.Status.SWAPPED).kept());

        assertEquals(List.of("t".repeat(64)), rig.doris.tables());
        assertEquals(30, rig.doris.count("t".repeat(64)));
        assertEquals(0, rig.copy().loadedNow());
        said(
                only(
                        Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state).swapBack(Progress.NONE),
                        RebuiltTable.Status.NOT_SWAPPED),
                CutoverCode.NOTHING_TO_SWAP_BACK);
    }

    @Test
    void aLostReplyIsNotTakenForAFailure() throws MigrationException {
        liveTable(Model.DUPLICATE);
        rig.doris.onStatement(SWAP, SqlFault.dropConnection().afterEffect()).always();

        cutOver(RebuiltTable.Status.SWAPPED);
        assertEquals("INT", typeOf(LIVE, "n"));
        swapBack(RebuiltTable.Status.SWAPPED_BACK);

        assertEquals("BIGINT", typeOf(LIVE, "n"));
        assertEquals(2, rig.doris.statements(SWAP).size());
    }

    @Test
    void aSwapThatLandsAfterTheRunGaveUpIsNotSentAgain() throws MigrationException {
        String index = liveTable(Model.DUPLICATE);
        rig.doris.onStatement(SWAP, SqlFault.dropConnection());
        said(cutOver(RebuiltTable.Status.IN_DOUBT), CutoverCode.SWAP_IN_DOUBT);
        rig.doris.execute(rig.doris.statements(SWAP).get(0));
        Rig.write(rig.es, index, 31, 35);
        rig.fails(CopyCode.SWAP_UNDER_WAY);

        cutOver(RebuiltTable.Status.SWAPPED);

        assertEquals(1, rig.doris.statements(SWAP).size());
        assertEquals("INT", typeOf(LIVE, "n"));
        assertEquals(Rig.upTo(35), rig.numbers());
    }

    @Test
    void aRefusedSwapLeavesTheLiveTableItsJournal() throws MigrationException {
        String index = liveTable(Model.DUPLICATE);
        rig.doris.onStatement(SWAP, SqlFault.fail("Table's state is not NORMAL"));
        assertTrue(said(cutOver(RebuiltTable.Status.NOT_SWAPPED), DorisCode.DORIS_REFUSED)
                .contains("NORMAL"));
        Rig.write(rig.es, index, 31, 35);
        rig.unset(TableKeys.COLUMN_TYPE.of("n")).copiesExactly(35);

        // Other settings than the unfinished build's must not be served by its table.
        String unfinished = staging();
        rig.set(TableKeys.BUCKETS, 3);
        assertTrue(said(cutOver(RebuiltTable.Status.SWAPPED), CutoverCode.STAGING_LEFT)
                .contains(unfinished));
        assertTrue(rig.doris
                .select("SHOW CREATE TABLE " + LIVE)
                .get(0)
                .get("Create Table")
                .contains("BUCKETS 3"));
    }

    @Test
    void swappingBackRestoresTheTableAndItsJournalAndCanBeRepeated() throws MigrationException {
        String index = liveTable(Model.DUPLICATE);
        Rig.write(rig.es, index, 31, 35);
        cutOver(RebuiltTable.Status.SWAPPED);
        rig.doris.onStatement(" RENAME ", SqlFault.fail("no master"));
        Job back = rig.job.with(CutoverKeys.SWAP_BACK, LIVE);
        said(
                Migration.of(back, JdbcTarget.of(back), rig.state)
                        .swapBack(Progress.NONE)
                        .tables()
                        .get(0),
                CutoverCode.SWAP_UNSETTLED);

        swapBack(RebuiltTable.Status.SWAPPED_BACK);
        RebuiltTable again = swapBack(RebuiltTable.Status.SWAPPED_BACK);

        assertEquals(Rig.upTo(30), rig.numbers());
        assertEquals("INT", typeOf(again.kept().orElseThrow().table(), "n"));
        assertEquals(
                5, rig.unset(TableKeys.COLUMN_TYPE.of("n")).copiesExactly(35).loadedNow());
    }

    @Test
    void waitsForACopyThatFollowsTheLiveTable() throws MigrationException {
        liveTable(Model.UNIQUE);
        Journal following =
                Journal.open(SavedCopy.in(rig.state).get(0).journals().get(LIVE), false);
        try (following) {
            said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.LIVE_TABLE_BEING_COPIED);
        }

        cutOver(RebuiltTable.Status.SWAPPED);

        assertEquals(2, rig.doris.tables().size());
    }

    @Test
    void aSourceWithoutSequenceNumbersCatchesUpByRepair(@TempDir Path folder) throws MigrationException {
        rig.close();
        rig = new Rig<>(SearchServers.ELASTICSEARCH_5.get(), Doris.openDouble(), folder);
        String index = rig.es.createIndex("dated", "{}");
        try (Traffic traffic =
                new Traffic(rig.es, index, n -> ", \"at\": \"" + Instant.now().truncatedTo(ChronoUnit.MILLIS) + "\"")) {
            rig.doris
                    .onStatement("COUNT\\(\\*\\) FROM .*_new_", SqlFault.run(() -> traffic.burst(true)))
                    .always();
            rig.set(SourceKeys.INDEX, index);
            cutOver(RebuiltTable.Status.SWAPPED);

            traffic.assertHeldBy(rig.doris, LIVE);
        }
    }

    @Test
    void rebuildsFromADump(@TempDir Path folder) throws IOException, MigrationException {
        Files.writeString(folder.resolve("m.json"), Rig.MAPPING);
        Files.writeString(folder.resolve("d.jsonl"), Rig.document(1) + "\n" + Rig.document(2) + "\n");
        rig.doris.execute(
                "CREATE TABLE " + LIVE + " (n INT) DISTRIBUTED BY HASH(n) PROPERTIES ('replication_num' = '1')");
        rig.unset(SourceKeys.URL)
                .set(SourceKeys.FILE, folder.resolve("m.json"))
                .set(SourceKeys.DOCS, folder.resolve("d.jsonl"));

        assertTrue(cutOver(RebuiltTable.Status.SWAPPED).kept().isPresent());

        assertEquals(Rig.upTo(2), rig.numbers());
    }
}
