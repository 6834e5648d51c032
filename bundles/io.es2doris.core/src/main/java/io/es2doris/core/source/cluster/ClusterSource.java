package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.concurrent.RateLimit;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterCatalog;
import io.es2doris.core.elastic.ClusterTemplates;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.elastic.ServerVersion;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.net.Route;
import io.es2doris.core.profile.ClusterProfile;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.Lookup;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.Subset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** A cluster's indices, or its templates. */
public final class ClusterSource implements DocumentSource {
    private static final int NAMES_PER_REQUEST = 500;

    private final Job job;
    private final Cluster cluster;
    private final Catalog catalog;
    /** One for all tables, so that they share the rate limit, the room for pages and what a busy cluster has said. */
    private final Searcher searcher;

    private final long start;
    private final Map<String, Refreshes> refreshes = new ConcurrentHashMap<>();

    public ClusterSource(Job job, Route route, RetryPolicy retries, Progress progress) throws MigrationException {
        this.job = job;
        start = retries.clock().nanos();
        cluster = Clusters.open(job, route, retries, progress);
        try {
            catalog = job.has(SourceKeys.TEMPLATE)
                    ? ClusterTemplates.catalog(cluster, progress)
                    : new ClusterCatalog(cluster);
        } catch (MigrationException e) {
            cluster.close();
            throw e;
        }
        RateLimit rateLimit = new RateLimit(job.get(CopyKeys.RATE_LIMIT), retries.clock());
        searcher = new Searcher(cluster, rateLimit, job.value(CopyKeys.BATCH_ROWS));
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public String description() {
        return cluster.description();
    }

    @Override
    public Profile profile(Source source, Progress progress) throws MigrationException {
        return catalog instanceof ClusterCatalog indices
                ? ClusterProfile.of(cluster, source, indices.bytes(), job.value(SourceKeys.SAMPLE_SIZE), progress)
                : Profile.NONE;
    }

    @Override
    public String address() {
        return cluster.address();
    }

    @Override
    public boolean mayHaveMovedFrom(String address) {
        return address.contains("://");
    }

    @Override
    public void expect(List<Source> sources) {
        List<String> indices =
                sources.stream().flatMap(source -> source.indices().stream()).toList();
        searcher.settings.expect(indices);
        searcher.statistics.expect(indices);
    }

    @Override
    public long read(ReadRequest request, Intake intake) throws MigrationException {
        Source source = request.source();
        return new ClusterRead(searcher, refreshes(source), job, subset(source), request, intake).run();
    }

    private Subset subset(Source source) throws MigrationException {
        return Subset.of(job.forIndex(source.name()));
    }

    private Refreshes refreshes(Source source) {
        return refreshes.computeIfAbsent(source.name(), any -> new Refreshes(searcher, CopyKeys.part(job), start));
    }

    @Override
    public DocumentSet documents(Source source, Map<String, IndexLife> copied, int readers) throws MigrationException {
        return new ClusterDocuments(searcher, refreshes(source), source, subset(source), copied, readers);
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public JsonNode search(List<String> names, JsonNode body, Progress progress) throws MigrationException {
        return Searches.requireComplete(String.join(",", names), cluster.ask(Request.search(names, body), progress));
    }

    @Override
    public Lookup lookup(Source source, boolean routed, boolean typed) throws MigrationException {
        return new ClusterLookup(searcher, source, subset(source).filters(), routed, typed);
    }

    @Override
    public Map<String, SortedMap<String, JsonNode>> aliases(Set<String> names, Progress progress)
            throws MigrationException {
        Map<String, SortedMap<String, JsonNode>> aliases = new TreeMap<>();
        for (List<String> batch : Request.batches(names, NAMES_PER_REQUEST)) {
            cluster.ask(Request.get(batch, "_alias"), progress)
                    .forEachEntry((index, body) -> body.path("aliases").forEachEntry((alias, definition) -> {
                        if (!alias.startsWith(".")
                                && !definition.path("is_hidden").asBoolean()) {
                            aliases.computeIfAbsent(alias, any -> new TreeMap<>())
                                    .put(index, definition);
                        }
                    }));
        }
        return aliases;
    }

    @Override
    public Optional<ServerVersion> version() {
        return cluster.version();
    }

    @Override
    public void close() {
        cluster.close();
    }
}
