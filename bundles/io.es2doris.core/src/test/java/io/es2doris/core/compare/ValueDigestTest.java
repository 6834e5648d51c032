package io.es2doris.core.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisVersion;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A digest may send equal values to the full comparison, but must never let different ones pass. */
class ValueDigestTest {
    private static final List<String> LEAVES = List.of(
            "1", "1.0", "0", "true", "false", "null", "\"1\"", "\"\"", "1.5", "0.30000000000000004", "0.3", "{}", "[]");
    private static final List<String> KEYS = List.of("a", "b", "c.d");

    private static String json(Random random, int depth) {
        int shape = depth == 0 ? 0 : random.nextInt(3);
        if (shape == 0) {
            return LEAVES.get(random.nextInt(LEAVES.size()));
        } else if (shape == 1) {
            return Stream.generate(() -> json(random, depth - 1))
                    .limit(random.nextInt(3))
                    .collect(Collectors.joining(",", "[", "]"));
        }
        return KEYS.stream()
                .filter(key -> random.nextInt(3) == 0)
                .map(key -> "\"" + key + "\":" + json(random, depth - 1))
                .collect(Collectors.joining(",", "{", "}"));
    }

    @ParameterizedTest
    @CsvSource({"2, JSON", "2, VARIANT", "4, JSON", "4, VARIANT"})
    void equalDigestsMeanEqualValues(int version, DorisType.Plain type) {
        Printing printing = Printing.of(new DorisVersion(version, 1, 0));
        ValueDigest digests = new ValueDigest(printing);
        Random random = new Random(version);
        int alike = 0;
        for (int i = 0; i < 30_000; i++) {
            String written = json(random, 2);
            String printed = json(random, 2);
            if (digests.of(type, written, false) == digests.of(type, printed, true)) {
                alike += written.equals(printed) ? 0 : 1;
                assertEquals(
                        Optional.empty(),
                        JsonComparison.first(type, written, printed, printing),
                        written + " " + printed);
            }
        }
        assertTrue(alike > 10, "Other spellings of one value were among them");
    }

    @ParameterizedTest(name = "{0}: {1} and {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            BOOLEAN         | true                                 | 1                         | true
            BIGINT          | 9007199254740993                     | 9007199254740992          | false
            DECIMAL(9, 2)   | 7.9                                  | 7.90                      | true
            DOUBLE          | 1.0E20                               | 1e+20                     | true
            DOUBLE          | 0.30000000000000004                  | 0.3                       | false
            DATETIME(3)     | 2024-01-01 10:00:00                  | 2024-01-01 10:00:00.000   | true
            ARRAY<STRING>   | ["a,b",null]                         | ["612C62", null]          | true
            ARRAY<STRING>   | ["a","b"]                            | ["62", "61"]              | false
            ARRAY<STRING>   | []                                   | [""]                      | false
            VARIANT         | {"a":true,"b":null,"c":{},"d.e":1.0} | {"d":{"e":1},"a":1}       | true
            VARIANT         | {"a":1,"b":2}                        | {"a":2,"b":1}             | false
            JSON            | {"a":0.12345678901234568}            | {"a":0.123456789012346}   | true
            """)
    void theUsualSpellingsNeedNoSecondLook(String spelling, String written, String printed, boolean same) {
        ValueDigest digests = new ValueDigest(Printing.of(DorisVersion.OLDEST));
        DorisType type = DorisType.parse(spelling).orElseThrow();

        assertEquals(same, digests.of(type, written, false) == digests.of(type, printed, true));
    }

    /** As Doris 2.1 answered. */
    @ParameterizedTest
    @CsvSource({"é, -1372482606", "'', -965378730", "hello, 1321743225"})
    void anIdHashesAsInDoris(String id, int hash) {
        assertEquals(hash, RowChecksum.hash(id));
    }
}
