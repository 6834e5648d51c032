package io.es2doris.core.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Dump;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.files.DumpSource;
import io.es2doris.core.source.files.MappingFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DumpProfileTest {
    private static final String MAPPING =
            """
            {"logs": {"mappings": {"dynamic": false, "properties": {
              "n": {"type": "long"}, "price": {"type": "double"}, "tag": {"type": "keyword"}, "at": {"type": "date"},
              "place": {"type": "geo_point"}, "vector": {"type": "dense_vector", "dims": 2}, "labels": {"type": "flattened"},
              "ages": {"type": "integer_range"}, "raw": {"type": "object", "enabled": false},
              "user": {"properties": {"name": {"type": "text"}, "home": {"properties": {"city": {"type": "keyword"}}}}},
              "m": {"subobjects": false, "properties": {"t": {"type": "long"}, "t.max": {"type": "long"}}}}}}}
            """;

    @TempDir
    Path folder;

    private Profile profile(String... lines) throws Exception {
        return profile(FileCatalog.ofText("mapping.json", MAPPING).sources().get(0), lines);
    }

    private Profile profile(Source source, String... lines) throws Exception {
        Path file = Files.write(folder.resolve("dump.jsonl"), List.of(lines));
        Catalog mapped =
                FileCatalog.ofText("mapping.json", Plans.json("{'logs': {'mappings': {}}, 'other': {'mappings': {}}}"));
        try (DumpSource dump = new DumpSource(Job.EMPTY, Dump.of(file), new MappingFiles(mapped), Clock.SYSTEM)) {
            return dump.profile(source, Progress.NONE);
        }
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            # path         | document                                          | several | missing | misfit
            n              | {"n": 1}                                          | 0 | 0 | 0
            n              | {"n": [1]}                                        | 0 | 0 | 0
            n              | {"n": [[1], null, ["2"]]}                         | 1 | 0 | 0
            n              | {"n": [null]}                                     | 0 | 1 | 0
            n              | {"n": ""}                                         | 0 | 1 | 0
            n              | {"n": "n/a"}                                      | 0 | 1 | 1
            n              | {"n": {"a": 1}}                                   | 0 | 1 | 1
            n              | {"n.a": 1}                                        | 0 | 1 | 1
            tag            | {"tag": ["a", "a"]}                               | 1 | 0 | 0
            at             | {"at": "yesterday"}                               | 0 | 1 | 1
            place          | {"place": [13.4, 52.5]}                           | 0 | 0 | 0
            place          | {"place": [[13.4, 52.5], "1,2"]}                  | 1 | 0 | 0
            place          | {"place": true}                                   | 0 | 1 | 1
            vector         | {"vector": [0.5, 0.25]}                           | 0 | 0 | 0
            vector         | {"vector": null}                                  | 0 | 1 | 0
            ages           | {"ages": [{"gte": 1}, {"lt": 0}]}                 | 1 | 0 | 0
            user           | {"user": [{"name": "a"}, {"home.city": "b"}]}     | 1 | 0 | 0
            user.name      | {"user": [{"name": "a"}, {"home.city": "b"}]}     | 0 | 0 | 0
            user.name      | {"user": [{"name": "a"}, {"name": "b"}]}          | 1 | 0 | 0
            user           | {"user.name": "a", "user.home.city": "b"}         | 0 | 0 | 0
            user.home.city | {"user.home.city": "a", "user": {"home.city": 1}} | 1 | 0 | 0
            user           | {"user": "bob"}                                   | 0 | 1 | 1
            raw            | {"raw": "anything"}                               | 0 | 0 | 0
            m.t            | {"m": {"t": 1, "t.max": 3}}                       | 0 | 0 | 0
            m.t.max        | {"m": {"t": {"max": 3}}}                          | 0 | 0 | 0
            """)
    void countsValuesAsElasticsearchDoes(String path, String document, int several, int missing, int misfits)
            throws Exception {
        FieldProfile field = profile(document).field(path);
        assertEquals(
                List.of(new Count(several, true), new Count(missing, true), new Count(misfits, true)),
                List.of(field.multiValued(), field.missing(), field.misfits()));
    }

    @Test
    void measuresNumbersTextsAndDates() throws Exception {
        Profile profile = profile(
                "{\"price\": 12345678901234567890.500, \"tag\": \"杭州\", \"at\": \"2024-01-31T23:59:59.123456Z\"}",
                "{\"price\": \"0.125\", \"tag\": \"abcde\", \"at\": \"2024-02-01\"}",
                "{\"at\": \"9000-01-01\"}");
        assertEquals(20, profile.field("price").integerDigits());
        assertEquals(3, profile.field("price").fractionDigits());
        assertEquals(6, profile.field("tag").longestBytes());
        assertEquals(List.of("杭州", "abcde"), profile.field("tag").examples());
        assertEquals(6, profile.field("at").fractionDigits());
        DateSpan span = profile.field("at").span().orElseThrow();
        assertEquals(List.of(3L, 3L, 2L), List.of(span.days(), span.months(), span.years()));
        assertEquals(Instant.parse("9000-01-01T00:00:00Z"), span.last());
    }

    @Test
    void namesTheTopmostUnmappedKeysAndCountsPaths() throws Exception {
        Profile profile = profile(
                "{\"extra\": {\"a\": 1, \"b\": 2}, \"nothing\": [null], \"user\": {\"name\": \"a\", \"pet\": {\"age\": 1}}}",
                "{\"extra.c\": 1, \"user.pet.age\": 2, \"labels\": {\"a\": {\"b\": 1}, \"c\": 1}, \"raw\": {\"x\": 1}}",
                "{\"labels.a.b\": 2}");
        assertEquals(Map.of("extra", 2L, "user.pet", 2L), profile.unmapped());
        assertEquals(2, profile.field("user").paths());
        assertEquals(2, profile.field("labels").paths());
    }

    @Test
    void seesEveryDocumentAndKeepsFew() throws Exception {
        Profile profile = profile(IntStream.range(0, 30_000)
                .mapToObj(i -> "{\"n\": %s, \"key%d\": 1, \"labels\": {\"k%d\": 1}}"
                        .formatted(i == 29_990 ? "[1, 2]" : "1", i, i))
                .toArray(String[]::new));
        assertEquals(new Count(1, true), profile.field("n").multiValued());
        assertTrue(profile.sampledEverything());
        assertEquals(20, profile.sample().size());
        assertEquals(1_000, profile.unmapped().size());
        assertEquals(20_000, profile.field("labels").paths());
    }

    @Test
    void onlyHitsOfOtherMappedIndicesAreLeftOut() throws Exception {
        Profile profile = profile(
                "{\"_index\": \"renamed\", \"_id\": \"1\", \"_source\": {\"n\": 1}}",
                "{\"_index\": \"other\", \"_id\": \"1\", \"_source\": {\"n\": [1, 2]}}",
                "{\"_index\": \"logs\", \"_id\": \"1\", \"_routing\": \"r\", \"_source\": {\"n\": 1}}");
        assertEquals(OptionalLong.of(2), profile.documents());
        assertTrue(profile.field("n").multiValued().certainlyNone());
        assertEquals(new Count(1, true), profile.routed());
    }

    @Test
    void eachIndexOfAFamilyIsReadByItsOwnMapping() throws Exception {
        Source family = Source.merge(
                "all",
                FileCatalog.ofText(
                                "mapping.json",
                                """
                {"a": {"mappings": {"properties": {"at": {"type": "date", "format": "epoch_second"}}}},
                 "b": {"mappings": {"properties": {"at": {"type": "date"}}}}}
                """)
                        .sources());
        Profile profile = profile(
                family,
                "{\"_index\": \"a\", \"_id\": \"1\", \"_source\": {\"at\": 1700000000}}",
                "{\"_index\": \"b\", \"_id\": \"1\", \"_source\": {\"at\": 1700000000000}}");
        assertEquals(1, profile.field("at").span().orElseThrow().days());
    }

    @Test
    void aBrokenLineIsReportedAndTheRestIsProfiled() throws Exception {
        Profile profile = profile("{\"n\": 1}", "{\"n\": ", "{\"n\": 2}");
        assertEquals(OptionalLong.of(2), profile.documents());
        assertEquals(
                List.of(ProfileCode.DUMP_LINES_SKIPPED),
                profile.diagnostics().stream().map(Diagnostic::code).toList());
    }
}
