package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.MappingBody;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Fetches the mappings of many indices, with their settings where the user may see them. */
final class Mappings {
    /** A wide mapping is 300 KB of JSON, and several times that as a tree. */
    private static final int INDICES_PER_REQUEST = 50;

    private static final int BATCH_BYTES = 8 << 20;

    final Map<String, IndexMapping> byIndex = new HashMap<>();
    /** By index. */
    final Map<String, Diagnostic> failures = new HashMap<>();

    private final Cluster cluster;
    private final Progress progress;
    /** The days of a log repeat their fields, which are then held once. */
    private final Map<Field, Field> known = new HashMap<>();

    Mappings(Cluster cluster, Progress progress) {
        this.cluster = cluster;
        this.progress = progress;
    }

    /** @param names of indices, aliases or data streams */
    void fetch(Collection<String> names) throws MigrationException {
        Batches.ask(names, INDICES_PER_REQUEST, this::fetchBatch)
                .forEach((name, failure) -> failures.put(name, explain(name, failure)));
    }

    /** Of those that have no mapping here. Up to version 6, a local index could have a colon in its name too. */
    void fetchRemote(Collection<String> indices) throws MigrationException {
        for (String index : Lists.filter(indices, name -> name.contains(":") && !byIndex.containsKey(name))) {
            try {
                byIndex.put(index, shared(new RemoteMapping(cluster, index, progress).read()));
            } catch (MigrationException e) {
                progress.stopIfCancelled();
                failures.put(index, e.diagnostic());
            }
        }
    }

    private static Diagnostic explain(String name, ClusterException failure) {
        return switch (failure.status()) {
            case 403 -> ClusterCode.MAPPING_FORBIDDEN.at(name);
            case 404 -> ClusterCode.INDEX_GONE.at(name);
            default -> failure.diagnostic();
        };
    }

    private void fetchBatch(List<String> names) throws MigrationException {
        int limit = names.size() > 1 ? BATCH_BYTES : Request.DEFAULT_LIMIT;
        JsonNode mappings = cluster.ask(Request.get(names, "_mapping").limitedTo(limit), progress);
        JsonNode settings = settings(names);

        // Some old servers leave an index without fields out of the mappings.
        for (String index : new HashSet<>(Lists.concat(Json.keys(mappings), Json.keys(settings)))) {
            try {
                JsonNode body = mappings.has(index) ? mappings.path(index).path("mappings") : Json.object();
                IndexMapping read =
                        MappingBody.read(index, body, settings.path(index).path("settings"));
                byIndex.put(
                        index, shared(cluster.isCollection() ? read.reachedAs(IndexMapping.Reach.COLLECTION) : read));
            } catch (MigrationException unusable) {
                failures.put(index, unusable.diagnostic());
            }
        }
        progress.advance(names.size());
    }

    private JsonNode settings(List<String> names) throws MigrationException {
        try {
            return cluster.ask(Request.get(names, "_settings").with("flat_settings", true), progress);
        } catch (ClusterException e) {
            if (!Batches.isRefusal(e) || e.status() == 404) {
                throw e;
            }
            return MissingNode.getInstance();
        }
    }

    private IndexMapping shared(IndexMapping mapping) {
        List<Field> fields = Lists.map(mapping.fields(), field -> known.computeIfAbsent(field, same -> same));
        return new IndexMapping(
                mapping.name(), fields, mapping.root(), mapping.settings(), mapping.types(), mapping.diagnostics());
    }
}
