package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterCatalog;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.net.Route;
import io.es2doris.core.profile.ClusterProfile;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.profile.ProfileCode;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.cluster.Clusters;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Reply;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a server leaves out of a search unless it is told, and replies that only seem whole or partial. */
@Timeout(600)
class ReadingEverythingTest {
    private static final int COUNT = 30;
    private static final int SAMPLE = 10;
    private static final Predicate<FaultyProxy.Request> GREETING =
            request -> request.target().equals("/");

    @TempDir
    Path folder;

    @AutoClose
    private Rig<Doris> rig;

    private SearchServer open(SearchServers version) {
        rig = new Rig<>(version.get(), Doris.open(), folder);
        if (version == SearchServers.ELASTICSEARCH_7) {
            rig.set(SourceKeys.USER, SearchServer.READER.user())
                    .set(SourceKeys.PASSWORD, SearchServer.READER.password());
        }
        return rig.es;
    }

    private String fill(String name, int first, int last) {
        rig.es.createIndexNamed(name, "{}");
        Rig.write(rig.es, name, first, last);
        return name;
    }

    /** Our build of 6 lacks the freeze call, but a restore can add the setting that hides the index. */
    private void freeze(String index) {
        String snapshot = "/_snapshot/" + index + "/one";
        rig.es.put("/_snapshot/" + index, "{\"type\": \"fs\", \"settings\": {\"location\": \"" + index + "\"}}");
        rig.es.put(snapshot + "?wait_for_completion=true", "{\"indices\": \"" + index + "\"}");
        rig.es.delete("/" + index);
        rig.es.post(
                snapshot + "/_restore?wait_for_completion=true",
                "{\"index_settings\": {\"index.search.throttled\": true}}");
        assertEquals(0, rig.es.count(index));
    }

    private Cluster cluster() throws MigrationException {
        return Clusters.open(rig.job, Route.DIRECT, RetryPolicy.BRIEF, Progress.NONE);
    }

    private static List<Catalog.Entry> list(Cluster cluster, String pattern) throws MigrationException {
        return new ClusterCatalog(cluster, Duration.ofHours(1)).list(List.of(pattern), Progress.NONE);
    }

    private OptionalLong listedCount(String name) throws MigrationException {
        try (Cluster cluster = cluster()) {
            return list(cluster, name).get(0).documents();
        }
    }

    private Profile profile(String pattern) throws MigrationException {
        try (Cluster cluster = cluster()) {
            Catalog.Contents contents = new ClusterCatalog(cluster).read(list(cluster, pattern), Progress.NONE);
            return ClusterProfile.of(
                    cluster, Source.merge(pattern, contents.sources()), Map.of(), SAMPLE, Progress.NONE);
        }
    }

    private static List<Code> codes(Profile profile) {
        return profile.diagnostics().stream().map(Diagnostic::code).distinct().toList();
    }

    private boolean verifies() throws MigrationException {
        return Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state)
                .verify(Progress.NONE)
                .tables()
                .get(0)
                .verdict()
                .equals(Verdict.EQUAL);
    }

    private boolean cutsOver() throws MigrationException {
        return Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state)
                .cutover(Progress.NONE)
                .isComplete();
    }

    /** Changes the body of each search that is not part of a multi-search, as a server's own default would. */
    private Rule onSearches(Consumer<ObjectNode> change) {
        return rig.proxy
                .on(
                        request -> request.target().matches(".*/_search(\\?.*)?")
                                && !request.body().isEmpty(),
                        (request, server) -> {
                            ObjectNode body = (ObjectNode)
                                    Reply.ofJson(200, request.body()).json();
                            change.accept(body);
                            return server.apply(request.withBody(body.toString()));
                        })
                .always();
    }

    @Test
    void aFrozenIndexIsReadLikeAnyOther() throws MigrationException {
        SearchServer es = open(SearchServers.ELASTICSEARCH_6);
        String name = SearchServer.uniqueName("frozen");
        freeze(fill(name + "-1", 1, COUNT));
        fill(name + "-2", COUNT + 1, 2 * COUNT);
        es.put("/" + name + "-1/_alias/alias-" + name, "{}");

        assertEquals(OptionalLong.of(COUNT), listedCount("alias-" + name));
        Profile profile = profile(name + "-1");
        assertEquals(List.of(), profile.diagnostics());
        assertEquals(List.of(OptionalLong.of(COUNT), (long) SAMPLE), List.of(profile.documents(), profile.sampled()));
        assertEquals(new Count(0, true), profile.field("n").missing());

        rig.from(name + "-*", Model.UNIQUE).set(JobKeys.MERGE, true).copiesExactly(2 * COUNT);
        assertTrue(verifies());
        Reconciliation found = Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state)
                .reconcile(counted -> {}, Progress.NONE)
                .tables()
                .get(0);
        assertEquals(List.of(), found.diagnostics());
        assertTrue(cutsOver());
        assertEquals(Rig.upTo(2 * COUNT), rig.numbers());
    }

    @ParameterizedTest
    @ValueSource(strings = {"by name", "through an alias", "with hidden settings"})
    void anIndexOfWhichNoShardWasSearchedIsNotEmpty(String way) throws MigrationException {
        SearchServer es = open(SearchServers.ELASTICSEARCH_6);
        String index = fill(SearchServer.uniqueName("frozen"), 1, COUNT);
        freeze(index);
        es.put("/" + index + "/_alias/alias-" + index, "{}");
        String source = way.equals("through an alias") ? "alias-" + index : index;
        if (way.equals("with hidden settings")) {
            rig.proxy.on("/_settings", HttpFault.reply(403, "{}")).always();
        }
        // As a gateway does that passes only the parameters that it knows.
        rig.proxy
                .on(
                        "ignore_throttled",
                        (request, server) -> server.apply(
                                request.withTarget(request.target().replaceFirst(".ignore_throttled=false", ""))))
                .always();

        assertEquals(OptionalLong.empty(), listedCount("alias-" + index));
        assertEquals(List.of(ProfileCode.INDEX_NOT_PROFILED), codes(profile(source)));
        assertTrue(rig.from(source, Model.UNIQUE)
                .fails(ClusterCode.INDEX_NOT_SEARCHED)
                .contains(index));
        assertFalse(verifies());
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENSEARCH_2", "ELASTICSEARCH_5", "ELASTICSEARCH_8"})
    void theShardsThatAnAliasRoutesPastHoldNothingOfIt(SearchServers version) {
        SearchServer es = open(version);
        String index = es.createIndex("routed", "{\"settings\": {\"number_of_shards\": 3}}");
        es.put("/" + index + "/_alias/alias-" + index, "{\"routing\": \"r\"}");
        Rig.write(es, "alias-" + index, 1, COUNT);
        rig.from("alias-" + index, Model.UNIQUE).copiesExactly(COUNT);
    }

    @ParameterizedTest
    @EnumSource
    void aServerThatHidesItsVersionIsAskedOnlyOnceForWhatItRefuses(SearchServers version) {
        open(version);
        rig.proxy.on(GREETING, HttpFault.reply(403, "{}")).always();
        rig.from(fill(SearchServer.uniqueName("hidden"), 1, COUNT), Model.UNIQUE)
                .copiesExactly(COUNT);
        // Version 5 refuses three options of the first search, and names one at a time.
        boolean oldest = version == SearchServers.ELASTICSEARCH_5;
        if (version != SearchServers.ELASTICSEARCH_8 && version != SearchServers.ELASTICSEARCH_9) {
            assertEquals(oldest ? 2 : 1, requests(request -> request.body().contains("exclude_vectors")));
        }
        long withFrozen = requests(request -> request.target().contains("ignore_throttled"));
        assertEquals(oldest, withFrozen == 3);
    }

    private long requests(Predicate<FaultyProxy.Request> kind) {
        return rig.proxy.requests().stream().filter(kind).count();
    }

    /** 8.19 can leave vectors out, and is made to do so by default, as 9.2 does. Serverless calls itself 8.11. */
    @ParameterizedTest
    @ValueSource(strings = {"hidden", "8.11.0", "9.2.0"})
    void vectorsThatAreLeftOutByDefaultAreRead(String version) throws MigrationException {
        SearchServer es = open(SearchServers.ELASTICSEARCH_8);
        if (!version.equals("hidden")) {
            rig.proxy
                    .on(GREETING, HttpFault.reply(200, "{\"version\": {\"number\": \"" + version + "\"}}"))
                    .always();
        }
        Rule played = onSearches(body -> {
            if (!body.has("_source") && !body.has("stored_fields")) {
                body.putObject("_source").put("exclude_vectors", true);
            }
        });
        String index = es.createIndex(
                "vectors", "{\"mappings\": {\"properties\": {\"v\": {\"type\": \"dense_vector\", \"dims\": 2}}}}");
        es.index(
                index,
                IntStream.rangeClosed(1, COUNT)
                        .mapToObj(n -> "{\"n\": " + n + ", \"v\": [0.5, " + n + ".25]}")
                        .toList());

        Profile profile = profile(index);
        assertFalse(profile.field("v").missing().any());
        assertTrue(profile.sample().get(0).source().contains("[0.5, "));
        rig.from(index, Model.UNIQUE).copiesExactly(COUNT);
        assertEquals("[0.5, 7.25]", rig.doris.value("SELECT v FROM " + Rig.TABLE + " WHERE n = 7"));
        assertTrue(verifies());
        assertTrue(played.fired() > 0);
    }

    /** "auto" is the default of OpenSearch 3. The first document's update leaves a gap, which the copy counts in. */
    private String searchedConcurrently(String mode) {
        SearchServer es = open(SearchServers.OPENSEARCH_2);
        String index = Rig.numbered(es, 1, COUNT);
        es.put("/" + index + "/_settings", "{\"index.search.concurrent_segment_search.mode\": \"" + mode + "\"}");
        Rig.write(es, index, 1, 1);
        assertTrue(es.post("/" + index + "/_search", "{\"size\": 0, \"aggs\": {\"n\": {\"max\": {\"field\": \"n\"}}}}")
                .path("terminated_early")
                .asBoolean());
        return index;
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "all"})
    void wholeRepliesThatSayTheyEndedEarlyAreUsed(String mode) throws MigrationException {
        String index = searchedConcurrently(mode);
        rig.es.put("/" + index + "/_alias/alias-" + index, "{}");
        assertEquals(OptionalLong.of(COUNT), listedCount("alias-" + index));
        Profile profile = profile(index);
        assertEquals(List.of(), profile.diagnostics());
        assertEquals(new Count(0, true), profile.field("n").missing());
        rig.from(index, Model.UNIQUE).copiesExactly(COUNT);
    }

    /** A search pipeline can set such a limit. The reply then differs from a whole one in its figures alone. */
    @Test
    void repliesThatReallyEndedEarlyAreRefused() throws MigrationException {
        String index = searchedConcurrently("auto");
        onSearches(body -> {
            if (body.path("size").asInt(1) == 0) {
                body.put("terminate_after", 2);
            }
        });
        Profile profile = profile(index);
        assertEquals(List.of(ProfileCode.STATISTIC_REFUSED), codes(profile));
        assertFalse(profile.field("n").missing().exact());
        rig.from(index, Model.UNIQUE).set(CopyKeys.RETRY_FOR, 1).fails(ClusterCode.CLUSTER_PARTIAL_RESULT);
    }
}
