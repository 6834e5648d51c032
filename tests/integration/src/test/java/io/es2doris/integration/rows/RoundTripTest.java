package io.es2doris.integration.rows;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Awkward values, in a column of every type, are taken by Doris on both routes and read back as they were sent. */
class RoundTripTest {
    private static final List<String> COLUMNS = List.of(
            "boolean BOOLEAN",
            "byte TINYINT",
            "long BIGINT",
            "unsigned_long LARGEINT",
            "float FLOAT",
            "double DOUBLE",
            "double DECIMAL(38,9)",
            "keyword VARCHAR(12)",
            "text STRING",
            "date DATE",
            "date DATETIME(0)",
            "date_nanos DATETIME(6)",
            "ip IPV4",
            "ip IPV6");
    private static final List<String> VALUES =
            """
            true
            false
            null
            0
            -7
            1
            9007199254740993
            -9223372036854775808
            18446744073709551615
            123456789012345678901234567890
            0.30000000000000004
            -1234567.89
            1e-30
            1.7976931348623157e308
            0.1234567890123456789
            ""
            "123"
            "true"
            "null"
            " padded "
            "it's"
            "'quoted'"
            "5\\" disk, [a] {b}"
            "C:\\\\tmp\\\\"
            "\\\\N"
            "100\\\\% \\\\_"
            "one\\ntwo\\t\\r\\u0001\\u001a"
            "nul\\u0000l"
            "caf\\u00e9 杭州 😀"
            "half\\ud83d"
            "{\\"a\\":1}"
            "0000-01-01"
            "2024-02-29T23:59:59.999999999+01:00"
            "9999-12-31T23:59:59.999Z"
            "10.0.0.1"
            "2001:db8::1"
            {}
            []"""
                    .lines()
                    .toList();
    private static final List<String> KEYS = List.of("a", "b", "a.b", "", "k\\\"é", "k".repeat(300));
    private static final int DOCUMENTS = 250;

    @ParameterizedTest
    @CsvSource({"V2_1, stream_load", "V2_1, insert", "V4, stream_load", "V4, insert"})
    void everyValueComesBack(DorisVersion version, String route, @TempDir Path folder) throws Exception {
        StringJoiner fields = new StringJoiner(",", "{\"properties\":{", "}}");
        StringJoiner types = new StringJoiner(",", "table: {time_zone: Europe/Paris, columns: {", "}}");
        for (int i = 0; i < COLUMNS.size(); i++) {
            String[] pair = COLUMNS.get(i).split(" ");
            fields.add("\"s%d\":{\"type\":\"%s\"},\"a%d\":{\"type\":\"%s\"}".formatted(i, pair[0], i, pair[0]));
            types.add("s%d: {type: '%s'}, a%d: {type: 'ARRAY<%s>'}".formatted(i, pair[1], i, pair[1]));
        }
        fields.add("\"variant\":{\"type\":\"object\"},\"flat\":{\"type\":\"flattened\"},\"json\":{\"type\":\"shape\"}");
        try (Doris doris = Doris.open(version)) {
            Job job = JobFile.parse("job", types.toString(), Map.of())
                    .with(SourceKeys.TEXT, fields.toString())
                    .with(
                            SourceKeys.DOCS,
                            Files.write(folder.resolve("docs"), documents()).toString())
                    .with(JobKeys.DORIS_HOST, doris.host())
                    .with(JobKeys.DORIS_PORT, String.valueOf(doris.port()))
                    .with(JobKeys.DORIS_USER, doris.user())
                    .with(JobKeys.DORIS_PASSWORD, doris.password())
                    .with(JobKeys.DATABASE, doris.database())
                    .with(CopyKeys.LOAD_URLS, doris.host() + ":" + doris.httpPort())
                    .with(CopyKeys.ROUTE, route)
                    .with(CopyKeys.VERIFY, false);
            RunResult<CopiedTable> copy =
                    Migration.of(job, JdbcTarget.of(job), folder).copy(Progress.NONE);
            assertTrue(copy.isComplete(), copy.allDiagnostics().toString());
            RunResult<Verification> result =
                    Migration.of(job, JdbcTarget.of(job), folder).verify(Progress.NONE);
            assertEquals(
                    "equal (250 documents, 250 rows)",
                    result.tables().get(0).summary(),
                    result.summary() + result.tables().get(0).diagnostics());
        }
    }

    private static List<String> documents() {
        Random random = new Random(5);
        List<String> documents = new ArrayList<>();
        for (int n = 0; n < DOCUMENTS; n++) {
            StringJoiner members = new StringJoiner(",", "{", "}");
            for (int i = 0; i < COLUMNS.size(); i++) {
                members.add("\"s" + i + "\":" + VALUES.get((n + i) % VALUES.size()));
                members.add("\"a" + i + "\":[" + VALUES.get((n + i) % VALUES.size()) + "," + value(random, 0) + "]");
            }
            List.of("variant", "flat", "json").forEach(name -> members.add("\"" + name + "\":" + value(random, 3)));
            documents.add(members.toString());
        }
        return documents;
    }

    private static String value(Random random, int depth) {
        int shape = depth == 0 ? 0 : random.nextInt(4);
        if (shape == 0) {
            return VALUES.get(random.nextInt(VALUES.size()));
        }
        StringJoiner parts = shape == 1 ? new StringJoiner(",", "[", "]") : new StringJoiner(",", "{", "}");
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            parts.add(
                    (shape == 1 ? "" : '"' + KEYS.get(random.nextInt(KEYS.size())) + "\":") + value(random, depth - 1));
        }
        return parts.toString();
    }
}
