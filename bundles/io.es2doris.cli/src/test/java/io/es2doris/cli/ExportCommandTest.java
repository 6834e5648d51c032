package io.es2doris.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportCommandTest {
    private static final String FEED =
            Path.of("../../examples/datax-mysql-to-elasticsearch.json").toString();

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(String... arguments) {
        out.getBuffer().setLength(0);
        return Main.run(
                new Console(
                        InputStream.nullInputStream(),
                        new PrintWriter(out),
                        new PrintWriter(err),
                        Map.of(),
                        false,
                        new AtomicBoolean()),
                arguments);
    }

    @Test
    void anExportedDictionaryIsASourceForHive() {
        String workbook = folder.resolve("new/plan.xlsx").toString();

        assertEquals(1, run("export", "dictionary", "-i", FEED, "-o", workbook), err.toString());
        assertEquals(0, run("-i", workbook, "--dialect", "hive", "--database", "ods"), err.toString());
        assertTrue(out.toString().startsWith("CREATE TABLE IF NOT EXISTS `ods`.`products` ("), out.toString());
    }

    @Test
    void batchWritesHiveDdlToo() throws IOException {
        assertEquals(0, run("batch", "-i", FEED, "--dialect", "hive", "-o", folder.toString()), err.toString());
        assertTrue(Files.readString(folder.resolve("products.sql")).endsWith("STORED AS PARQUET;\n"));
    }

    @Test
    void aRetargetedJobComesWithItsTableAndGivesLoadSettings() throws IOException {
        String job = folder.resolve("feed.json").toString();

        assertEquals(
                1,
                run("export", "datax", "-i", FEED, "--doris-db", "shop", "--load-url", "http://fe:8031/", "-o", job),
                err.toString());
        assertTrue(Files.readString(folder.resolve("feed.tables.sql")).contains("UNIQUE KEY(`_id`)"));
        assertEquals(0, run("export", "load-settings", "-i", job), err.toString());
        assertTrue(out.toString().contains("- fe:8031") && out.toString().contains("database: shop"), out.toString());
    }

    @Test
    void importedSqlIsShownAndLeftOutUntilItIsAccepted() throws IOException {
        String job = Files.writeString(
                        folder.resolve("load.json"),
                        """
                {"job": {"content": [{"writer": {"name": "doriswriter", "parameter": {"preSql": ["TRUNCATE TABLE t"]}}}]}}""")
                .toString();

        assertEquals(1, run("export", "load-settings", "-i", job));
        assertTrue(
                err.toString().contains("TRUNCATE TABLE t") && !out.toString().contains("TRUNCATE"));
        assertEquals(0, run("export", "load-settings", "-i", job, "--accept-sql"));
        assertTrue(out.toString().contains("TRUNCATE TABLE t"));
    }

    @ParameterizedTest
    @CsvSource({
        "excel, EXPORT_NEEDS_KIND",
        "dictionary, EXPORT_NEEDS_FILE",
        "datax, EXPORT_NEEDS_DATABASE",
        "catalog, EXPORT_NEEDS_CLUSTER",
        "load-settings, DATAX_WRONG_WRITER"
    })
    void whatIsMissingIsNamed(String kind, String code) {
        assertEquals(2, run("export", kind, "-i", FEED));
        assertTrue(err.toString().contains(code), err.toString());
    }
}
