package io.es2doris.core.document;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.mapping.FieldKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    private static JsonNode json(String text) throws IOException {
        return SourceJson.tree(Document.of("", "", text));
    }

    private static String shown(Object value) {
        return value == null ? null : value == ScalarReader.ABSENT ? "absent" : value.toString();
    }

    @ParameterizedTest(name = "{1} on {0} reads {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            7 | long    | 9007199254740993      | 9007199254740993
            7 | long    | +05                   | 5
            7 | long    | 7.9                   | 7.9
            7 | integer | ' 5d'                 | 5
            7 | float   | 0x1p3                 | 8.0
            7 | long    | ''                    | absent
            7 | long    | n/a                   |
            7 | double  | NaN                   |
            7 | double  | 1e999999999           |
            7 | boolean | ''                    | false
            7 | boolean | yes                   |
            5 | boolean | yes                   | true
            5 | boolean | off                   | false
            5 | boolean | perhaps               |
            7 | keyword | 5.10                  | 5.10
            7 | ip      | 10.0.0.255            | 10.0.0.255
            7 | ip      | ::FFFF:10.0.0.1       | 10.0.0.1
            7 | ip      | 2001:DB8:0:0:1:0:0:1  | 2001:db8::1:0:0:1
            7 | ip      | 1:0:3:4:5:6:7:8       | 1:0:3:4:5:6:7:8
            7 | ip      | fe80::1%eth0          | fe80::1
            7 | ip      | ::                    | ::
            7 | ip      | 1::                   | 1::
            7 | ip      | 010.0.0.1             |
            7 | ip      | 10.0.0.256            |
            7 | ip      | 10.0.0.0/8            |
            7 | ip      | localhost             |
            7 | ip      | 1::2::3               |
            7 | ip      | 1:2:3:4:5:6:7         |
            7 | ip      | 1:2:3:4:5:6:7:8:9     |
            7 | ip      | 1.2.3.4::1            |
            """)
    void scalars(int major, String type, String text, String expected) {
        assertEquals(
                expected,
                shown(ScalarReader.of(Mapped.field(type, Map.of()), Mapped.index(major))
                        .read(text)));
    }

    @Property(tries = 300, seed = "12")
    void anAddressReadsBackFromItsText(@ForAll long high, @ForAll long low) {
        IpAddress address = new IpAddress(high, low, false);
        assertEquals(address, IpAddress.read(address.toString()));
        assertEquals(address, IpAddress.read(address.toV6()));
    }

    @ParameterizedTest
    @CsvSource({
        "0.1, true",
        "0.10000000000000001, true",
        "9007199254740992, true",
        "9007199254740993, false",
        "0.1234567890123456789, false",
        "1e400, false",
        "1e-400, false"
    })
    void aDoubleHoldsOnlyWhatItCanPrint(BigDecimal value, boolean fits) {
        assertEquals(fits, Numbers.fitsDouble(value));
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            GEO_POINT | {"lat":"41.12","lon":-71.34}                 | -71.34 41.12
            GEO_POINT | "41.12, -71.34"                              | -71.34 41.12
            GEO_POINT | [-71.34,41.12]                               | -71.34 41.12
            GEO_POINT | [-71.34,41.12,5]                             | -71.34 41.12 and more
            GEO_POINT | "POINT (-71.34 41.12)"                       | -71.34 41.12
            GEO_POINT | {"type":"Point","coordinates":[-71.34,41.1]} | -71.34 41.1
            GEO_POINT | {"geohash":"u"}                              | 0.0 45.0
            GEO_POINT | [[1,2],null,"4,3"]                           | 1 2; 3 4
            GEO_POINT | "91,0"                                       |
            GEO_POINT | {"lat":1}                                    |
            GEO_POINT | [1]                                          |
            GEO_POINT | "n/a"                                        |
            POINT     | "300,400"                                    | 300 400
            POINT     | {"x":1,"y":2}                                | 1 2
            """)
    void points(FieldKind kind, String value, String expected) throws IOException {
        assertEquals(
                expected,
                Points.read(json(value), kind)
                        .map(points -> points.stream()
                                .map(point -> point.x() + " " + point.y() + (point.partial() ? " and more" : ""))
                                .collect(Collectors.joining("; ")))
                        .orElse(null));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            long_range   ; {"gt":1,"lt":"10"}            ; 2 9 true
            long_range   ; {"gte":null,"lte":5}          ; absent 5 true
            double_range ; {"gt":1.5}                    ; 1.5 absent false
            date_range   ; {"gte":"2024-01-15||+1M/M"}   ; 2024-02-01T00:00:00Z absent true
            date_range   ; {"lt":"2024-01-01"}           ; absent 2023-12-31T23:59:59.999Z true
            ip_range     ; "10.0.0.0/8"                  ; 10.0.0.0 10.255.255.255 true
            ip_range     ; "2001:db8::/112"              ; 2001:db8:: 2001:db8::ffff true
            ip_range     ; {"gt":"10.0.0.255"}           ; 10.0.1.0 absent true
            ip_range     ; "10.0.0.0/33"                 ;
            long_range   ; {"from":1}                    ;
            long_range   ; {"gt":1,"gte":1}              ;
            long_range   ; 5                             ;
            date_range   ; {"gte":"2024-01-15||+1Q"}     ;
            """)
    void ranges(String type, String value, String expected) throws IOException {
        RangeReader.Range range = new RangeReader(Mapped.field(type, Map.of()), Mapped.index(7)).read(json(value));
        assertEquals(
                expected,
                range == null ? null : shown(range.lower()) + " " + shown(range.upper()) + " " + range.exact());
    }
}
