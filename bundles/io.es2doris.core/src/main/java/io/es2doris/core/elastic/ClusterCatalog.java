package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.compare.Entry;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Lifecycle;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The indices, aliases and data streams of a cluster. */
public final class ClusterCatalog implements Catalog {

    /** As {@code index.version.created} spells them. OpenSearch's numbers are all higher. */
    private static final long VERSION_6_0 = 6_00_00_00;

    private static final long VERSION_6_7 = 6_07_00_00;

    private static final Duration COUNTING_TIME = Duration.ofSeconds(3);

    private final Cluster cluster;
    private final Duration countingTime;
    private final Set<String> closed = ConcurrentHashMap.newKeySet();
    private volatile Map<String, Long> bytes = Map.of();

    public ClusterCatalog(Cluster cluster) {
        this(cluster, COUNTING_TIME);
    }

    /** @param countingTime for how long a listing may count by searching; what remains is listed without a count */
    public ClusterCatalog(Cluster cluster, Duration countingTime) {
        this.cluster = cluster;
        this.countingTime = countingTime;
    }

    /** As in Elasticsearch, a pattern that starts with a minus takes names out again. */
    @Override
    public List<Entry> list(List<String> patterns, Progress progress) throws MigrationException {
        progress.begin(Step.LIST, "", Progress.UNKNOWN);
        List<String> steps = Stream.of(String.join(",", patterns).split(",", -1))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty())
                .map(pattern -> pattern.equals("_all") ? "*" : pattern)
                .toList();
        List<String> wanted = steps.stream()
                .filter(step -> !step.startsWith("-") && !step.startsWith("_") && !step.endsWith(">"))
                .distinct()
                .toList();
        IndexListing listing = new IndexListing(cluster, wanted, progress);
        closed.removeAll(listing.names.keySet());
        closed.addAll(listing.closed);
        keepMatches(listing.names, steps);

        Sizes sizes = new Sizes(cluster, progress);
        sizes.look(Lists.filter(wanted, name -> !new Glob(name).isLiteral() || listing.names.containsKey(name)));
        bytes = Map.copyOf(sizes.bytes());
        List<String> uncounted = new ArrayList<>();
        listing.names.forEach((name, named) -> {
            boolean known = named.kind() != Source.Kind.ALIAS && sizes.hasCounts(named.indices());
            if (!known && !named.hidden() && !closed.contains(name)) {
                uncounted.add(name);
            }
        });
        sizes.count(uncounted, countingTime);
        return Lists.map(listing.names.entrySet(), named -> sizes.entry(named.getKey(), named.getValue(), closed));
    }

    /** What each index takes on disk, as far as the last listing showed. */
    public Map<String, Long> bytes() {
        return bytes;
    }

    private static void keepMatches(Map<String, ?> names, List<String> steps) {
        Set<String> kept = new HashSet<>();
        for (String step : steps) {
            Glob glob = new Glob(step.startsWith("-") ? step.substring(1) : step);
            List<String> matches =
                    glob.isLiteral() ? List.of(glob.pattern()) : Lists.filter(names.keySet(), glob::matches);
            matches.forEach(step.startsWith("-") ? kept::remove : kept::add);
        }
        names.keySet().retainAll(kept);
    }

    @Override
    public Contents read(List<Entry> entries, Progress progress) throws MigrationException {
        List<String> indices = entries.stream()
                .flatMap(entry -> entry.indices().stream())
                .distinct()
                .toList();
        progress.begin(Step.READ_MAPPINGS, "", indices.size());
        Mappings mappings = new Mappings(cluster, progress);
        mappings.fetch(indices);
        mappings.fetchRemote(indices);
        // A user may be granted an alias or a stream and not the indices behind it.
        mappings.fetch(entries.stream()
                .filter(entry -> entry.kind() != Source.Kind.INDEX
                        && !mappings.byIndex.keySet().containsAll(entry.indices()))
                .map(Entry::name)
                .toList());
        List<Source> sources = new ArrayList<>();
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (Entry entry : entries) {
            List<String> aliases = entry.kind() == Source.Kind.ALIAS ? List.of(entry.name()) : List.of();
            List<Source.Member> members = entry.indices().stream()
                    .flatMap(index -> Stream.ofNullable(mappings.byIndex.get(index)))
                    .map(mapping -> new Source.Member(withState(mapping), aliases, isSequenced(mapping)))
                    .toList();
            if (!members.isEmpty() && members.size() == entry.indices().size()) {
                sources.add(new Source(entry.name(), entry.kind(), recovering(members, progress)));
            } else {
                diagnostics.add(failureOf(entry, mappings));
            }
        }
        return new Contents(sources, diagnostics);
    }

    private List<Source.Member> recovering(List<Source.Member> members, Progress progress) throws MigrationException {
        List<Source.Member> all = new ArrayList<>();
        for (Source.Member member : members) {
            boolean open = !Diagnostic.any(member.mapping().diagnostics(), ClusterCode.INDEX_CLOSED);
            all.add(
                    open
                            ? new Source.Member(
                                    HitFields.recover(cluster, member, progress), member.aliases(), member.sequenced())
                            : member);
        }
        return all;
    }

    private static Diagnostic failureOf(Entry entry, Mappings mappings) {
        return entry.indices().stream()
                .filter(index -> !mappings.byIndex.containsKey(index))
                .flatMap(index -> Stream.ofNullable(mappings.failures.get(index)))
                .map(failure -> failure.about(entry.name()))
                .findFirst()
                .orElseGet(() -> ClusterCode.INDEX_GONE.at(entry.name()));
    }

    private IndexMapping withState(IndexMapping mapping) {
        if (!closed.contains(mapping.name())
                && !"true".equals(mapping.settings().get("verified_before_close"))) {
            return mapping;
        }
        List<Diagnostic> all =
                Lists.concat(mapping.diagnostics(), List.of(ClusterCode.INDEX_CLOSED.at(mapping.name())));
        return new IndexMapping(
                mapping.name(), mapping.fields(), mapping.root(), mapping.settings(), mapping.types(), all);
    }

    /** Documents have had a sequence number since 6.0, and searches have given it since 6.7. In doubt, no. */
    private boolean isSequenced(IndexMapping mapping) {
        boolean columnar = mapping.settings().getOrDefault("mode", "").endsWith("columnar");
        if (Boolean.parseBoolean(mapping.settings().getOrDefault("disable_sequence_numbers", String.valueOf(columnar)))
                || mapping.isSourceOnly()
                || !mapping.showsShards()) {
            return false;
        }
        String created = mapping.settings().getOrDefault("version.created", "");
        boolean typeless = cluster.isAtLeast(7, 0).orElse(mapping.types().isEmpty());
        if (!created.matches("\\d{1,18}")) {
            return typeless;
        }
        boolean searchable = typeless || cluster.isAtLeast(6, 7).orElse(false);
        return Long.parseLong(created) >= (searchable ? VERSION_6_0 : VERSION_6_7);
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return cluster.diagnostics();
    }

    @Override
    public Optional<Lifecycle> lifecycle(IndexMapping index, Progress progress) throws MigrationException {
        String ilm = index.settings().getOrDefault(Lifecycle.SETTING, "");
        if (!ilm.isEmpty()) {
            return Lifecycle.of(ilm, ifKnown("_ilm/policy/", ilm, progress));
        }
        for (String api : List.of("_plugins/_ism/", "_opendistro/_ism/")) {
            String ism = ifKnown(api + "explain/", index.name(), progress)
                    .findPath("policy_id")
                    .asText("");
            if (!ism.isEmpty()) {
                return Lifecycle.of(ism, ifKnown(api + "policies/", ism, progress));
            }
        }
        return Optional.empty();
    }

    @Override
    public Optional<JsonNode> processors(String pipeline, Progress progress) throws MigrationException {
        try {
            return Optional.of(ifKnown("_ingest/pipeline/", pipeline, progress)
                    .path(pipeline)
                    .path("processors"));
        } catch (ClusterException e) {
            if (!e.is(ClusterCode.CLUSTER_FORBIDDEN)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Missing if the server has no such API, or nothing of that name. */
    private JsonNode ifKnown(String endpoint, String name, Progress progress) throws MigrationException {
        try {
            return cluster.ask(Request.get(endpoint + Request.encoded(name)), progress);
        } catch (ClusterException e) {
            if (!Set.of(400, 404, 405).contains(e.status())) {
                throw e;
            }
            return MissingNode.getInstance();
        }
    }
}
