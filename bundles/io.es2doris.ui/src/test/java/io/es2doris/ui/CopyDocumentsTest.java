package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.LoadFault;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.swt.widgets.Button;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyDocumentsTest extends WizardFixture {
    private static final String LATER_ORDER = "{\"@timestamp\": \"2024-03-01T00:00:00Z\", \"sku\": \"C-3\"}";

    private List<String> skus(String table) {
        return doris.column("SELECT sku FROM " + table).stream().sorted().toList();
    }

    @Test
    void anAddressATickAndFinishFillTheTableAndCatchUpBringsTheRest() {
        String index = orders();

        ticking(index).press("Finish");

        assertEquals(
                List.of(doris.database() + "." + index + "|Copied|2|Passed; compared by value: 2"),
                results().rows("Results"));
        assertEquals(List.of("A-1", "B-2"), skus(index));

        search().put("/" + index + "/_doc/3?refresh", LATER_ORDER);
        results().press("Catch Up");
        results();
        assertEquals(List.of("A-1", "B-2", "C-3"), skus(index));
    }

    @Test
    void aRejectShowsWhileFollowingGoesOn() {
        String index = orders();
        ticking(index).press("Finish");
        doris.refuseRows(row -> "3".equals(row.get("_id")));
        results().press("Follow");
        Screen following = Screen.withButton("Stop").awaitText("Following");

        search().put("/" + index + "/_doc/3?refresh", LATER_ORDER);

        following.awaitText("rejects.jsonl").press("Stop");
        assertTrue(
                results().rows("Results").get(0).contains("reject"), results().everything());
    }

    @Test
    void theCopyPageNarrowsTheCopyAndItsSqlRunsOnlyAfterAYes() {
        String index = orders();
        Screen wizard = ticking(index).press("Next").press("Next").type("From", "2024-02-01");
        assertFalse(wizard.canPress("Finish"));
        wizard.choose("Time field", "@timestamp")
                .unfold("More options")
                .type("After the copy", "SELECT COUNT(*) AS afterwards FROM @table;");

        CompletableFuture<String> question = Screen.answerNextQuestion("Run Statements");
        wizard.press("Finish");

        results();
        assertTrue(question.join().contains("AS afterwards"));
        assertEquals(List.of("B-2"), skus(index));
        assertEquals(1, doris.statements("AS afterwards").size());
    }

    @Test
    void aStoppedCopyIsOfferedOnOpeningAndAsksForItsPasswordAgain() {
        String index = orders();
        Rule hang = doris.onLoad(LoadFault.hang());
        open().type("Address", search().url())
                .type("User", "ann")
                .type("Password", "secret")
                .press("Next")
                .type("Filter", index)
                .tick("Indices", index)
                .press("Finish");
        Screen.await("the load", () -> hang.fired() > 0);
        Screen.withButton("Stop").press("Stop");
        results().awaitText("Stopped").press("Close");
        doris.abortOpenLoads();

        Screen wizard = open();
        assertTrue(wizard.typed("Unfinished copy").contains(index));
        Screen.answerNextQuestion(prompt -> prompt.typeInFirstBox("secret"), "OK");
        wizard.press("Resume");

        results().press("Close");
        assertEquals(List.of("A-1", "B-2"), skus(index));
        assertEquals(Optional.empty(), open().find(Button.class, "Resume"));
    }

    @Test
    void rowsFromElsewhereAreAddedToOnlyAfterAYes() {
        String index = orders();
        ticking(index).press("Finish");
        results().press("Close");
        host = new TestHost(doris, folder.resolve("another computer"));

        Screen wizard = ticking(index).press("Finish").awaitText("Already in Doris");
        wizard.press("Finish");
        assertTrue(results().rows("Results").get(0).contains("|Failed|"));

        Screen.answerNextQuestion("Add to the Rows");
        results().press("Add to the Rows");
        assertTrue(results().rows("Results").get(0).contains("|Copied|2|"));
    }

    @Test
    void aTableThatWasDroppedIsCopiedAgainAfterStartingOver() {
        String index = orders();
        ticking(index).press("Finish");
        results().press("Close");
        doris.execute("DROP TABLE " + index);

        ticking(index).press("Finish");
        Screen.answerNextQuestion("Start Over");
        results().press("Start Over");

        results();
        assertEquals(List.of("A-1", "B-2"), skus(index));
    }

    @Test
    void deletedDocumentsAreCountedBeforeTheirRowsAreRemoved() {
        String index = orders();
        ticking(index).press("Finish");
        results();
        search().delete("/" + index + "/_doc/1?refresh");

        results().press("Find Deleted");
        assertTrue(results().rows("Results").get(0).endsWith("|Rows to remove: 1"));
        assertEquals(List.of("A-1", "B-2"), skus(index));

        Screen.answerNextQuestion("Remove Rows");
        results().press("Remove Rows");
        results();
        assertEquals(List.of("B-2"), skus(index));
    }

    @Test
    void aTableThatCannotHoldTheDataIsReplacedAndCanBeSwappedBack() {
        String index = orders();
        doris.execute(
                "CREATE TABLE " + index
                        + " (sku INT) DUPLICATE KEY(sku) DISTRIBUTED BY HASH(sku) BUCKETS 1 PROPERTIES ('replication_num' = '1')",
                "INSERT INTO " + index + " VALUES (7)");
        Screen wizard = ticking(index).press("Next").tab("Existing Table").awaitText("cannot hold the data");
        assertFalse(wizard.canPress("Finish"));
        Rule hang = doris.onLoad(LoadFault.hang());
        Screen.answerNextQuestion("Replace Tables");
        wizard.press("Replace without downtime").press("Finish");
        Screen.await("the load", () -> hang.fired() > 0);
        Screen.withButton("Stop").press("Stop");
        Screen results = results();
        doris.abortOpenLoads();
        assertEquals(List.of("7"), skus(index));

        results.press("Resume");
        assertTrue(results().rows("Results").get(0).endsWith("|Swapped in|2|Passed"));
        assertEquals(List.of("A-1", "B-2"), skus(index));

        Screen.answerNextQuestion("Swap Back");
        results().press("Swap Back");
        results();
        assertEquals(List.of("7"), skus(index));
    }

    @Test
    void aStoppedReplacementIsOfferedOnOpeningAndStillSwaps() {
        String index = orders();
        ticking(index).press("Finish");
        results().press("Close");
        search().delete("/" + index + "/_doc/2?refresh");
        Screen wizard = ticking(index).press("Next").tab("Existing Table").awaitText("Finish copies into it");
        Rule hang = doris.onLoad(LoadFault.hang());
        Screen.answerNextQuestion("Replace Tables");
        wizard.press("Replace without downtime").press("Finish");
        Screen.await("the load", () -> hang.fired() > 0);
        Screen.withButton("Stop").press("Stop");
        results().press("Close");
        doris.abortOpenLoads();
        assertEquals(List.of("A-1", "B-2"), skus(index));

        Screen reopened = open();
        assertTrue(reopened.typed("Unfinished copy").startsWith("Replacement of " + index));
        Screen.answerNextQuestion("Replace Tables");
        reopened.press("Resume");

        assertTrue(results().rows("Results").get(0).contains("|Swapped in|"));
        results().press("Close");
        assertEquals(List.of("A-1"), skus(index));
        assertEquals(Optional.empty(), open().find(Button.class, "Resume"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAliasBecomesAViewOnRequest(boolean copies) {
        String index = orders();
        search().put("/" + index + "/_alias/gifts_" + index, "{\"filter\": {\"term\": {\"sku\": \"A-1\"}}}");
        Screen wizard = ticking(index).press("Next").tab("Options").press("Make a view for each alias");
        if (!copies) {
            wizard.press("Copy the documents");
        }

        wizard.press("Finish");

        results().awaitText("gifts_" + index);
        assertEquals(copies ? List.of("A-1") : List.of(), skus("gifts_" + index));
    }

    @Test
    void followingGoesOnUntilItIsStopped() {
        String index = orders();
        ticking(index)
                .press("Next")
                .press("Next")
                .press("Follow new writes until stopped")
                .unfold("More options")
                .type("Pause between rounds (s)", "1")
                .press("Finish");
        Screen.await("the first round", () -> doris.tables().contains(index) && doris.count(index) == 2);

        search().put("/" + index + "/_doc/3?refresh", LATER_ORDER);
        Screen.await("a later round", () -> doris.count(index) == 3);
        Screen.withButton("Stop").press("Stop");

        assertTrue(results().rows("Results").get(0).contains("|3|"));
    }
}
