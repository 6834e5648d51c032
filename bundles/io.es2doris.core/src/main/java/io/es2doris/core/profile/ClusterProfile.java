package io.es2doris.core.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The profile of one source in a cluster: counts, a sample, and then statistics for what the sample leaves open. */
public final class ClusterProfile {

    private static final int INDICES_PER_REQUEST = 16;
    private static final int INDICES_PER_COUNT = 100;

    private final Source source;
    private final Progress progress;
    private final ProfileQueries queries;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    /** Of the indices that can be searched, by name. */
    private final Map<String, Long> counts = new HashMap<>();

    private final Map<String, Sampler.Glimpse> glimpsed = new HashMap<>();
    private boolean countedAll = true;

    private ClusterProfile(Cluster cluster, Source source, Progress progress) {
        this.source = source;
        this.progress = progress;
        queries = new ProfileQueries(cluster, source.name(), progress);
    }

    /**
     * Fails only if it is cancelled, or if the cluster is lost. What the cluster refuses is among the diagnostics.
     *
     * @param listed the bytes on disk of those indices for which they are known
     */
    public static Profile of(
            Cluster cluster, Source source, Map<String, Long> listed, int sampleSize, Progress progress)
            throws MigrationException {
        return new ClusterProfile(cluster, source, progress).take(listed, sampleSize);
    }

    private Profile take(Map<String, Long> listed, int sampleSize) throws MigrationException {
        progress.begin(Step.PROFILE, source.name(), 3L * source.members().size());
        if (source.members().size() > INDICES_PER_REQUEST) {
            for (Scope scope : Scope.covering(source.members(), INDICES_PER_COUNT)) {
                countTogether(scope);
            }
        }
        for (Source.Member member : source.members()) {
            if (!counts.containsKey(member.index())) {
                count(member, listed, sampleSize);
            }
            progress.advance(1);
        }
        List<Source.Member> filled =
                source.members().stream().filter(member -> countOf(member) > 0).toList();
        long total = filled.stream().mapToLong(this::countOf).sum();
        OptionalLong bytes = countedAll && source.mappings().stream().allMatch(IndexMapping::showsShards)
                ? queries.attempt("size", source.name(), () -> size(filled, listed))
                        .orElse(OptionalLong.empty())
                : OptionalLong.empty();

        progress.detail(Step.SAMPLE, "");
        ProfileBuilder builder = new ProfileBuilder(source, sampleSize);
        Sampler sampler = new Sampler(
                queries, builder, (int) Math.min(sampleSize, total), bytes.orElse(0) / Math.max(1, total), glimpsed);
        boolean sawAll =
                sampler.sample(filled, filled.stream().mapToLong(this::countOf).toArray()) && countedAll;

        if (!sawAll) {
            // A source-only index would say of every field that no document has it.
            List<Source.Member> searchable =
                    Lists.filter(filled, member -> !member.mapping().isSourceOnly());
            Statistics statistics = new Statistics(queries, builder, countedAll && searchable.size() == filled.size());
            progress.detail(Step.AGGREGATE, "");
            Map<String, Source.Member> byIndex =
                    filled.stream().collect(Collectors.toMap(Source.Member::index, member -> member));
            for (Scope scope : Scope.covering(searchable, INDICES_PER_REQUEST)) {
                List<Source.Member> members =
                        scope.indices().stream().map(byIndex::get).toList();
                statistics.gather(scope, members, countOf(scope));
                progress.advance(members.size());
            }
        }
        progress.advance(2L * source.members().size() - (sawAll ? 1L : 2L) * filled.size());
        diagnostics.addAll(queries.notes());
        return builder.profile(countedAll ? OptionalLong.of(total) : OptionalLong.empty(), bytes, sawAll, diagnostics);
    }

    private long countOf(Scope scope) {
        return scope.indices().stream()
                .mapToLong(index -> counts.getOrDefault(index, 0L))
                .sum();
    }

    private long countOf(Source.Member member) {
        return counts.getOrDefault(member.index(), 0L);
    }

    /** Spares a large family a request for each index. Whatever goes wrong is left to those, which name the index. */
    private void countTogether(Scope scope) throws MigrationException {
        ObjectNode terms =
                Json.object().put("field", "_index").put("size", scope.indices().size());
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

    private void count(Source.Member member, Map<String, Long> listed, int sampleSize) throws MigrationException {
        Optional<Sampler.Glimpse> glimpse = Sampler.glimpse(
                queries, member, listed.get(member.index()), source.members().size(), sampleSize);
        if (glimpse.isPresent()) {
            counts.put(member.index(), glimpse.get().total());
            glimpsed.put(member.index(), glimpse.get());
            return;
        }
        try {
            JsonNode reply = queries.ask(ProfileQueries.countOf(Scope.of(member), Searches.everything()));
            // Part of an index is still worth a sample.
            counts.put(member.index(), Searches.total(reply));
            Searches.requireComplete(member.index(), reply);
        } catch (ClusterException e) {
            queries.requireRefusal(e);
            countedAll = false;
            diagnostics.add(ProfileCode.INDEX_NOT_PROFILED.at(member.index(), e.reason()));
        }
    }

    private OptionalLong size(List<Source.Member> members, Map<String, Long> listed) throws MigrationException {
        long size = 0;
        for (Scope scope : Scope.covering(members, Integer.MAX_VALUE)) {
            // Replicas that are not assigned count as shards that did not answer, so this reply cannot be held to all.
            long bytes = listed.keySet().containsAll(scope.indices())
                    ? scope.indices().stream().mapToLong(listed::get).sum()
                    : queries.ask(Request.get(scope.indices(), "_stats/store"))
                            .at("/_all/primaries/store/size_in_bytes")
                            .asLong();
            Scope unfiltered = new Scope(scope.indices(), scope.indices(), false);
            long all = scope.aliased() ? queries.count(unfiltered, Searches.everything()) : 0;
            size += countOf(scope) >= all ? bytes : Math.round((double) bytes * countOf(scope) / all);
        }
        return OptionalLong.of(size);
    }
}
