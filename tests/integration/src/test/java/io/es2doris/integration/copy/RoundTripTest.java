package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Generated documents go through a real server and a Doris, and come back equal. */
class RoundTripTest {
    private static final String MAPPING =
            """
            {"mappings": {"properties": {
              "text": {"type": "text"}, "tags": {"type": "keyword"}, "whole": {"type": "long"},
              "real": {"type": "double"}, "at": {"type": "date"}}}}""";
    private static final int MOST_TAGS = 3;

    record Sample(String text, List<String> tags, long whole, double real, long at) {}

    @Provide
    Arbitrary<List<Sample>> samples() {
        Arbitrary<String> text = Arbitraries.of(
                        "\"", "'", "\\", "\n", "\r", "\t", ",", " ", "[", "]", "{", "}", "\\N", "null", "NULL",
                        "\u0001", "é", "城", "😀", "\u2028", "%", "_", "?", "--", "/*", "a", "1")
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces));
        return Combinators.combine(
                        text,
                        text.list().ofMinSize(1).ofMaxSize(MOST_TAGS),
                        Arbitraries.longs(),
                        Arbitraries.doubles().between(-1e9, 1e9).ofScale(5),
                        Arbitraries.longs().between(100_000, 4_000_000_000_000L))
                .as(Sample::new)
                .list()
                .ofSize(60);
    }

    @Property(tries = 8, seed = "5", shrinking = ShrinkingMode.OFF)
    void documentsComeBackEqual(
            @ForAll("samples") List<Sample> samples,
            @ForAll Model model,
            @ForAll boolean byInsert,
            @ForAll boolean newest)
            throws IOException {
        SearchServer es = SearchServers.openSearch();
        String index = es.createIndex("trip", MAPPING);
        es.index(
                index,
                samples.stream()
                        .map(sample -> new ObjectMapper().valueToTree(sample).toString())
                        .toList());
        Path folder = Files.createTempDirectory("trip");
        try (Rig<Doris> rig = new Rig<>(es, Doris.open(newest ? DorisVersion.V4 : DorisVersion.V2_1), folder)) {
            rig.from(index, model)
                    .set(TableKeys.ARRAY_FIELDS, "tags")
                    .set(CopyKeys.ROUTE, byInsert ? "insert" : "stream_load");
            assertEquals(Map.of(), rig.copy().rescued());
            List<Sample> found = rig
                    .doris
                    .select(
                            "SELECT _id, text, whole, `real`, at, size(tags) AS n, tags[1] AS t1, tags[2] AS t2, tags[3] AS t3 FROM copied")
                    .stream()
                    .sorted(Comparator.comparing(row -> Integer.valueOf(row.get("_id"))))
                    .map(RoundTripTest::sample)
                    .toList();
            assertEquals(samples, found);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private static Sample sample(Map<String, String> row) {
        LocalDateTime at = LocalDateTime.parse(row.get("at").replace(' ', 'T'), DateTimeFormatter.ISO_LOCAL_DATE_TIME);
        return new Sample(
                row.get("text"),
                IntStream.rangeClosed(1, Integer.parseInt(row.get("n")))
                        .mapToObj(i -> row.get("t" + i))
                        .toList(),
                Long.parseLong(row.get("whole")),
                Double.parseDouble(row.get("real")),
                at.toInstant(ZoneOffset.UTC).toEpochMilli());
    }
}
