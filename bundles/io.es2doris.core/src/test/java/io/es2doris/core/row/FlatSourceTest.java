package io.es2doris.core.row;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.TablePlan;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The short way must give the line of the long way, or none. */
class FlatSourceTest {
    private static final String FIELDS =
            """
            "s":{"type":"keyword"},"n":{"type":"integer"},"d":{"type":"double"},"b":{"type":"boolean"},
            "@t":{"type":"date"},"ip":{"type":"ip"},"a long name":{"type":"text"},"名":{"type":"keyword"},
            "o":{"properties":{"x":{"type":"long"}}},"p":{"type":"geo_point"}""";
    private static final List<String> OPTIONS = List.of(
            "",
            "model: duplicate, partition_field: '@t'",
            "model: unique, key_columns: [s]",
            "array_fields: [s], flatten_fields: [o], columns: {n: {skip: true}}",
            "time_zone: Asia/Shanghai, columns: {s: {type: VARCHAR(3), name: other}, ip: {type: IPV4}, n: {type: STRING}, d: {type: JSON}}");
    private static final Map<String, List<String>> USUAL = Map.of(
            "s", List.of("\"a\"", "\"\"", "\"é\\\"\\n\"", "\"a,\\\"n\\\":1}\""),
            "n", List.of("7", "-0", "123456789"),
            "d", List.of("1.5", "-3", "0.1234567890123456"),
            "b", List.of("true", "false"),
            "@t", List.of("\"2024-01-31T23:59:59.123Z\"", "\"2024-01-31T23:59:59Z\""),
            "ip", List.of("\"10.0.0.1\"", "\"255.255.255.255\""),
            "a long name", List.of("\"some longer text\""),
            "名", List.of("\"值\""));
    private static final List<String> ODD_KEYS = List.of("s", "n", "x", "o", "o.x", "p", "\\u0073", "", "_id");
    private static final List<String> ODD_VALUES =
            List.of(("null|null|[]|[1]|{}|{\"x\":1}|\"7\"|7.5|1e3|99999999999|007|tru|\"\\u0000\""
                            + "|\"\\ud83d\"|\"2024-02-30T00:00:00Z\"|\"10.0.0.01\"|\"::1\"|\"open| 1|1 |1/**/|1}|1,|")
                    .split("\\|", -1));

    private final List<TablePlan> plans = new ArrayList<>();

    FlatSourceTest() throws MigrationException {
        for (String options : OPTIONS) {
            plans.add(Tables.ofFields(FIELDS, options));
        }
    }

    /** Several documents through one converter, since it learns from each. */
    @Property(tries = 300, seed = "6")
    void givesTheSameLineAsTheConversionOrNone(@ForAll Random random) {
        TablePlan plan = plans.get(random.nextInt(plans.size()));
        RowConverter converter = new RowConverter(plan);
        for (int i = 0; i < 30; i++) {
            String source = source(random);
            RowBuffer line = new RowBuffer(0);
            boolean taken = converter.appendFlatLine(document(source), line, 3);
            assertEquals(taken ? converted(converter, source) : "", line.toString(), source);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            0 | true  | {"@t":"2024-01-31T23:59:59Z","s":"é\\n","n":7,"d":1.5,"b":true,"ip":"10.0.0.1","名":"值"}
            0 | true  | {"s":null,"n":7,"d":null}
            0 | true  | {"s":null}
            4 | true  | {"s":"abc","b":true}
            4 | false | {"s":"abcd"}
            2 | false | {"n":7}
            0 | false | {"n":7,"n":8}
            0 | false | {"n":7,}
            0 | false | {"n":7}}
            0 | false | {"n": 7}
            0 | false | {"n":7.5}
            0 | false | {"n":7,"unmapped":1}
            0 | false | {}
            """)
    void takesPlainFlatDocumentsOnly(int plan, boolean taken, String source) {
        RowConverter converter = new RowConverter(plans.get(plan));
        RowBuffer line = new RowBuffer(0);
        assertEquals(taken, converter.appendFlatLine(document(source), line, 3));
        assertEquals(taken ? converted(converter, source) : "", line.toString());
    }

    @Test
    void leavesAnIndexWithConstantsToTheConversion() throws MigrationException {
        TablePlan plan =
                Tables.ofFields("\"c\":{\"type\":\"constant_keyword\",\"value\":\"v\"},\"n\":{\"type\":\"long\"}", "");
        assertFalse(new RowConverter(plan).appendFlatLine(document("{\"n\":1}"), new RowBuffer(0), 3));
    }

    @Test
    void triesAgainAfterManyDocumentsThatItCouldNotTake() {
        RowConverter converter = new RowConverter(plans.get(0));
        RowBuffer lines = new RowBuffer(0);
        IntStream.range(0, 5000).forEach(i -> converter.appendFlatLine(document("{\"o\":{\"x\":1}}"), lines, 3));
        long taken = IntStream.range(0, 1000)
                .filter(i -> converter.appendFlatLine(document("{\"n\":1}"), lines, 3))
                .count();
        assertTrue(taken > 900, taken + " taken");
    }

    private static String converted(RowConverter converter, String source) {
        Row row = converter.convert(document(source));
        assertFalse(row.reject().isPresent() || row.rescued() || row.needsInsert(), source);
        RowBuffer line = new RowBuffer(0);
        row.appendLoadLine(line, 3);
        return line.toString();
    }

    /** Between other bytes, as in a page. */
    private static Document document(String source) {
        byte[] page = ("{\"s\":" + source + ",\"n\":1}").getBytes(StandardCharsets.UTF_8);
        return new Document("t", "id", "", "", "", 41, page, 5, page.length - 12);
    }

    private static String source(Random random) {
        List<String> keys = new ArrayList<>(new TreeSet<>(USUAL.keySet()));
        if (random.nextBoolean()) {
            Collections.shuffle(keys, random);
        }
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (String key : keys) {
            if (random.nextBoolean()) {
                members.add("\"" + (random.nextInt(20) == 0 ? any(ODD_KEYS, random) : key) + "\":"
                        + any(random.nextInt(8) == 0 ? ODD_VALUES : USUAL.get(key), random));
            }
        }
        return members.toString();
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
