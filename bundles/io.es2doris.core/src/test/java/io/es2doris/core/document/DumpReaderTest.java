package io.es2doris.core.document;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.MigrationException;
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

    private List<String> read(byte[] bytes, long skipped) throws Exception {
        List<String> found = new ArrayList<>();
        try (DumpReader dump = DumpReader.open(file(bytes), "fallback")) {
            dump.skipTo(skipped);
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
        return read(text.getBytes(UTF_8), 0);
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
        return assertThrows(MigrationException.class, () -> read(bytes, 0))
                .diagnostic()
                .code();
    }

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() throws Exception {
        List<String> expected = read(CLEAN);
        assertEquals(9001, expected.stream().distinct().count());
        assertEquals(expected, read("\uFEFF" + CLEAN.replace("\n", " \r\n\r\n")));
        assertEquals(expected, read(CLEAN.replace('\n', '\r').strip()));
        assertEquals(expected, read(("\uFEFF" + CLEAN).getBytes(UTF_16LE), 0));
        assertEquals(expected, read(CLEAN.getBytes(StandardCharsets.UTF_16), 0));
        assertEquals(expected, read(gzip(CLEAN.substring(0, 3), CLEAN.substring(3)), 0));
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
        try (DumpReader dump = DumpReader.open(file(hit.getBytes(UTF_8)), "i")) {
            Document read =
                    assertInstanceOf(DumpReader.Line.Read.class, dump.next()).document();
            assertEquals(List.of(7L, ""), List.of(read.seqNo(), read.routing()));
        }
    }

    @Test
    void aByteThatIsNotUtf8SpoilsOnlyItsLine() throws Exception {
        List<String> lines = read("{\"a\":\"é\"}\n{}".getBytes(StandardCharsets.ISO_8859_1), 0);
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
    void bareDocumentsKeepTheirIdsOnAResumeAndDifferBetweenFiles() throws Exception {
        byte[] bytes = "{\"a\":1}\n\n{\"a\":2}\n{\"a\":3}".getBytes(UTF_8);
        assertEquals(read(bytes, 0).subList(2, 3), read(bytes, 3));
        assertNotEquals(
                read("{\"a\":1}").get(0).split(" ")[1], read("{\"a\":2}").get(0).split(" ")[1]);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[\n{}\n]",
                "[{\"a\":1}]",
                "{\n \"a\": 1\n}",
                "{\"index\":{}}\n{\"a\":1}",
                "{\"_shards\":{},\"hits\":{}}"
            })
    void otherFormatsAreRefusedByName(String text) {
        assertEquals(DocumentCode.DUMP_NOT_JSON_LINES, failure(text.getBytes(UTF_8)));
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
        try (DumpLines lines = new DumpLines(path, limit)) {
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
        try (DumpReader dump = DumpReader.open(file(line.getBytes(UTF_8)), "i")) {
            dump.next();
            assertEquals(notes, dump.diagnostics().size());
        }
    }
}
