package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.LoadFault;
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
            tickingBoth(open, closed).press("Next").awaitText("Tables with warnings: " + closed + ".");
        } finally {
            search().delete("/" + closed);
        }
    }

    @Test
    void aStopSaysHowManyTablesAreDone() {
        String first = orders();
        String second = orders();
        // A large document keeps the tables in order.
        search().put("/" + second + "/_doc/large?refresh", "{" + " ".repeat(300_000) + "}");
        Rule hang = doris.onLoad(LoadFault.hang()).after(1);
        tickingBoth(first, second).press("Finish");
        Screen.await("the second load", () -> hang.fired() > 0);

        Screen.withButton("Stop").press("Stop");

        results().awaitText("Stopped, with 1 of 2 tables done");
        assertEquals(2, doris.count(first));
    }
}
