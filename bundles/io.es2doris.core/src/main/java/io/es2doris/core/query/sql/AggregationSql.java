package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.DateStyle;
import io.es2doris.core.query.dsl.Limit;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Writes a statement for each aggregation that has buckets. Its metrics, and those inside its single filters, are columns
 * of that statement; an inner aggregation is grouped by the keys of all around it, and joined to the buckets they keep.
 */
final class AggregationSql {
    /** An aggregation with several buckets, as a pipeline beside it finds it. */
    private record Written(BucketRows rows, Select select, Level kept, ReplyPart key) {
        /** Those of one parent's rows in a statement that has these buckets' keys. */
        List<ObjectNode> keysIn(Select statement, Level parent, ResultRow row, ResultSets results) {
            return Lists.map(results.of(statement, parent.names(), row), found -> {
                ObjectNode bucket = Json.object();
                key.write(bucket, found, results);
                return bucket;
            });
        }
    }

    /**
     * The bucket that holds some aggregations, as a part of a statement.
     *
     * @param prefix the path of the filters between that statement's buckets and this one
     * @param guard their condition
     */
    record Parent(RowScope scope, Measures measures, String prefix, Condition guard) {
        Parent(RowScope scope, Measures measures) {
            this(scope, measures, "", Condition.TRUE);
        }

        String count() {
            return measures.get(prefix + Measures.COUNT).name();
        }
    }

    private final Rendering out;
    private final List<Select> statements;
    final String count;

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

    /**
     * Adds the columns that these aggregations have in their parent's statement.
     *
     * @return writes the statements of the others, once the parent's buckets are known
     */
    private Function<Level, ReplyPart> measure(List<Aggregation> children, Parent parent) {
        Map<String, Written> siblings = new HashMap<>();
        List<Function<Level, ReplyPart>> steps = children.stream()
                .filter(child -> !(child.kind() instanceof Aggregation.Pipeline))
                .sorted(Comparator.comparing(child -> child.kind() instanceof Aggregation.OfSibling))
                .map(child -> measure(child, parent, siblings).andThen(part -> part.under(child)))
                .toList();
        return level -> ReplyPart.all(Lists.map(steps, step -> step.apply(level)));
    }

    private Function<Level, ReplyPart> measure(Aggregation aggregation, Parent parent, Map<String, Written> siblings) {
        Aggregation.Kind kind = aggregation.kind();
        String path = parent.prefix + aggregation.name();
        if (kind instanceof Aggregation.Metric metric) {
            return metric(aggregation, metric, parent);
        } else if (kind instanceof Aggregation.Filtered filter) {
            Condition own = new QuerySql(out, parent.scope, false).condition(filter.query());
            Parent inner = new Parent(parent.scope, parent.measures, path + ">", parent.guard.and(own));
            parent.measures.addCount(
                    inner.prefix + Measures.COUNT, out.name(wish(aggregation) + "_count"), inner.guard);
            return counted(aggregation.children(), inner).compose(level -> level.where(own));
        } else if (kind instanceof Aggregation.TopHits top) {
            return level -> {
                HitsSql hits = new HitsSql(out, level, top.page(), List.of());
                statements.add(hits.select());
                return hits.reply(Optional.of(parent.count()));
            };
        } else if (kind instanceof Aggregation.InNested nested) {
            parent.measures.keepApart(path);
            return level -> apart(aggregation, new NestedSql(out, parent.scope).join(level, nested.path()));
        } else if (kind instanceof Aggregation.Global) {
            return level -> apart(aggregation, Level.of(out.root, Condition.TRUE));
        } else if (kind instanceof Aggregation.OfSibling statistic) {
            return level -> ofSibling(aggregation, statistic, level, siblings);
        }
        return level -> buckets(aggregation, level, siblings);
    }

    private Function<Level, ReplyPart> metric(Aggregation aggregation, Aggregation.Metric metric, Parent parent) {
        String path = parent.prefix + aggregation.name();
        MetricSql columns = new MetricSql(out, parent.measures, metric, path, wish(aggregation), parent.guard);
        Operands operands = new Operands(out, parent.scope);
        if (metric.statistic() == Aggregation.Statistic.GEO_CENTROID) {
            ReplyPart part =
                    columns.centroid(operands.point(metric.values().field()).orElse(Operands.Coordinates.NONE));
            return level -> part;
        }
        Operand operand = columns.operand(operands);
        if (columns.needsExploding(operand)) {
            parent.measures.keepApart(path);
            return level -> exploded(aggregation, metric, operand, level);
        }
        ReplyPart part = columns.of(operand);
        return level -> part;
    }

    /** The contents of a lone bucket, in which a pipeline would have nothing to work on. */
    Function<Level, ReplyPart> single(List<Aggregation> children, Parent parent) {
        for (Aggregation child : children) {
            if (child.kind() instanceof Aggregation.Pipeline) {
                throw QueryCode.QUERY_MALFORMED.refusalBecause(child.clause(), "expected.buckets");
            }
        }
        return measure(children, parent);
    }

    /** The same, after its count. */
    private Function<Level, ReplyPart> counted(List<Aggregation> children, Parent parent) {
        return single(children, parent)
                .andThen(inner -> ReplyPart.all(List.of(ReplyPart.count(parent.count()), inner)));
    }

    /** One bucket for each of the parent's, but of other rows. */
    private ReplyPart apart(Aggregation aggregation, Level level) {
        Measures measures = Measures.counting(out.name(wish(aggregation) + "_count"));
        Function<Level, ReplyPart> contents = counted(aggregation.children(), new Parent(level.scope(), measures));
        Select select = level.grouped().columns(measures.selected());
        statements.add(select);
        return from(select, level, contents.apply(level));
    }

    private static ReplyPart from(Select select, Level level, ReplyPart part) {
        return (bucket, row, results) -> part.write(bucket, results.only(select, level.names(), row), results);
    }

    private ReplyPart exploded(Aggregation aggregation, Aggregation.Metric metric, Operand operand, Level level) {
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
        Measures measures = Measures.counting(count);
        Function<Level, ReplyPart> contents = measure(aggregation.children(), new Parent(parent.scope(), measures));
        BucketsSql.Shape buckets = new BucketsSql(out, aggregation, parent, measures).write();
        ReplyPart pipelines =
                new PipelineSql(out, buckets.rows(), measures, buckets.keys()).addAll(aggregation.children());
        Level kept = buckets.rows().kept();
        Select select = buckets.rows().statement();
        statements.add(select);
        siblings.put(aggregation.name(), new Written(buckets.rows(), select, kept, buckets.key()));

        ReplyPart each = ReplyPart.all(List.of(buckets.key(), ReplyPart.count(count), contents.apply(kept), pipelines));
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
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(
                    aggregation.clause(), "clause.sibling", pipeline.sibling());
        }
        String value = sibling.rows.resolved(pipeline.path(), pipeline.gaps());
        Select buckets = sibling.kept.buckets().orElseThrow().select();
        boolean greatest = pipeline.statistic() == Aggregation.Statistic.MAX;
        if (!greatest && pipeline.statistic() != Aggregation.Statistic.MIN) {
            Measures measures = new Measures();
            Aggregation.Values values = new Aggregation.Values("", Optional.empty(), DateStyle.USUAL, Optional.empty());
            Aggregation.Metric metric = new Aggregation.Metric(pipeline.statistic(), values, List.of(), true);
            ReplyPart part = new MetricSql(out, measures, metric, "", wish(aggregation), Condition.TRUE)
                    .of(out.absent("", "double").holding(value));
            statements.add(
                    buckets.columns(level.names()).columns(measures.selected()).groupBy(level.names()));
            return from(buckets, level, part);
        }
        String name = out.name(wish(aggregation));
        String rank = out.name("position");
        String window =
                Select.over(level.names(), List.of(SortKey.of(value, greatest).sql()), "");
        buckets.columns(sibling.kept.names()).column(value, name).column("RANK() " + window, rank);
        Select best = buckets.where(Condition.isSet(value))
                .named(out.name(wish(aggregation) + "_ranked"))
                .select();
        best.where(Condition.of(rank, "=", "1")).orderBy(sibling.kept.names());
        statements.add(best);
        return (into, row, results) -> {
            Optional<Double> extreme = results.only(best, level.names(), row).number(name);
            ArrayNode keys = into.put("value", extreme.orElse(null)).putArray("keys");
            Set<ObjectNode> tied = Set.copyOf(sibling.keysIn(best, level, row, results));
            // In the order of the buckets.
            for (ObjectNode key : Lists.filter(sibling.keysIn(sibling.select, level, row, results), tied::contains)) {
                keys.add(key.path("key_as_string").asText(key.path("key").asText()));
            }
        };
    }
}
