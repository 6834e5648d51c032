package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.cli.Console;
import io.es2doris.cli.Main;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.Privilege;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What {@code es2doris copy} prints, and what it must not. */
@Timeout(120)
class CommandLineTest {
    private static final String DORIS_SECRET = "d0ris/s3cret@x";
    private static final String ES_SECRET = "elastic-s3cret";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private String index;

    @AutoClose
    private Rig<DorisDouble> rig;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder);
        rig.doris.addUser("loader", DORIS_SECRET, Privilege.ADMIN);
        index = Rig.numbered(rig.es, 1, 30);
    }

    private int copy(String more) {
        String line = "copy --es-url " + rig.proxy.url().replace("//", "//reader:" + ES_SECRET + "@") + " --es-index "
                + index
                + " --table-name t --doris-port " + rig.doris.port() + " --doris-db " + rig.doris.database()
                + " --doris-user loader --doris-password " + DORIS_SECRET + " --state-dir " + rig.state + " " + more;
        return run(line);
    }

    private int run(String line) {
        Console console = new Console(
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintWriter(err),
                Map.of(),
                false,
                new AtomicBoolean());
        return Main.run(console, line.strip().split(" "));
    }

    @Test
    void printsASummaryThatAddsUp() {
        assertEquals(0, copy(""), err.toString());
        assertTrue(
                out.toString()
                        .matches(
                                ".*\\.t: done in .*; this run read 30 = loaded 30 \\+ rejected 0\\R  equal \\(30 documents, 30 rows\\)\\R"),
                out.toString());
    }

    @Test
    void aRunFromTheRecordRepeatsTheNotesOnDesignOnlyIfVerbose() {
        String doris = " --doris-port " + rig.doris.port() + " --doris-db " + rig.doris.database() + " --state-dir "
                + rig.state + " --doris-user loader --doris-password " + DORIS_SECRET;
        List<Boolean> noted = new ArrayList<>();

        for (String options : List.of(" --es-url " + rig.proxy.url() + " --es-index " + index, "", " -v")) {
            err.getBuffer().setLength(0);
            assertEquals(0, run("copy" + doris + options), err.toString());
            noted.add(err.toString().contains("IDENTITY_KEY"));
        }

        assertEquals(List.of(true, false, true), noted);
    }

    @Test
    void noPasswordReachesTheOutputOrTheState() throws IOException {
        rig.doris.onLoad(
                LoadFault.fail("[NOT_AUTHORIZED]while calling http://loader:" + DORIS_SECRET + "@10.0.0.5:8040/api"));
        assertEquals(2, copy("-v"));
        rig.doris.refuseRows(row -> "7".equals(row.get("_id")));
        assertEquals(1, copy("-v"), err.toString());
        rig.doris.redirectToClosedPort();
        assertEquals(2, copy("-v"));
        assertTrue(
                err.toString().contains("BACKEND_UNREACHABLE") && err.toString().contains("10.0.0.5"), err.toString());

        StringBuilder all = new StringBuilder().append(out).append(err);
        for (Path file : rig.stateFiles(".*")) {
            all.append(file).append(Files.readString(file, StandardCharsets.ISO_8859_1));
        }
        assertTrue(all.toString().contains("es2doris journal"));
        String basic = Base64.getEncoder().encodeToString(("loader:" + DORIS_SECRET).getBytes(StandardCharsets.UTF_8));
        Stream.of("s3cret", basic).forEach(secret -> assertFalse(all.toString().contains(secret), all.toString()));
    }
}
