package io.es2doris.core.imports.datax;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The cluster and documents that a DataX job reads. Its password is never taken. */
public record ElasticsearchReader(JsonNode parameters) {
    public static Optional<ElasticsearchReader> of(DataxJob job) {
        return Optional.of(new ElasticsearchReader(job.content().at("/reader/parameter")))
                .filter(any -> job.isElasticsearch("reader"));
    }

    /** Of one node; empty if the job names it by a data source of its platform. */
    public String url() {
        String address = Secrets.address(first("endpoint", "address", "hosts").split(",", -1)[0]);
        return address.isEmpty() || address.contains("://") ? address : "http://" + address;
    }

    public String index() {
        return String.join(",", Json.texts(parameters.path("index")));
    }

    public String user() {
        return first("username", "accessId");
    }

    /** Each search is a task of its own, so the job reads what any of them finds. Empty for every document. */
    public String query(String origin) throws MigrationException {
        JsonNode given = parameters.path(parameters.has("search") ? "search" : "query");
        List<JsonNode> queries = new ArrayList<>();
        for (JsonNode written : given.isArray() ? given : List.of(given)) {
            JsonNode search = written.isTextual() ? Json.readLoosely(origin, written.asText()) : written;
            JsonNode query = search.has("query") || !written.isTextual() && parameters.has("search")
                    ? search.path("query")
                    : search;
            if (query.isEmpty() || query.has("match_all")) {
                return "";
            }
            queries.add(query);
        }
        return queries.isEmpty()
                ? ""
                : (queries.size() == 1 ? queries.get(0) : Json.tree(Map.of("bool", Map.of("should", queries))))
                        .toString();
    }

    /** Whether the job also leaves out documents by an expression, or fields by a list. */
    public List<String> narrowings() {
        return Lists.filter(List.of("filter", "column", "table"), parameters::hasNonNull);
    }

    private String first(String... keys) {
        return Stream.of(keys)
                .flatMap(key -> Json.texts(parameters.path(key)).stream())
                .findFirst()
                .orElse("")
                .strip();
    }
}
