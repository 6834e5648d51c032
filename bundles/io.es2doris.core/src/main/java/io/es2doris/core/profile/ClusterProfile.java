package io.es2doris.core.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The profile of one source in a cluster: counts, a sample, and then statistics for what the sample leaves open. */
final class ClusterProfile {
    private static final Texts TEXTS = Texts.beside(ClusterProfile.class);
    private static final int INDICES_PER_REQUEST = 16;
    private static final int INDICES_PER_COUNT = 100;

    private final Source source;
    private final Progress progress;
    private final ProfileQueries queries;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    /** Of the indices that can be searched, by name. */
    private final Map<String, Long> counts = new HashMap<>();

    private boolean countedAll = true;

    ClusterProfile(Cluster cluster, Source source, Progress progress) {
        this.source = source;
        this.progress = progress;
        queries = new ProfileQueries(cluster, source.name(), progress);
    }

    Profile take(int sampleSize) throws MigrationException {
        progress.begin(
                TEXTS.get("profiling", source.name()), 3L * source.members().size());
        if (source.members().size() > INDICES_PER_REQUEST) {
            for (Scope scope : Scope.covering(source.members(), INDICES_PER_COUNT)) {
                countTogether(scope);
            }
        }
        for (Source.Member member : source.members()) {
            if (!counts.containsKey(member.index())) {
                count(member);
            }
            progress.advance(1);
        }
        List<Source.Member> filled =
                source.members().stream().filter(member -> countOf(member) > 0).toList();
        long total = filled.stream().mapToLong(this::countOf).sum();
        OptionalLong bytes = countedAll ? size(filled) : OptionalLong.empty();

        progress.detail(TEXTS.get("sampling"));
        ProfileBuilder builder = new ProfileBuilder(source, sampleSize);
        long[] quotas = SampleQuotas.of(filled.stream().mapToLong(this::countOf).toArray(), sampleSize);
        Sampler sampler =
                new Sampler(queries, builder, LongStream.of(quotas).sum(), bytes.orElse(0) / Math.max(1, total));
        List<Sampler.Quota> parts = IntStream.range(0, quotas.length)
                .mapToObj(i -> new Sampler.Quota(filled.get(i), quotas[i], countOf(filled.get(i))))
                .toList();
        boolean sawAll = sampler.sample(parts) && countedAll;

        Statistics statistics = new Statistics(queries, builder.seen(), countedAll);
        if (!sawAll) {
            progress.detail(TEXTS.get("aggregating"));
            Map<String, Source.Member> byIndex =
                    filled.stream().collect(Collectors.toMap(Source.Member::index, member -> member));
            for (Scope scope : Scope.covering(filled, INDICES_PER_REQUEST)) {
                List<Source.Member> members =
                        scope.indices().stream().map(byIndex::get).toList();
                statistics.gather(
                        scope,
                        members,
                        members.stream().mapToLong(this::countOf).sum());
                progress.advance(members.size());
            }
        }
        progress.advance(2L * source.members().size() - (sawAll ? 1L : 2L) * filled.size());
        diagnostics.addAll(queries.notes());
        Profile sampled =
                builder.profile(countedAll ? OptionalLong.of(total) : OptionalLong.empty(), bytes, sawAll, diagnostics);
        return sawAll || filled.isEmpty() ? sampled : statistics.over(sampled, total);
    }

    private long countOf(Source.Member member) {
        return counts.getOrDefault(member.index(), 0L);
    }

    /** Spares a large family a request for each index. Whatever goes wrong is left to those, which name the index. */
    private void countTogether(Scope scope) throws MigrationException {
        ObjectNode terms = Searches.object()
                .put("field", "_index")
                .put("size", scope.indices().size());
        ObjectNode body = ProfileQueries.searchOf(scope, Searches.everything()).put("size", 0);
        body.set("aggs", Searches.object("indices", Searches.object("terms", terms)));
        try {
            JsonNode reply = queries.cluster.json(Request.search(scope.names(), body), progress);
            for (JsonNode bucket :
                    Searches.requireComplete(source.name(), reply).at("/aggregations/indices/buckets")) {
                counts.put(bucket.path("key").asText(), bucket.path("doc_count").asLong());
            }
        } catch (ClusterException e) {
            queries.requireRefusal(e);
        }
    }

    private void count(Source.Member member) throws MigrationException {
        Scope scope = Scope.of(member);
        try {
            JsonNode reply = queries.cluster.ask(
                    Request.count(scope.names(), Searches.object("query", scope.restrict(Searches.everything()))),
                    progress);
            // Part of an index is still worth a sample.
            counts.put(member.index(), Searches.total(reply));
            Searches.requireComplete(member.index(), reply);
        } catch (ClusterException e) {
            queries.requireRefusal(e);
            countedAll = false;
            diagnostics.add(ProfileCode.INDEX_NOT_PROFILED.at(member.index(), e.reason()));
        }
    }

    private OptionalLong size(List<Source.Member> members) throws MigrationException {
        Optional<Long> size = queries.attempt("size", source.name(), () -> {
            long bytes = 0;
            for (Scope scope : Scope.covering(members, Integer.MAX_VALUE)) {
                bytes += sizeOf(scope);
            }
            return bytes;
        });
        return size.map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    private long sizeOf(Scope scope) throws MigrationException {
        // Replicas that are not assigned count as shards that did not answer, so this reply cannot be held to all.
        long bytes = queries.cluster
                .ask(Request.get(scope.indices(), "_stats/store"), progress)
                .at("/_all/primaries/store/size_in_bytes")
                .asLong();
        if (!scope.aliased()) {
            return bytes;
        }
        long passing = scope.indices().stream()
                .mapToLong(index -> counts.getOrDefault(index, 0L))
                .sum();
        long all = queries.count(new Scope(scope.indices(), scope.indices(), false), Searches.everything());
        return passing >= all ? bytes : Math.round((double) bytes * passing / all);
    }
}
