package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.state.RunLog;
import io.es2doris.core.wizard.Actions;
import io.es2doris.core.wizard.RunReport;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.SqlFault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Table;
import org.junit.jupiter.api.Test;

class MigrationsViewTest extends WizardFixture {
    private static void writeLater(String index) {
        search().put("/" + index + "/_doc/3?refresh", CopyDocumentsTest.LATER_ORDER);
    }

    private Screen following(Screen wizard) {
        finish(wizard.step("Copy")
                .press("Follow new writes until stopped")
                .unfold("More options")
                .type("Pause between rounds (s)", "1"));
        return view().awaitText("Following");
    }

    @Test
    void theRowIsThatOfStatusAndCatchUpBringsTheRest() throws MigrationException {
        String index = orders();
        Screen view = migrated(index);
        writeLater(index);

        view.press("Catch Up");

        awaitCell(index, "Progress", "Rows loaded: 1");
        assertEquals(List.of("A-1", "B-2", "C-3"), skus(index));
        assertEquals(
                List.of("copied", "3", "3", "equal", "0"),
                Stream.of("State", "Documents", "Rows", "Verdict", "Rejected")
                        .map(column -> cell(index, column))
                        .toList());
        CompletableFuture<String> log = Screen.answerNextQuestion("Close");
        view.menu("More", "Log");
        Screen.await("the log", log::isDone);
        assertTrue(log.join().contains("copied, 1 rows loaded") && log.join().contains(" verdict "), log.join());
        view.menu("More", "Open Data");
        assertEquals(3, Screen.withButton("Close").rows("Sample Rows").size());
    }

    @Test
    void anotherComputerGoesOnGivenOnlyThePassword() {
        String index = orders();
        following(open().type("Address", search().url())
                .type("User", "ann")
                .type("Password", "secret")
                .press("Next")
                .type("Filter", index)
                .tick("Indices", index));

        restart("another computer");
        writeLater(index);
        Screen view = view().selectRow("Migrations", index);
        CompletableFuture<String> question = Screen.answerNextQuestion(
                prompt -> prompt.typeInFirstBox("secret").press("Keep it in secure storage"), "OK");
        CompletableFuture<String> address = question.thenCompose(asked -> Screen.answerNextQuestion("Trust and Go On"));
        view.press("Follow");

        Screen.await("the new document", () -> doris.count(index) == 3);
        assertTrue(address.join().contains(search().url()), address.join());
        assertTrue(question.join().contains(search().url() + " (ann)"), question.join());
        assertEquals(List.of("secret"), List.copyOf(host.kept.values()));
        awaitCell(index, "State", "following").press("Stop");
        awaitCell(index, "Progress", "Rows loaded: 1");
    }

    @Test
    void recordedSqlIsNotRunElsewhereUnasked() {
        String index = orders();
        Screen.answerNextQuestion("Run Statements");
        finish(ticking(index).step("Copy").unfold("More options").type("After the copy", "SELECT 7 AS afterwards;"));
        awaitCell(index, "Progress", "Rows loaded");
        restart("another computer");
        writeLater(index);

        CompletableFuture<String> question = Screen.answerNextQuestion("Cancel");
        Screen view = view().selectRow("Migrations", index).press("Catch Up");

        Screen.await("the question", () -> question.isDone() && view.canPress("Catch Up"));
        assertTrue(question.join().contains("SELECT 7 AS afterwards"), question.join());
        assertEquals(2, doris.count(index));
        Screen.answerNextQuestion("Trust and Go On");
        view.press("Catch Up");
        awaitCell(index, "Progress", "Rows loaded: 1");
    }

    @Test
    void verifyFindsAChangedRowAndCatchUpRepairsIt() {
        String index = orders();
        Screen view = migrated(index);
        doris.changeRows(index, "_id = '1'", "sku", "'wrong'");

        view.press("Verify");
        awaitCell(index, "Verdict", "differs");
        CompletableFuture<String> shown = Screen.answerNextQuestion("Close");
        view.menu("More", "Show Differences");

        Screen.await("the differences", shown::isDone);
        assertTrue(shown.join().contains("differing: 1") && shown.join().contains("wrong"), shown.join());
        view.press("Catch Up");
        awaitCell(index, "Verdict", "equal");
        assertEquals(List.of("A-1", "B-2"), skus(index));
    }

    @Test
    void deletedDocumentsAreCountedBeforeTheirRowsAreRemoved() {
        String index = orders();
        Screen view = migrated(index);
        search().delete("/" + index + "/_doc/1?refresh");

        Screen.answerNextQuestion("Cancel");
        view.menu("More", "Remove Deleted");
        awaitCell(index, "Progress", "Rows of deleted documents: 1");
        assertEquals(List.of("A-1", "B-2"), skus(index));

        Screen.answerNextQuestion("Remove Rows");
        view.menu("More", "Remove Deleted");
        awaitCell(index, "Progress", "Deleted documents' rows removed");
        assertEquals(List.of("B-2"), skus(index));
        assertEquals("equal", cell(index, "Verdict"));
    }

    @Test
    void onlyAnEqualTableIsHandedOverAndThenTakesNoCopyUnasked() {
        String index = orders();
        Screen view = migrated(index);
        search().delete("/" + index + "/_doc/1?refresh");

        Screen.answerNextQuestion("Hand Over");
        view.menu("More", "Hand Over").awaitText("NOT_EQUAL_YET");
        assertFalse(view.everything().contains("--"), view.everything());
        Screen.answerNextQuestion("Remove Rows");
        view.menu("More", "Remove Deleted");
        awaitCell(index, "Progress", "Deleted documents' rows removed");
        Screen.answerNextQuestion("Hand Over");
        view.menu("More", "Hand Over");

        awaitCell(index, "Progress", "Handed over");
        assertEquals("finished", cell(index, "State"));
        doris.execute("INSERT INTO " + index + " (_id, sku) VALUES ('2', 'mine')");
        view.press("Catch Up").awaitText("TABLE_FINISHED");
        assertEquals(List.of("mine"), skus(index));
        assertTrue(view.canPress("Reopen"));
    }

    @Test
    void aRejectShowsWhileFollowingGoesOnAndCanBeRead() {
        String index = orders();
        Screen view = following(ticking(index));
        doris.refuseRows(row -> "3".equals(row.get("_id")));

        writeLater(index);

        view.awaitText("DOCUMENTS_REJECTED").press("Stop");
        awaitCell(index, "Rejected", "1").menu("More", "Show Rejects");
        assertTrue(Screen.withButton("Close").rows("Sample Rows").get(0).startsWith("3|"));
    }

    @Test
    void aFailedTableTakesNothingFromTheOthersAndOffersItsWayOut() {
        String sound = orders();
        String filled = orders();
        Screen wizard =
                ticking(sound).type("Filter", filled).tick("Indices", filled).press("Next");
        String ddl = wizard.selectRow("Tables", filled)
                .type("Table", "other")
                .awaitText("`other`")
                .read("DDL");
        doris.execute(ddl.replace(";\n", ""), "INSERT INTO other (_id, _seq_no, sku) VALUES ('x', 0, 'theirs')");
        finish(wizard);
        awaitCell(sound, "Progress", "Rows loaded");
        Screen view = view().selectRow("Migrations", "other").awaitText("TABLE_NOT_EMPTY");
        assertFalse(view.everything().contains("--"), view.everything());

        writeLater(sound);
        view.selectAllRows("Migrations").press("Catch Up");
        awaitCell(sound, "Progress", "Rows loaded: 1");

        Screen.answerNextQuestion("Add to the Rows");
        view.selectRow("Migrations", "other").press("Add to the Rows");
        awaitCell("other", "Progress", "Rows loaded: 2");
        assertEquals(List.of("A-1", "B-2", "theirs"), skus("other"));
    }

    @Test
    void stoppingOneTableLeavesTheOtherFollowing() {
        String first = orders();
        String second = orders();
        Screen view = following(ticking(first).type("Filter", second).tick("Indices", second));

        view.selectRow("Migrations", first).press("Stop");
        awaitCell(first, "Progress", "Rows loaded");
        writeLater(first);
        writeLater(second);

        Screen.await("the second table's document", () -> doris.count(second) == 3);
        assertEquals(2, doris.count(first));
    }

    @Test
    void editAndRebuildOpensTheWizardOnThatTableAlone() {
        String first = orders();
        String second = orders();
        finish(ticking(first).type("Filter", second).tick("Indices", second));
        awaitCell(second, "Progress", "Rows loaded");

        view().selectRow("Migrations", second).menu("More", "Edit and Rebuild");
        Screen wizard = Screen.withButton("Copy DDL")
                .tab("Columns")
                .selectRow("Columns", "sku")
                .type("Column", "article");
        assertEquals(
                1,
                summary(wizard)
                        .awaitText(second + "|Rebuild and swap|")
                        .rows("Summary")
                        .size());
        Screen.answerNextQuestion("Replace Tables");
        wizard.press("Finish");

        awaitCell(second, "Progress", "Swapped in");
        assertEquals(2, doris.column("SELECT article FROM " + second).size());
    }

    @Test
    void aTaskTellsWarningsAsTheyAriseAndNeverSwaps() throws Exception {
        String index = orders();
        migrated(index);
        Job saved = JobFile.parse(
                "task",
                "{source: {url: '%s', index: [%s]}, doris: {database: %s, password: '${DORIS_PASSWORD}'}, copy: {follow: true, follow_interval: 1}, cutover: {enabled: true}}"
                        .formatted(search().url(), index, doris.database()),
                Map.of());
        List<String> log = new CopyOnWriteArrayList<>();
        Actions actions = session()
                .actions(
                        session().list(host.targets().get(0), doris.database()),
                        new UserDialogs(Display.getDefault(), () -> null, () -> null));
        doris.refuseRows(row -> "3".equals(row.get("_id")));
        writeLater(index);

        CompletableFuture<RunReport> task =
                CompletableFuture.supplyAsync(() -> actions.runTask("Nightly", saved, log::add, Progress.NONE));

        Screen.await("the warning", () -> log.toString().contains("rejects.jsonl"));
        assertFalse(task.isDone());
        view().awaitText("Following").press("Stop");
        Screen.await("the end", task::isDone);
        assertTrue(log.get(0).contains("A task only catches up"), log.get(0));
        assertEquals(List.of(), doris.statements("REPLACE WITH"));
    }

    @Test
    void ofAThousandTablesOnlyThoseInViewAreDrawn() {
        String mappings = IntStream.range(0, 1_000)
                .mapToObj(n -> "\"i" + n + "x\": {\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}}}}")
                .collect(Collectors.joining(",\n", "{", "}"));
        Rule hang = doris.onStatement("^CREATE TABLE", SqlFault.hang());
        finish(open().press("Pasted text").type("Mapping", mappings).press("Next"));
        Screen.await("the first statement", () -> hang.fired() > 0);
        Screen view = view();
        Table table = view.get(Table.class, "Migrations");
        Set<Integer> drawn = new HashSet<>();
        table.addListener(SWT.SetData, event -> drawn.add(event.index));

        view.awaitText("Tables: 1,000; running: 1,000").press("Stop").awaitText("running: 0");

        assertTrue(drawn.size() < 200, drawn.size() + " rows were drawn");
        assertEquals(11, view.type("Filter", "i99").rows("Migrations").size());
    }

    @Test
    void followingOutlastsAnOutageThatIsLongerThanItsRetries() throws Exception {
        String index = orders();
        Screen view = following(ticking(index)
                .step("Copy")
                .unfold("More options")
                .type("Keep trying for (s)", "1")
                .unfold("More options")
                .step("Preview"));
        Path log = host.stateDirectory().resolve(RunLog.FILE);

        host.unreachable = true;
        Rule cut = doris.onStatement("", SqlFault.dropConnection()).always();
        writeLater(index);
        view.awaitText("Trying again");
        Screen.await(
                "the run to give up", () -> view.canPress("Stop") && read(log).contains("end verb=copy"));
        cut.times(0);
        host.unreachable = false;

        Screen.await("the document", () -> doris.count(index) == 3);
        view.awaitText("Following");
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aFieldThatIsRescuedWarnsOnceAndNotInEveryLaterRun() {
        String index = orders();
        finish(ticking(index)
                .press("Next")
                .tab("Columns")
                .selectRow("Columns", "price")
                .type("Type", "INT"));
        Screen view = awaitCell(index, "Progress", "Rows loaded").awaitText("with warnings: 1");

        view.press("Catch Up");

        awaitCell(index, "Progress", "Rows loaded: 0").awaitText("with warnings: 0");
        assertEquals("1", cell(index, "Rescued"));
    }

    @Test
    void mirroringAsksBeforeItRemovesMoreThanATenth() {
        String index = orders();
        Screen view = migrated(index);
        search().delete("/" + index + "/_doc/1?refresh");
        view.press("Catch Up").awaitText("VERIFY_DELETED");

        Screen.answerNextQuestion("Mirror Deletes");
        view.press("Mirror Deletes").awaitText("REPAIR_NEEDS_CONSENT");
        assertEquals(List.of("A-1", "B-2"), skus(index));
        Screen.answerNextQuestion("Accept the Removal");
        view.press("Accept the Removal");

        awaitCell(index, "Progress", "Rows loaded").awaitText("Deletes are mirrored");
        assertEquals(List.of("B-2"), skus(index));
    }

    @Test
    void aSampleIsCalledOne() {
        String index = orders();
        Screen wizard = ticking(index).step("Copy").unfold("More options").type("Compare only a sample of", "1");

        summary(wizard).awaitText("Only a sample is compared").press("Finish");

        awaitCell(index, "Verdict", "sampled");
    }
}
