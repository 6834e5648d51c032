package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.testkit.SearchServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With many tables most rows are out of sight, so what matters about them is said in words. */
class ManyTablesTest extends WizardFixture {
    private Screen tickingBoth(String first, String second) {
        return open().type("Address", search().url())
                .press("Next")
                .type("Filter", first)
                .tick("Indices", first)
                .type("Filter", second)
                .tick("Indices", second);
    }

    @Test
    void aFilterLeftFromAnotherSourceDoesNotHideThisOne() {
        Screen wizard = ticking(orders())
                .press("Back")
                .press("Pasted text")
                .type("Mapping", "PUT /parcels\n" + ORDERS)
                .press("Next");

        assertEquals("", wizard.typed("Filter"));
        assertEquals(1, wizard.rows("Indices").size());
    }

    @Test
    void aTickThatTheFilterHidesIsNamed() {
        String first = orders();
        String second = orders();

        Screen wizard = tickingBoth(first, second);

        assertEquals(1, wizard.rows("Indices").size());
        wizard.awaitText("Ticked: " + first + ", " + second);
    }

    @Test
    void thePreviewNamesTheTablesWithWarnings() {
        String open = search().createIndex("plain", "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}}}}");
        String closed = orders();
        search().post("/" + closed + "/_close", "");
        try {
            tickingBoth(open, closed).press("Next").awaitText("Warning: These tables need a look: " + closed + ".");
        } finally {
            search().delete("/" + closed);
        }
    }

    @Test
    void tickingEverythingGivesOneTableForEachSetOfDocuments() {
        String stem = SearchServer.uniqueName("shop") + "x";
        Stream.of("a", "b", "closed", "empty").forEach(name -> search().createIndexNamed(stem + name, ORDERS));
        search().index(stem + "a", "{\"sku\": \"A-1\"}");
        search().index(stem + "b", "{\"sku\": \"B-2\"}");
        search().put("/" + stem + "a," + stem + "b/_alias/" + stem + "_all", "{}");
        search().put("/" + stem + "a/_alias/" + stem + "_gifts", "{\"filter\": {\"term\": {\"sku\": \"A-1\"}}}");
        search().post("/" + stem + "closed/_close", "");
        try {
            Screen wizard = open().type("Address", search().url())
                    .press("Next")
                    .type("Filter", stem)
                    .press("Tick All Shown");

            wizard.awaitText("Ticked: %1$sa, %1$sb, %1$sempty".formatted(stem));
            assertEquals(
                    List.of(
                            "Shares documents with " + stem + "a",
                            "Shares documents with " + stem + "a",
                            "",
                            "",
                            "Closed",
                            "Empty"),
                    wizard.rows("Indices").stream()
                            .map(row -> row.split("\\|", -1)[2])
                            .toList());
            wizard.tick("Indices", stem + "_gifts").awaitText("Warning: The same documents would be copied");
        } finally {
            search().delete("/" + stem + "closed");
        }
    }
}
