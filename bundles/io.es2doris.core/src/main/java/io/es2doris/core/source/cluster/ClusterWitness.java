package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.source.Shard;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import io.es2doris.core.source.Testimony;
import io.es2doris.core.text.Json;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Holds what searches return against the shards' own statistics, and counts values by the fields' own indexes. */
final class ClusterWitness {
    private static final int BAD_REQUEST = 400;

    private final Searcher searcher;
    private final Refreshes refreshes;
    private final Subset subset;
    private final List<String> fields;
    private final Map<String, Long> filled = new ConcurrentHashMap<>();
    private final Set<Diagnostic> diagnostics = Collections.synchronizedSet(new LinkedHashSet<>());
    private final AtomicLong newer = new AtomicLong();

    ClusterWitness(Searcher searcher, Refreshes refreshes, Subset subset, List<String> fields) {
        this.searcher = searcher;
        this.refreshes = refreshes;
        this.subset = subset;
        this.fields = fields;
    }

    Testimony testify(IndexSet family, Map<Shard, SearchTarget> shards, int readers, Progress progress)
            throws MigrationException {
        Map<Shard, Long> counted = new ConcurrentHashMap<>();
        Map<Shard, Long> shown = new HashMap<>();
        shards.keySet().forEach(shard -> shown.put(shard, refreshes.shownNumber(shard.key())));
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.forEach(
                    "reader",
                    readers,
                    shards.entrySet(),
                    shard -> counted.put(shard.getKey(), countValues(shard.getKey(), shard.getValue(), tasks)));
            refreshes.look(family, readers, tasks);
            tasks.forEach(
                    "reader",
                    readers,
                    shards.entrySet(),
                    shard -> holdAgainstStatistics(
                            shard.getValue(),
                            counted.getOrDefault(shard.getKey(), 0L),
                            shown.getOrDefault(shard.getKey(), -1L),
                            tasks));
        }
        refreshes
                .hiding(family)
                .forEach(index -> diagnostics.add(SourceCode.WRITES_HIDDEN.at(index.name(), index.name())));
        diagnostics.addAll(family.diagnostics());
        diagnostics.addAll(family.uncopied(searcher, progress));
        return new Testimony(filled, newer.get(), List.copyOf(diagnostics));
    }

    /** Returns how many documents the shard shows now. */
    private long countValues(Shard before, SearchTarget shard, Progress progress) throws MigrationException {
        // A source-only index has no values but those in its sources.
        List<String> paths = shard.owner().member().mapping().isSourceOnly() ? List.of() : fields;
        JsonNode reply;
        try {
            reply = searcher.summarize(shard, subset, counts(shard, paths), progress);
        } catch (ClusterException e) {
            if (e.status() != BAD_REQUEST) {
                throw e;
            }
            diagnostics.add(SourceCode.VALUE_COUNTS_UNSEEN.at(shard.index()));
            reply = searcher.summarize(shard, subset, counts(shard, List.of()), progress);
        }
        JsonNode buckets = reply.at("/aggregations/filled/buckets");
        for (int i = 0; i < buckets.size(); i++) {
            filled.merge(fields.get(i), buckets.path(i).path("doc_count").asLong(), Long::sum);
        }
        long end = reply.at("/aggregations/highest/value").asLong(-1) + 1;
        newer.addAndGet(Math.abs(end - before.end()) + Math.abs(Searches.total(reply) - before.documents()));
        return Searches.total(reply);
    }

    private static ObjectNode counts(SearchTarget shard, List<String> paths) {
        ObjectNode body = Json.object();
        if (shard.isSequenced()) {
            body.withObject("/aggs/highest/max").put("field", "_seq_no");
        }
        List<String> nested = nestedPaths(shard);
        for (String path : paths) {
            ObjectNode filter = body.withArray("/aggs/filled/filters/filters").addObject();
            nested.stream()
                    .filter(around -> path.startsWith(around + "."))
                    .max(Comparator.comparingInt(String::length))
                    .map(innermost ->
                            filter.putObject("nested").put("path", innermost).putObject("query"))
                    .orElse(filter)
                    .putObject("exists")
                    .put("field", path);
        }
        return body;
    }

    private static List<String> nestedPaths(SearchTarget shard) {
        return shard.owner()
                .member()
                .mapping()
                .allFields()
                .filter(field -> field.kind() == FieldKind.NESTED)
                .map(Field::path)
                .toList();
    }

    private void holdAgainstStatistics(SearchTarget shard, long counted, long shownNumber, Progress progress)
            throws MigrationException {
        Optional<ShardStatistics> own = refreshes.statistics(shard.key());
        if (own.isEmpty()) {
            diagnostics.add(
                    refreshes.isUnsure(shard.owner())
                            ? SourceCode.WRITES_HIDDEN.at(shard.index(), shard.index())
                            : (shard.owner().showsShards()
                                            ? SourceCode.STATISTICS_UNSEEN
                                            : SourceCode.STATISTICS_NOT_OFFERED)
                                    .at(shard.index()));
            return;
        }
        // A shard numbers its writes even where no search can show the numbers.
        long writes = shard.isSequenced() || own.get().highest() >= 0
                ? Math.abs(own.get().highest() - shownNumber)
                : own.get().buffered() ? 1 : 0;
        newer.addAndGet(writes);
        List<String> nested = nestedPaths(shard);
        // There is no telling how many documents such writes have added.
        boolean unbounded = writes > 0 && (!nested.isEmpty() || own.get().highest() < 0);
        long least = own.get().documents() - writes;
        // The statistics count what filters leave out and nested objects too, and a refresh may have come between.
        if (!unbounded && counted < least) {
            long all = countAll(shard, nested, progress);
            if (all < least) {
                diagnostics.add(SourceCode.DOCUMENTS_HIDDEN.at(
                        shard.index(), Texts.count(all), Texts.count(own.get().documents())));
            }
        }
    }

    private long countAll(SearchTarget shard, List<String> nested, Progress progress) throws MigrationException {
        ObjectNode body = Json.object();
        for (int i = 0; i < nested.size(); i++) {
            body.withObject("/aggs/nested" + i + "/nested").put("path", nested.get(i));
        }
        JsonNode reply = searcher.summarize(shard.unfiltered(), Subset.ALL, body, progress);
        return Searches.total(reply)
                + reply.path("aggregations")
                        .valueStream()
                        .mapToLong(objects -> objects.path("doc_count").asLong())
                        .sum();
    }
}
