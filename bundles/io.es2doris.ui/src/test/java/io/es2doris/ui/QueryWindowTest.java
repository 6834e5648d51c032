package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.wizard.Draft;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.eclipse.swt.custom.CLabel;
import org.junit.jupiter.api.Test;

class QueryWindowTest extends WizardFixture {
    private static Screen labelled(Screen window, String start) {
        Screen.await(
                "the label " + start,
                () -> window.get(CLabel.class, "Label").getText().startsWith(start));
        return window;
    }

    @Test
    void theSqlFollowsTheRequestAndIsComparedAndOpened() {
        String index = orders();
        migrated(index).menu("More", "Translate Elasticsearch Query");
        Screen window = Screen.withButton("Compare");
        assertFalse(window.canPress("Compare"));

        labelled(window.type("Request", "{\"query\": {\"term\":"), "refused").awaitText("JSON_SYNTAX");
        assertEquals("", window.read("Doris SQL"));
        assertFalse(window.canPress("Open in SQL Console"));

        labelled(window.type("Request", "sku:A-1"), "exact").awaitText("read as Lucene");
        labelled(
                window.type("Request", "{\"query\": {\"ids\": {\"values\": [\"2\"]}}, \"_source\": [\"sku\"]}")
                        .awaitText("'2'"),
                "exact");
        labelled(window.press("Compare"), "exact; equal. Elasticsearch took");
        window.press("Open in SQL Console");
        assertEquals(List.of(window.read("Doris SQL")), host.consoles);

        doris.removeRows(index, "sku = 'B-2'");
        labelled(window.press("Compare"), "exact; differs");

        window.choose("Language", "KQL").type("Request", "sku:A-1 sku:B-2").awaitText("KQL_SYNTAX");
    }

    @Test
    void searchesShapeTheWizardsTables() throws IOException, MigrationException {
        Draft draft = new Draft(session().host());
        draft.start(Job.EMPTY
                .with(
                        SourceKeys.TEXT,
                        "PUT /t\n{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}, \"code\": {\"type\": \"keyword\", \"index\": false}}}}")
                .with(
                        QueryKeys.SEARCHES,
                        Files.writeString(folder.resolve("app.kql"), "code : E42")
                                .toString()));
        Screen wizard = new Screen(
                new ImportWizard(draft, () -> null).atPreview().open(null).getShell());

        wizard.awaitText("idx_code").awaitText("because of app.kql:1");
        assertTrue(wizard.canPress("Add Searches"));
        assertFalse(draft.job().has(QueryKeys.SEARCHES));
    }
}
