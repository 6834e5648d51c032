package io.es2doris.core.document;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.es2doris.core.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HitParserTest {
    private static byte[] reply(String source) {
        return ("{\"took\":1,\"hits\":{\"total\":{\"value\":7},\"max_score\":null,\"hits\":[{\"_index\":\"i\",\"_id\":\"a\\\"é\\\\\","
                        + "\"_version\":2,\"_seq_no\":41,\"_routing\":\"r\",\"_source\":" + source
                        + ",\"sort\":[1]},{\"_id\":\"b\"}]},\"timed_out\":false}")
                .getBytes(StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{\"hits\": [{\"_source\": \"}]\"}], \"n\": 1.10}",
                "{\"a\": \"\\\\\", \"b\": \"\\\"}\", \"url\": \"http://x/*\"}",
                "{\n  /* } \" **/ \"a\": 1, // ] \"\n \"b\": /**/ 2 /*/ } */}"
            })
    void findsASourceAsItWasWritten(String source) throws IOException {
        for (String padded : List.of(source, "\uFEFF /* { */\n" + source + " // }\n")) {
            byte[] reply = reply(padded);
            SearchPage page = HitParser.page(reply, reply.length, null);
            Document first = page.documents().get(0);
            assertEquals(
                    List.of("i", "a\"é\\", "r", 41L, source),
                    List.of(first.index(), first.id(), first.routing(), first.seqNo(), first.source()));
            assertEquals(
                    List.of(2, 0, 7L, true),
                    List.of(page.documents().size(), page.documents().get(1).length(), page.total(), page.rewritten()));
        }
    }

    /** The scanner reads eight bytes at a time, so each troublesome character must be tried at each place. */
    @Property(tries = 500, seed = "6")
    void findsTheEndOfASourceWhateverItsStringsHold(
            @ForAll @Size(max = 6)
                    List<
                                    @StringLength(max = 20)
                                    @Chars({'a', ' ', '"', '\\', '/', '*', '{', '}', '[', ']', '|', 'é', '\u06dd'})
                                    String>
                            texts)
            throws IOException {
        String source =
                Json.MAPPER.writeValueAsString(Map.of(String.join("", texts), List.of(texts, Map.of("n", texts))));
        byte[] reply = reply(source);
        SearchPage page = HitParser.page(reply, reply.length, null);
        assertEquals(
                List.of(source, ""),
                page.documents().stream().map(Document::source).toList());
    }

    @Test
    void eachHitKeepsItsOwnIndex() throws IOException {
        List<String> names = List.of("a", "a", "b", "é", "é", "\\n", "\n", "ab", "");
        byte[] reply = Json.MAPPER.writeValueAsBytes(Map.of(
                "hits",
                Map.of(
                        "hits",
                        names.stream().map(name -> Map.of("_index", name)).toList())));
        assertEquals(
                names,
                HitParser.page(reply, reply.length, null).documents().stream()
                        .map(Document::index)
                        .toList());
    }

    @Test
    void joinsTheHitsOfSeveralSearchesAndReadsTheirSortValues() throws IOException {
        byte[] reply =
                """
                {"took": 1, "responses": [
                  {"hits": {"hits": [{"_id": "a", "sort": [9007199254740993, 4]}]}, "status": 200},
                  {"error": {"hits": "none"}, "status": 429},
                  {"hits": {"hits": [{"_id": "b", "_seq_no": 8, "sort": [ 5 ]}, {"_id": "c", "_seq_no": -2, "sort": [0.5]}]}}]}
                """
                        .getBytes(StandardCharsets.UTF_8);
        SearchPage page = HitParser.page(reply, reply.length, null);
        assertEquals(
                List.of("a", "b", "c"),
                page.documents().stream().map(Document::id).toList());
        assertArrayEquals(new long[] {9007199254740993L, 8, Document.NO_SEQ_NO}, page.numbers());
        assertArrayEquals(new int[] {4, 5, -1}, page.positions());
        assertEquals(429, page.envelope().at("/responses/1/status").asInt());
        assertEquals(
                List.of("1 [9007199254740993,4]", "0 ", "2 [0.5]"),
                page.responses().stream()
                        .map(one -> one.documents().size() + " " + one.lastSort())
                        .toList());
    }

    @Test
    void aReplyCutAnywhereIsNoPage() {
        byte[] reply = reply("{\"a\": [1, /* c */ \"x\"]}");
        for (int length = 0; length < reply.length; length++) {
            int cut = length;
            assertThrows(IOException.class, () -> HitParser.page(reply, cut, null));
        }
    }
}
