package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V3_0;
import static io.es2doris.testkit.doris.DorisVersion.V4;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole loads, and what 3.0 does by its source. {@link RecordedValuesTest} has the values that met a real back end. */
class ValueDamageTest {
    @ParameterizedTest(name = "{0}: {1} -> {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            INT     | 5.7                               | 5
            JSON    | [0.1234567890123456789]           | [0.123456789012346]
            VARIANT | {"z":true,"n":null,"e":{},"a":[]} | {"z":1}
            """)
    void aValueIsStoredAsDoris3StoresIt(String type, String sent, String stored) {
        try (DorisDouble doris = withColumn(V3_0, type)) {
            Loads.load(doris, "{\"k\":1,\"v\":" + sent + "}");
            assertEquals(stored, doris.value("SELECT v FROM t"));
        }
    }

    @Test
    void withoutStrictModeABadValueBecomesNullAndUnknownKeysVanish() {
        try (DorisDouble doris = withColumn(V2_1, "INT")) {
            Loads.load(doris, "{\"k\":1,\"v\":\"x\"}\n{\"k\":2,\"V\":5}", "strict_mode", "false");
            assertEquals("2", doris.value("SELECT count(*) FROM t WHERE v IS NULL"));
        }
    }

    @Test
    void aBodyNotReadByLineLosesAllRowsButTheFirst() {
        try (DorisDouble doris = withColumn(V2_1, "INT")) {
            assertEquals(
                    "Success",
                    Loads.load(doris, "{\"k\":1}\n{\"k\":2}", "read_json_by_line", "false")
                            .path("Status")
                            .asText());
            assertEquals(1, doris.count("t"));
        }
    }

    @Test
    void tooManyVariantPathsFailTheLoadBeforeVersion4() {
        String wide = IntStream.rangeClosed(0, 2048)
                .mapToObj(i -> "\"p" + i + "\":1")
                .collect(Collectors.joining(",", "{\"k\":1,\"v\":{", "}}"));
        try (DorisDouble old = withColumn(V3_0, "VARIANT");
                DorisDouble newest = withColumn(V4, "VARIANT")) {
            assertTrue(Loads.load(old, wide).path("Message").asText().contains("Reached max column size limit"));
            assertEquals("OK", Loads.load(newest, wide).path("Message").asText());
        }
    }

    private static DorisDouble withColumn(DorisVersion version, String type) {
        DorisDouble doris = DorisDouble.start(version);
        doris.execute("CREATE TABLE t (k INT, v " + type + ") DUPLICATE KEY(k) PROPERTIES ('replication_num' = '1')");
        return doris;
    }
}
