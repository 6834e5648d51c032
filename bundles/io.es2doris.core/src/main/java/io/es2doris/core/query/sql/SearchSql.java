package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.query.dsl.HitPage;
import io.es2doris.core.query.dsl.SearchRequest;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The statements of a whole request, and the reply that their rows make. */
public final class SearchSql {
    private final Rendering out;
    private final List<Select> statements = new ArrayList<>();
    private final Select totals;
    private final ReplyPart hits;
    private final Optional<ReplyPart> aggregations;

    public SearchSql(Rendering out, SearchRequest request) {
        this.out = out;
        QuerySql queries = new QuerySql(out).beside(request.query()).beside(request.postFilter());
        Level matching = Level.of(out.root, queries.condition(request.query()));
        Condition shown = queries.condition(request.postFilter());
        List<String> byDistance = request.nearest().map(nearest -> queries.distance(nearest, false)).stream()
                .toList();
        HitsSql page = new HitsSql(
                out, matching.where(shown), request.hits().size() > 0 ? request.hits() : HitPage.NONE, byDistance);
        if (request.hits().size() > 0) {
            statements.add(page.select());
        }
        if (!request.aggregations().isEmpty()) {
            // A document that has this key counts as so many.
            new Operands(out, out.root).checkRescued("_doc_count");
        }
        AggregationSql writer = new AggregationSql(out, statements);
        Measures measures = Measures.counting(writer.count);
        String total = writer.count;
        if (!shown.equals(Condition.TRUE)) {
            Condition guard = new QuerySql(out, out.root, false).condition(request.postFilter());
            total = measures.addCount(">", out.name("hit_count"), guard);
        }
        Function<Level, ReplyPart> inner =
                writer.single(request.aggregations(), new AggregationSql.Parent(out.root, measures));
        totals = matching.grouped().columns(measures.selected());
        if (request.countsHits()
                || statements.isEmpty()
                || !request.aggregations().isEmpty()) {
            statements.add(totals);
        }
        hits = page.reply(Optional.of(total).filter(any -> request.countsHits()));
        aggregations = Optional.of(inner.apply(matching))
                .filter(any -> !request.aggregations().isEmpty());
    }

    public List<String> statements() {
        return Lists.map(statements, select -> select.statement(out.hint(select.statement(""))));
    }

    /** @param results the rows of each statement */
    public ObjectNode reply(List<List<Map<String, String>>> results) {
        ResultSets rows = new ResultSets(statements, results);
        ResultRow all = rows.only(totals, List.of(), ResultRow.EMPTY);
        ObjectNode reply = Json.object().put("timed_out", false);
        hits.write(reply, all, rows);
        aggregations.ifPresent(part -> part.write(reply.putObject("aggregations"), all, rows));
        return reply;
    }
}
