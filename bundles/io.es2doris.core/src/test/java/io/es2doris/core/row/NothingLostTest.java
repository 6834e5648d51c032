package io.es2doris.core.row;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.SourceJson;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Generated documents take no notice of the mapping: any key may hold any JSON, dotted or repeated. */
class NothingLostTest {
    private static final String FIELDS =
            """
            "a":{"properties":{"a":{"type":"long"},"b":{"type":"keyword"},"c":{"properties":{"a":{"type":"double"}}}}},
            "b":{"properties":{"a":{"type":"text"},"b":{"type":"flattened"}}},
            "c":{"type":"keyword"},"d":{"type":"integer"},"e":{"type":"geo_shape"}""";
    private static final List<String> OPTIONS = List.of(
            "",
            "flatten_fields: [a, a.c, b]",
            "flatten_fields: [a], array_fields: [a, c, d]",
            "columns: {a: {type: JSON}, c: {type: VARCHAR(4)}, d: {type: 'DECIMAL(9, 2)'}, e: {type: VARIANT}}");
    private static final String[] KEYS = {
        "a", "a", "b", "b", "c", "d", "e", "x", "a.a", "a.c.a", "b.b", "c.x", "\\u0061"
    };
    /** Each %d is a number that no other leaf of the document has. */
    private static final String[] LEAVES = {
        "%d",
        "-%d.5",
        "%d.123456789012345678",
        "%d0000000000000000000001",
        "%de2",
        "\"%d\"",
        "\"s%d\"",
        "\"\\\"%d\\\\\\n\"",
        "\"é%d\\ud83d\"",
        "\"%d\\u0000\"",
        "null",
        "[]",
        "{}"
    };

    private final List<TablePlan> plans = new ArrayList<>();
    private final List<RowConverter> converters = new ArrayList<>();

    NothingLostTest() throws MigrationException {
        for (String options : OPTIONS) {
            plans.add(Tables.ofFields(FIELDS, options));
            converters.add(new RowConverter(plans.get(plans.size() - 1)));
        }
    }

    @Property(tries = 500, seed = "21")
    void everyLeafIsInAColumnOrRescuedUnderItsPath(@ForAll Random random) {
        List<String> leaves = new ArrayList<>();
        String source = object(random, "", 0, leaves);
        for (int i = 0; i < plans.size(); i++) {
            Row row = converters.get(i).convert(Document.of("t", "1", source));
            JsonNode values = Tables.values(row);
            Set<String> kept = new HashSet<>();
            for (Column column : plans.get(i).columns()) {
                collect(column.field().isPresent() ? column.path() : "", values.path(column.name()), kept);
            }
            for (String leaf : leaves) {
                assertTrue(kept.contains(leaf), () -> leaf + " of " + source + " is not in " + values);
            }
            RowBuffer line = new RowBuffer(0);
            row.appendLoadLine(line, 1);
            assertEquals(line.size() - 1, new String(line.array(), 0, line.size(), ISO_8859_1).indexOf('\n'));
            assertFalse(Tables.json(line.toString()).isEmpty());
        }
    }

    /** A catch-up believes the proofs of this version, so rows may change only along with it. */
    @Test
    void theRowsAreThoseOfTheConvertersVersion() {
        Random random = new Random(1);
        RowBuffer lines = new RowBuffer(0);
        for (int i = 0; i < 300; i++) {
            Document document = Document.of("t", "1", object(random, "", 0, new ArrayList<>()));
            converters.forEach(converter -> converter.convert(document).appendLoadLine(lines, 1));
        }
        assertEquals(
                Map.of(1, 1136818074),
                Map.of(RowConverter.VERSION, lines.toString().hashCode()),
                "If these documents are meant to give other rows, raise RowConverter.VERSION.");
    }

    private static String object(Random random, String path, int depth, List<String> leaves) {
        StringJoiner members = new StringJoiner(",\n", "{", "}");
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            String key = KEYS[random.nextInt(KEYS.length)];
            String below = path + (path.isEmpty() ? "" : ".") + key.replace("\\u0061", "a");
            members.add("\"" + key + "\":" + value(random, below, depth + 1, leaves));
        }
        return members.toString();
    }

    private static String value(Random random, String path, int depth, List<String> leaves) {
        int shape = depth > 3 ? 9 : random.nextInt(7);
        if (shape < 2) {
            return object(random, path, depth, leaves);
        } else if (shape == 2) {
            StringJoiner elements = new StringJoiner(",", "[", "]");
            for (int count = 1 + random.nextInt(3); count > 0; count--) {
                elements.add(value(random, path, depth + 1, leaves));
            }
            return elements.toString();
        }
        String form = LEAVES[random.nextInt(LEAVES.length)];
        String leaf = form.replace("%d", String.valueOf(leaves.size() + 1));
        if (!leaf.equals(form)) {
            leaves.add(path + "=" + meaning(Tables.json(leaf)));
        }
        return leaf;
    }

    /** A number and its text are spellings of each other. */
    private static String meaning(JsonNode leaf) {
        BigDecimal number = Numbers.read(leaf.asText());
        return number == null ? leaf.asText() : number.stripTrailingZeros().toPlainString();
    }

    private static void collect(String path, JsonNode value, Set<String> kept) {
        if (value.isObject()) {
            value.forEachEntry((key, member) -> collect(path + (path.isEmpty() ? "" : ".") + key, member, kept));
        } else if (value.isArray()) {
            value.forEach(element -> collect(path, element, kept));
        } else {
            kept.add(path + "=" + meaning(value));
            if (value.isTextual() && value.asText().matches("(?s)[\\[{].*|\".*\"")) {
                collectJsonText(path, value.asText(), kept);
            }
        }
    }

    /** Read as a stream, since the text may repeat a key. */
    private static void collectJsonText(String path, String text, Set<String> kept) {
        try (JsonParser parser = SourceJson.JSON.createParser(text)) {
            while (parser.nextToken() != null) {
                if (parser.currentToken().isScalarValue()) {
                    String below = "";
                    for (JsonStreamContext at = parser.getParsingContext(); at != null; at = at.getParent()) {
                        below = at.inObject() ? "." + at.getCurrentName() + below : below;
                    }
                    kept.add(path + below + "=" + meaning(TextNode.valueOf(parser.getText())));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
