package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The indices, aliases and data streams that some patterns lead to. */
final class IndexListing {

    record Named(Source.Kind kind, boolean hidden, List<String> indices) {}

    final SortedMap<String, Named> names = new TreeMap<>();
    final Set<String> closed = new HashSet<>();

    private final Cluster cluster;
    private final Progress progress;

    IndexListing(Cluster cluster, List<String> patterns, Progress progress) throws MigrationException {
        this.cluster = cluster;
        this.progress = progress;
        for (Map.Entry<String, ClusterException> refused :
                Batches.ask(patterns, Integer.MAX_VALUE, this::find).entrySet()) {
            String pattern = refused.getKey();
            ClusterException failure = refused.getValue();
            if (failure.is(ClusterCode.CLUSTER_FORBIDDEN) && new Glob(pattern).isLiteral()) {
                // Reading it will say what is missing, and the other names are not held up.
                names.put(pattern, new Named(Source.Kind.INDEX, false, List.of(pattern)));
            } else if (failure.is(ClusterCode.CLUSTER_FORBIDDEN)) {
                throw ClusterCode.CLUSTER_PATTERN_FORBIDDEN.failure(pattern).causedBy(failure);
            } else if (!failure.errorType().matches("index_not_found_exception|invalid_index_name_exception")
                    && !(pattern.contains(":") && failure.status() == 400)) {
                throw failure;
            }
        }
    }

    private void find(List<String> patterns) throws MigrationException {
        try {
            if (cluster.isAtLeast(7, 9).orElse(true)) {
                resolve(patterns);
                return;
            }
        } catch (ClusterException e) {
            if (!Batches.isRefusal(e)) {
                throw e;
            }
        }
        readAliases(patterns);
    }

    private void resolve(List<String> patterns) throws MigrationException {
        Request request = Request.get("_resolve/index/" + Request.path(patterns));
        JsonNode all = cluster.ask(request.with("expand_wildcards", "all"), progress);
        // Nothing in the reply marks an alias or a data stream as hidden.
        Set<String> visible = Set.copyOf(cluster.ask(request.with("expand_wildcards", "open,closed"), progress)
                .findValuesAsText("name"));
        for (JsonNode index : all.path("indices")) {
            String name = index.path("name").asText();
            List<String> attributes = Json.texts(index.path("attributes"));
            boolean hidden = attributes.contains("hidden") || attributes.contains("system") || index.has("data_stream");
            add(name, Source.Kind.INDEX, hidden, List.of(name));
            if (attributes.contains("closed")) {
                closed.add(name);
            }
        }
        for (JsonNode alias : all.path("aliases")) {
            String name = alias.path("name").asText();
            add(name, Source.Kind.ALIAS, !visible.contains(name), Json.texts(alias.path("indices")));
        }
        for (JsonNode stream : all.path("data_streams")) {
            String name = stream.path("name").asText();
            add(name, Source.Kind.DATA_STREAM, !visible.contains(name), Json.texts(stream.path("backing_indices")));
        }
    }

    /** Before 7.9. A pattern that matches an alias leads to all of its indices, so each alias comes out whole. */
    private void readAliases(List<String> patterns) throws MigrationException {
        Request request = Request.get(patterns, "_alias");
        Map<String, List<String>> aliases = new HashMap<>();
        JsonNode all = cluster.ask(request.with("expand_wildcards", "all"), progress);
        JsonNode open =
                cluster.ask(request.with("expand_wildcards", "open").with("ignore_unavailable", true), progress);
        for (Map.Entry<String, JsonNode> index : all.properties()) {
            String name = index.getKey();
            add(name, Source.Kind.INDEX, false, List.of(name));
            if (!open.has(name)) {
                closed.add(name);
            }
            for (String alias : Json.keys(index.getValue().path("aliases"))) {
                aliases.computeIfAbsent(alias, key -> new ArrayList<>()).add(name);
            }
        }
        aliases.forEach((alias, indices) -> {
            if (patterns.stream().anyMatch(pattern -> new Glob(pattern).matches(alias))) {
                add(alias, Source.Kind.ALIAS, false, indices);
            }
        });
    }

    private void add(String name, Source.Kind kind, boolean hidden, List<String> indices) {
        // The indices behind a remote alias or stream are listed without their cluster.
        String remote = kind == Source.Kind.INDEX || !cluster.isAtLeast(7, 9).orElse(true)
                ? ""
                : name.substring(0, name.indexOf(':') + 1);
        List<String> sorted = indices.stream()
                .map(index -> index.startsWith(remote) ? index : remote + index)
                .sorted()
                .toList();
        names.put(name, new Named(kind, hidden || name.startsWith(".") || name.contains(":."), sorted));
    }
}
