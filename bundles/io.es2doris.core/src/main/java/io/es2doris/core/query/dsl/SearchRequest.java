package io.es2doris.core.query.dsl;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A whole request.
 *
 * @param postFilter narrows the hits, and not the aggregations
 * @param nearest the vector search whose distances order the hits, if nothing else does
 */
public record SearchRequest(
        Query query,
        Query postFilter,
        HitPage hits,
        Optional<Query.Nearest> nearest,
        boolean countsHits,
        List<Aggregation> aggregations) {
    private static final int USUAL_SIZE = 10;

    /** Throws a {@link Refusal} at the first thing that has no translation. */
    public static SearchRequest read(JsonNode json, SearchFields fields, Consumer<Diagnostic> remarks) {
        Clause body = Clause.root(json).ignoring("timeout pit profile stats indices_boost");
        body.at("runtime_mappings").members().forEach(field -> {
            field.json();
            fields.compute(field.name());
        });
        QueryReader queries = new QueryReader(fields, remarks);
        List<Query> alternatives = new ArrayList<>(Lists.map(body.at("knn").items(), queries::nearest));
        if (alternatives.isEmpty() || body.has("query")) {
            alternatives.add(queries.read(body.at("query")));
        }
        Query query = Query.any(alternatives);
        Optional<Query.Nearest> nearest =
                query instanceof Query.Nearest vector ? Optional.of(vector) : Optional.empty();
        HitPage hits = HitPage.of(body, USUAL_SIZE, remarks);
        Lists.words("min_score suggest rescore script_fields").forEach(key -> queries.leaveOut(body.at(key)));
        if (body.at("terminate_after").count(0, 0) > 0) {
            queries.leaveOut(body.at("terminate_after"));
        }
        if (hits.size() > 0 && hits.sort().isEmpty() && nearest.isEmpty()) {
            remarks.accept(QueryCode.QUERY_UNRANKED.at(""));
            queries.scoring().forEach(clause -> remarks.accept(QueryCode.QUERY_RELEVANCE.at(clause)));
        }
        Query postFilter = queries.filter(body.at("post_filter"));
        boolean countsHits = !body.at("track_total_hits").text("true").matches("false|-1");
        List<Aggregation> aggregations = new AggregationReader(fields, queries, remarks).inside(body);
        body.requireAllRead();
        return new SearchRequest(query, postFilter, hits, nearest, countsHits, aggregations);
    }

    /** Reads a query that only filters, as an alias has one. */
    public static Query readFilter(JsonNode json, SearchFields fields, Consumer<Diagnostic> remarks) {
        Clause filter = Clause.root(json);
        Query query = new QueryReader(fields, remarks).filter(filter);
        filter.requireAllRead();
        return query;
    }
}
