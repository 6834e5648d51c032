package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertFalse;

import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.UserSession;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.DorisVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The real wizard between a real search server and the Doris double. */
abstract class WizardFixture {
    static final String ORDERS =
            """
            {"mappings": {"properties": {
              "@timestamp": {"type": "date"},
              "customer": {"properties": {"name": {"type": "text"}, "tier": {"type": "keyword"}}},
              "place": {"type": "geo_point"},
              "price": {"type": "float"},
              "sku": {"type": "keyword"},
              "tags": {"type": "keyword"}}}}""";

    private static final Runnable CLOSE_WINDOWS =
            () -> Stream.of(Display.getDefault().getShells()).forEach(Shell::dispose);

    @TempDir
    Path folder;

    DorisDouble doris;
    TestHost host;
    private UserSession session;
    private MigrationsWindow window;

    @BeforeEach
    void startDoris() throws Exception {
        // A question that no test expects would otherwise wait for ever.
        Display.getDefault().timerExec(120_000, CLOSE_WINDOWS);
        doris = DorisDouble.start(DorisVersion.V3_0);
        host = new TestHost(doris, folder.resolve("state"));
    }

    @AfterEach
    void closeEverything() {
        CLOSE_WINDOWS.run();
        host.quit();
        doris.close();
        assertFalse(host.connectedOnUiThread.get(), "Doris was reached on the UI thread");
    }

    static SearchServer search() {
        return SearchServers.openSearch();
    }

    static String orders() {
        String index = search().createIndex("orders", ORDERS);
        search().index(
                        index,
                        "{\"@timestamp\": \"2024-01-31T10:00:00Z\", \"sku\": \"A-1\", \"price\": 9.5, \"tags\": [\"new\", \"gift\"]}",
                        "{\"@timestamp\": \"2024-02-01T11:30:00Z\", \"sku\": \"B-2\", \"customer\": {\"name\": \"Ann\"}}");
        return index;
    }

    UserSession session() {
        if (session == null || !session.host().equals(host)) {
            session = new UserSession(host);
            window = new MigrationsWindow(session);
        }
        return session;
    }

    /** Ends the program, and starts it with that state directory. */
    void restart(String state) {
        CLOSE_WINDOWS.run();
        host.quit();
        host = new TestHost(doris, folder.resolve(state));
    }

    Screen open() {
        Screen wizard = new Screen(
                new ImportWizard(new Draft(session().host()), window).open(null).getShell());
        wizard.settle();
        return wizard;
    }

    /** At the indices page, with the index ticked. */
    Screen ticking(String index) {
        return open().type("Address", search().url())
                .press("Next")
                .type("Filter", index)
                .tick("Indices", index);
    }

    /** At the preview of a pasted mapping, whose table is called orders. */
    Screen pasting() {
        return open().press("Pasted text")
                .type("Mapping", "PUT /orders\n" + ORDERS)
                .press("Next")
                .press("Next");
    }

    /** Goes to the summary, and finishes there. */
    static void finish(Screen wizard) {
        summary(wizard).press("Finish");
    }

    static Screen summary(Screen wizard) {
        return wizard.press("Finish").awaitText("Finish does this");
    }

    /** Opens the Migrations view, or brings it to the front. */
    Screen view() {
        session();
        window.get();
        return Screen.withButton("Catch Up");
    }

    /** Copies an index with the defaults, and waits for the end. */
    Screen migrated(String index) {
        finish(ticking(index));
        return awaitCell(index, "Progress", "Rows loaded");
    }

    String cell(String table, String column) {
        Screen view = Screen.withButton("Catch Up");
        int at = Stream.of(view.get(Table.class, "Migrations").getColumns())
                .map(TableColumn::getText)
                .toList()
                .indexOf(column);
        return view.rows("Migrations").stream()
                .filter(row -> row.startsWith(table + "|"))
                .map(row -> row.split("\\|", -1)[at])
                .findFirst()
                .orElse("");
    }

    Screen awaitCell(String table, String column, String start) {
        Screen.await(column + " of " + table + " to be " + start, () -> cell(table, column)
                .startsWith(start));
        return Screen.withButton("Catch Up");
    }

    List<String> skus(String table) {
        return doris.column("SELECT sku FROM " + table).stream().sorted().toList();
    }
}
