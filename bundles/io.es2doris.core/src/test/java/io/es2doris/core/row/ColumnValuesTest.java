package io.es2doris.core.row;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.Rescue.Reason;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One field in one column: what is stored, and why the original is rescued if it is. */
class ColumnValuesTest {
    private static void check(String mapping, String options, String value, String stored, Reason reason)
            throws MigrationException {
        TablePlan plan = Tables.ofFields("\"f\":{" + mapping + "}", options);
        assertFalse(plan.hasErrors(), plan.diagnostics().toString());
        RowConverter converter = new RowConverter(plan);
        JsonNode row = Tables.values(converter.convert(Document.of("t", "1", "{\"f\":" + value + "}")));
        assertEquals(stored == null ? null : Tables.json(stored), row.get("f"));
        assertEquals(
                reason == null ? Map.of() : Map.of(new Rescue.Key("f", reason), 1L),
                converter.rescues().counts());
        JsonNode kept = row.path("_rescued").get("f");
        boolean asText = kept != null && kept.isTextual() && kept.asText().equals(value);
        assertEquals(reason == null ? null : Tables.json(value), asText ? Tables.json(kept.asText()) : kept);
    }

    @ParameterizedTest(name = "{0} as {1}: {2}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            long          |                | 9007199254740993       | 9007199254740993       |
            long          |                | -9223372036854775808   | -9223372036854775808   |
            long          |                | 9223372036854775808    |                        | OUT_OF_RANGE
            long          |                | "+05"                  | 5                      |
            long          |                | 1e3                    | 1000                   |
            long          |                | 5.0                    | 5                      |
            long          |                | -7.9                   | -7                     | DIGITS
            long          |                | ""                     |                        |
            long          |                | "n/a"                  |                        | MALFORMED
            long          |                | true                   |                        | MALFORMED
            long          |                | {"a":1}                |                        | MALFORMED
            long          |                | 1e999999999            |                        | MALFORMED
            long          |                | [null,[4]]             | 4                      |
            long          |                | []                     |                        |
            long          |                | [1,2]                  |                        | SEVERAL_VALUES
            byte          |                | 127                    | 127                    |
            byte          |                | 128                    |                        | OUT_OF_RANGE
            unsigned_long |                | 18446744073709551615   | 18446744073709551615   |
            long          | ARRAY<BIGINT>  | 1                      | [1]                    |
            long          | ARRAY<BIGINT>  | []                     | []                     |
            long          | ARRAY<BIGINT>  | [1,null,"2"]           | [1,null,2]             |
            long          | ARRAY<BIGINT>  | [1,"x",3]              | [1,null,3]             | MALFORMED
            long          | ARRAY<BIGINT>  | "x"                    |                        | MALFORMED
            long          | ARRAY<BIGINT>  | [[1,2],[3]]            | [1,2,3]                | DETAIL
            long          | DECIMAL(5, 2)  | 7.9                    | 7.90                   |
            long          | DECIMAL(5, 2)  | 1.005                  | 1.01                   | DIGITS
            long          | DECIMAL(5, 2)  | 999.999                |                        | OUT_OF_RANGE
            long          | DECIMAL(2, 2)  | 0                      | 0.00                   |
            long          | DOUBLE         | 9007199254740993       | 9.007199254740992E15   | DIGITS
            long          | STRING         | 5.10                   | "5.10"                 |
            long          | BOOLEAN        | 2                      |                        | OUT_OF_RANGE
            long          | DATETIME(3)    | 1700000000123          | "2023-11-14 22:13:20.123" |
            float         |                | 1234567.89             | 1234567.89             |
            float         |                | 0.30000000000000004    | 0.30000000000000004    |
            float         |                | 0.1234567890123456789  | 0.12345678901234568    | DIGITS
            float         |                | 1e400                  |                        | OUT_OF_RANGE
            float         |                | "NaN"                  |                        | MALFORMED
            float         | FLOAT          | 1234567.89             | 1234567.9              | DIGITS
            boolean       |                | ""                     | false                  |
            boolean       |                | "yes"                  |                        | MALFORMED
            boolean       | TINYINT        | true                   | 1                      |
            keyword       |                | 404                    | "404"                  |
            keyword       |                | "caf\\u00e9 \\"x\\"\\n"| "café \\"x\\"\\n"      |
            keyword       |                | "a\\ud800"             | "a\\ufffd"             | CHARACTERS
            keyword       |                | {"a":1}                |                        | MALFORMED
            keyword       | VARCHAR(6)     | "杭州"                 | "杭州"                 |
            keyword       | VARCHAR(6)     | "\\u676d\\u5dde"       | "杭州"                 |
            keyword       | VARCHAR(6)     | "杭州!"                |                        | TOO_LONG
            keyword       | INT            | "7"                    | 7                      |
            keyword       | INT            | "007"                  | 7                      | DETAIL
            keyword       | IPV6           | "10.0.0.1"             | "::ffff:10.0.0.1"      |
            keyword       | DATETIME(0)    | "2024-03-05 10:11:12"  | "2024-03-05 10:11:12"  |
            keyword       | JSON           | ["a",1]                | ["a",1]                |
            ip            |                | "2001:DB8::1"          | "2001:db8::1"          |
            ip            |                | "fe80::1%eth0"         | "fe80::1"              | DETAIL
            ip            | IPV4           | "::1"                  |                        | OUT_OF_RANGE
            date          |                | "2024-03-05T10:11:12+08:00"      | "2024-03-05 02:11:12.000"    |
            date          |                | "2024-12-31T23:59:59.9999Z"      | "2024-12-31 23:59:59.999"    | TIME_DIGITS
            date          |                | "9999-12-31T23:59:59-08:00"      |                              | OUT_OF_RANGE
            date          |                | "0000-02-29"                     |                              | OUT_OF_RANGE
            date          |                | -1                               | "1969-12-31 23:59:59.999"    |
            date_nanos    |                | "2024-03-05T10:11:12.123456Z"    | "2024-03-05 10:11:12.123456" |
            date_nanos    |                | "2024-03-05T10:11:12.123456789Z" | "2024-03-05 10:11:12.123456" | TIME_DIGITS
            date          | DATE           | "2024-03-05T10:11:12Z" | "2024-03-05"           | TIME_DIGITS
            date          | BIGINT         | "1970-01-02"           | 86400000               |
            geo_point     |                | "40,-74.5"             | {"lat":40.0,"lon":-74.5} |
            geo_point     |                | [[1,2],"4,3"]          | [{"lat":2.0,"lon":1.0},{"lat":4.0,"lon":3.0}] |
            geo_point     |                | [1.5,2.5,30]           | {"lat":2.5,"lon":1.5}  | DETAIL
            geo_point     |                | "91,0"                 |                        | MALFORMED
            geo_point     | ARRAY<DOUBLE>  | "2.5,1.5"              | [1.5,2.5]              |
            point         |                | "POINT (1.5 200)"      | {"x":1.5,"y":200.0}    |
            dense_vector  |                | [0.123456789012,1e-5]  | [0.123456789012,1.0E-5] |
            dense_vector  |                | [1e39]                 | [null]                 | OUT_OF_RANGE
            geo_shape     | STRING         | "POINT (1 2)"          | "POINT (1 2)"          |
            object        | STRING         | {"a": [1.10]}          | "{\\"a\\":[1.10]}"     |
            object        | ARRAY<STRING>  | [{"a":1},{"a":2}]      | ["{\\"a\\":1}","{\\"a\\":2}"] |
            object        | INT            | {"a":1}                |                        | MALFORMED
            """)
    void anyFieldInAnyColumn(String type, String column, String value, String stored, Reason reason)
            throws MigrationException {
        String options = column == null ? "" : "columns: {f: {type: '" + column + "'}}";
        check("\"type\":\"" + type + "\"", options, value, stored, reason);
    }

    @ParameterizedTest(name = "{0} in {1}: {2}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            date_time   | Europe/Paris     | "2024-10-26T23:59:59.999Z" | "2024-10-27 01:59:59.999" |
            date_time   | Europe/Paris     | "2024-10-27T00:30:00.000Z" | "2024-10-27 02:30:00.000" | REPEATED_HOUR
            date_time   | Europe/Paris     | "2024-10-27T01:30:00.000Z" | "2024-10-27 02:30:00.000" | REPEATED_HOUR
            date_time   | Europe/Paris     | "2024-10-27T02:00:00.000Z" | "2024-10-27 03:00:00.000" |
            strict_date | America/New_York | "2024-03-05"               | "2024-03-05"              |
            """)
    void zones(String format, String zone, String value, String stored, Reason reason) throws MigrationException {
        check("\"type\":\"date\",\"format\":\"" + format + "\"", "time_zone: " + zone, value, stored, reason);
    }

    @ParameterizedTest(name = "{0} {1}: {2}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            byte  | 2  | "7f80"         | [127.0,-128.0] |
            bit   | 16 | "0102"         | [1.0,2.0]  |
            float | 2  | "P8AAAMAgAAA=" | [1.5,-2.5] |
            float | 3  | "P8AAAMAgAAA=" |            | MALFORMED
            """)
    void vectorsWrittenAsText(String element, int dims, String value, String stored, Reason reason)
            throws MigrationException {
        String mapping = "\"type\":\"dense_vector\",\"element_type\":\"" + element + "\",\"dims\":" + dims;
        check(mapping, "", value, stored, reason);
    }
}
