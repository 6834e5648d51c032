package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Verb;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.LoadFault;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.swt.widgets.Button;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyDocumentsTest extends WizardFixture {
    static final String LATER_ORDER = "{\"@timestamp\": \"2024-03-01T00:00:00Z\", \"sku\": \"C-3\"}";

    private Screen tickingBoth(String first, String second) {
        return ticking(first).type("Filter", second).tick("Indices", second);
    }

    @Test
    void theSummarySaysWhatWillHappenAndNothingRunsBeforeIt() {
        String index = orders();

        Screen wizard = summary(ticking(index)).awaitText("Documents in all: 2. Size at the source: ");

        assertTrue(
                wizard.rows("Summary").get(0).startsWith(index + "|Create and copy|" + index + "|UNIQUE (_id)|All|2|"),
                wizard.everything());
        assertTrue(wizard.read("Before you finish").contains("Warning: place: "), wizard.everything());
        assertEquals(List.of(), doris.statements("^CREATE"));
        wizard.press("Finish");
        Screen view = awaitCell(index, "Progress", "Rows loaded: 2");
        assertEquals(List.of("A-1", "B-2"), skus(index));
        assertTrue(view.everything().contains("with errors: 0; with warnings: 0"), view.everything());
    }

    @Test
    void eachTableHasItsOwnQueryOrTimeRange() {
        String first = orders();
        String second = orders();
        Screen wizard = tickingBoth(first, second).step("Copy");

        wizard.selectRow("Tables", first).type("From", "2024-02-01").awaitText("\u201cTime field\u201d");
        assertFalse(wizard.canPress("Finish"));
        wizard.choose("Time field", "@timestamp").selectRow("Tables", second);
        assertEquals("", wizard.typed("From"));
        summary(wizard.type("Query", "sku:A-1"))
                .awaitText("|2024-02-01 \u2264 @timestamp|up to 2|")
                .press("Finish");

        awaitCell(first, "Progress", "Rows loaded");
        awaitCell(second, "Progress", "Rows loaded");
        assertEquals(List.of(List.of("B-2"), List.of("A-1")), List.of(skus(first), skus(second)));
    }

    @Test
    void theUsersSqlRunsOnlyAfterAYes() {
        String index = orders();
        Screen wizard = ticking(index)
                .step("Copy")
                .unfold("More options")
                .type("After the copy", "SELECT COUNT(*) AS afterwards FROM @table;");

        CompletableFuture<String> question = Screen.answerNextQuestion("Run Statements");
        finish(wizard);

        awaitCell(index, "Progress", "Rows loaded");
        assertTrue(question.join().contains("AS afterwards"));
        assertEquals(1, doris.statements("^SELECT COUNT.*AS afterwards").size());
    }

    @Test
    void onlyTheTickedTableIsReplacedAndATaskReplacesNone() {
        String first = orders();
        String second = orders();
        finish(tickingBoth(first, second));
        awaitCell(first, "Progress", "Rows loaded");
        awaitCell(second, "Progress", "Rows loaded");
        Screen wizard =
                tickingBoth(first, second).press("Next").tab("Existing Table").selectRow("Tables", second);

        wizard.press("Replace without downtime").awaitText("To be replaced without downtime: " + second + ".");
        assertFalse(wizard.selectRow("Tables", first)
                .get(Button.class, "Replace without downtime")
                .getSelection());
        Screen.answerNextQuestion("OK");
        wizard.press("Save as Task");
        CompletableFuture<String> question = Screen.answerNextQuestion("Replace Tables");
        finish(wizard);

        awaitCell(second, "Progress", "Swapped in");
        awaitCell(first, "Progress", "Rows loaded: 0");
        assertFalse(question.join().contains(first), question.join());
        assertEquals(1, doris.statements("REPLACE WITH").size());
        assertEquals(Verb.COPY, Verb.of(host.tasks.get(0)));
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
        finish(wizard.press("Replace without downtime"));
        Screen.await("the load", () -> hang.fired() > 0);
        view().press("Stop");
        awaitCell(index, "Progress", "Stopped");
        doris.abortOpenLoads();
        assertEquals(List.of("7"), skus(index));

        restart("state");
        Screen view = view().awaitText("A rebuild was begun");
        Screen.answerNextQuestion("Replace Tables");
        view.press("Resume Rebuild");
        awaitCell(index, "Progress", "Swapped in");
        assertEquals(List.of("A-1", "B-2"), skus(index));

        Screen.answerNextQuestion("Swap Back");
        view.menu("More", "Swap Back");
        awaitCell(index, "Progress", "Swapped back");
        assertEquals(List.of("7"), skus(index));
    }

    @Test
    void aMigratedIndexIsMarkedAndComesBackWithItsEdits() {
        String index = orders();
        finish(ticking(index)
                .press("Next")
                .type("Table", "sales")
                .tab("Columns")
                .tick("Columns", "price"));
        awaitCell("sales", "Progress", "Rows loaded");

        restart("another computer");
        Screen wizard = ticking(index)
                .awaitText("|Migrated to " + doris.database() + ".sales|")
                .press("Next");

        assertEquals("sales", wizard.typed("Table"));
        assertFalse(wizard.read("DDL").contains("`price`"));
        summary(wizard).awaitText("sales|Catch up").press("Finish");
        awaitCell("sales", "Progress", "Rows loaded: 0");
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

        finish(wizard);

        view().awaitText("gifts_" + index);
        assertEquals(copies ? List.of("A-1") : List.of(), skus("gifts_" + index));
    }
}
