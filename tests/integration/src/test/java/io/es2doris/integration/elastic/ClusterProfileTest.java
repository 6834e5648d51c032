package io.es2doris.integration.elastic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterCatalog;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.ClusterProfile;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.profile.ProfileCode;
import io.es2doris.core.settings.Job;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterProfileTest {
    private static final String MAPPING =
            """
            {"properties": {"at": {"type": "date"}, "n": {"type": "long"}, "tag": {"type": "keyword"}, "one": {"type": "long"},
              "title": {"type": "text", "fields": {"raw": {"type": "keyword", "ignore_above": 256}}},
              "place": {"type": "geo_point"}, "ip": {"type": "ip"}, "never": {"type": "keyword"},
              "user": {"properties": {"id": {"type": "long"}}}}}
            """;
    private static final String USUAL =
            "{\"at\":\"2024-01-%02dT12:00:00Z\",\"n\":1,\"tag\":\"a\",\"one\":1,\"title\":\"t\",\"place\":[13.4,52.5],\"ip\":\"::1\"}";
    private static final int SAMPLE = 10;

    private final SearchServer openSearch = SearchServers.openSearch();

    private static List<String> usual(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> USUAL.formatted(1 + i % 20))
                .toList();
    }

    private static Source source(Cluster cluster, String pattern) throws MigrationException {
        Catalog catalog = new ClusterCatalog(cluster);
        return Source.merge(
                pattern,
                catalog.read(catalog.list(List.of(pattern), Progress.NONE), Progress.NONE)
                        .sources());
    }

    private static Profile profile(Job job, String pattern, int sampleSize) throws MigrationException {
        try (Cluster cluster = Logins.open(job)) {
            return ClusterProfile.of(cluster, source(cluster, pattern), Map.of(), sampleSize, Progress.NONE);
        }
    }

    private static Profile profile(SearchServer server, String pattern, int sampleSize) throws MigrationException {
        return profile(Logins.as(SearchServer.ADMIN, server), pattern, sampleSize);
    }

    private String filled(String mapping, List<String> documents) {
        String index = openSearch.createIndex("profiled", "{\"mappings\":" + mapping + "}");
        openSearch.index(index, documents);
        return index;
    }

    private static List<Code> codes(Profile profile) {
        return profile.diagnostics().stream().map(Diagnostic::code).distinct().toList();
    }

    @ParameterizedTest
    @EnumSource
    void findsTheOneOddDocumentThatTheSampleMisses(SearchServers kind) throws Exception {
        SearchServer server = kind.get();
        String index = server.createIndex("odd", Logins.body(kind, "{\"number_of_shards\":2}", MAPPING));
        server.bulk(
                index,
                """
                {"index":{"_id":"odd","routing":"r"}}
                {"at":"9000-06-01","n":[1,1],"tag":["a","b"],"title":["a","b"],"place":[[1,2],[3,4]],"user":[{"id":1},{"id":2}]}
                """);
        server.index(index, usual(2_000));
        Profile profile = profile(server, index, SAMPLE);

        assertEquals(List.of(), profile.diagnostics());
        assertEquals(OptionalLong.of(2_001), profile.documents());
        assertEquals(SAMPLE, profile.sampled());
        assertTrue(profile.bytes().orElseThrow() > 0);
        assertEquals(new Count(1, true), profile.routed());
        for (String path : List.of("n", "tag", "title", "place", "user.id")) {
            assertEquals(new Count(1, true), profile.field(path).multiValued(), path);
        }
        assertEquals(new Count(0, true), profile.field("one").multiValued());
        assertFalse(profile.field("ip").multiValued().any());
        assertEquals(new Count(1, true), profile.field("one").missing());
        assertEquals(new Count(0, true), profile.field("title").missing());
        assertEquals(new Count(2_000, true), profile.field("user.id").missing());
        assertEquals(new Count(2_001, true), profile.field("never").missing());
        assertEquals(
                new DateSpan(
                        Instant.parse("2024-01-01T12:00:00Z"), Instant.parse("9000-06-01T00:00:00Z"), 21, 2, 2, true),
                profile.field("at").span().orElseThrow());
    }

    @ParameterizedTest
    @EnumSource
    void datesBeyondTheCalendarAddOnePeriodAtEachEnd(SearchServers kind) throws Exception {
        SearchServer server = kind.get();
        String index = server.createIndex("wild", Logins.body(kind, "{}", MAPPING));
        List<String> documents = new ArrayList<>(usual(100));
        documents.addAll(List.of("{\"at\":1700000000000000}", "{\"at\":1800000000000000}", "{\"at\":\"-5000-01-01\"}"));
        server.index(index, documents);
        DateSpan span = profile(server, index, SAMPLE).field("at").span().orElseThrow();
        assertEquals(List.of(22L, 3L, true), List.of(span.days(), span.years(), span.exact()));
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENSEARCH_2", "ELASTICSEARCH_7", "ELASTICSEARCH_8"})
    void nanosecondDatesFallOnTheSameDays(SearchServers kind) throws Exception {
        SearchServer server = kind.get();
        String index =
                server.createIndex("nanos", Logins.body(kind, "{}", MAPPING.replace("\"date\"", "\"date_nanos\"")));
        server.index(index, usual(100));
        assertEquals(
                new DateSpan(
                        Instant.parse("2024-01-01T12:00:00Z"), Instant.parse("2024-01-20T12:00:00Z"), 20, 1, 1, true),
                profile(server, index, SAMPLE).field("at").span().orElseThrow());
    }

    @Test
    void tooManyDaysToListGiveAnUpperBound() throws Exception {
        List<String> documents = IntStream.range(0, 9_000)
                .mapToObj(i -> "{\"at\":\"" + LocalDate.ofEpochDay(2L * i) + "\"}")
                .toList();
        long days = profile(openSearch, filled(MAPPING, documents), SAMPLE)
                .field("at")
                .span()
                .orElseThrow()
                .days();
        assertTrue(days >= 9_000 && days <= 18_000, "" + days);
    }

    @Test
    void whatIsIndexedIsNotMistakenForWhatIsInTheSource() throws Exception {
        String index = filled(
                """
                {"_source": {"excludes": ["dropped"]}, "properties": {"a": {"type": "keyword", "copy_to": "all"},
                  "b": {"type": "keyword", "copy_to": "all"}, "all": {"type": "keyword"}, "dropped": {"type": "date"},
                  "at": {"type": "date", "null_value": "2000-01-01"}, "long": {"type": "keyword", "ignore_above": 2},
                  "lines": {"type": "nested", "properties": {"n": {"type": "long"}}}}}
                """,
                Collections.nCopies(
                        50,
                        "{\"a\":\"x\",\"b\":\"y\",\"at\":null,\"dropped\":\"2024\",\"long\":\"abc\",\"lines\":[{\"n\":1},{\"n\":2}]}"));
        Profile profile = profile(openSearch, index, SAMPLE);
        assertEquals(OptionalLong.of(50), profile.documents());
        assertFalse(profile.field("all").multiValued().any());
        assertEquals(new Count(SAMPLE, false), profile.field("at").missing());
        assertEquals(new Count(0, true), profile.field("dropped").missing());
        assertEquals(new Count(0, false), profile.field("long").missing());
        assertEquals(new Count(0, false), profile.field("lines.n").missing());
        assertEquals(new Count(SAMPLE, false), profile.field("lines").multiValued());
        assertFalse(profile.field("lines.n").multiValued().any());
    }

    @ParameterizedTest
    @EnumSource
    void aSmallIndexIsSeenWholeOverSeveralPages(SearchServers kind) throws Exception {
        SearchServer server = kind.get();
        String index = server.createIndex("small", Logins.body(kind, "{\"number_of_shards\":2}", MAPPING));
        server.index(index, usual(300));
        Profile profile = profile(server, index, 1_000);
        assertTrue(profile.sampledEverything(), "" + profile.sampled());
        assertEquals(new Count(0, true), profile.field("tag").multiValued());
        assertTrue(usual(20).contains(profile.sample().get(0).source()));
    }

    @Test
    void aLowResultWindowOnlyMakesPagesSmaller() throws Exception {
        String index = openSearch.createIndex("window", "{\"settings\":{\"max_result_window\":20}}");
        openSearch.index(index, usual(100));
        assertEquals(60, profile(openSearch, index, 60).sampled());
    }

    @Test
    void everyIndexOfAFamilyIsSampledAndAnAliasKeepsItsFilter() throws Exception {
        String name = SearchServer.uniqueName("family");
        // By default, a size that is reported may be ten seconds old.
        String body = Logins.body(SearchServers.OPENSEARCH_2, "{\"store.stats_refresh_interval\":0}", MAPPING);
        openSearch.index(openSearch.createIndexNamed(name + "-1", body), usual(1_000));
        openSearch.index(
                openSearch.createIndexNamed(
                        name + "-2",
                        "{\"mappings\":{\"dynamic\":false,\"properties\":{\"n\":{\"type\":\"keyword\"}}}}"),
                "{\"n\":[\"x\",\"y\"],\"extra\":1}");
        Profile family = profile(openSearch, name + "-*", SAMPLE);
        assertEquals(Map.of("extra", 1L), family.unmapped());
        assertEquals(new Count(1, true), family.field("n").multiValued());
        assertEquals(new Count(1, true), family.field("at").missing());
        assertEquals(
                family.sample().stream().map(Document::id).toList(),
                profile(openSearch, name + "-*", SAMPLE).sample().stream()
                        .map(Document::id)
                        .toList());

        openSearch.put(
                "/" + name + "-*/_alias/view-" + name, "{\"filter\":{\"range\":{\"at\":{\"lt\":\"2024-01-06\"}}}}");
        Profile view = profile(openSearch, "view-" + name, SAMPLE);
        assertEquals(OptionalLong.of(250), view.documents());
        assertFalse(view.field("n").multiValued().any());
        assertEquals(5, view.field("at").span().orElseThrow().days());
        assertTrue(view.bytes().orElseThrow() < family.bytes().orElseThrow() / 2);
    }

    @Test
    void aLargeFamilyIsCountedInOneRequestOrElseIndexByIndex() throws Exception {
        String name = SearchServer.uniqueName("many");
        for (int i = 1; i <= 17; i++) {
            openSearch.index(openSearch.createIndexNamed(name + "-" + i, "{\"mappings\":" + MAPPING + "}"), usual(i));
        }
        try (FaultyProxy proxy = new FaultyProxy(openSearch)) {
            proxy.on(request -> request.body().contains("\"field\":\"_index\""), HttpFault.failedShard())
                    .after(1);
            for (int countedAlone : new int[] {0, 17}) {
                assertEquals(
                        OptionalLong.of(153),
                        profile(Logins.to(proxy.url()), name + "-*", 200).documents());
                assertEquals(
                        countedAlone,
                        proxy.requests().stream()
                                .filter(request -> request.body().endsWith("\"size\":10}"))
                                .count());
            }
        }
    }

    @Test
    void aLargeFamilyIsSampledInOneRequestOrElseIndexByIndexWithTheSameResult() throws Exception {
        String name = SearchServer.uniqueName("many");
        for (int i = 1; i <= 17; i++) {
            openSearch.index(openSearch.createIndexNamed(name + "-" + i, "{\"mappings\":" + MAPPING + "}"), usual(20));
        }
        Predicate<FaultyProxy.Request> sampling = request -> request.body().contains("random_score");
        Map<Integer, HttpFault> faultsByRequests = Map.of(
                1, HttpFault.delay(Duration.ZERO),
                2, HttpFault.rewrite(reply -> reply.withObject("/responses/3").put("timed_out", true)),
                18, HttpFault.reply(400, "{}"));
        Set<List<Object>> results = new HashSet<>();
        for (Map.Entry<Integer, HttpFault> fault : faultsByRequests.entrySet()) {
            try (FaultyProxy proxy = new FaultyProxy(openSearch)) {
                proxy.on(sampling, fault.getValue());
                Profile profile = profile(Logins.to(proxy.url()), name + "-*", 34);
                assertEquals(
                        fault.getKey(),
                        proxy.requests().stream().filter(sampling).toList().size());
                assertEquals(List.of(34L, List.of()), List.of(profile.sampled(), codes(profile)));
                results.add(List.of(
                        profile.fields(),
                        profile.sample().stream()
                                .map(document -> document.index() + document.id())
                                .toList()));
            }
        }
        assertEquals(1, results.size());
    }

    @ParameterizedTest
    @CsvSource({"10, 200", "300000, 13"})
    void theFirstPageOfASampleFitsItsDocumentsHoweverWellTheyCompress(int bytes, int firstPage) throws Exception {
        String index = filled(
                "{\"properties\": {\"t\": {\"type\": \"text\", \"index\": false}}}",
                Collections.nCopies(bytes > 100 ? 60 : 300, "{\"t\":\"" + "x".repeat(bytes) + "\"}"));
        try (FaultyProxy proxy = new FaultyProxy(openSearch)) {
            profile(Logins.to(proxy.url()), index, 200);
            String first = proxy.requests().stream()
                    .map(FaultyProxy.Request::body)
                    .filter(body -> body.contains("\"sort\"") && !body.endsWith("\"size\":10}"))
                    .findFirst()
                    .orElseThrow();
            assertTrue(first.endsWith("\"size\":" + firstPage + "}"), first);
        }
    }

    @ParameterizedTest
    @CsvSource({"10, 200, 1", "300000, 200, 7", "10, 59, -1"})
    void anIndexThatIsSmallOnDiskTakesOneSearchIfThatHoldsItAll(int bytes, int sampleSize, int searches)
            throws Exception {
        String index = filled(
                "{\"properties\": {\"t\": {\"type\": \"text\", \"index\": false}}}",
                Collections.nCopies(60, "{\"t\":\"" + "x".repeat(bytes) + "\"}"));
        try (FaultyProxy proxy = new FaultyProxy(openSearch);
                Cluster cluster = Logins.open(Logins.to(proxy.url()))) {
            Profile profile = ClusterProfile.of(
                    cluster, source(cluster, index), Map.of(index, 100_000L), sampleSize, Progress.NONE);

            assertEquals(List.of(), profile.diagnostics());
            assertEquals(Math.min(60, sampleSize), profile.sampled());
            List<String> sent = proxy.requests().stream()
                    .map(FaultyProxy.Request::body)
                    .filter(body -> body.contains("\"sort\""))
                    .toList();
            assertEquals(searches, sent.stream().anyMatch(body -> body.contains("random_score")) ? -1 : sent.size());
        }
    }

    @Test
    void aReaderGetsEverythingButTheSize() throws Exception {
        SearchServer server = SearchServers.ELASTICSEARCH_7.get();
        String index = server.createIndex("reader", "{\"mappings\":" + MAPPING + "}");
        server.index(index, usual(100));
        Profile profile = profile(Logins.as(SearchServer.READER, server), index, SAMPLE);
        assertEquals(List.of(ProfileCode.STATISTIC_REFUSED), codes(profile));
        assertEquals(OptionalLong.empty(), profile.bytes());
        assertTrue(profile.field("at").missing().certainlyNone());
    }

    @Test
    void aClosedMemberMakesNothingExact() throws Exception {
        String closed = filled(MAPPING, usual(1));
        openSearch.post("/" + closed + "/_close", "");
        Profile profile = profile(openSearch, closed + "," + filled(MAPPING, usual(5)), SAMPLE);
        assertEquals(List.of(ProfileCode.INDEX_NOT_PROFILED), codes(profile));
        assertEquals(OptionalLong.empty(), profile.documents());
        assertEquals(new Count(0, false), profile.field("at").missing());
        assertFalse(profile.routed().exact());
    }

    static Stream<HttpFault> refusals() {
        return Stream.of(
                HttpFault.failedShard(), HttpFault.missingShard(), HttpFault.timedOut(), HttpFault.reply(400, "{}"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void aPartialOrRefusedStatisticIsNotedAndNeverExact(HttpFault fault) throws Exception {
        String index = filled(MAPPING, usual(100));
        try (FaultyProxy proxy = new FaultyProxy(openSearch)) {
            proxy.on(request -> request.body().contains("value_count"), fault).always();
            Profile profile = profile(Logins.to(proxy.url()), index, SAMPLE);
            assertEquals(List.of(ProfileCode.STATISTIC_REFUSED), codes(profile));
            assertEquals(new Count(0, false), profile.field("at").missing());
            assertFalse(profile.field("at").span().orElseThrow().exact());
        }
    }

    @Test
    void oneRefusedFieldOrABusyMomentCostsNoOtherStatistic() throws Exception {
        String index = filled(MAPPING, usual(100));
        try (FaultyProxy proxy = new FaultyProxy(openSearch)) {
            proxy.on(request -> request.body().contains("\"field\":\"tag\""), HttpFault.reply(400, "{}"))
                    .always();
            proxy.on("/_search", HttpFault.tooManyRequests()).times(2);
            Profile profile = profile(Logins.to(proxy.url()), index, SAMPLE);
            assertEquals(SAMPLE, profile.sampled());
            assertFalse(profile.field("tag").missing().exact());
            assertTrue(profile.field("n").missing().exact());
        }
    }

    @Test
    void aWideMappingIsAskedAboutInSmallRequestsAndCanBeCancelled() throws Exception {
        String fields = IntStream.range(0, 900)
                .mapToObj("\"f%d\":{\"type\":\"long\"}"::formatted)
                .collect(Collectors.joining(","));
        List<String> documents = new ArrayList<>(Collections.nCopies(500, "{\"f1\":1}"));
        documents.add("{\"f777\":[1,2]}");
        String index = filled("{\"properties\":{" + fields + "}}", documents);
        try (FaultyProxy proxy = new FaultyProxy(openSearch);
                Cluster cluster = Logins.open(Logins.to(proxy.url()))) {
            Source source = source(cluster, index);
            assertTrue(ClusterProfile.of(cluster, source, Map.of(), SAMPLE, Progress.NONE)
                    .field("f777")
                    .multiValued()
                    .any());
            assertTrue(
                    proxy.requests().stream().allMatch(request -> request.body().length() < 10_000));
            int before = proxy.requests().size();
            Progress cancelledSoon = () -> proxy.requests().size() >= before + 8;
            assertTrue(assertThrows(
                            MigrationException.class,
                            () -> ClusterProfile.of(cluster, source, Map.of(), SAMPLE, cancelledSoon))
                    .is(GeneralCode.CANCELLED));
            assertEquals(before + 8, proxy.requests().size());
        }
    }
}
