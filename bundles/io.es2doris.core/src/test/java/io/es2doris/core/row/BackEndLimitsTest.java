package io.es2doris.core.row;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.plan.TablePlan;
import java.util.Collections;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values that a real back end changes, refuses or fails on are written so that it does not. */
class BackEndLimitsTest {
    private static final String FIELDS =
            """
            "o":{"properties":{"a":{"type":"keyword"}}},"j":{"type":"geo_shape"},"d":{"type":"double"},
            "s":{"type":"scaled_float","scaling_factor":100},"u":{"type":"unsigned_long"},"t":{"type":"keyword"}""";
    private static final String OPTIONS = "columns: {j: {type: JSON}, s: {type: 'DECIMAL(38,3)'}}, array_fields: [t]";

    private static JsonNode values(String source) throws MigrationException {
        return Tables.values(Tables.row(Tables.ofFields(FIELDS, OPTIONS), source));
    }

    private static String list(String element, int count) {
        return "[" + String.join(",", Collections.nCopies(count, element)) + "]";
    }

    @Property(tries = 200, seed = "13")
    void noLoadLineHasABareNumberThatIsNotALong(@ForAll long bits, @ForAll boolean flat) throws MigrationException {
        double real = Double.isFinite(Double.longBitsToDouble(bits)) ? Double.longBitsToDouble(bits) : 0.5;
        String number = Numbers.text(real);
        String source = flat
                ? "{\"d\":" + number + "}"
                : "{\"d\":%s,\"o\":{\"n\":%s},\"j\":[%s],\"s\":%d.07,\"u\":%s}"
                        .formatted(number, number, number, bits, Long.toUnsignedString(bits));
        RowConverter converter = new RowConverter(Tables.ofFields(FIELDS, OPTIONS));
        RowBuffer line = new RowBuffer(0);
        if (!converter.appendFlatLine(Document.of("t", "1", source), line, 1)) {
            converter.convert(Document.of("t", "1", source)).appendLoadLine(line, 1);
        }
        JsonNode sent = Tables.json(line.toString());
        assertTrue(sent.valueStream().allMatch(value -> value.isTextual() || value.isInt()), line.toString());
        assertEquals(real + 0.0, Double.parseDouble(sent.get("d").asText()) + 0.0);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {"j":[-0,0e5,-0E1,0,-0.5]}      | {"j":[0,0.0,0.0,0,-0.5]}
            {"o":{}}                        | {}
            {"o":{"a":null,"b":[{},[]]}}    | {}
            {"o":{"a":null,"b":[{"c":""}]}} | {"o":{"a":null,"b":[{"c":""}]}}
            {"o":{"m":1,"m.max":2}}         | {"o":{"m":1},"_rescued":{"o.m.max":2}}
            {"o":{"a%5Fb":1,"a%20b":2}}     | {"o":{"a%20b":2},"_rescued":{"o.a%5Fb":1}}
            """)
    void spellings(String source, String expected) throws MigrationException {
        assertEquals(Tables.json(expected), values(source));
    }

    @ParameterizedTest
    @CsvSource({"k, 176, true", "k, 177, false", "_, 58, true", "_, 59, false", "é, 88, true", "é, 89, false"})
    void aPathTooLongForAnIndexFileIsRescued(String letter, int count, boolean fits) throws MigrationException {
        String key = letter.repeat(count);
        JsonNode row = values("{\"o\":{\"a\":\"x\",\"" + key + "\":1}}");
        assertEquals(fits, row.get("o").has(key));
        assertEquals(!fits, row.path("_rescued").has("o." + key));
        assertFalse(values("{\"o\":{\"b\":[{\"" + key + "\":1}]}}").has("_rescued"));
    }

    @Test
    void aKeyTooLongForThisBackEndsJsonIsRescuedAsText() throws MigrationException {
        TablePlan plan = Tables.ofFields(FIELDS, OPTIONS);
        RowConverter converter =
                new RowConverter(plan, ValueLimits.of(plan.version()).withShortJsonKeys());
        String fits = "k".repeat(64);
        JsonNode row = Tables.values(
                converter.convert(Document.of("t", "1", "{\"j\":{\"%s\":1,\"%sk\":2}}".formatted(fits, fits))));
        assertEquals(Tables.json("{\"" + fits + "\":1}"), row.get("j"));
        assertEquals("{\"j." + fits + "k\":2}", row.at("/_rescued/_source").asText());
    }

    @ParameterizedTest
    @CsvSource({"j, 1.5, 116507, true", "j, 1.5, 116508, false", "j, 1, 500000, true", "o, 1, 116508, false"})
    void theLimitBindsTheBinaryForm(String field, String element, int count, boolean fits) throws MigrationException {
        JsonNode row = values("{\"" + field + "\":" + list(element, count) + "}");
        assertEquals(fits, row.has(field));
        assertEquals(fits, !row.path("_rescued").has(field));
    }

    @Test
    void aRescuedValueThatIsTooLargeInBinaryIsKeptAsText() throws MigrationException {
        String array = list("1.5", 120_000);
        assertEquals(array, values("{\"x\":" + array + "}").at("/_rescued/x").textValue());
    }

    @Test
    void aLongArrayIsInsertedInPieces() throws MigrationException {
        RowBuffer tuple = new RowBuffer(0);
        Tables.row(Tables.ofFields(FIELDS, OPTIONS), "{\"t\":" + list("\"a\"", 10_001) + "}")
                .appendTuple(tuple, 1);
        assertTrue(tuple.toString().contains("array_concat(" + list("'a'", 9_000) + "," + list("'a'", 1_001) + ")"));
    }
}
