package io.es2doris.core.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisVersion;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static Printing of(int major) {
        return Printing.of(new DorisVersion(major, 1, 0));
    }

    @ParameterizedTest(name = "{0}: {1} and {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            BOOLEAN       | true                    | 1                       | true
            BOOLEAN       | true                    | 0                       | false
            BIGINT        | 9007199254740993        | 9007199254740992        | false
            DECIMAL(9, 2) | 7.90                    | 7.9                     | true
            DOUBLE        | 0.30000000000000004     | 0.3                     | false
            DOUBLE        | 1.4559974924812313      | 1.455997492481231       | false
            DOUBLE        | 0.3                     | 0.30000000000000004     | false
            DOUBLE        | 1234567.89              | 1234567.9               | false
            FLOAT         | 0.123456789012          | 0.12345679              | true
            FLOAT         | 0.123456789012          | 0.1234568               | false
            FLOAT         | 0.123456789012          | 0.123457                | false
            DATETIME(3)   | 2024-01-01 10:00:00.000 | 2024-01-01 10:00:00     | true
            DATETIME(3)   | 2024-01-01 10:00:10.000 | 2024-01-01 10:00:01     | false
            IPV6          | ::ffff:10.0.0.1         | ::ffff:a00:1            | true
            STRING        | 1.0                     | 1                       | false
            STRING        | a                       | A                       | false
            """)
    void scalars(String type, String expected, String stored, boolean same) {
        assertEquals(same, ScalarComparison.same(DorisType.parse(type).orElseThrow(), expected, stored));
    }

    @ParameterizedTest(name = "{0} {1}: {2} and {3}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            2 | VARIANT | {"a":true,"b":null,"c":{},"d.e":1.0} | {"d":{"e":1},"a":1}     | same
            4 | VARIANT | {"a":true,"b":[false,2]}             | {"a":1.0,"b":[0,2]}     | same
            4 | VARIANT | {"a":true}                           | {"a":1.5}               | .a
            4 | VARIANT | {"a":false}                          | {"a":1}                 | .a
            4 | VARIANT | {"a":1}                              | {"a":true}              | .a
            2 | VARIANT |                                      | {}                      | same
            2 | VARIANT |                                      | text                    | ''
            2 | VARIANT | "text"                               | text                    | same
            2 | VARIANT | {"a":"\\u0001"}                     | {"a":"\1"}              | same
            2 | VARIANT | {"a":{"b":"1"}}                      | {"a":{"b":1}}           | .a.b
            2 | VARIANT | {"a":[1,2]}                          | {"a":[2,1]}             | .a
            2 | VARIANT | {"a":[1,2]}                          | {"a":[1]}               | .a
            2 | VARIANT | {"a":[1]}                            | {"a":[1,2]}             | .a
            2 | VARIANT | {"a":1}                              | {"a":1,"b":2}           | .b
            2 | VARIANT | {"a":1}                              |                         | ''
            2 | VARIANT | {"a":0.12345678901234568}            | {"a":0.123456789012346} | .a
            2 | JSON    | {"a":0.12345678901234568}            | {"a":0.123456789012346} | same
            4 | JSON    | {"a":0.30000000000000004}            | {"a":0.3}               | .a
            2 | JSON    | {"a":9007199254740993}               | {"a":9007199254740992}  | .a
            2 | JSON    | {"a":true}                           | {"a":1}                 | .a
            2 | JSON    | {"a":null}                           | {}                      | .a
            """)
    void json(int version, DorisType.Plain type, String expected, String stored, String path) {
        assertEquals(
                path,
                JsonComparison.first(type, expected, stored, of(version))
                        .map(JsonComparison.Difference::path)
                        .orElse("same"));
    }
}
