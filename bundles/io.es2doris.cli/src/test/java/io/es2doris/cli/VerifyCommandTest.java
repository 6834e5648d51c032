package io.es2doris.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
    @AutoClose
    private final DorisDouble doris = Doris.openDouble();

    @TempDir
    Path folder;

    /** The exit code, then standard output. */
    private String run(String verb) {
        StringWriter out = new StringWriter();
        Console console = new Console(
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintWriter(new StringWriter()),
                Map.of("HOME", folder.toString()),
                false,
                new AtomicBoolean());
        int code = Main.run(
                console,
                verb,
                "--input=" + folder.resolve("t.json"),
                "--docs=" + folder.resolve("docs.jsonl"),
                "--doris-port=" + doris.port(),
                "--doris-db=" + doris.database());
        return code + " " + out.toString().replace(doris.database() + ".", "");
    }

    @Test
    void printsTheVerdictAndFailsOnADifferenceOrWithNoTable() throws IOException {
        Files.writeString(folder.resolve("t.json"), "{\"properties\":{\"n\":{\"type\":\"long\"}}}");
        Files.writeString(folder.resolve("docs.jsonl"), "{\"_id\":\"a\",\"_source\":{\"n\":1}}");
        assertEquals("2 t: not checked\n", run("verify"));
        assertTrue(run("copy").startsWith("0 "));
        assertEquals("0 t: equal (1 documents, 1 rows)\n", run("verify"));

        doris.changeRows("t", "n = 1", "n", "2");
        assertEquals(
                """
                2 t: differs (1 documents, 1 rows, 1 differing)
                  differing a in n: expected 1, found 2
                """,
                run("verify"));
    }
}
