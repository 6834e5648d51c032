package io.es2doris.core.document;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DumpReaderTest {
    private static final String CLEAN = "{\"a\":\"杭州😀\"}\n".repeat(9000) + "{\"a\":\"" + "x".repeat(200_000) + "\"}\n";

    @TempDir
    Path folder;

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("docs"), bytes);
    }

    private List<String> read(byte[] bytes) throws Exception {
        List<String> found = new ArrayList<>();
        try (DumpReader dump = DumpReader.open(Dump.of(file(bytes)), "fallback")) {

            for (DumpReader.Line line = dump.next(); line != null; line = dump.next()) {
                found.add(
                        line instanceof DumpReader.Line.Read read
                                ? shown(read.document())
                                : ((DumpReader.Line.Bad) line).problem().cause());
            }
        }
        return found;
    }

    private static String shown(Document document) {
        return String.join(" ", document.index(), document.id(), document.routing(), document.source());
    }

    private List<String> read(String text) throws Exception {
        return read(text.getBytes(UTF_8));
    }

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return packed.toByteArray();
    }

    private Code failure(byte[] bytes) {
        return assertThrows(MigrationException.class, () -> read(bytes))
                .diagnostic()
                .code();
    }

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() throws Exception {
        List<String> expected = read(CLEAN);
        assertEquals(9001, expected.stream().distinct().count());
        assertEquals(expected, read("\uFEFF" + CLEAN.replace("\n", " \r\n\r\n")));
        assertEquals(expected, read(CLEAN.replace('\n', '\r').strip()));
        assertEquals(expected, read(("\uFEFF" + CLEAN).getBytes(UTF_16LE)));
        assertEquals(expected, read(CLEAN.getBytes(StandardCharsets.UTF_16)));
        assertEquals(expected, read(gzip(CLEAN.substring(0, 3), CLEAN.substring(3))));
    }

    @Test
    void hitsKeepTheirIdentityAndTheirSourceByteForByte() throws Exception {
        assertEquals(
                List.of("logs a\"b r1 {\"n\": 1.10}", "fallback 7 r2 {}"),
                read(
                        """
                {"_index":"logs","_id":"a\\"b","_score":1,"_source":{"n": 1.10},"_routing":"r1"}
                {"_id":7,"fields":{"_routing":"r2"},"_source":{}}
                """));
    }

    @Test
    void aHitsSortValuesAreNotTakenForItsSequenceNumber() throws Exception {
        String hit = "{\"_id\":\"a\",\"_routing\":null,\"_seq_no\":7,\"_source\":{},\"sort\":[1,2]}";
        try (DumpReader dump = DumpReader.open(Dump.of(file(hit.getBytes(UTF_8))), "i")) {
            Document read =
                    assertInstanceOf(DumpReader.Line.Read.class, dump.next()).document();
            assertEquals(List.of(7L, ""), List.of(read.seqNo(), read.routing()));
        }
    }

    @Test
    void aByteThatIsNotUtf8SpoilsOnlyItsLine() throws Exception {
        List<String> lines = read("{\"a\":\"é\"}\n{}".getBytes(StandardCharsets.ISO_8859_1));
        assertEquals("Line 1 holds no document: the text is not UTF-8 at byte 7.", lines.get(0));
        assertEquals(2, lines.size());
    }

    @Test
    void aBadLineIsNamedAndReadingGoesOn() throws Exception {
        assertEquals(
                List.of(
                        "Line 1 holds no document: the JSON is invalid at byte 6.",
                        "Line 3 holds no document: it is not a JSON object.",
                        "Line 4 holds no document: it is a hit without _source.",
                        "i 1  {}",
                        "Line 6 holds no document: the JSON ends too early."),
                read(
                        """
                        {"a":x}

                        5
                        {"_index":"i","_id":"1"}
                        {"_index":"i","_id":"1","_source":{}}
                        {"a":"cut"""));
    }

    @Test
    void bareDocumentsAreNumberedAndDifferBetweenFiles() throws Exception {
        byte[] bytes = "{\"a\":1}\n\n{\"a\":2}\n{\"a\":3}".getBytes(UTF_8);
        assertEquals(
                List.of("1-", "2-", "3-"),
                read(bytes).stream().map(line -> line.substring(9, 11)).toList());
        assertNotEquals(
                read("{\"a\":1}").get(0).split(" ")[1], read("{\"a\":2}").get(0).split(" ")[1]);
    }

    @Test
    void aCutArchiveIsAnErrorNotAShortFile() throws Exception {
        byte[] packed = gzip(CLEAN);
        assertEquals(TextCode.FILE_UNREADABLE, failure(Arrays.copyOf(packed, packed.length - 20)));
    }

    @Test
    void aLineIsReadUpToTheLimitAndNoFurther() throws Exception {
        int limit = 1 << 17;
        Path path = file(("x".repeat(limit) + "\n" + "x".repeat(limit * 4)).getBytes(UTF_8));
        try (DumpText lines = new DumpText(path, UTF_8, limit)) {
            assertTrue(lines.advance());
            assertEquals(limit, lines.length());
            assertTrue(lines.advance());
            assertEquals(limit + 1, lines.length());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {"n":1726275868403174100}                      | 1
            {"n":1726275868403174266}                      | 0
            {"n":[1726275868403174100,9007199254740993]}   | 0
            {"n":1700000000123000}                         | 0
            """)
    void notesIntegersThatLookRounded(String line, int notes) throws Exception {
        try (DumpReader dump = DumpReader.open(Dump.of(file(line.getBytes(UTF_8))), "i")) {
            dump.next();
            assertEquals(notes, dump.diagnostics().size());
        }
    }

    private static String written(String text) {
        return Plans.json(text).replace("~", "\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'index':{'_index':'i','_id':'1'}}~{'n':1}~{'create':{'_index':'i','_id':2,'routing':'r'}}~{'n':2}~",
                "# two~POST /i/_bulk?refresh~{ 'index' : { '_id' : '1' } }~{'n':1}~{'index':{'_id':'2','_routing':'r'}}~{'n':2}~{'took':1,'errors':false,'items':[]}",
                "PUT i~{~ 'settings': {}~}~PUT i/_doc/1~{'n':1}~{'_index':'i','_id':'1','result':'created'}~POST i/_create/2?routing=r~{'n':2}~GET i/_search~{'query':{}}",
                "{'took':1,'hits':{'total':2,'hits':[ONE,TWO]}}",
                "{~ 'hits': {~  'hits': [~ONE,~TWO~]}~}~",
                "{'hits':{'total':{'value':2},'hits':[ONE]}}~{'hits':{'total':2,'hits':[TWO]}}~{'_shards':{},'hits':{'hits':[]}}",
                "{'responses':[{'hits':{'hits':[ONE]}},{'hits':{'hits':[TWO]}}]}",
                "{'docs':[ONE,{'_index':'i','_id':'3','found':false},TWO]}",
                "[ONE,TWO]",
                "[~  ONE~, TWO,~]~",
                "[ONE]~[]~[TWO]",
                "ONE TWO",
                "ONE,~TWO,~",
                "{'i':{'mappings':{'properties':{}}}}~ONE~TWO",
                "{'type':'doc','value':{'index':'i','id':'1','source':{'n':1}}}~~{'type':'doc','value':{'index':'i','id':'2','routing':'r','source':{'n':2}}}"
            })
    void everyShapeGivesTheDocumentsAndNoEnvelope(String shape) throws Exception {
        String text = written(shape.replace("ONE", "{'_index':'i','_id':'1','_source':{'n':1}}")
                .replace("TWO", "{'_index':'i','_id':'2','_routing':'r','_source':{'n':2}}"));
        List<String> expected = List.of("i 1  {\"n\":1}", "i 2 r {\"n\":2}");
        assertEquals(expected, read(text));
        assertEquals(expected, read(("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'index':{'name':'a'}}",
                "{'index':{'id':7}}",
                "{'hits':{'count':3}}",
                "{'hits':[{'page':1}]}",
                "{'docs':[]}",
                "{'took':3,'error':'x'}",
                "{'mappings':['a']}",
                "{}"
            })
    void aDocumentThatOnlyResemblesAnEnvelopeIsOne(String document) throws Exception {
        assertTrue(read(written(document)).get(0).endsWith("  " + written(document)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '^',
            textBlock =
                    """
   id,name~1,a | DUMP_HOLDS_NO_DOCUMENT
            {'mappings':{'properties':{}}} | DUMP_HOLDS_NO_DOCUMENT
            {'hits':{'hits':[{'_source':NaN}]}} | DUMP_HOLDS_NO_DOCUMENT
            {'delete':{'_id':'1'}} | DUMP_CHANGES_DOCUMENTS
   {'update':{'_id':'1'}}~{'doc':{}}     | DUMP_CHANGES_DOCUMENTS
   POST i/_update/1~{'doc':{}}           | DUMP_CHANGES_DOCUMENTS
   [{'a':1},~{'a':2}                     | DUMP_MALFORMED
   [{'a':1}, 5]                          | DUMP_MALFORMED
   {~'a': x,~'b': [~{'c':1}~]~}          | DUMP_MALFORMED
   {~'a': [~{'c':1}                      | DUMP_MALFORMED
   {~'a': 1},~'b': [~{'c':1}~]~}         | DUMP_MALFORMED
   """)
    void whatCannotBeReadRightlyIsRefused(String text, DocumentCode code) {
        assertEquals(code, failure(written(text).getBytes(UTF_8)));
    }

    @Test
    void aCutLineSpoilsNeitherTheNextNorAnActionsId() throws Exception {
        List<String> lines =
                read(written("{'index':{'_id':'1'}}~{'t':[1,~{'index':{'_id':'2'}}~{'index':{'_id':'3'}}~{'n':3}"));
        assertEquals(
                List.of(
                        "Line 2 holds no document: the JSON ends too early.",
                        "Line 4 holds no document: the action or request before it has no document.",
                        "fallback 3  {\"n\":3}"),
                lines);
    }

    @Test
    void aReplyThatIsOnePageOfManySaysSo() throws Exception {
        try (DumpReader dump = DumpReader.open(
                Dump.of(file(written("{'hits':{'total':{'value':40},'hits':[{'_source':{}}]}}")
                        .getBytes(UTF_8))),
                "i")) {
            dump.next();
            assertEquals("DUMP_HAS_ONE_PAGE", Plans.codes(dump.diagnostics()));
        }
    }

    @Test
    void anyDocumentsComeOutTheSameHoweverTheyAreLaidOut() throws Exception {
        Random random = new Random(19);
        List<JsonNode> documents = Stream.generate(() -> Json.tree(Map.of(
                        "t",
                        random.ints(random.nextInt(300), 0, 12)
                                .mapToObj(at -> "{}[]\"\\,\n杭#/ ".substring(at, at + 1))
                                .collect(Collectors.joining()),
                        "a",
                        List.of(Map.of("n", random.nextInt())))))
                .limit(2000)
                .toList();
        for (String text : List.of(
                Json.tree(documents).toString(),
                Json.tree(documents).toPrettyString(),
                Lists.join(documents, JsonNode::toPrettyString, "\n"),
                Lists.join(documents, node -> "{\"index\":{}}\n" + node, "\r"))) {
            List<JsonNode> found = new ArrayList<>();
            for (String line : read(gzip(text))) {
                found.add(Json.read("", line.substring(line.indexOf('{'))));
            }
            assertEquals(documents, found);
        }
    }
}
