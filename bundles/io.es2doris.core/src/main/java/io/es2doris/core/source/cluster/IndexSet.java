package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Part;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The indices of a source that are to be read.
 *
 * @param copies members that only repeat another index's documents, each with that index's name
 */
record IndexSet(List<Index> indices, Map<Index, String> copies) {
    private static final String SETTINGS = "_settings/index.uuid,index.history.uuid,index.number_of_shards,"
            + "index.max_result_window,index.creation_date,index.provided_name,index.resize.*,index.store.snapshot.*,"
            + "index.lifecycle.name,index.number_of_replicas,index.refresh_interval";
    private static final int NAMES_PER_REQUEST = 500;

    /** @param copied the indices that earlier runs have read, by name */
    static IndexSet of(Searcher searcher, Source source, Map<String, IndexLife> copied, Progress progress)
            throws MigrationException {
        Optional<Map<String, Map<String, String>>> fresh = settings(searcher, source.indices(), progress);
        List<String> replicated = Lists.filter(source.indices(), name -> fresh.map(all -> all.get(name))
                .filter(set -> !"0".equals(set.get("number_of_replicas")))
                .isPresent());
        Map<String, Map<Integer, String>> primaries = primaries(searcher, replicated, progress);
        List<Index> members = new ArrayList<>();
        for (Source.Member member : source.members()) {
            Map<String, String> settings = fresh.isPresent()
                    ? fresh.get().get(member.index())
                    : member.mapping().settings();
            if (settings != null) {
                members.add(new Index(
                        member,
                        settings,
                        shards(searcher, member, settings, progress),
                        primaries.getOrDefault(member.index(), Map.of())));
            }
        }
        if (members.isEmpty()) {
            throw ClusterCode.INDEX_GONE.failure(source.name());
        }
        return withoutCopies(members, copied);
    }

    private static IndexSet withoutCopies(List<Index> members, Map<String, IndexLife> copied) {
        Map<String, IndexLife> originals = new LinkedHashMap<>(copied);
        Map<Index, String> copies = new LinkedHashMap<>();
        members.stream()
                .filter(index -> !copied.containsKey(index.name()))
                .sorted(Comparator.comparing(Index::isDerived)
                        .thenComparing(
                                index -> index.settings().get("creation_date"),
                                Comparator.nullsLast(Comparator.naturalOrder())))
                .forEach(index -> originals.values().stream()
                        .filter(other -> index.isDerived() && index.isCopyOf(other))
                        .findFirst()
                        .ifPresentOrElse(
                                original -> copies.put(index, original.index()),
                                () -> originals.put(index.name(), index.life())));
        return new IndexSet(Lists.filter(members, index -> originals.containsKey(index.name())), copies);
    }

    /** Those of the names that are indices now; none if the user may not ask. */
    static Set<String> existing(Searcher searcher, Collection<String> names, Progress progress)
            throws MigrationException {
        return settings(searcher, names, progress).orElse(Map.of()).keySet().stream()
                .filter(names::contains)
                .collect(Collectors.toSet());
    }

    /** The indices that an alias leads to now, as far as the user may see. */
    static Set<String> behind(Searcher searcher, Source alias, Progress progress) throws MigrationException {
        return settings(searcher, List.of(alias.name()), progress)
                .map(Map::keySet)
                .orElseGet(() -> Set.copyOf(alias.indices()));
    }

    /** Without the indices that are gone; empty if the user may not see settings. */
    private static Optional<Map<String, Map<String, String>>> settings(
            Searcher searcher, Collection<String> names, Progress progress) throws MigrationException {
        Map<String, Map<String, String>> all = new HashMap<>();
        for (List<String> batch : Request.batches(names, NAMES_PER_REQUEST)) {
            Request request = Request.get(batch, SETTINGS);
            try {
                collect(searcher.ask(request, progress), all);
            } catch (ClusterException e) {
                if (e.status() == 403) {
                    return Optional.empty();
                } else if (e.status() != 404) {
                    throw e;
                }
                // Not from the start: this also hides, in silence, the indices whose settings are forbidden.
                collect(searcher.ask(request.with("ignore_unavailable", true), progress), all);
            }
        }
        return Optional.of(all);
    }

    private static void collect(JsonNode reply, Map<String, Map<String, String>> all) {
        reply.forEachEntry((index, body) -> {
            Map<String, String> settings = new HashMap<>();
            flatten("", body.path("settings").path("index"), settings);
            all.put(index, settings);
        });
    }

    /** Here, since version 5 refuses {@code flat_settings} on this endpoint. */
    private static void flatten(String prefix, JsonNode section, Map<String, String> settings) {
        section.forEachEntry((key, value) -> {
            if (value.isObject()) {
                flatten(prefix + key + ".", value, settings);
            } else {
                settings.put(prefix + key, value.asText());
            }
        });
    }

    private static Map<String, Map<Integer, String>> primaries(Searcher searcher, List<String> names, Progress progress)
            throws MigrationException {
        Map<String, Map<Integer, String>> nodes = new HashMap<>();
        try {
            for (List<String> batch : Request.batches(names, NAMES_PER_REQUEST)) {
                searcher.ask(Request.get(batch, "_search_shards"), progress)
                        .path("shards")
                        .valueStream()
                        .flatMap(JsonNode::valueStream)
                        .filter(copy -> copy.path("primary").asBoolean()
                                && copy.path("node").isTextual())
                        .forEach(
                                copy -> nodes.computeIfAbsent(copy.path("index").asText(), any -> new HashMap<>())
                                        .put(
                                                copy.path("shard").asInt(),
                                                copy.path("node").asText()));
            }
        } catch (ClusterException e) {
            if (e.isTransient()) {
                throw e;
            }
        }
        return nodes;
    }

    /** Through an alias the count of searched shards can be too high, which only adds shards that prove empty. */
    private static int shards(Searcher searcher, Source.Member member, Map<String, String> settings, Progress progress)
            throws MigrationException {
        String shards = settings.get("number_of_shards");
        if (shards != null) {
            return Integer.parseInt(shards);
        }
        JsonNode reply = searcher.ask(Scope.of(member).emptySearch(), progress);
        if (Searches.searchedNoShard(reply)) {
            throw ClusterCode.INDEX_NOT_SEARCHED.failure(member.index());
        }
        return reply.path("_shards").path("total").asInt(1);
    }

    List<SearchTarget> shardsIn(Part part) {
        return indices.stream().flatMap(index -> index.shardsIn(part).stream()).toList();
    }
}
