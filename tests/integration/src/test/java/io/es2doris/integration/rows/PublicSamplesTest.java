package io.es2doris.integration.rows;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.Dump;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.SampleRows;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.SharedFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rows that default settings make of documents that others published or reported. */
class PublicSamplesTest {
    @TempDir
    Path folder;

    private static SampleRows rows(Path mapping, Path dump, boolean merge) throws MigrationException {
        Job job = Job.EMPTY
                .with(SourceKeys.FILE, mapping.toString())
                .with(SourceKeys.DOCS, dump.toString())
                .with(JobKeys.MERGE, merge)
                .with(CopyKeys.ENABLED, true);
        TablePlan table = Plan.of(job, Migration.of(job).survey(Progress.NONE), Optional.empty())
                .tables()
                .get(0);
        List<Document> documents = new ArrayList<>();
        try (DumpReader reader =
                DumpReader.open(Dump.of(dump), table.source().indices().get(0))) {
            for (DumpReader.Line line = reader.next(); line != null; line = reader.next()) {
                documents.add(((DumpReader.Line.Read) line).document());
            }
        }
        return SampleRows.of(table, documents);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            r01 | tag        | ["a"]; ["b","c"]; []
            r03 | at         | 2024-03-09 22:15:30.125; 2024-03-09 22:15:00.000; 2024-03-09 00:00:00.000
            r05 | ms         | 2023-11-14 22:13:20.123; 2023-11-14 22:13:20.123
            r05 | sec        | 2023-11-14 22:13:20.000; 2023-11-14 22:13:20.000
            r07 | n          | 7; -7; NULL
            r07 | ok         | true; false; false
            r07 | code       | 404; true; x
            r07 | _rescued   | {"n":"7.9"}; {"n":-7.9}; NULL
            r08 | id         | 9007199254740993; -9223372036854775808
            r08 | big        | 18446744073709551615; 0
            r09 | @timestamp | 2024-01-01 00:00:00.000; NULL; NULL
            r12 | _rescued   | NULL
            r13 | code       | 200; E42
            r13 | _index     | r13-a; r13-b
            r14 | url        | /short; /a/path/well/over/eight/characters
            r16 | msg        | one<10>two<9>three<13><10>; \\N; say "hi" <1><2> C:\\tmp
            r17 | rel_name   | post; reply
            r17 | rel_parent | NULL; 1
            r19 | title      | 数据仓库迁移
            r21 | note       | same; same
            """)
    void reportedFaults(String id, String column, String expected) throws Exception {
        String line = Files.readAllLines(SharedFiles.require("cases/reports.jsonl")).stream()
                .filter(candidate -> candidate.contains('"' + id + '"'))
                .findFirst()
                .orElseThrow();
        JsonNode report = Json.read(id, line);
        Path mapping = Files.writeString(
                folder.resolve("m.json"), report.path("mapping").toString());
        Path dump = Files.write(
                folder.resolve("d.jsonl"),
                report.path("docs").valueStream().map(JsonNode::toString).toList());
        SampleRows sample = rows(mapping, dump, report.path("mapping").size() > 1);
        String values = sample.rows().stream()
                .map(row -> row.reject().isPresent()
                        ? "rejected"
                        : row.values().get(sample.columns().indexOf(column)).orElse("NULL"))
                .collect(Collectors.joining("; "));
        assertEquals(
                expected,
                values.chars()
                        .mapToObj(character -> character < ' ' ? "<" + character + ">" : Character.toString(character))
                        .collect(Collectors.joining()));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            catalog-metrics     | bucketCounts explicitBounds flags isMonotonic startTime time value
            doris-es6-test1     | test5
            doris-es7-test1     | test9
            elasticdump-bigint  | _uuid key
            elasticdump-bigint2 | ''
            seatunnel-full-type | date_nanos sparse_vector
            """)
    void publishedDocumentsAllBecomeRows(String name, String rescuedFields) throws Exception {
        Path mappings = SharedFiles.require("mappings");
        SampleRows sample = rows(mappings.resolve(name + ".json"), mappings.resolve(name + ".docs.ndjson"), false);
        assertFalse(sample.rows().isEmpty());
        sample.rows().forEach(row -> assertEquals(Optional.empty(), row.reject()));
        assertEquals(
                rescuedFields,
                sample.diagnostics().stream()
                        .map(found -> found.field())
                        .sorted()
                        .collect(Collectors.joining(" ")));
    }
}
