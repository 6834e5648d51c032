package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.DorisVersion;
import io.es2doris.testkit.doris.SqlFault;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Link;
import org.junit.jupiter.api.Test;

class CreateTablesTest extends WizardFixture {
    @Test
    void dorisReceivesTheDdlThatThePreviewShowed() {
        String index = orders();
        Screen wizard = ticking(index).press("Next").type("Database", "fresh").type("Table", "sales");
        wizard.awaitText("`fresh`.`sales`");
        String shown = wizard.read("DDL");

        finish(wizard);

        awaitCell("sales", "Progress", "Rows loaded");
        assertEquals(
                List.of(shown.replace(" IF NOT EXISTS", "").replace(";\n", "")),
                doris.statements("^CREATE TABLE .*`sales`"));
        assertTrue(shown.matches("(?s).*`tags` +ARRAY<.*"), shown);
        Screen.await("the navigator's refresh", () -> host.refreshes.get() == 1);
    }

    @Test
    void aWrongAddressIsExplainedAndWhatWasTypedStays() {
        try (FaultyProxy proxy = new FaultyProxy(search())) {
            proxy.on("/", HttpFault.htmlPage(200)).always();
            Screen wizard =
                    open().type("Address", proxy.url()).type("User", "ann").type("Password", " secret ");

            wizard.press("Next").awaitText("web page");

            assertEquals(
                    List.of(proxy.url(), "ann", " secret "),
                    Stream.of("Address", "User", "Password").map(wizard::typed).toList());
            wizard.type("Address", search().url()).press("Test Connection").awaitText("Connected to OpenSearch");
        }
    }

    @Test
    void choosingADiagnosticSelectsItsColumn() {
        Screen wizard = pasting();
        wizard.get(StyledText.class, "Diagnostics")
                .setCaretOffset(wizard.read("Diagnostics").indexOf("place: "));

        assertTrue(
                wizard.get(StyledText.class, "DDL").getSelectionText().strip().startsWith("`place`"));
        assertTrue(wizard.read("Diagnostics").startsWith("Warning: place: "));
    }

    @Test
    void anErrorBlocksFinishAndSaysWhy() {
        Screen wizard = pasting().tab("Options").type("Replicas", "many").awaitText("“Replicas” cannot be \"many\"");
        assertFalse(wizard.canPress("Finish"));

        wizard.type("Replicas", "3").awaitText("Lower \u201cReplicas\u201d");
        assertFalse(wizard.canPress("Finish"));

        finish(wizard.type("Replicas", ""));

        awaitCell("orders", "Progress", "Created");
    }

    @Test
    void aServerThatIsNotDorisIsNamedAndOnlyPreviewed() throws Exception {
        try (DorisDouble mysql = DorisDouble.start(DorisVersion.MYSQL)) {
            host = new TestHost(mysql, folder);
            Screen wizard = pasting().awaitText("not Apache Doris").awaitText("CREATE TABLE");

            assertFalse(wizard.canPress("Finish"));
            wizard.press("Back").awaitText("not Apache Doris");
        }
    }

    @Test
    void aReadOnlyConnectionIsRefusedButItsConsoleOpens() {
        host.readOnly = true;
        open().awaitText("read-only").press("Cancel");
        Screen wizard = pasting().awaitText("read-only").press("Open in SQL Console");

        assertFalse(wizard.canPress("Finish"));
        assertEquals(List.of(wizard.read("DDL")), host.consoles);
        assertEquals(List.of(), doris.statements("^CREATE"));
    }

    @Test
    void aProductionConnectionIsWrittenOnlyAfterAYes() {
        host.production = true;
        Screen wizard = summary(pasting()).awaitText("Warning: Warehouse is a production connection");

        CompletableFuture<String> question = Screen.answerNextQuestion("Cancel");
        wizard.press("Finish");
        assertTrue(question.join().contains("Warehouse is a production connection"));
        assertEquals(List.of(), doris.tables());

        Screen.answerNextQuestion("Create Tables");
        wizard.press("Finish");
        awaitCell("orders", "Progress", "Created");
        assertEquals(List.of("orders"), doris.tables());
    }

    @Test
    void anExistingTableIsReportedAndAlteredOnlyOnRequest() {
        Screen first = pasting().tab("Columns").tick("Columns", "price");
        finish(first);
        awaitCell("orders", "Progress", "Created");

        summary(pasting().tab("Existing Table").awaitText("ADD COLUMN"))
                .awaitText("Nothing: needs ALTER")
                .press("Finish");
        awaitCell("orders", "Progress", "Already there, needs ALTER");
        assertEquals(List.of(), doris.statements("^ALTER"));

        CompletableFuture<String> question = Screen.answerNextQuestion("Alter Tables");
        finish(pasting().tab("Existing Table").press("Run the ALTER statements of all tables"));
        awaitCell("orders", "Progress", "Altered");
        assertTrue(question.join().contains(doris.statements("^ALTER").get(0)));
    }

    @Test
    void aFailureShowsDorisWordsAndTheWizardReopensAsItWas() {
        doris.onStatement("^CREATE TABLE", SqlFault.fail("quota of tables exceeded"));
        finish(pasting().type("Table", "sales"));

        view().awaitText("quota of tables exceeded").menu("More", "Edit and Rebuild");

        assertEquals("sales", Screen.withButton("Copy DDL").typed("Table"));
    }

    @Test
    void stopEndsAStatementThatHangs() {
        Rule hang = doris.onStatement("^CREATE TABLE", SqlFault.hang());
        finish(pasting());
        Screen.await("the statement", () -> hang.fired() > 0);

        Screen.withButton("Stop").press("Stop");

        awaitCell("orders", "Progress", "Stopped").press("Try Again");

        awaitCell("orders", "Progress", "Created");
    }

    @Test
    void withoutAConnectionThereIsOnlyAPreview() {
        host = new TestHost(null, folder);
        Screen wizard = pasting().awaitText("nothing can be run").press("Copy DDL");

        assertFalse(wizard.canPress("Finish"));
        Clipboard clipboard = new Clipboard(Display.getDefault());
        assertEquals(wizard.read("DDL"), clipboard.getContents(TextTransfer.getInstance()));
        clipboard.dispose();
    }

    @Test
    void closingAsksOnlyIfSomethingWouldBeLost() {
        Screen untouched = open();
        untouched.shell().close();
        assertTrue(untouched.shell().isDisposed());

        Screen wizard = pasting().type("Table", "sales");
        Screen.answerNextQuestion("Keep Editing");
        wizard.shell().close();
        assertEquals("sales", wizard.typed("Table"));

        Screen.answerNextQuestion("Discard");
        wizard.shell().close();
        assertTrue(wizard.shell().isDisposed());
    }

    @Test
    void theStepsLeadBackAndOnButNotPastAGap() {
        Screen wizard = open();
        assertEquals(Optional.empty(), wizard.find(Link.class, "Summary"));

        wizard.press("Pasted text")
                .type("Mapping", "PUT /orders\n" + ORDERS)
                .step("Indices")
                .step("Summary")
                .awaitText("No documents are copied");

        wizard.press("Back").awaitText("CREATE TABLE").step("Source").awaitText("PUT /orders");
    }
}
