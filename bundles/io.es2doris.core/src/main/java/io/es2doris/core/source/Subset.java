package io.es2doris.core.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Part;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Which documents of a source are wanted.
 *
 * @param filters queries that a document must match, as JSON
 */
public record Subset(List<String> filters, Part part) {
    public static final Subset ALL = new Subset(List.of(), Part.WHOLE);

    public Subset {
        filters = List.copyOf(filters);
    }

    /** The job's query, time range and part. */
    public static Subset of(Job job) throws MigrationException {
        Subset subset = new Subset(List.of(), CopyKeys.part(job));
        if (!job.text(CopyKeys.QUERY).isBlank()) {
            subset = subset.matching(job.text(CopyKeys.QUERY));
        }
        return job.has(CopyKeys.TIME_FIELD)
                ? subset.between(job.text(CopyKeys.TIME_FIELD), job.get(CopyKeys.FROM), job.get(CopyKeys.TO))
                : subset;
    }

    /** Adds query DSL, bare or inside {@code "query"}, or else a query string. */
    public Subset matching(String query) throws MigrationException {
        if (!query.strip().startsWith("{")) {
            ObjectNode clause = Json.MAPPER.createObjectNode();
            clause.putObject("query_string").put("query", query);
            return with(clause);
        }
        JsonNode clause = Json.read("copy.query", query);
        if (clause.size() != 1) {
            throw SourceCode.NOT_ONE_QUERY.failure("copy.query");
        }
        return with(clause.has("query") ? clause.path("query") : clause);
    }

    /** Adds a time range that includes its start and not its end. */
    public Subset between(String field, Optional<Instant> from, Optional<Instant> to) {
        ObjectNode clause = Json.MAPPER.createObjectNode();
        ObjectNode range = clause.putObject("range").putObject(field).put("format", "epoch_millis");
        from.ifPresent(time -> range.put("gte", String.valueOf(time.toEpochMilli())));
        to.ifPresent(time -> range.put("lt", String.valueOf(time.toEpochMilli())));
        return with(clause);
    }

    Subset with(JsonNode clause) {
        return new Subset(Lists.concat(filters, List.of(clause.toString())), part);
    }

    /** The same for the same subset, in every release. */
    public String fingerprint() {
        return part + " " + String.join(" ", filters);
    }
}
