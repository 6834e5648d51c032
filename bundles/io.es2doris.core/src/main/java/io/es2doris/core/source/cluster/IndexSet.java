package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Part;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Position;
import io.es2doris.core.source.SourceCode;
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
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The indices of a source that are to be read.
 *
 * @param diagnostics one for each member that is left out, or cannot be told from its namesakes
 * @param unread the closed members that no run has read
 * @param copies the original of each member that is left out as a copy
 */
record IndexSet(List<Index> indices, List<Diagnostic> diagnostics, List<String> unread, Map<String, String> copies) {
    private static final String SETTINGS = "_settings/index.uuid,index.history.uuid,index.number_of_shards,"
            + "index.max_result_window,index.creation_date,index.provided_name,index.resize.*,index.store.snapshot.*,"
            + "index.lifecycle.name,index.number_of_replicas,index.refresh_interval,"
            + "index.search.default_pipeline,index.downsample.*,index.rollup.*,index.translog.durability";
    private static final int NAMES_PER_REQUEST = 500;

    /**
     * @param copied the indices that earlier runs have read, by name
     * @param followsMoves whether the copy of such an index is read in its place once it has gone
     */
    static IndexSet of(
            Searcher searcher, Source source, Map<String, IndexLife> copied, boolean followsMoves, Progress progress)
            throws MigrationException {
        List<Diagnostic> diagnostics = new ArrayList<>();
        List<Source.Member> open = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        for (Source.Member member : source.members()) {
            if (Diagnostic.any(member.mapping().diagnostics(), ClusterCode.INDEX_CLOSED)) {
                diagnostics.add(SourceCode.INDEX_LEFT_CLOSED.at(member.index()));
                if (!copied.containsKey(member.index())) {
                    unread.add(member.index());
                }
            } else {
                open.add(member);
            }
        }
        List<String> names = open.stream()
                .filter(member -> !isRemote(member))
                .map(Source.Member::index)
                .toList();
        Optional<Map<String, Map<String, String>>> fresh = settings(searcher, names, progress);
        List<String> replicated = open.stream()
                .filter(member -> member.mapping().showsShards())
                .map(Source.Member::index)
                .filter(name -> fresh.map(all -> all.get(name))
                        .filter(set -> !"0".equals(set.get("number_of_replicas")))
                        .isPresent())
                .toList();
        Map<String, Map<Integer, String>> primaries = primaries(searcher, replicated, progress);
        List<Index> members = new ArrayList<>();
        for (Source.Member member : open) {
            Map<String, String> settings = fresh.isPresent() && !isRemote(member)
                    ? fresh.get().get(member.index())
                    : member.mapping().settings();
            if (settings != null) {
                members.add(new Index(
                        member,
                        settings,
                        shards(searcher, member, settings, progress),
                        primaries.getOrDefault(member.index(), Map.of()),
                        open.size() < source.members().size()));
            }
        }
        if (members.isEmpty()) {
            throw ClusterCode.INDEX_GONE.failure(source.name());
        }
        members.stream()
                .filter(index -> index.life().uuid().isEmpty() && index.showsShards())
                .forEach(index -> diagnostics.add(SourceCode.INDEX_LIFE_UNKNOWN.at(index.name())));
        Map<String, IndexLife> originals = new LinkedHashMap<>(copied);
        if (followsMoves) {
            originals.keySet().retainAll(members.stream().map(Index::name).collect(Collectors.toSet()));
        }
        Map<String, String> copies = new TreeMap<>();
        members.stream()
                .filter(index -> !copied.containsKey(index.name()))
                .sorted(Comparator.comparing(Index::isDerived)
                        .thenComparing(
                                index -> index.settings().get("creation_date"),
                                Comparator.nullsLast(Comparator.naturalOrder())))
                .forEach(index -> repetition(index, originals, copied.keySet(), copies)
                        .ifPresentOrElse(diagnostics::add, () -> originals.put(index.name(), index.life())));
        return new IndexSet(
                members.stream()
                        .filter(index -> originals.containsKey(index.name()))
                        .toList(),
                diagnostics,
                unread,
                copies);
    }

    /** An error for each member that is left out although it has, or may have, documents which the table never got. */
    List<Diagnostic> uncopied(Searcher searcher, Progress progress) throws MigrationException {
        List<Diagnostic> errors =
                new ArrayList<>(Lists.map(unread, index -> SourceCode.CLOSED_INDEX_UNCOPIED.at(index, index)));
        for (Map.Entry<String, String> copy : copies.entrySet()) {
            Collection<ShardStatistics> own = ShardStatistics.of(searcher, List.of(copy.getKey()), progress)
                    .values();
            long inherited = ShardStatistics.of(searcher, List.of(copy.getValue()), progress).values().stream()
                    .mapToLong(ShardStatistics::highest)
                    .max()
                    .orElse(Long.MAX_VALUE);
            if (own.stream().anyMatch(shard -> shard.indexed() || shard.highest() > inherited)) {
                errors.add(SourceCode.INDEX_COPY_WRITTEN.at(copy.getKey(), copy.getValue(), copy.getKey()));
            }
        }
        return errors;
    }

    private static boolean isRemote(Source.Member member) {
        return member.mapping().reach() == IndexMapping.Reach.REMOTE;
    }

    /** Why the index is left out, if the table gets its documents from another. */
    private static Optional<Diagnostic> repetition(
            Index index, Map<String, IndexLife> originals, Set<String> copied, Map<String, String> copies) {
        return index.downsampledFrom().stream()
                .filter(name -> copied.contains(name) || originals.containsKey(name))
                .map(name -> SourceCode.INDEX_IS_DOWNSAMPLED.at(index.name(), name))
                .findFirst()
                .or(() -> originals.values().stream()
                        .filter(other -> index.isDerived() && index.isCopyOf(other))
                        .findFirst()
                        .map(other -> {
                            copies.put(index.name(), other.index());
                            return SourceCode.INDEX_IS_A_COPY.at(index.name(), other.index());
                        }));
    }

    /** Without the indices that are gone; empty if the user may not see settings. */
    private static Optional<Map<String, Map<String, String>>> settings(
            Searcher searcher, Collection<String> names, Progress progress) throws MigrationException {
        Function<List<String>, Request> question =
                some -> Request.get(some, searcher.isOfCollection() ? "_settings" : SETTINGS);
        Map<String, Map<String, String>> all = new HashMap<>();
        for (List<String> batch : Request.batches(names, NAMES_PER_REQUEST)) {
            try {
                searcher.settings
                        .ask(batch, question, progress)
                        .forEach((index, own) -> all.put(index, flat(own.body())));
            } catch (ClusterException e) {
                if (e.status() == 403) {
                    return Optional.empty();
                } else if (e.status() != 404) {
                    throw e;
                }
                // Not from the start: this also hides, in silence, the indices whose settings are forbidden.
                searcher.ask(question.apply(batch).with("ignore_unavailable", true), progress)
                        .forEachEntry((index, body) -> all.put(index, flat(body)));
            }
        }
        return Optional.of(all);
    }

    private static Map<String, String> flat(JsonNode index) {
        Map<String, String> settings = new HashMap<>();
        flatten("", index.path("settings").path("index"), settings);
        return settings;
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
        String shards = member.mapping().showsShards() ? settings.get("number_of_shards") : "1";
        if (shards != null) {
            return Integer.parseInt(shards);
        }
        JsonNode reply = searcher.ask(Scope.of(member).emptySearch(), progress);
        if (Searches.searchedNoShard(reply)) {
            throw ClusterCode.INDEX_NOT_SEARCHED.failure(member.index());
        }
        return reply.path("_shards").path("total").asInt(1);
    }

    /** An index of the same name at another address is more likely another cluster's than this one's, restored. */
    void requireSameCluster(String table, Position read, String address) throws MigrationException {
        Set<String> uuids =
                read.indices().values().stream().map(IndexLife::uuid).collect(Collectors.toSet());
        boolean recognised = indices.stream()
                .map(index -> index.life().uuid())
                .anyMatch(uuid -> !uuid.isEmpty() && uuids.contains(uuid));
        if (!uuids.isEmpty() && !recognised && !read.address().equals(address)) {
            Texts texts = Texts.beside(IndexSet.class);
            throw SourceCode.SOURCE_CHANGED.failure(
                    table, texts.get("terms.address", read.address()), texts.get("terms.address", address));
        }
    }

    List<SearchTarget> shardsIn(Part part) {
        return indices.stream().flatMap(index -> index.shardsIn(part).stream()).toList();
    }
}
