package io.es2doris.integration.elastic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterCatalog;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterTemplates;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClusterCatalogTest {
    private static final String MAPPING =
            """
            {"properties": {"n": {"type": "long"}, "lines": {"type": "nested", "properties": {"sku": {"type": "keyword"}}}}}
            """;

    /** On a busy machine, the usual few seconds would leave entries uncounted. */
    private static Catalog unhurried(Cluster cluster) {
        return new ClusterCatalog(cluster, Duration.ofHours(1));
    }

    private static Map<String, Catalog.Entry> list(Catalog catalog, String... patterns) throws MigrationException {
        Map<String, Catalog.Entry> entries = new LinkedHashMap<>();
        catalog.list(List.of(patterns), Progress.NONE).forEach(entry -> entries.put(entry.name(), entry));
        return entries;
    }

    private static List<Code> codes(List<Diagnostic> diagnostics) {
        return diagnostics.stream().map(Diagnostic::code).toList();
    }

    @ParameterizedTest
    @EnumSource
    void listsAndReadsIndicesAndAliases(SearchServers kind) throws Exception {
        SearchServer server = kind.get();
        String name = SearchServer.uniqueName("listed");
        server.createIndexNamed(name + "-nested", Logins.body(kind, "{}", MAPPING));
        server.index(name + "-nested", "{\"n\":1,\"lines\":[{\"sku\":\"a\"},{\"sku\":\"b\"}]}", "{\"n\":2}");
        server.createIndexNamed(name + "-%25%2B%E6%97%A5", "{}");
        server.createIndexNamed(name + "-closed", Logins.body(kind, "{}", MAPPING));
        server.post("/" + name + "-closed/_close", "");
        server.put("/" + name + "-nested/_alias/" + name + "-view", "{\"filter\":{\"term\":{\"n\":2}}}");

        try (Cluster cluster = Logins.open(server)) {
            Catalog catalog = unhurried(cluster);
            Map<String, Catalog.Entry> entries = list(catalog, name + "*, no-such-index");
            assertEquals(
                    Stream.of("-%+日", "-closed", "-nested", "-view")
                            .map(name::concat)
                            .toList(),
                    List.copyOf(entries.keySet()));
            assertEquals(OptionalLong.of(2), entries.get(name + "-nested").documents());
            assertTrue(entries.get(name + "-nested").bytes().orElseThrow() > 0);
            assertEquals(OptionalLong.of(1), entries.get(name + "-view").documents());
            assertEquals(Set.of(name + "-view"), list(catalog, name + "-view").keySet());
            assertEquals(
                    Set.of(name + "-%+日"),
                    list(catalog, name + "*", "-*ed", "-" + name + "-view").keySet());

            Catalog.Contents contents = catalog.read(List.copyOf(entries.values()), Progress.NONE);
            assertEquals(List.of(), contents.diagnostics());
            assertEquals(
                    List.of(List.of(), List.of(ClusterCode.INDEX_CLOSED), List.of(), List.of()),
                    contents.sources().stream()
                            .map(source -> codes(source.mappings().get(0).diagnostics()))
                            .toList());
            Source.Member viewed = contents.sources().get(3).members().get(0);
            assertEquals(name + "-nested", viewed.index());
            assertEquals(List.of(name + "-view"), viewed.aliases());
            assertEquals(kind != SearchServers.ELASTICSEARCH_5, viewed.sequenced());
            assertEquals("1", viewed.mapping().settings().get("number_of_shards"));
            assertEquals(2, viewed.mapping().fields().size());
        }
    }

    @Test
    void aReaderGetsCountsAndMappingsButNoSizes() throws Exception {
        SearchServer server = SearchServers.ELASTICSEARCH_7.get();
        String index = server.createIndex("read", "{\"mappings\":" + MAPPING + "}");
        server.index(index, Collections.nCopies(10_001, "{}"));
        try (Cluster cluster = Logins.open(Logins.as(SearchServer.READER, server))) {
            Catalog catalog = unhurried(cluster);
            Catalog.Entry entry = list(catalog, "*").get(index);
            assertEquals(
                    List.of(OptionalLong.of(10_001), OptionalLong.empty()), List.of(entry.documents(), entry.bytes()));
            assertTrue(catalog.read(List.of(entry), Progress.NONE)
                    .sources()
                    .get(0)
                    .members()
                    .get(0)
                    .sequenced());
            assertTrue(assertThrows(MigrationException.class, () -> ClusterTemplates.catalog(cluster, Progress.NONE))
                    .is(ClusterCode.CLUSTER_FORBIDDEN));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENSEARCH_2", "ELASTICSEARCH_8"})
    void aDataStreamIsOneSourceAndItsBackingIndicesAreHidden(SearchServers kind) throws Exception {
        SearchServer server = kind.get();
        String name = SearchServer.uniqueName("stream");
        server.put(
                "/_index_template/" + name,
                "{\"index_patterns\":[\"" + name
                        + "\"],\"data_stream\":{},\"template\":{\"settings\":{\"number_of_replicas\":0}}}");
        server.post("/" + name + "/_doc?refresh", "{\"@timestamp\":\"2024-01-01\"}");
        server.post("/" + name + "/_rollover", "");
        server.post("/" + name + "/_doc?refresh", "{\"@timestamp\":\"2024-01-02\"}");
        try (Cluster cluster = Logins.open(server)) {
            Catalog catalog = unhurried(cluster);
            Map<String, Catalog.Entry> entries = list(catalog, "*" + name + "*");
            assertEquals(
                    List.of(true, true, false),
                    entries.values().stream().map(Catalog.Entry::hidden).toList());
            assertEquals(OptionalLong.of(2), list(catalog, name).get(name).documents());
            Source source = catalog.read(List.of(entries.get(name)), Progress.NONE)
                    .sources()
                    .get(0);
            assertEquals(Source.Kind.DATA_STREAM, source.kind());
            assertEquals(2, source.members().size());
        }
    }

    @Test
    void manyLongNamesAreBatchedAndOneThatHasGoneSpoilsNoOther() throws Exception {
        SearchServer server = SearchServers.openSearch();
        List<String> names = IntStream.range(0, 18)
                .mapToObj(i -> server.createIndex("x".repeat(240), "{}"))
                .toList();
        try (Cluster cluster = Logins.open(server)) {
            Catalog catalog = unhurried(cluster);
            List<Catalog.Entry> entries = catalog.list(names, Progress.NONE);
            server.delete("/" + names.get(3));
            Catalog.Contents contents = catalog.read(entries, Progress.NONE);
            assertEquals(17, contents.sources().size());
            assertEquals(List.of(ClusterCode.INDEX_GONE.at(names.get(3))), contents.diagnostics());
        } finally {
            server.delete("/xxxxxxxxxx*");
        }
    }

    @Test
    void whatIsForbiddenIsNamedOrGoneWithout() throws Exception {
        SearchServer server = SearchServers.openSearch();
        String open = server.createIndex("granted", "{\"mappings\":" + MAPPING + "}");
        String behind = server.createIndex("behind", "{\"mappings\":" + MAPPING + "}");
        server.put("/" + behind + "/_alias/" + open + "-alias", "");
        HttpFault forbidden = HttpFault.reply(403, "{\"error\":{\"type\":\"security_exception\",\"reason\":\"no\"}}");
        try (FaultyProxy proxy = new FaultyProxy(server);
                Cluster cluster = Logins.open(Logins.to(proxy.url()))) {
            Stream.of("/*", "secret", behind, "_settings", "_cat")
                    .forEach(part -> proxy.on(part, forbidden).always());
            Catalog catalog = unhurried(cluster);
            assertTrue(assertThrows(MigrationException.class, () -> list(catalog, "*"))
                    .is(ClusterCode.CLUSTER_PATTERN_FORBIDDEN));
            Catalog.Contents contents =
                    catalog.read(catalog.list(List.of(open + "*", "secret"), Progress.NONE), Progress.NONE);
            assertEquals(
                    List.of(open, open + "-alias"),
                    contents.sources().stream().map(Source::name).toList());
            assertEquals(List.of(ClusterCode.MAPPING_FORBIDDEN.at("secret")), contents.diagnostics());
        }
    }

    @Test
    void tenThousandIndicesAreListedInAFewRequests() throws Exception {
        List<String> names =
                IntStream.range(0, 10_000).mapToObj("day-%05d"::formatted).toList();
        Function<String, String> each =
                row -> names.stream().map(row::formatted).collect(Collectors.joining(",", "[", "]"));
        try (FaultyProxy proxy = new FaultyProxy(SearchServers.openSearch());
                Cluster cluster = Logins.open(Logins.to(proxy.url()))) {
            proxy.on("_resolve", HttpFault.reply(200, "{\"indices\":" + each.apply("{\"name\":\"%s\"}") + "}"))
                    .always();
            proxy.on(
                    "_cat",
                    HttpFault.reply(
                            200, each.apply("{\"index\":\"%s\",\"docs.count\":\"5\",\"pri.store.size\":\"9\"}")));
            List<Catalog.Entry> entries = unhurried(cluster).list(List.of("*"), Progress.NONE);
            assertEquals(
                    50_000,
                    entries.stream()
                            .mapToLong(entry -> entry.documents().orElseThrow())
                            .sum());
            assertTrue(proxy.requests().size() < 5);
        }
    }

    @ParameterizedTest
    @EnumSource
    void readsTemplatesWithTheirComponents(SearchServers kind) throws Exception {
        SearchServer server = kind.get();
        String name = SearchServer.uniqueName("template");
        String patterns = kind == SearchServers.ELASTICSEARCH_5
                ? "{\"template\":\"%s-old*\","
                : "{\"index_patterns\":[\"%s-old*\"],";
        server.put(
                "/_template/" + name + "-old",
                patterns.formatted(name) + Logins.body(kind, "{}", MAPPING).substring(1));
        boolean composable = kind != SearchServers.ELASTICSEARCH_5 && kind != SearchServers.ELASTICSEARCH_6;
        if (composable) {
            server.put("/_component_template/" + name + "-part", "{\"template\":{\"mappings\":" + MAPPING + "}}");
            server.put(
                    "/_index_template/" + name + "-new",
                    "{\"index_patterns\":[\"%1$s-new*\"],\"composed_of\":[\"%1$s-part\"]}".formatted(name));
        }
        try (Cluster cluster = Logins.open(server)) {
            Catalog catalog = ClusterTemplates.catalog(cluster, Progress.NONE);
            List<Source> sources = catalog.read(
                            catalog.list(List.of(name + "-old", name + "-new"), Progress.NONE), Progress.NONE)
                    .sources();
            assertEquals(
                    composable ? List.of(2, 2) : List.of(2),
                    sources.stream()
                            .map(source -> source.mappings().get(0).fields().size())
                            .toList());
        }
    }
}
