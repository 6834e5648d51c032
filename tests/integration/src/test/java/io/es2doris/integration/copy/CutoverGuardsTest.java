package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.cutover.CutoverCode;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.doris.Privilege;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** New tables that equal their source, and still must not go live unannounced. */
class CutoverGuardsTest extends CutoverCase {
    @Test
    void refusesToSwapInAnEmptyTableOrToReplaceAView() throws MigrationException {
        liveTable(Model.UNIQUE);
        rig.set(CopyKeys.QUERY, "n:0");
        said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_EMPTY);

        rig.doris.execute("CREATE VIEW seen AS SELECT n FROM " + LIVE);
        rig.unset(CopyKeys.QUERY).set(JobKeys.TABLE_NAME, "seen");
        said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.LIVE_TABLE_IS_VIEW);

        rig.set(CopyKeys.SQL_BEFORE, "TRUNCATE TABLE " + LIVE);
        assertTrue(assertThrows(MigrationException.class, () -> cutOver(RebuiltTable.Status.NOT_SWAPPED))
                .is(JobCode.COPY_OPTION_CLASH));
        assertEquals(Rig.upTo(30), rig.numbers());
    }

    @Test
    void documentsThatOnlyTheNewTableRejectsNeedConsent() throws MigrationException {
        String index = liveTable(Model.DUPLICATE);
        rig.es.put("/" + index + "/_doc/31?refresh=true", "{\"n\": 31}");
        rig.set(TableKeys.PARTITION_FIELD, "at");
        said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_REJECTS);

        rig.set(CutoverKeys.ACCEPT_REJECTS, true);
        RebuiltTable table = cutOver(RebuiltTable.Status.SWAPPED);

        assertTrue(Files.exists(table.copy().orElseThrow().rejectsFile().orElseThrow()));
        assertEquals(Rig.upTo(30), rig.numbers());
    }

    @Test
    void rowsOfDroppedIndicesAreCarriedOverUnlessTheyWouldChange() throws MigrationException {
        String family = SearchServer.uniqueName("days");
        String dropped = Rig.numbered(rig.es, family + "-1", 1, 300);
        Rig.write(rig.es, Rig.numbered(rig.es, family + "-2", 1, 0), 301, 303);
        rig.set(SourceKeys.INDEX, family + "-*").set(JobKeys.MERGE, true).copy();
        rig.es.delete("/" + dropped);

        rig.set(TableKeys.COLUMN_TYPE.of("at"), "DATE");
        assertTrue(said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_LOSES_HISTORY)
                .contains(": at."));
        rig.unset(TableKeys.COLUMN_TYPE.of("at")).set(TableKeys.TIME_ZONE, "+08:00");
        assertTrue(said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_LOSES_HISTORY)
                .contains(": at."));
        rig.unset(TableKeys.TIME_ZONE).set(TableKeys.COLUMN_TYPE.of("n"), "INT");
        assertTrue(said(cutOver(RebuiltTable.Status.SWAPPED), VerifyCode.RETIRED_ROWS_KEPT)
                .contains(dropped));

        assertEquals(Rig.upTo(303), rig.numbers());
        assertEquals(
                300, rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL).count(Tally.KEPT));
    }

    @Test
    void rowsOfDeletedDocumentsAndOfOtherWritersAreLostOnlyOnRequest() throws MigrationException {
        String index = liveTable(Model.DUPLICATE);
        rig.es.delete("/" + index + "/_doc/7?refresh=true");
        Rig.write(rig.es, index, 31, 35);
        assertTrue(said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_LOSES_ROWS)
                .contains("such as 7,"));

        rig.doris.execute("INSERT INTO " + LIVE + " (_id, n) VALUES ('theirs', 0)");
        rig.set(CutoverKeys.DELETES, true);
        said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_LOSES_ROWS);

        rig.doris.execute("DELETE FROM " + LIVE + " WHERE _id = 'theirs'");
        said(cutOver(RebuiltTable.Status.SWAPPED), CutoverCode.STAGING_SMALLER);
    }

    @Test
    void aKeyThatMergesDocumentsNeedsConsentOnce() throws MigrationException {
        String index = rig.es.createIndex("alike", "{\"mappings\": " + Rig.MAPPING + "}");
        rig.es.index(index, "{\"n\": 1}", "{\"n\": 1}", "{\"n\": 1}");
        rig.from(index, Model.UNIQUE).copy();
        rig.set(TableKeys.KEY_COLUMNS, "n");
        said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_COLLAPSES);
        assertEquals(3, rig.numbers().size());

        rig.set(CutoverKeys.ACCEPT_REJECTS, true);
        said(cutOver(RebuiltTable.Status.SWAPPED), VerifyCode.VERIFY_COLLAPSED);
        rig.unset(CutoverKeys.ACCEPT_REJECTS);
        said(cutOver(RebuiltTable.Status.SWAPPED), VerifyCode.VERIFY_COLLAPSED);
    }

    @Test
    void aSmallerTableNeedsConsentAndIsAnnouncedWithBothCounts() throws MigrationException {
        String index = liveTable(Model.UNIQUE);
        rig.es.delete("/" + index);
        Rig.numbered(rig.es, index, 1, 2);

        said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_LOSES_ROWS);
        rig.set(CopyKeys.ACCEPT_REMOVAL, true);
        assertTrue(said(cutOver(RebuiltTable.Status.SWAPPED), CutoverCode.STAGING_SMALLER)
                .contains("28 of the 30 rows"));
    }

    @Test
    void anIndexThatWasFilledButNotRefreshedIsNotSwappedIn() throws MigrationException {
        String index = liveTable(Model.UNIQUE);
        rig.es.delete("/" + index);
        Rig.numbered(rig.es, index, 1, 1);
        rig.es.put("/" + index + "/_settings", "{\"refresh_interval\": -1}");
        IntStream.rangeClosed(2, 30).forEach(n -> rig.es.put("/" + index + "/_doc/" + n, Rig.document(n)));
        said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.STAGING_INCOMPLETE);

        rig.es.refresh(index);
        cutOver(RebuiltTable.Status.SWAPPED);
        assertEquals(Rig.upTo(30), rig.numbers());
    }

    @Test
    void aUserWhoMayNotAlterIsToldBeforeAnythingIsBuilt() throws MigrationException {
        liveTable(Model.UNIQUE);
        rig.doris.addUser("loader", "secret", Privilege.SELECT, Privilege.LOAD, Privilege.CREATE);
        rig.set(JobKeys.DORIS_USER, "loader").set(JobKeys.DORIS_PASSWORD, "secret");

        said(cutOver(RebuiltTable.Status.NOT_SWAPPED), CutoverCode.SWAP_FORBIDDEN);

        assertEquals(List.of(LIVE), rig.doris.tables());
    }
}
