package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.source.Identity;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Lookup;
import io.es2doris.core.source.Position;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Looks documents up by searches for their ids, and believes an absence only after a real-time get. */
record ClusterLookup(Searcher searcher, Source source, List<String> filters, boolean routed, boolean typed)
        implements Lookup {
    private static final int IDS_PER_REQUEST = 1000;

    /** Sends all searches to the same copy of each shard, so that a later one never shows an earlier state. */
    private static final String PREFERENCE = "es2doris";

    private Optional<Source.Member> member(String index) {
        return source.members().stream()
                .filter(member -> member.index().equals(index))
                .findFirst();
    }

    @Override
    public void requireSameIndices(String table, Position read, Progress progress) throws MigrationException {
        Map<String, IndexLife> known = read.indices();
        for (Index index : IndexSet.of(searcher, source, known, progress).indices()) {
            IndexLife before = known.getOrDefault(index.name(), index.life());
            if (!index.requireSameLife(before) && !read.address().equals(searcher.address())) {
                throw SourceCode.SOURCE_CHANGED.failure(table, read.address(), searcher.address());
            }
        }
    }

    @Override
    public Map<String, Set<String>> versions(Collection<String> ids, Progress progress) throws MigrationException {
        Map<String, Set<String>> versions = new HashMap<>();
        for (boolean sequenced : List.of(true, false)) {
            List<Source.Member> alike = Lists.filter(source.members(), member -> member.sequenced() == sequenced);
            for (Scope scope : Scope.covering(alike, IDS_PER_REQUEST)) {
                for (List<String> some : Lists.slices(ids, IDS_PER_REQUEST)) {
                    search(scope, filters, some, progress).forEach((document, version) -> versions.computeIfAbsent(
                                    document.id(), id -> new HashSet<>())
                            .add(document + version));
                }
            }
        }
        return versions;
    }

    @Override
    public Map<Identity, Fate> absent(String index, Collection<Identity> documents, Progress progress)
            throws MigrationException {
        Source.Member member = member(index).orElse(null);
        Map<Identity, Fate> fates = new HashMap<>();
        for (List<Identity> some : Lists.slices(documents, IDS_PER_REQUEST)) {
            if (member == null) {
                some.forEach(document -> fates.put(document, Fate.RETIRED));
                continue;
            }
            try {
                fates.putAll(confirm(member, unseen(member, some, progress), progress));
            } catch (ClusterException e) {
                if (!e.is(ClusterCode.INDEX_GONE)) {
                    throw e;
                }
                some.forEach(document -> fates.put(document, Fate.RETIRED));
            }
        }
        return fates;
    }

    private List<Identity> unseen(Source.Member member, List<Identity> documents, Progress progress)
            throws MigrationException {
        Set<Identity> seen =
                search(Scope.of(member), filters, ids(documents), progress).keySet();
        return Lists.filter(documents, document -> !seen.contains(document));
    }

    /** A search can lag behind the writes; a real-time get cannot. */
    private Map<Identity, Fate> confirm(Source.Member member, List<Identity> unseen, Progress progress)
            throws MigrationException {
        Map<Identity, Fate> fates = new HashMap<>();
        Map<Identity, String> existing = new HashMap<>();
        JsonNode replies = unseen.isEmpty() ? Searches.object() : get(member, unseen, progress);
        for (int i = 0; i < unseen.size(); i++) {
            JsonNode reply = replies.path(i);
            Identity document = unseen.get(i);
            if (reply.path("error").path("type").asText().equals("index_not_found_exception")) {
                fates.put(document, Fate.RETIRED);
            } else if (!reply.path("found").isBoolean()
                    || !reply.path("_id").asText().equals(document.id())) {
                throw SourceCode.DELETE_UNCONFIRMED.failure(
                        member.index(),
                        Texts.oneLine(document.id()),
                        Texts.oneLine(reply.path("error").path("reason").asText("?")) + ".");
            } else if (!reply.path("found").asBoolean()
                    // The id has been used again, by a document with another routing on the same shard.
                    || (routed
                            && !reply.path("_routing")
                                    .asText(document.routing())
                                    .equals(document.routing()))) {
                fates.put(document, Fate.DELETED);
            } else {
                fates.put(document, Fate.UNSETTLED);
                existing.put(document, version(reply, member.sequenced()));
            }
        }
        filteredOut(member, existing, progress).forEach(document -> fates.put(document, Fate.FILTERED_OUT));
        return fates;
    }

    /** A get knows no filter. So the latest version must first show without the filter, and then not show with it. */
    private List<Identity> filteredOut(Source.Member member, Map<Identity, String> latest, Progress progress)
            throws MigrationException {
        if (member.aliases().isEmpty() && filters.isEmpty()) {
            return List.of();
        }
        List<String> index = List.of(member.index());
        Map<Identity, String> shown = search(new Scope(index, index, false), List.of(), ids(latest.keySet()), progress);
        List<Identity> settled =
                Lists.filter(latest.keySet(), document -> Objects.equals(latest.get(document), shown.get(document)));
        return unseen(member, settled, progress);
    }

    private JsonNode get(Source.Member member, List<Identity> documents, Progress progress) throws MigrationException {
        ObjectNode body = Searches.object();
        ArrayNode wanted = body.putArray("docs");
        for (Identity document : documents) {
            ObjectNode one = wanted.addObject().put("_id", document.id());
            if (!document.routing().isEmpty()) {
                one.put("routing", document.routing());
            }
            if (!document.type().isEmpty()) {
                one.put("_type", document.type());
            }
        }
        return searcher.ask(
                        Request.multiGet(member.index(), body)
                                .with("_source", false)
                                .with("stored_fields", "_routing"),
                        progress)
                .path("docs");
    }

    /** Versions by document. The ids are halved until all their documents fit one reply. */
    private Map<Identity, String> search(Scope scope, List<String> queries, List<String> ids, Progress progress)
            throws MigrationException {
        Map<Identity, String> found = new HashMap<>();
        if (ids.isEmpty()) {
            return found;
        }
        List<Source.Member> searched =
                Lists.filter(source.members(), member -> scope.indices().contains(member.index()));
        boolean sequenced = searched.stream().allMatch(Source.Member::sequenced);
        int window = searched.stream()
                .mapToInt(member -> Index.resultWindow(member.mapping().settings()))
                .reduce(Index.USUAL_RESULT_WINDOW, Math::min);
        ObjectNode body = Searches.object("query", scope.restrict(query(ids, queries)))
                .put("_source", false)
                .put("version", true)
                .put("size", window);
        if (sequenced) {
            body.put("seq_no_primary_term", true).put("track_total_hits", true);
        }
        Request request = Request.search(scope.names(), body).with("preference", PREFERENCE);
        JsonNode reply = searcher.askAllShards(scope.names().get(0), request, progress);
        JsonNode hits = reply.path("hits").path("hits");
        if (hits.size() == Searches.total(reply)) {
            hits.forEach(hit -> found.put(identity(hit), version(hit, sequenced)));
        } else if (ids.size() == 1) {
            throw SourceCode.PAGE_INCOMPLETE.failure(scope.names().get(0), hits.size(), Searches.total(reply));
        } else {
            for (List<String> half : Lists.slices(ids, (ids.size() + 1) / 2)) {
                found.putAll(search(scope, queries, half, progress));
            }
        }
        return found;
    }

    private static JsonNode query(List<String> ids, List<String> queries) throws MigrationException {
        ObjectNode all = Searches.object();
        ArrayNode clauses = all.putArray("filter");
        ids.forEach(clauses.addObject().putObject("ids").putArray("values")::add);
        for (String query : queries) {
            clauses.add(Json.read("copy.query", query));
        }
        return Searches.object("bool", all);
    }

    private Identity identity(JsonNode hit) {
        return new Identity(
                hit.path("_index").asText(),
                hit.path("_id").asText(),
                routed ? hit.path("_routing").asText() : "",
                typed ? hit.path("_type").asText() : "");
    }

    private static String version(JsonNode document, boolean sequenced) {
        return document.path(sequenced ? "_seq_no" : "_version").asText();
    }

    private static List<String> ids(Collection<Identity> documents) {
        return documents.stream().map(Identity::id).distinct().toList();
    }
}
