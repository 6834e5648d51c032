package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.source.Identity;
import io.es2doris.core.source.Lookup;
import io.es2doris.core.source.Position;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Believes that a document has gone only after a real-time get, since a search can lag behind the writes. */
final class ClusterLookup implements Lookup {
    private static final int IDS_PER_REQUEST = 1000;

    /** Sends all searches to the same copy of each shard, so that a later one never shows an earlier state. */
    private static final String PREFERENCE = "es2doris";

    private final Searcher searcher;

    private final Source source;
    private final List<String> filters;

    private final boolean routed;
    private final boolean typed;
    private final Map<String, Source.Member> members = new HashMap<>();

    /** @param filters the job's queries, as JSON */
    ClusterLookup(Searcher searcher, Source source, List<String> filters, boolean routed, boolean typed) {
        this.searcher = searcher;

        this.source = source;
        this.filters = filters;
        this.routed = routed;
        this.typed = typed;
        source.members().forEach(member -> members.put(member.index(), member));
    }

    @Override
    public void requireSameIndices(String table, Position read, Progress progress) throws MigrationException {
        IndexSet family = IndexSet.of(searcher, source, read.indices(), true, progress);
        family.requireSameCluster(table, read, searcher.address());
        for (Index index : family.indices()) {
            if (!index.mayBe(read.indices().getOrDefault(index.name(), index.life()))) {
                throw SourceCode.INDEX_RECREATED.failure(index.name());
            }
        }
    }

    @Override
    public Map<Identity, Fate> fates(String index, Collection<Identity> documents, Progress progress)
            throws MigrationException {
        Source.Member member = members.get(index);
        Map<Identity, Fate> fates = new HashMap<>();
        // A source-only index answers no question, but neither does it change: what a reading did not bring is not
        // there.
        boolean fixed = member != null && member.mapping().isSourceOnly();
        documents.forEach(document -> fates.put(document, fixed ? Fate.DELETED : Fate.RETIRED));
        if (member != null && !fixed) {
            for (List<Identity> some : Lists.slices(documents, IDS_PER_REQUEST)) {
                fates.putAll(fates(member, some, progress));
            }
        }
        return fates;
    }

    private List<Identity> unseen(Source.Member member, List<Identity> documents, Progress progress)
            throws MigrationException {
        Set<Identity> seen =
                search(Scope.of(member), filters, ids(documents), progress).keySet();
        return documents.stream().filter(document -> !seen.contains(document)).toList();
    }

    private Map<Identity, Fate> fates(Source.Member member, List<Identity> documents, Progress progress)
            throws MigrationException {
        Map<Identity, Fate> fates = new HashMap<>();
        Map<Identity, String> existing = new HashMap<>();
        List<Identity> unanswered = new ArrayList<>();
        boolean remote = member.mapping().reach() == IndexMapping.Reach.REMOTE;
        JsonNode replies = remote ? MissingNode.getInstance() : get(member, documents, progress);
        for (int i = 0; i < documents.size(); i++) {
            JsonNode reply = replies.path(i);
            Identity document = documents.get(i);
            if (reply.path("error").path("type").asText().equals("index_not_found_exception")) {
                fates.put(document, Fate.RETIRED);
            } else if (!reply.path("found").isBoolean()
                    || !reply.path("_id").asText().equals(document.id())) {
                fates.put(document, Fate.REWRITTEN);
                unanswered.add(document);
            } else if (!reply.path("found").asBoolean()
                    // The id has been used again, by a document with another routing on the same shard.
                    || (routed
                            && !reply.path("_routing")
                                    .asText(document.routing())
                                    .equals(document.routing()))) {
                fates.put(document, Fate.DELETED);
            } else {
                fates.put(document, Fate.REWRITTEN);
                existing.put(document, version(reply, member.sequenced()));
            }
        }
        // No get reaches a remote index. But each run compares all of it, and so brings back a row that went too soon.
        unseen(member, unanswered, progress)
                .forEach(document -> fates.put(document, remote ? Fate.DELETED : Fate.UNKNOWN));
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
        List<Identity> settled = latest.keySet().stream()
                .filter(document -> Objects.equals(latest.get(document), shown.get(document)))
                .toList();
        return unseen(member, settled, progress);
    }

    private JsonNode get(Source.Member member, List<Identity> documents, Progress progress) throws MigrationException {
        ObjectNode body = Json.object();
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
        Request request = Request.multiGet(member.index(), body).with("_source", false);
        try {
            return searcher.ask(request.with("stored_fields", "_routing"), progress)
                    .path("docs");
        } catch (ClusterException e) {
            // A user may be granted an alias, and not the indices behind it.
            if (!e.is(ClusterCode.CLUSTER_FORBIDDEN)) {
                throw e;
            }
            return MissingNode.getInstance();
        }
    }

    /** Versions by document. The ids are halved until all their documents fit one reply. */
    private Map<Identity, String> search(Scope scope, List<String> queries, List<String> ids, Progress progress)
            throws MigrationException {
        Map<Identity, String> found = new HashMap<>();
        if (ids.isEmpty()) {
            return found;
        }
        List<Source.Member> searched =
                scope.indices().stream().map(members::get).toList();
        boolean sequenced = searched.stream().allMatch(Source.Member::sequenced);
        int window = searched.stream()
                .mapToInt(member -> Index.resultWindow(member.mapping().settings()))
                .reduce(Index.USUAL_RESULT_WINDOW, Math::min);
        ObjectNode body = Searches.object("query", scope.restrict(query(ids, queries)))
                .put("_source", false)
                .put("version", true)
                .put("size", window)
                .put("track_total_hits", true);
        if (sequenced) {
            body.put("seq_no_primary_term", true);
        }
        Request request = Request.search(scope.names(), body);
        request = searcher.isOfCollection() ? request : request.with("preference", PREFERENCE);
        if (searched.stream()
                .anyMatch(member -> Index.hasPipeline(member.mapping().settings()))) {
            request = request.with("search_pipeline", "_none");
        }
        request = scope.aliased() ? request.with("ignore_unavailable", true) : request;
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
        ObjectNode all = Json.object();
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
