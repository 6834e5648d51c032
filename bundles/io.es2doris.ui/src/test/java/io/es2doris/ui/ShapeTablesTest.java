package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SharedFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;

class ShapeTablesTest extends WizardFixture {
    private static void awaitRow(Screen wizard, String table, String row) {
        Screen.await(row, () -> wizard.rows(table).contains(row));
    }

    @Test
    void editsInTheGridReachTheDdlAndTheSavedJobRepeatsThem() throws Exception {
        Screen wizard = ticking(orders()).press("Next").tab("Columns");
        wizard.selectRow("Columns", "customer").press("Flatten object");
        wizard.selectRow("Columns", "customer.name|").type("Column", "buyer").choose("Index", "ENGLISH");
        awaitRow(wizard, "Columns", "customer.name|text|Ann|buyer|TEXT|||english");
        wizard.selectRow("Columns", "price").type("Type", "DECIMAL(9, 2)").awaitText("`price` DECIMAL(9, 2)");
        wizard.tick("Columns", "place")
                .tab("Options")
                .type("Bucket by", "hash(_id)")
                .type("Buckets", "4");
        String shown = wizard.tab("DDL").awaitText("BUCKETS 4").read("DDL");
        assertFalse(shown.contains("`place`"));

        Screen.answerNextQuestion("OK");
        wizard.press("Save as Task");

        Job saved = JobFile.parse("job", JobFile.text(host.tasks.get(0)), Map.of("DORIS_PASSWORD", doris.password()));
        assertEquals(shown, Migration.of(saved).convert(Progress.NONE).plan().script());
    }

    @Test
    void oneTickGivesANestedFieldAChildTable() {
        Screen wizard = open().press("Pasted text")
                .type(
                        "Mapping",
                        """
                        PUT /orders
                        {"mappings": {"properties": {"total": {"type": "double"}, "items": {"type": "nested",
                          "properties": {"name": {"type": "text"}, "qty": {"type": "integer"}}}}}}""")
                .press("Next")
                .press("Next")
                .tab("Columns");
        assertFalse(wizard.selectRow("Columns", "total").canPress("Child table"));
        wizard.selectRow("Columns", "items").press("Child table");
        awaitRow(wizard, "Columns", "items.name|text||orders_items.name|TEXT|||unicode");
        wizard.selectRow("Columns", "items.qty").type("Type", "BIGINT").awaitText("`qty` BIGINT");
        assertFalse(wizard.canPress("Key"));
        wizard.tab("DDL").awaitText("`orders_items`");
        wizard.tab("Columns")
                .selectRow("Columns", "items|")
                .press("Child table")
                .awaitText("`items` VARIANT");
    }

    @Test
    void aTypeThatIsNoneBlocksFinishUntilItIsMended() {
        Screen wizard = pasting()
                .tab("Columns")
                .selectRow("Columns", "price")
                .type("Type", "MONEY")
                .awaitText("cannot be \"MONEY\"");
        assertFalse(wizard.canPress("Finish"));

        wizard.type("Type", "Automatic");
        assertTrue(wizard.canPress("Finish"));
    }

    @Test
    void sampleRowsShowWhatAnEditWouldRescue() {
        Screen wizard = ticking(orders())
                .press("Next")
                .tab("Columns")
                .selectRow("Columns", "price")
                .type("Type", "INT");
        wizard.awaitText("`price` INT").tab("Sample Rows").selectRow("Sample Rows", "1|");

        String row = wizard.read("The selected row");
        assertTrue(row.contains("@timestamp: 2024-01-31 10:00:00") && row.contains("_rescued: {\"price\":9.5}"), row);
    }

    @Test
    void datedIndicesBecomeOneAppendOnlyTable() {
        String stem = SearchServer.uniqueName("logs") + "x";
        for (String day : List.of("30", "31")) {
            search().createIndexNamed(
                            stem + "-2024.01." + day,
                            "{\"mappings\": {\"properties\": {\"@timestamp\": {\"type\": \"date\"},\"day" + day
                                    + "\": {\"type\": \"long\"}}}}");
        }
        Screen wizard = ticking(stem);
        assertTrue(wizard.rows("Indices").get(0).startsWith(stem + "|Family of 2 indices|Empty|0|"));

        String ddl = wizard.press("Next").read("DDL");

        assertTrue(ddl.contains("`day30`") && ddl.contains("`day31`") && !ddl.contains("UNIQUE"), ddl);
    }

    @Test
    void profilingCanBeCancelled() {
        try (FaultyProxy proxy = new FaultyProxy(search())) {
            String index = orders();
            Screen wizard = open().type("Address", proxy.url())
                    .press("Next")
                    .type("Filter", index)
                    .tick("Indices", index);
            Display display = Display.getDefault();
            proxy.on("/_search", HttpFault.before(() -> display.syncExec(wizard::stopWork)));

            wizard.press("Next");

            assertTrue(wizard.find(Table.class, "Indices").isPresent());
            wizard.press("Next").awaitText("CREATE TABLE");
        }
    }

    @Test
    void ofTenThousandIndicesOnlyThoseInViewAreDrawn() {
        String mappings = IntStream.range(0, 10_000)
                .mapToObj(n -> "\"i" + n + "x\": {\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}}}}")
                .collect(Collectors.joining(",\n", "{", "}"));
        Screen wizard = open().press("A file")
                .type("File", written("many.json", mappings))
                .press("Next");
        Table table = wizard.get(Table.class, "Indices");
        AtomicInteger drawn = new AtomicInteger();
        table.addListener(SWT.SetData, event -> drawn.incrementAndGet());
        assertEquals(10_000, table.getItemCount());

        wizard.press("Untick All Shown").settle();
        wizard.type("Filter", "i999").press("Tick All Shown").awaitText("Tables: 11,");

        assertTrue(drawn.get() < 500, drawn + " rows were drawn");
    }

    @Test
    void theFlattenedEcsMappingCanBeEdited() {
        Path ecs = SharedFiles.require("mappings").resolve("ecs-legacy.json");
        Screen wizard = open().press("A file")
                .type("File", ecs.toString())
                .press("Next")
                .press("Next");
        wizard.tab("Options")
                .press("All tables")
                .type("Objects to flatten", "*")
                .tab("Columns");
        Screen.await("the columns", () -> wizard.get(Table.class, "Columns").getItemCount() > 2000);

        wizard.type("Filter", "url.domain").selectRow("Columns", "url.domain|").type("Column", "site");

        wizard.awaitText("`site` ");
    }

    private String written(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void anExportThatWouldLoseValuesNamesThemFirst() {
        Screen wizard = ticking(orders()).press("Next");

        CompletableFuture<String> question = Screen.answerNextQuestion("Cancel");
        wizard.menu("Export", ExportKeys.Kind.CATALOG.label());

        assertTrue(question.join().contains("tags"), question.join());
    }

    @Test
    void tickingKeyOnALiveIndexGivesUniqueOnThatKeyAlone() {
        Screen wizard = ticking(orders())
                .press("Next")
                .tab("Columns")
                .selectRow("Columns", "sku")
                .press("Key");

        wizard.tab("DDL").awaitText("UNIQUE KEY(`sku`)").awaitText("untick \u201cKey\u201d");

        wizard.tab("Columns")
                .selectRow("Columns", "sku")
                .press("Key")
                .tab("DDL")
                .awaitText("UNIQUE KEY(`_id`)");
    }

    @Test
    void anEmptyInputSaysWhatWasChosenOrWhatAllTablesHave() {
        Screen wizard = ticking(orders()).press("Next").tab("Options");
        assertEquals(
                List.of("Automatic: UNIQUE", "Automatic: hash(_id)"),
                List.of(wizard.typed("Model"), wizard.typed("Bucket by")));
        assertEquals(
                1,
                wizard.controls()
                        .filter(control -> control instanceof Combo
                                && Screen.nameOf(control).equals("Model"))
                        .count());

        wizard.press("All tables").type("Buckets", "5").press("The selected table");
        assertEquals(
                List.of("", "As for all tables: 5"),
                List.of(
                        wizard.typed("Buckets"),
                        wizard.get(Text.class, "Buckets").getMessage()));

        wizard.type("Buckets", "7").tab("DDL").awaitText("BUCKETS 7");
    }
}
