package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.compare.Finding;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.document.DocumentCode;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.DorisDouble;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ways in which a copy could look complete and not be, or stop when it need not. */
@Timeout(120)
class HiddenLossTest {
    private final SearchServer es = SearchServers.openSearch();

    @TempDir
    Path folder;

    @AutoClose
    private Rig<DorisDouble> rig;

    @BeforeEach
    void open() {
        rig = Rig.faulty(folder);
    }

    private Path dump(String lines) throws IOException {
        Path file = Files.writeString(folder.resolve("docs.jsonl"), lines);
        rig.unset(SourceKeys.URL).set(SourceKeys.TEXT, Rig.MAPPING).set(SourceKeys.DOCS, file);
        return file;
    }

    @DisabledOnOs(OS.WINDOWS)
    @Test
    void aDumpThatIsAPipeIsRefused() throws IOException, InterruptedException {
        dump("");
        Path pipe = folder.resolve("pipe");
        assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
        rig.set(SourceKeys.DOCS, pipe).fails(DocumentCode.DUMP_NOT_A_FILE);
        rig.set(SourceKeys.PROFILE, false).fails(DocumentCode.DUMP_NOT_A_FILE);
    }

    @Test
    void writesThatAreNotSearchableAreWaitedForOrLeaveNoVerdict() {
        String index = Rig.numbered(es, 1, 1);
        es.put("/" + index + "/_settings", "{\"refresh_interval\": -1}");
        assertFalse(Rig.reports(rig.from(index, Model.UNIQUE).copiesExactly(1), SourceCode.WRITES_NOT_SEARCHABLE));
        es.put("/" + index + "/_doc/2", Rig.document(2));
        rig.set(CopyKeys.SQL_AFTER, "DROP TABLE @table").fails(SourceCode.WRITES_HIDDEN);
        assertEquals(Verdict.NOT_CHECKED, rig.unset(CopyKeys.SQL_AFTER).verify().verdict());
        // A flush empties the buffer, and still shows searches nothing.
        es.post("/" + index + "/_flush", "");
        rig.endsAs(Verdict.NOT_CHECKED);
        es.put("/" + index + "/_settings", "{\"refresh_interval\": \"3s\"}");
        es.put("/" + index + "/_doc/3", Rig.document(3));
        assertFalse(Rig.reports(rig.copiesExactly(3), SourceCode.WRITES_NOT_SEARCHABLE));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void otherRowsDoNotHideAMissingOne(boolean appended) {
        String family = SearchServer.uniqueName("retained");
        Rig.numbered(es, family + "-1", 1, 5);
        Rig.numbered(es, family + "-2", 1, 30);
        rig.from(family + "-*", Model.DUPLICATE)
                .set(JobKeys.MERGE, true)
                .set(VerifyKeys.SAMPLE, 0)
                .copy();
        if (appended) {
            rig.set(CopyKeys.APPEND, true)
                    .doris
                    .execute("INSERT INTO copied (_id, _index, at) VALUES ('x', 'other', '2023-11-14')");
        } else {
            es.delete("/" + family + "-1");
        }
        rig.copy();
        rig.doris.removeRows(Rig.TABLE, "n = 20");
        assertEquals(1, rig.unset(VerifyKeys.SAMPLE).verify().missing());
        assertEquals(1, rig.copy().loadedNow());
    }

    @Test
    void aWriterDoesNotHideALoss() {
        String index = Rig.numbered(es, 2, 30);
        rig.from(index, Model.UNIQUE).copy();
        rig.proxy.on(Rig::closesComparison, HttpFault.before(() -> Rig.write(es, index, 25, 35)));
        rig.doris.removeRows(Rig.TABLE, "n = 7");
        assertEquals(List.of("missing 7"), Lists.map(rig.verify().findings(), Finding::line));
    }

    @Test
    void aMissingFileIsNoticed() throws IOException {
        Path out = folder.resolve("out");
        dump(Rig.document(1) + "\n" + Rig.document(2));
        rig.set(CopyKeys.TO_DIR, out).set(CopyKeys.BATCH_ROWS, 1).copy();
        try (Stream<Path> files = Files.list(out)) {
            Files.delete(files.filter(file -> file.toString().endsWith(".jsonl"))
                    .findFirst()
                    .orElseThrow());
        }
        rig.fails(LoadCode.FILES_MISSING);
    }

    @Test
    void collapsedRowsAreReportedWithoutAVerification() throws IOException {
        dump("{\"n\": 1}\n{\"n\": 1}\n");
        rig.set(TableKeys.MODEL, Model.UNIQUE).set(TableKeys.KEY_COLUMNS, "n").set(CopyKeys.VERIFY, false);
        assertTrue(Rig.reports(rig.copy(), VerifyCode.VERIFY_COLLAPSED));
    }

    @Test
    void theLaterLineOfADumpWinsAndATouchedDumpIsTheSame() throws IOException {
        Path file = dump(
                """
                {"_id": "1", "_source": {"n": 1, "tags": ["a\\nb", "c"]}}
                {"_id": "1", "_source": {"n": 2, "tags": ["x", "y"]}}
                """);
        rig.set(TableKeys.MODEL, Model.UNIQUE).copy();
        assertEquals(List.of(2L), rig.numbers());
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertEquals(0, rig.copy().loadedNow());
    }

    @Test
    void aBadLineIsRejectedByOneTableOnly() throws IOException {
        dump(
                "{\"_index\": \"a\", \"_id\": \"1\", \"_source\": {}}\nbad\n{\"_index\": \"b\", \"_id\": \"1\", \"_source\": {}}\n");
        rig.unset(JobKeys.TABLE_NAME)
                .set(
                        SourceKeys.TEXT,
                        "{\"a\": {\"mappings\": " + Rig.MAPPING + "}, \"b\": {\"mappings\": " + Rig.MAPPING + "}}");
        assertEquals(3, rig.run().tables().stream().mapToLong(CopiedTable::read).sum());
    }

    @Test
    void loadsThroughAProxyThatSwallowsTheContinue() throws IOException {
        dump(Rig.document(1));
        try (ServerSocket proxy = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            background(() -> {
                while (true) {
                    relay(
                            proxy.accept(),
                            new Socket(
                                    rig.doris.host(), rig.doris.backendPorts().get(0)));
                }
            });
            rig.set(CopyKeys.BACKENDS, "127.0.0.1:" + proxy.getLocalPort()).copiesExactly(1);
        }
    }

    private static void relay(Socket client, Socket server) {
        background(() -> {
            try (server) {
                return client.getInputStream().transferTo(server.getOutputStream());
            }
        });
        background(() -> {
            try (client) {
                byte[] chunk = new byte[8192];
                for (int count; (count = server.getInputStream().read(chunk)) > 0; ) {
                    String text = new String(chunk, 0, count, StandardCharsets.ISO_8859_1);
                    client.getOutputStream()
                            .write(text.replaceFirst("HTTP/1.1 100 .*\r\n\r\n", "")
                                    .getBytes(StandardCharsets.ISO_8859_1));
                }
                return 0;
            }
        });
    }

    /** Ends when its socket closes. */
    private static void background(Callable<?> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }

    @Test
    void aTableThatGotNoRowsKeepsItsColumns() {
        String index = Rig.numbered(es, 1, 0);
        rig.from(index, Model.UNIQUE).copiesExactly(0);
        Rig.write(es, index, 1, 2);
        CopiedTable table = rig.copiesExactly(2);
        assertEquals(Map.of("tags", 2L), table.rescued());
        assertTrue(table.diagnostics().stream()
                .anyMatch(found -> found.code() == CopyCode.RESCUED_DOCUMENTS
                        && found.cause().endsWith(" 1, 2.")));
        assertEquals(0, rig.copy().loadedNow());
    }

    @Test
    void aRejectedUpdateIsCalledStaleUntilItIsMended() {
        String index = Rig.numbered(es, 1, 2);
        rig.from(index, Model.UNIQUE).copy();
        rig.doris.refuseRows(row -> "9".equals(row.get("n")));
        es.put("/" + index + "/_doc/1?refresh", Rig.document(9));

        CopiedTable stale = rig.copy();
        assertTrue(Rig.reports(stale, VerifyCode.VERIFY_STALE) && Rig.reports(stale, CopyCode.DOCUMENTS_REJECTED));
        assertEquals(Verdict.DIFFERS, stale.verdict().verdict());
        Rig.write(es, index, 1, 1);
        assertEquals(Severity.NOTE, rig.run().severity());
    }

    @Test
    void aDeleteAndANewDocumentWrittenTwiceAreNoUpdate() {
        String index = Rig.numbered(es, 1, 3);
        rig.from(index, Model.DUPLICATE).copy();
        es.delete("/" + index + "/_doc/3");
        Rig.write(es, index, 4, 4);
        Rig.write(es, index, 4, 4);
        rig.copiesExactly(4);
    }

    @Test
    void secretsInStatementsAndPropertiesAreNotSavedOrEchoed() throws IOException {
        dump(Rig.document(1));
        rig.set(CopyKeys.LOAD_PROPERTY.of("token"), "s3cret")
                .set(CopyKeys.SQL_AFTER, "INSERT INTO nowhere VALUES ('password', 's3cret')");
        assertFalse(rig.fails(CopyCode.USER_SQL_FAILED).contains("s3cret"));
        String saved = Files.readString(rig.stateFiles(".*\\.json").get(0));
        assertTrue(saved.contains("${COPY_SQL_AFTER_1}") && !saved.contains("s3cret"), saved);
    }
}
