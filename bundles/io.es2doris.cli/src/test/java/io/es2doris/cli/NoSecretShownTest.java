package io.es2doris.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.KeyCatalog;
import io.es2doris.core.wizard.CommandText;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded passwords (PW) under seeded names (NM), in each place where one is typed or mistyped. Nothing connects. */
class NoSecretShownTest {
    private static final String CORE = "Zq7x9";
    private static final String ANY = "!#%&*+,-./:;<=>?@[]^_`{|}~ ";
    private static final String IN_A_URL = "!*+-.@_~";
    private static final int TRIES = 25;

    @TempDir
    Path folder;

    private interface Showing {
        String of(String text) throws IOException, MigrationException;
    }

    private static String some(Random random, String characters, int count) {
        return random.ints(count, 0, characters.length())
                .mapToObj(i -> "" + characters.charAt(i))
                .collect(Collectors.joining());
    }

    private static void neverShows(String template, String marks, Showing showing)
            throws IOException, MigrationException {
        Random random = new Random(13);
        for (int i = 0; i < TRIES; i++) {
            String password = some(random, marks, i % 3) + CORE + some(random, marks, i % 2) + CORE;
            String text = template.replace("NM", "x" + some(random, "abcdefgh", 5))
                    .replace("PW", password)
                    .replace("\\n", "\n");
            String shown = showing.of(text);
            assertFalse(shown.contains(CORE), text + " -> " + shown);
        }
    }

    private static String run(int exitCode, String... words) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        Console console =
                new Console(InputStream.nullInputStream(), writer, writer, Map.of(), false, new AtomicBoolean());
        assertEquals(exitCode == 2, Main.run(console, words) == 2, output::toString);
        return output.toString();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            j.yaml | doris:\\n  password: PW
            j.yaml | doris:\\n  password: !!int PW
            j.yaml | doris:\\n  password: *PW
            j.yaml | doris: {password:PW}
            j.yaml | doris: {password: a,PW}
            j.yaml | doris:\\n  port: 9030\\n    password:PW
            j.yaml | doris:\\n  password PW: x
            j.yaml | copy: {load_properties: {NM:PW}}
            j.json | {"doris": {"password": PW}}
            j.json | {"doris": {"password": "a"PW"}}
            """)
    void byAMistakeInAJobFile(String name, String template) throws Exception {
        neverShows(
                template,
                ANY,
                text -> run(
                        2,
                        "-v",
                        "-f",
                        Files.writeString(folder.resolve(name), text).toString()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--doris-host|jdbc:mysql://h/?NM=PW",
                "--doris-host|root:PW@h",
                "--doris-user|root:PW",
                "--es-user|u:PW",
                "--es-url|htp://u:PW@h",
                "--es-url|h/?NM=PW",
                "--es-url|h/x;NM=PW",
                "-i|https://u:PW@h/i",
                "-pPW",
                "--doris-p=PW",
                "--merge=PW",
                "--doris-pasword|PW",
                "-c|password:PW",
                "copy|--load-property|NM: PW"
            })
    void byAMistakeInAnOption(String template) throws Exception {
        neverShows(template.replace('|', '\t'), ANY, text -> run(2, (text + "\t-v").split("\t")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            source.url             | https://u:PW@h:9200
            source.url             | https://h:9200/?NM=PW
            source.proxy           | http://u:PW
            source.text            | export NM='PW'\\ncurl -b 'PW' -H 'NM: PW' -XPUT h:1/i -d '{}'\\nPUT _security/user/u\\n{"NM": "PW"}
            source.text            | {"job": {"content": [{"reader": {"NM": "PW"}, "writer": {"name": "elasticsearchwriter"}}]}}
            copy.load_urls         | http://u:PW@h:8030
            copy.backends          | h:8040/?NM=PW
            copy.load_properties.* | PW
            copy.sql_before        | CREATE CATALOG c PROPERTIES ("NM" = "PW")
            copy.sql_after         | INSERT INTO t SELECT * FROM s3('NM' = 'PW')
            copy.sql_after         | UPDATE t SET a = NM(b, 'PW')
            copy.sql_after         | SET NM = 'PW'
            """)
    void byASavedJobOrItsCommandLine(String path, String template) throws Exception {
        Key<?> known = KeyCatalog.all().stream()
                .filter(key -> key.toString().equals(path))
                .findFirst()
                .orElseThrow();
        neverShows(template, ANY, text -> {
            Job job = Job.EMPTY.with(path.endsWith("*") ? known.of("Cookie") : known, text);
            return JobFile.text(job) + CommandText.POSIX.withOptions(job);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"NM\": \"PW\"",
                "\"NM\": [{\"name\": \"a\", \"value\": \"PW\"}]",
                "\"properties\": {\"a.NM\": \"b=PW;\"}",
                "\"jdbcUrl\": [\"jdbc:mysql://h/d?useSSL=true&NM=PW\"]",
                "\"url\": \"https://u:PW@h/x\"",
                "\"url\": \"https://PW@h/x\"",
                "\"address\": \"u:PW@h:1\"",
                "\"path\": \"s3a://u:PW@b/x\"",
                "\"querySql\": \"select NM(a, 'PW') from t\""
            })
    void byADataxExport(String reader) throws Exception {
        String job =
                """
                {"job": {"content": [{"reader": {"name": "r", "parameter": {%s}}, "writer": {"name": "elasticsearchwriter",
                  "parameter": {"index": "i", "column": [{"name": "n", "type": "long"}]}}}]}}""";
        neverShows(reader, IN_A_URL, text -> {
            Path file = Files.writeString(folder.resolve("j.json"), job.formatted(text));
            String load = "copy: {load_properties: {Cookie: " + CORE + "}}";
            Path settings = Files.writeString(folder.resolve("j.yaml"), load);
            return run(0, "export", "datax", "-v", "-i", file.toString(), "-f", settings.toString(), "--doris-db", "d");
        });
    }
}
