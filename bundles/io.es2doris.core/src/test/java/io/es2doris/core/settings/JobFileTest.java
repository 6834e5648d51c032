package io.es2doris.core.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.MigrationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobFileTest {
    private static final Map<String, String> ENVIRONMENT = Map.of("HOST", "fe1", "SECRET", "p$1\\w");

    private static Job parse(String yaml) throws MigrationException {
        return JobFile.parse("job.yaml", yaml, ENVIRONMENT);
    }

    @Test
    void scalarsStayAsTyped() throws MigrationException {
        Job job = parse(
                "\uFEFFdoris:\r\n  password: 0123 # note\r\n  user: no\r\n  version: 2.10\r\n  execute: Yes\r\n  database:\r\ntable: {key_columns: [a, b,], array_fields: tags}\r\nexclude: ''\r\n");
        assertEquals(
                List.of("0123", "no", "2.10"),
                List.of(
                        job.text(JobKeys.DORIS_PASSWORD),
                        job.text(JobKeys.DORIS_USER),
                        job.get(JobKeys.DORIS_VERSION).orElseThrow().toString()));
        assertTrue(job.isOn(JobKeys.EXECUTE));
        assertFalse(job.has(JobKeys.DATABASE) || job.has(JobKeys.EXCLUDE));
        assertEquals(List.of("a", "b"), job.list(TableKeys.KEY_COLUMNS));
        assertEquals(List.of("tags"), job.list(TableKeys.ARRAY_FIELDS));
    }

    @Test
    void aJobFileMayBeJsonWithComments() throws MigrationException {
        Job job = JobFile.parse(
                "job.json",
                "// note\n{\n\t\"table\": {\"replication_num\": 1, \"key_columns\": [\"a\",], \"model\": null,},\n}",
                Map.of());
        assertEquals(parse("table: {replication_num: 1, key_columns: [a]}"), job);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            table: {modle: unique}                 | There is no key table.modle. Did you mean table.model?
            table: {replication: 1}                | Did you mean table.replication_num?
            replication_num: 1                     | Did you mean table.replication_num?
            sorce: {}                              | Did you mean source?
            indices: {a.b: {columns: {c: {typ: x}}}} | Did you mean indices.a.b.columns.c.type?
            table: {replication_num: 0}            | table.replication_num cannot be "0". It must be a whole number from 1
            table: {model: agg}                    | one of duplicate, unique
            table: {columns: {a: {type: 'INT) --'}}} | a Doris type
            table: {time_zone: Mars}               | a time zone
            doris: {version: 2.0}                  | from 2.1 on
            doris: {password: [hunter2, x]}        | cannot be "***"
            exclude: '('                           | regular expression
            table: unique                          | table holds a plain value
            source: {url: a, dir: b}               | source.url, source.dir
            version: 2                             | Upgrade es2doris
            doris:\\n  password: hunter2: x        | line 2, column 20
            table: {}\\ntable: {}                  | duplicate key table
            table: {model: unique, table_model: duplicate} | table.model is given more than once
            table: !!java.io.File x                | line 1, column 8
            """)
    void aMistakeNamesTheFileTheCauseAndTheFix(String yaml, String words) {
        String message = assertThrows(MigrationException.class, () -> parse(yaml.replace("\\n", "\n")))
                .getMessage();
        assertTrue(
                message.startsWith("job.yaml: ") && message.contains(words) && !message.contains("hunter2"), message);
    }

    @Test
    void variablesAreReadFromTheEnvironmentAndSavedAsWritten() throws MigrationException {
        Job job = parse(
                "doris:\n  host: ${HOST}.example\n  user: $${HOST}\n  password: ${SECRET}\n  database: ${UNSET}\n");
        assertEquals(
                List.of("fe1.example", "${HOST}", "p$1\\w"),
                List.of(job.text(JobKeys.DORIS_HOST), job.text(JobKeys.DORIS_USER), job.text(JobKeys.DORIS_PASSWORD)));
        assertEquals(job, parse(JobFile.text(job)));
        assertTrue(assertThrows(MigrationException.class, job::requireVariables)
                .getMessage()
                .contains("UNSET"));
        assertEquals("d", job.with(JobKeys.DATABASE, "d").requireVariables().text(JobKeys.DATABASE));
    }

    @Test
    void noSecretIsSaved() throws MigrationException {
        Job job = Job.EMPTY
                .with(SourceKeys.URL, "https://u:hunter2@es:9200")
                .with(SourceKeys.PROXY, "u:hunter2@proxy:1")
                .with(
                        SourceKeys.TEXT,
                        "curl -u u:hunter2 --user 'u:hunter2 x' -H 'Authorization: Basic hunter2' -XPUT https://u:hunter2@es/i -d '{}'");
        for (Key<?> key : KeyCatalog.all()) {
            job = key.isSecret() ? job.with(key, "hunter2") : job;
        }
        assertFalse(JobFile.text(job).contains("hunter2"), JobFile.text(job));
        assertTrue(JobFile.text(job).contains("password: ${ES_PASSWORD}"));
    }

    @Test
    void anIndexsOwnSettingsWinOverPatternsAndFlagsOverBoth() throws MigrationException {
        Job job =
                parse("{table: {buckets: 1, compression: LZ4}, indices: {logs-1: {buckets: 3}, logs-*: {buckets: 2}}}");
        assertEquals(
                List.of("3", "2", "1"),
                Stream.of("logs-1", "logs-2", "other")
                        .map(name -> job.forIndex(name).text(TableKeys.BUCKETS))
                        .toList());
        assertEquals("LZ4", job.forIndex("logs-1").text(TableKeys.COMPRESSION));
        assertEquals(
                "9",
                job.overriddenBy(Job.EMPTY.with(TableKeys.BUCKETS, "9"))
                        .forIndex("logs-1")
                        .text(TableKeys.BUCKETS));
    }

    @Property(tries = 300, seed = "7")
    void anyTextSurvivesSavingAndLoading(
            @ForAll("texts") String index, @ForAll("texts") String field, @ForAll("texts") String comment)
            throws MigrationException {
        Key<String> key = TableKeys.COLUMN_COMMENT.of(field).forIndex(index);
        assertEquals(comment, parse(JobFile.text(Job.EMPTY.with(key, comment))).text(key));
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.oneOf(
                Arbitraries.of("${HOST}", "$${HOST}", "$$${HOST}", "null", "~", "<<", "true", "010"),
                Arbitraries.strings()
                        .withChars("a.*: #'\"\\\n\t${}-城")
                        .ofMinLength(1)
                        .ofMaxLength(8));
    }

    @Test
    void theManualListsEveryKey() throws IOException {
        StringBuilder manual = new StringBuilder();
        try (Stream<Path> pages = Files.walk(Plans.checkout().resolve("docs"))) {
            for (Path page : pages.filter(path -> path.toString().endsWith(".md") && !path.endsWith("diagnostics.md"))
                    .toList()) {
                manual.append(Files.readString(page));
            }
        }
        String text = manual.toString().replaceAll("\\.(NAME|FIELD|TYPE)\\b", ".*");
        assertEquals(
                List.of(),
                KeyCatalog.all().stream()
                        .map(Key::toString)
                        .filter(key -> !key.startsWith("indices.") && !text.contains("`" + key))
                        .toList());
    }
}
