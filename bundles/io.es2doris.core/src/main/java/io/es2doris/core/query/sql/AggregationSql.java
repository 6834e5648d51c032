package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.DateStyle;
import io.es2doris.core.query.dsl.Limit;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Writes a statement for each aggregation that has buckets. Its metrics, and those inside its single filters, are columns
 * of that statement; an inner aggregation is grouped by the keys of all around it, and joined to the buckets they keep.
 */
final class AggregationSql {
    /** An aggregation with several buckets, as a pipeline beside it finds it. */
    private record Written(BucketRows rows, Level kept, ReplyPart key) {}

    private final Rendering out;
    private final List<Select> statements;
    private final String count;

    AggregationSql(Rendering out, List<Select> statements) {
        this.out = out;
        this.statements = statements;
        count = out.name("doc_count");
    }

    /** Its own name if that says anything: Kibana's are numbers and random ids. */
    static String wish(Aggregation aggregation) {
        Aggregation.Kind kind = aggregation.kind();
        String type = aggregation.clause().substring(aggregation.clause().lastIndexOf('.') + 1);
        if (aggregation.name().matches("[A-Za-z][\\w .-]{0,30}")) {
            return aggregation.name();
        } else if (kind instanceof Aggregation.TopTerms terms) {
            return "by_" + terms.keys().get(0).values().field();
        }
        return kind instanceof Aggregation.Metric metric
                ? type + "_" + metric.values().field()
                : type;
    }

    /** Begins the numbers of a statement with the count of its documents. */
    Measures counting() {
        Measures measures = new Measures();
        measures.add(Measures.COUNT, Measures.Measure.of(count, "COUNT(*)", "0"));
        return measures;
    }

    String countWhere(Measures measures, String path, String wish, Condition guard) {
        return measures.add(
                path, Measures.Measure.of(out.name(wish), "COUNT(" + MetricSql.guarded(guard, "1") + ")", "0"));
    }

    /**
     * Adds the columns that these aggregations have in their parent's statement.
     *
     * @return writes the statements of the others, once the parent's buckets are known
     */
    Function<Level, ReplyPart> measure(
            List<Aggregation> children, RowScope scope, Measures measures, String prefix, Condition guard) {
        Map<String, Written> siblings = new HashMap<>();
        List<Function<Level, ReplyPart>> steps = children.stream()
                .filter(child -> !(child.kind() instanceof Aggregation.Pipeline))
                .sorted(Comparator.comparing(child -> child.kind() instanceof Aggregation.OfSibling))
                .map(child ->
                        measure(child, scope, measures, prefix, guard, siblings).andThen(part -> part.under(child)))
                .toList();
        return level -> ReplyPart.all(Lists.map(steps, step -> step.apply(level)));
    }

    private Function<Level, ReplyPart> measure(
            Aggregation aggregation,
            RowScope scope,
            Measures measures,
            String prefix,
            Condition guard,
            Map<String, Written> siblings) {
        Aggregation.Kind kind = aggregation.kind();
        String path = prefix + aggregation.name();
        if (kind instanceof Aggregation.Metric metric) {
            if (MetricSql.needsExploding(out, scope, metric)) {
                return level -> exploded(aggregation, metric, level);
            }
            MetricSql columns = new MetricSql(out, measures, metric, path, wish(aggregation), guard);
            ReplyPart part = metric.statistic() == Aggregation.Statistic.GEO_CENTROID
                    ? columns.centroid(
                            new Operands(out, scope).point(metric.values().field()))
                    : columns.of(MetricSql.operand(out, scope, metric));
            return level -> part;
        } else if (kind instanceof Aggregation.Filtered filter) {
            Condition own = new QuerySql(out, scope, false).condition(filter.query());
            String column =
                    countWhere(measures, path + ">" + Measures.COUNT, wish(aggregation) + "_count", guard.and(own));
            return single(aggregation.children(), scope, measures, path + ">", guard.and(own), column)
                    .compose(level -> level.where(own));
        } else if (kind instanceof Aggregation.TopHits top) {
            String total = measures.get(prefix + Measures.COUNT).name();
            return level -> {
                HitsSql hits = new HitsSql(out, level, top.page(), List.of());
                statements.add(hits.select());
                return hits.reply(Optional.of(total));
            };
        } else if (kind instanceof Aggregation.InNested nested) {
            return level -> apart(
                    aggregation,
                    new NestedSql(out, scope)
                            .join(nested.path())
                            .map(objects -> level.joined(objects.scope(), objects.joins())
                                    .where(objects.on()))
                            .orElseGet(() -> level.where(Condition.FALSE)));
        } else if (kind instanceof Aggregation.Global) {
            return level -> apart(aggregation, Level.of(out.root, Condition.TRUE));
        } else if (kind instanceof Aggregation.OfSibling statistic) {
            return level -> ofSibling(aggregation, statistic, level, siblings);
        }
        return level -> buckets(aggregation, level, siblings);
    }

    /** The contents of a lone bucket, in which a pipeline would have nothing to work on. */
    Function<Level, ReplyPart> single(
            List<Aggregation> children,
            RowScope scope,
            Measures measures,
            String prefix,
            Condition guard,
            String counted) {
        children.stream()
                .filter(child -> child.kind() instanceof Aggregation.Pipeline)
                .findFirst()
                .ifPresent(pipeline -> {
                    throw QueryCode.QUERY_MALFORMED.refusal(pipeline.clause(), Rendering.text("pipelineAlone"));
                });
        ReplyPart total = counted.isEmpty()
                ? ReplyPart.NONE
                : (bucket, row, results) -> bucket.put("doc_count", row.count(counted));
        return measure(children, scope, measures, prefix, guard).andThen(inner -> ReplyPart.all(List.of(total, inner)));
    }

    /** One bucket for each of the parent's, but of other rows. */
    private ReplyPart apart(Aggregation aggregation, Level level) {
        Measures measures = new Measures();
        String counted = measures.add(
                Measures.COUNT, Measures.Measure.of(out.name(wish(aggregation) + "_count"), "COUNT(*)", "0"));
        Function<Level, ReplyPart> contents =
                single(aggregation.children(), level.scope(), measures, "", Condition.TRUE, counted);
        Select select = level.grouped().columns(measures.selected());
        statements.add(select);
        return from(select, level, contents.apply(level));
    }

    private static ReplyPart from(Select select, Level level, ReplyPart part) {
        return (bucket, row, results) -> part.write(bucket, results.only(select, level.names(), row), results);
    }

    private ReplyPart exploded(Aggregation aggregation, Aggregation.Metric metric, Level level) {
        Operand operand = MetricSql.operand(out, level.scope(), metric);
        String item = out.name(wish(aggregation) + "_item");
        Measures measures = new Measures();
        ReplyPart part =
                new MetricSql(out, measures, metric, "", wish(aggregation), Condition.TRUE).of(operand.holding(item));
        Select select = level.exploded("explode", operand.values(), out.name(wish(aggregation) + "_items"), item)
                .grouped()
                .columns(measures.selected());
        statements.add(select);
        return from(select, level, part);
    }

    private ReplyPart buckets(Aggregation aggregation, Level parent, Map<String, Written> siblings) {
        Measures measures = counting();
        Function<Level, ReplyPart> contents =
                measure(aggregation.children(), parent.scope(), measures, "", Condition.TRUE);
        BucketsSql.Shape buckets = new BucketsSql(out, aggregation, parent, measures).write();
        ReplyPart pipelines =
                new PipelineSql(out, buckets.rows(), measures, buckets.keys()).addAll(aggregation.children());
        Level kept = buckets.rows().kept();
        Select select = buckets.rows().statement();
        statements.add(select);
        siblings.put(aggregation.name(), new Written(buckets.rows(), kept, buckets.key()));
        ReplyPart counted = (bucket, row, results) -> bucket.put("doc_count", row.count(count));
        ReplyPart each = ReplyPart.all(List.of(buckets.key(), counted, contents.apply(kept), pipelines));
        return (into, row, results) -> {
            List<ResultRow> found = results.of(select, parent.names(), row);
            Limit.BUCKETS.check(aggregation.clause(), found.size());
            ArrayNode list = into.putArray("buckets");
            found.forEach(own -> each.write(list.addObject(), own, results));
            buckets.finish().accept(into, found);
        };
    }

    private ReplyPart ofSibling(
            Aggregation aggregation, Aggregation.OfSibling pipeline, Level level, Map<String, Written> siblings) {
        Written sibling = siblings.get(pipeline.sibling());
        if (sibling == null) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusal(
                    aggregation.clause(), "buckets_path: " + Texts.oneLine(pipeline.sibling()));
        }
        String value = sibling.rows.resolved(pipeline.path(), pipeline.gaps());
        Select buckets = sibling.kept.buckets().orElseThrow().select();
        boolean greatest = pipeline.statistic() == Aggregation.Statistic.MAX;
        if (!greatest && pipeline.statistic() != Aggregation.Statistic.MIN) {
            Measures measures = new Measures();
            SearchField number = SearchField.of(
                    pipeline.path(), "double", List.of(), out.fields.source().newest());
            Aggregation.Metric metric = new Aggregation.Metric(
                    pipeline.statistic(),
                    new Aggregation.Values(pipeline.path(), Optional.empty(), DateStyle.USUAL, Optional.empty()),
                    List.of(),
                    true);
            ReplyPart part = new MetricSql(out, measures, metric, "", wish(aggregation), Condition.TRUE)
                    .of(Operand.absent(number, DorisType.Plain.DOUBLE).holding(value));
            statements.add(
                    buckets.columns(level.names()).columns(measures.selected()).groupBy(level.names()));
            return from(buckets, level, part);
        }
        String name = out.name(wish(aggregation));
        String rank = out.name("position");
        Select best = buckets.columns(sibling.kept.names())
                .column(value, name)
                .column(
                        "RANK() "
                                + Select.over(
                                        level.names(),
                                        List.of(SortKey.of(value, greatest).sql()),
                                        ""),
                        rank)
                .where(Condition.isNull(value).not())
                .named(out.name(wish(aggregation) + "_ranked"))
                .select()
                .where(Condition.of(rank, "=", "1"))
                .orderBy(sibling.kept.names());
        statements.add(best);
        return (into, row, results) -> {
            ArrayNode keys = into.put(
                            "value",
                            results.only(best, level.names(), row).number(name).orElse(null))
                    .putArray("keys");
            for (ResultRow found : results.of(best, level.names(), row)) {
                ObjectNode bucket = Json.object();
                sibling.key.write(bucket, found, results);
                keys.add(bucket.path("key_as_string").asText(bucket.path("key").asText()));
            }
        };
    }
}
