package io.es2doris.core.source.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.api.Sources;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.DocumentCode;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.net.Route;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextCode;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DumpSourceTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), Plans.json(text));
    }

    private Job documents(String name) throws MigrationException {
        return Job.EMPTY.with(SourceKeys.DOCS, folder + File.separator + name);
    }

    private static Sources open(Job job) {
        return new Sources(job, Route.DIRECT, RetryPolicy.BRIEF, Progress.NONE);
    }

    private static List<String> read(DocumentSource from, Source source) throws MigrationException {
        List<String> found = new ArrayList<>();
        from.documents(source, Map.of(), 1)
                .readAll(
                        document -> found.add(document.index() + " " + document.id() + " " + document.source()),
                        Progress.NONE);
        return found;
    }

    private static List<Source> sources(DocumentSource from) throws MigrationException {
        return from.catalog()
                .read(from.catalog().list(List.of("*"), Progress.NONE), Progress.NONE)
                .sources();
    }

    private static List<String> only(Job job) throws MigrationException {
        try (Sources sources = open(job)) {
            return read(sources.get(), sources(sources.get()).get(0));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parts", "parts/o.split-*.json"})
    void partsAreReadInTheOrderOfTheirNumbers(String name) throws Exception {
        for (int part : List.of(10, 2, 1)) {
            write("parts/o.split-" + part + ".json", "{'_index':'o','_id':'" + part + "','_source':{'n':1}}");
        }
        write("parts/README", "Three parts.");
        assertEquals(
                List.of("o 1", "o 2", "o 10"),
                Lists.map(only(documents(name)), line -> line.replaceFirst(" \\{.*", "")));
        assertTrue(assertThrows(MigrationException.class, () -> only(documents("parts/x*")))
                .is(DocumentCode.DUMP_HAS_NO_FILES));
    }

    @Test
    void aMultielasticdumpFolderHasItsOwnMappingsAndSettings() throws Exception {
        write("dump/a.json", "{'n':1}");
        write("dump/a.mapping.json", "{'a':{'mappings':{'properties':{'n':{'type':'byte'}}}}}");
        Files.writeString(
                folder.resolve("dump/a.settings.json"),
                Json.quoted(Plans.json("{'a':{'settings':{'index':{'codec':'x'}}}}")));
        write("dump/a.alias.json", "'{}'");
        write("dump/b.split-0.json", "{'n':2}");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("dump/b.mapping.json.gz")))) {
            out.write(Plans.json("{'b':{'mappings':{}}}").getBytes(StandardCharsets.UTF_8));
        }
        for (Job job : List.of(
                documents("dump"),
                documents("dump").with(SourceKeys.DIR, folder.resolve("dump").toString()))) {
            try (Sources opened = open(job)) {
                List<Source> sources = sources(opened.get());
                assertEquals(List.of(), opened.get().catalog().diagnostics());
                assertEquals("x", sources.get(0).newest().settings().get("codec"));
                opened.get().requireDivisible(2, Progress.NONE);
                assertTrue(read(opened.get(), sources.get(1)).toString().matches("\\[b 2-\\w+ \\{\"n\":2}]"));
            }
        }
    }

    @Test
    void aDumpIsReadOnceForManyTablesAndEachGetsWhatItWouldHaveAlone() throws Exception {
        Random random = new Random(7);
        Path file = write(
                "all.json",
                IntStream.range(0, 30_000)
                        .mapToObj(n -> "{'_index':'i" + random.nextInt(3) + "','_source':{'n':" + n + ",'t':'"
                                + "x".repeat(200) + "'}}\n")
                        .collect(Collectors.joining()));
        Job job = documents("all.json");
        List<String> alone = only(job);
        try (Sources opened = open(job)) {
            List<Source> sources = sources(opened.get());
            opened.get().requireDivisible(sources.size(), Progress.NONE);
            Files.delete(file);
            assertEquals(alone, read(opened.get(), sources.get(0)));
            List<String> all = read(opened.get(), Source.merge("all", sources));
            assertTrue(IntStream.range(0, 30_000).allMatch(n -> all.get(n).contains("\"n\":" + n + ",")));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
   1                      | 2                    | long
   1                      | [2.5]                | float
   1                      | 18446744073709551615 | unsigned_long
   true                   | null                 | boolean
   '2024-01-02T03:04:05Z' | '2024/01/02'         | date
   '2024-01-02'           | 'soon'               | text
   '2024'                 | '5'                  | text
   1                      | 'a'                  | text
   {'a': 1}               | [{'b': 2}]           | object
   {'a': 1}               | 5                    | object enabled=false
   """)
    void withNoMappingAFieldGetsATypeThatHoldsEveryValue(String one, String other, String type) throws Exception {
        write("events.jsonl", "{'f': " + one + ", 'none': []}\n{'f': " + other + "}");
        try (Sources opened = open(documents("events.jsonl"))) {
            IndexMapping mapping = sources(opened.get()).get(0).newest();
            assertEquals(
                    "events: f " + type,
                    mapping.name() + ": "
                            + Lists.join(
                                    mapping.fields(),
                                    field -> field.name() + " " + field.type()
                                            + (field.isIndexed() ? "" : " enabled=false"),
                                    ", "));
        }
    }

    @Test
    void aMappingIsExtendedOnlyOnRequest() throws Exception {
        write("events.jsonl", "{'n': 1, 'host.name': 'a'}");
        Job job =
                documents("events.jsonl").with(SourceKeys.TEXT, Plans.json("{'properties': {'n': {'type': 'byte'}}}"));
        for (boolean asked : List.of(false, true)) {
            try (Sources opened = open(job.with(SourceKeys.DYNAMIC, asked))) {
                assertEquals(
                        asked ? "byte object text" : "byte",
                        Lists.join(
                                sources(opened.get())
                                        .get(0)
                                        .newest()
                                        .allFields()
                                        .toList(),
                                Field::type,
                                " "));
            }
        }
    }

    @Test
    void anEncodingIsNamedAndNeverGuessed() throws Exception {
        Files.writeString(
                folder.resolve("d.json"),
                Plans.json("{'_id':'1','_source':{'城':'杭州'}}\n{'_id':'2','_source':{}}"),
                Charset.forName("GBK"));
        Path mapping = Files.writeString(
                folder.resolve("m.json"),
                Plans.json("{'properties':{'城':{'type':'keyword'}}}"),
                Charset.forName("GBK"));
        Job job = documents("d.json").with(SourceKeys.FILE, mapping.toString());
        assertTrue(assertThrows(MigrationException.class, () -> only(job)).is(TextCode.FILE_NOT_UNICODE));
        Job named = job.with(SourceKeys.ENCODING, "gbk");
        try (Sources opened = open(named)) {
            assertTrue(Diagnostic.any(
                    opened.get()
                            .profile(sources(opened.get()).get(0), Progress.NONE)
                            .diagnostics(),
                    DocumentCode.DUMP_NOT_UTF8));
        }
        assertEquals(List.of("m 1 {\"城\":\"杭州\"}", "m 2 {}"), only(named.with(SourceKeys.DOCS_ENCODING, "GBK")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"policy", "settings", "mapping", "mail.template", "readmes"})
    void anIndexMayBeNamedLikeTheFilesThatDescribeOne(String index) throws Exception {
        write("mapped/" + index + ".json", "{'n':1}");
        write(
                "mapped/" + index + ".mapping.json",
                "{'" + index + "':{'mappings':{'properties':{'n':{'type':'byte'}}}}}");
        write("hits/" + index + ".json", "{'_index':'i','_id':'1','_source':{'n':1}}");
        write("lines/" + index + ".json", "{'n':NaN}\n{'n':1}\n{'n':2}");
        for (String dump : List.of("mapped", "hits", "lines")) {
            write(dump + "/alias.json", "{'i':{'aliases':{}}}");
        }
        assertEquals(1, only(documents("mapped")).size());
        assertEquals(List.of("i 1 {\"n\":1}"), only(documents("hits/*.json")));
        assertEquals(2, only(documents("lines/*.json")).size());
    }
}
