package io.es2doris.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.SharedFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertCommandTest {
    private static final String CLEAN =
            "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}, \"@timestamp\": {\"type\": \"date\"}}}}";
    private static final String WARNED =
            "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}, \"p\": {\"type\": \"geo_point\"}}}}";

    @TempDir
    Path folder;

    private record Run(int code, String out, String err) {}

    /** A word that starts with ~ is a path in the test's folder. */
    private Run run(String stdin, String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(
                new ByteArrayInputStream(stdin.getBytes(StandardCharsets.UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                Map.of("DIR", folder.toString()),
                false,
                new AtomicBoolean());
        int code = Main.run(
                console,
                Stream.of(words)
                        .map(word -> word.startsWith("~")
                                ? folder.resolve(word.substring(1)).toString()
                                : word)
                        .toArray(String[]::new));
        return new Run(code, out.toString(), err.toString());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            -i ~a.json --input ~b.json                                | --input
            -i ~a.json convert -i ~b.json                             | --input
            copy -i ~a.json --docs ~1 --docs ~2                       | --docs
            -i ~a.json --doris-db a --database b                      | --database
            copy -i ~a.json --load-property x=1 --load-property x=2   | copy.load_properties.x
            -f ~a.yaml -f ~b.yaml                                     | output.table_name
            """)
    void aSecondValueIsRefusedRatherThanPreferred(String command, String named) throws IOException {
        write("a.yaml", "output: {table_name: a}");
        write("b.yaml", "output: {table_name: b}");
        Run run = run("", command.split(" "));
        assertEquals(2, run.code());
        assertTrue(run.err().contains("VALUE_REPEATED " + named + " is given more than once"), run.err());
    }

    @Test
    void listsAddUpOnBothSidesOfTheCommand() throws IOException {
        write("m.json", "{\"a\": " + CLEAN + ", \"b\": " + CLEAN + ", \"c\": " + CLEAN + "}");
        String ddl = run("", "--es-index a -i ~m.json convert --es-index b -i ~m.json".split(" "))
                .out();
        assertEquals(
                List.of(true, true, false),
                Stream.of("`a`", "`b`", "`c`").map(ddl::contains).toList());
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private List<String> files(String name) throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve(name))) {
            return all.filter(Files::isRegularFile)
                    .map(path -> folder.resolve(name).relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void theExitCodeIsTheWorstSeverityAndOnlyResultsGoToStandardOutput() {
        Run clean = run(CLEAN, "-i", "-", "--table-name", "t");
        assertEquals(new Run(0, clean.out, ""), clean);
        assertTrue(clean.out.startsWith("CREATE TABLE IF NOT EXISTS `t` (") && clean.out.endsWith(");\n"), clean.out);

        Run warned = run(WARNED, "convert", "-i", "-");
        assertEquals(1, warned.code);
        assertTrue(warned.err.startsWith("warning POINT_AS_VARIANT p: "), warned.err);
        assertEquals(new Run(1, warned.out, ""), run(WARNED, "-q", "convert", "-i", "-"));
        assertEquals(new Run(1, "", warned.err), run(WARNED, "-i", "-", "--warnings-only"));

        Run failed = run("{\"mappings\": {}}", "-i", "-");
        assertEquals(new Run(2, "", failed.err), failed);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            -i ~none.json                         | none.json: There is no such file
            -i - --model agg                      | It must be one of duplicate, unique
            -i - -c replication_num:1             | neither a file nor YAML
            -i - --input-dir ~in                  | More than one source
            -i - --doris-db a.b                   | such as a_b
            -i - --es-pasword hunter2             | There is no option --es-pasword.
            -i - --es-pasword=hunter2             | There is no option --es-pasword.
            batch -o ~out                         | No source is named
            --table-name                          | Missing required parameter
            """)
    void aMistakeIsOneLineWithNoStackTraceOrSecret(String line, String words) {
        Run run = run(CLEAN, line.split(" "));
        assertEquals(new Run(2, "", run.err), run);
        assertTrue(run.err.contains(words) && run.err.lines().count() == 1 && !run.err.contains("hunter2"), run.err);
    }

    @Test
    void verboseAddsTheStackTrace() {
        assertTrue(run("", "-v", "-i", "~none.json").err.contains("\tat io.es2doris"));
    }

    @Test
    void flagsWinOverLaterAndEarlierSettingsAndThoseOverTheJobFile() throws IOException {
        write("m.json", CLEAN);
        write("c.yaml", "replication_num: 2\ncompression: LZ4\nmodel: duplicate");
        write(
                "job.yaml",
                "source: {file: '${DIR}/m.json'}\noutput: {table_name: job}\ntable: {replication_num: 5, compression: ZLIB, buckets: 7}");
        String ddl = run(
                        "",
                        "-f",
                        "~job.yaml",
                        "--model",
                        "unique",
                        "-c",
                        "~c.yaml",
                        "-c",
                        "replication_num: 1",
                        "--table-name",
                        "flag")
                .out;
        for (String expected : List.of(
                "`flag`",
                "UNIQUE KEY(`_id`)",
                "BUCKETS 7",
                "\"replication_num\" = \"1\"",
                "\"compression\" = \"LZ4\"")) {
            assertTrue(ddl.contains(expected), expected + " in " + ddl);
        }
    }

    @Test
    void jsonHasTheWholePlan() throws MigrationException {
        JsonNode table = Json.read("out", run(WARNED, "-i", "-", "--format", "json", "--include-id").out)
                .path("tables")
                .path(0);
        assertEquals(
                "mapping [\"mapping\"] duplicate [\"_id\"]",
                table.path("name").asText() + " " + table.path("sources") + " "
                        + table.path("model").asText() + " " + table.path("keys"));
        assertEquals(
                "{\"name\":\"_id\",\"type\":\"VARCHAR(512)\",\"nullable\":false,\"field\":null}",
                table.path("columns").path(0).toString());
        assertEquals(
                List.of("severity", "code", "field", "cause", "fix"),
                table.path("diagnostics")
                        .path(0)
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .toList());
        assertEquals(
                run(WARNED, "-i", "-", "--include-id").out, table.path("ddl").asText());
    }

    @Test
    void aBatchGoesPastABadFileAndReportsEverything() throws IOException {
        write("in/a.json", CLEAN);
        write("in/b.json", "{");
        write("in/c.json", "{\"c-2024.01\": " + WARNED + ", \"c-test\": " + CLEAN + ", \".kibana\": " + CLEAN + "}");
        write("job.yaml", "source: {dir: '${DIR}/in'}");
        assertEquals(
                2, run("", "-f", "~job.yaml", "-o", "~out", "--table-prefix", "es_", "--exclude-index", "test").code);
        assertEquals(List.of("_batch_report.txt", "es_a.sql", "es_c-2024.01.sql"), files("out"));
        String report = Files.readString(folder.resolve("out/_batch_report.txt"));
        for (String expected : List.of(
                "Total: 5",
                "Converted: 2 (1 with warnings)",
                "Errors: 1",
                "Skipped: 2",
                "b.json: Invalid JSON at line 1",
                "[c-2024.01] warning POINT_AS_VARIANT",
                "INDEX_SKIPPED c-test",
                "HIDDEN_SKIPPED .kibana")) {
            assertTrue(report.contains(expected), expected + " in " + report);
        }
        assertEquals(2, run("", "batch", "--input-dir", "~in", "-o", "~dry", "--warnings-only").code);
        assertFalse(Files.exists(folder.resolve("dry")));
    }

    @Test
    void failFastStopsAtTheFirstError() throws IOException {
        assertEquals(
                2,
                run(
                                "{\"a\": " + CLEAN + ", \"b\": {\"mappings\": {}}, \"c\": " + CLEAN + "}",
                                "batch",
                                "-i",
                                "-",
                                "-o",
                                "~out",
                                "--fail-fast")
                        .code);
        assertEquals(List.of("_batch_report.txt", "a.sql"), files("out"));
    }

    @Test
    void noNameLeavesTheFolderOrSharesAFile() throws IOException {
        List<String> names = List.of("../up", "/root", "a/b", "a_b", "A_B", "con", "x".repeat(300), "a\\\\b");
        run(
                names.stream().map(name -> "\"" + name + "\": " + CLEAN).collect(Collectors.joining(",", "{", "}")),
                "batch",
                "-i",
                "-",
                "-o",
                "~deep/out",
                "--es-index",
                "*,.*");
        List<String> written = files("");
        assertEquals(
                names.size() + 1,
                written.stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count());
        written.forEach(
                file -> assertEquals(Path.of("deep", "out"), Path.of(file).getParent()));
    }

    @Test
    void oneNameIsRefusedForSeveralIndicesUnlessTheyAreMerged() {
        String two = "{\"a\": " + CLEAN + ", \"b\": " + WARNED + "}";
        Run refused = run(two, "-i", "-", "--table-name", "t");
        assertEquals(new Run(2, "", refused.err), refused);
        String merged = run(two, "-i", "-", "--table-name", "t", "--merge").out;
        assertTrue(
                merged.contains("`p`") && merged.contains("`@timestamp`") && merged.lastIndexOf("CREATE TABLE") == 0,
                merged);
    }

    @Test
    void aDumpDecidesTheIdentityAndShowsWhatDoesNotFit() throws IOException {
        write(
                "d.ndjson",
                "{\"_index\": \"a\", \"_id\": \"1\", \"_source\": {\"n\": 300, \"b\": 128}}\n{\"_index\": \"b\", \"_id\": \"1\", \"_source\": {\"b\": -128}}\n");
        Run run = run(
                "{\"properties\": {\"n\": {\"type\": \"long\"}, \"b\": {\"type\": \"byte\"}}}",
                "-i",
                "-",
                "--docs",
                "~d.ndjson",
                "--model",
                "unique",
                "-c",
                "table: {columns: {n: {type: TINYINT}}}",
                "-o",
                "-");
        assertTrue(run.out.contains("UNIQUE KEY(`_id`, `_index`)"), run.out);
        assertTrue(
                run.err.contains("CHOSEN_TYPE_TOO_NARROW n: ")
                        && run.err.contains("VALUES_DO_NOT_FIT b: It holds a value that is not a valid byte in 1 "),
                run.err);
    }

    @Test
    void anUnreadableFileStopsOnlyWhatFollowsItAndCanBeExcluded() throws IOException {
        write("in/a.json", CLEAN);
        write("in/b.json", "{");
        write("in/c.json", CLEAN);
        assertEquals(2, run("", "batch", "--input-dir", "~in", "-o", "~out", "--fail-fast").code);
        assertEquals(List.of("_batch_report.txt", "a.sql"), files("out"));
        assertEquals(0, run("", "batch", "--input-dir", "~in", "-o", "~out", "--exclude-index", "^b$").code);
        assertEquals(2, run("", "-i", "~in", "-o", "~in/a.json").code);
        assertEquals(CLEAN, Files.readString(folder.resolve("in/a.json")));
    }

    @Test
    void theInputIsNeverOverwritten() throws IOException {
        write("m.json", CLEAN);
        assertEquals(2, run("", "-i", "~m.json", "-o", "~m.json").code);
        assertEquals(CLEAN, Files.readString(folder.resolve("m.json")));
    }

    @Test
    void theManualListsEveryFlag() throws IOException {
        StringBuilder manual = new StringBuilder();
        try (Stream<Path> pages = Files.walk(SharedFiles.checkout().resolve("docs"))) {
            for (Path page : pages.filter(path -> path.toString().endsWith(".md") && !path.endsWith("diagnostics.md"))
                    .toList()) {
                manual.append(Files.readString(page));
            }
        }
        assertEquals(
                List.of(),
                Main.COMMANDS.stream()
                        .flatMap(command -> command.flags().stream().map(key -> Flag.of(key, command.name())))
                        .flatMap(flag -> flag.names().stream())
                        .distinct()
                        .filter(name -> manual.indexOf(name) < 0)
                        .toList());
    }

    @Test
    void aCommandNamesTheOptionThatItCannotRunWithout() {
        assertEquals(
                "error query needs --request FILE. See es2doris query --help.",
                run("", "query").err.strip());
        assertEquals(2, run("", "report", "--doris-db", "shop").code);
    }
}
