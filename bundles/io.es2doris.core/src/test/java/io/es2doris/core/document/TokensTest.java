package io.es2doris.core.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
    private static final String SAMPLE =
            """
            {"plain text of some length":[0,-1.50e+3,true,false,null,{}], /* note */ "é\\u00e9\\n\\"":"杭州 😀 \\\\",
             "a":{"b":[[],[12345678901234567890]]}} // end""";

    private final Tokens tokens = new Tokens();

    private boolean scan(byte[] text) {
        byte[] page = new byte[text.length + 20];
        System.arraycopy(text, 0, page, 3, text.length);
        return tokens.scan(page, 3, text.length);
    }

    @Provide
    Arbitrary<String> editedSamples() {
        return Arbitraries.randomValue(random -> {
            List<String> characters = new ArrayList<>(
                    SAMPLE.codePoints().mapToObj(Character::toString).toList());
            String[] inserts = {"", "", "\"", "\\", ",", ":", "{", "}", "[", "]", "0", "-", ".", "e", " ", "\n", "/"};
            for (int edits = random.nextInt(3); edits > 0; edits--) {
                characters.set(random.nextInt(characters.size()), inserts[random.nextInt(inserts.length)]);
            }
            return String.join("", characters);
        });
    }

    @Property(tries = 2000, seed = "13")
    void agreesWithJacksonOnWhatIsJsonAndOnItsTokens(@ForAll("editedSamples") String text) {
        List<String> ours = null;
        if (scan(text.getBytes(UTF_8))) {
            ours = new ArrayList<>();
            for (int token = 0; token < tokens.after(Tokens.ROOT); token++) {
                ours.add(tokens.isContainer(token) ? tokens.text(token).substring(0, 1) : tokens.text(token));
            }
        }
        assertEquals(byJackson(text), ours);
    }

    private static List<String> byJackson(String text) {
        List<String> found = new ArrayList<>();
        try (JsonParser parser = SourceJson.JSON.createParser(text)) {
            do {
                JsonToken token = parser.nextToken();
                if (!token.isStructEnd()) {
                    found.add(parser.getText());
                }
            } while (!parser.getParsingContext().inRoot());
            return parser.nextToken() == null ? found : null;
        } catch (IOException e) {
            return null;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"e9", "c080", "eda080", "f4908080", "e282", "80"})
    void refusesBytesThatAreNotUtf8(String hex) {
        assertFalse(scan(HexFormat.of().parseHex("2261" + hex + "6222")));
        assertEquals("the text is not UTF-8 at byte 3", tokens.fault());
    }

    @Test
    void stopsAtTheDepthLimit() {
        assertTrue(scan(("[".repeat(1000) + "]".repeat(1000)).getBytes(UTF_8)));
        assertFalse(scan("[".repeat(1_000_000).getBytes(UTF_8)));
        assertEquals("it is nested more than 1000 levels deep", tokens.fault());
    }
}
