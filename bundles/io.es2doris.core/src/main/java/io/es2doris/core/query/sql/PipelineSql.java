package io.es2doris.core.query.sql;

import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.Formula;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.text.Lists;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds the pipelines that work on one aggregation's buckets to its query. */
record PipelineSql(Rendering out, BucketRows rows, Measures measures, List<BucketKey> keys) {
    /** Each after those whose values it reads, and otherwise as they are written. */
    ReplyPart addAll(List<Aggregation> children) {
        Map<String, Aggregation> waiting = new LinkedHashMap<>();
        children.stream()
                .filter(child -> child.kind() instanceof Aggregation.Pipeline)
                .forEach(child -> waiting.put(child.name(), child));
        Set<String> pipelines = Set.copyOf(waiting.keySet());
        List<ReplyPart> parts = new ArrayList<>();
        List.copyOf(waiting.keySet()).forEach(name -> add(name, waiting, pipelines, parts));
        return ReplyPart.all(parts);
    }

    private void add(String name, Map<String, Aggregation> waiting, Set<String> pipelines, List<ReplyPart> parts) {
        Aggregation aggregation = waiting.remove(name);
        if (aggregation != null && aggregation.kind() instanceof Aggregation.Pipeline pipeline) {
            List<String> read = pipeline.paths().stream()
                    .map(path -> path.replaceFirst("(\\.(normalized_)?value|\\[.*])$", ""))
                    .filter(pipelines::contains)
                    .toList();
            read.forEach(other -> add(other, waiting, pipelines, parts));
            if (!read.isEmpty() && pipeline.gaps() == Aggregation.Gaps.INSERT_ZEROS) {
                out.borderline(aggregation.clause(), "edge.gaps");
            }
            parts.add(add(aggregation, pipeline));
        }
    }

    private ReplyPart add(Aggregation aggregation, Aggregation.Pipeline pipeline) {
        if (pipeline instanceof Aggregation.BucketSort sort) {
            sort(sort);
            return ReplyPart.NONE;
        } else if (pipeline instanceof Aggregation.Scripted script) {
            return script(aggregation, script);
        }
        String value = rows.resolved(pipeline.paths().iterator().next(), pipeline.gaps());
        if (pipeline instanceof Aggregation.Running running) {
            return value(aggregation, "value", running(running, value));
        }
        Aggregation.Difference difference = (Aggregation.Difference) pipeline;
        String change = value + " - " + earlier(value, difference.lag());
        ReplyPart plain = value(aggregation, "value", change);
        if (difference.unit().isEmpty()) {
            return plain;
        }
        String rate = "(" + change + ") / (" + secondsSinceLast() + " / "
                + difference.unit().get() + ")";
        return ReplyPart.all(List.of(plain, value(aggregation, "normalized_value", rate)));
    }

    private String earlier(String value, int buckets) {
        return "LAG(" + value + ", " + buckets + ", NULL) " + rows.over(List.of(), "");
    }

    private String secondsSinceLast() {
        if (keys.isEmpty() || !(keys.get(0).scale().orElse(null) instanceof TimeScale scale)) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause("derivative", "clause.unit");
        }
        String start = TimeSql.moved(keys.get(0).name(), scale.zone(), ZoneOffset.UTC);
        return "CAST(timestampdiff(SECOND, " + earlier(start, 1) + ", " + start + ") AS DOUBLE)";
    }

    private ReplyPart value(Aggregation aggregation, String property, String value) {
        boolean main = property.equals("value");
        String column = out.name(AggregationSql.wish(aggregation) + (main ? "" : "_rate"));
        rows.add(value, column, "before_" + AggregationSql.wish(aggregation));
        measures.add(
                aggregation.name() + (main ? "" : "." + property),
                new Measures.Measure(column, column, "NULL", 0, same -> same));
        return (bucket, row, results) -> row.number(column).ifPresent(number -> {
            ReplyPart part = (own, same, all) -> own.put(property, number);
            part.under(aggregation).write(bucket, row, results);
        });
    }

    /** A window leaves out the gaps, and a bucket that is one gets no value. */
    private String running(Aggregation.Running running, String value) {
        if (running.window().isEmpty()) {
            return "SUM(" + value + ") " + rows.over(List.of(), " ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW");
        }
        String frame = " ROWS BETWEEN "
                + rowAt((long) running.shift() - running.window().get()) + " AND " + rowAt(running.shift() - 1L);
        String moving = running.statistic() + "(" + value + ") " + rows.over(List.of(value + " IS NULL"), frame);
        return "IF(" + value + " IS NULL, NULL, "
                + (running.statistic() == Aggregation.Statistic.SUM ? "COALESCE(" + moving + ", 0)" : moving) + ")";
    }

    private static String rowAt(long offset) {
        return offset == 0 ? "CURRENT ROW" : Math.abs(offset) + (offset < 0 ? " PRECEDING" : " FOLLOWING");
    }

    private void sort(Aggregation.BucketSort sort) {
        List<SortKey> order = new ArrayList<>();
        for (Aggregation.Order by : sort.order()) {
            List<String> values = by.path().equals("_key")
                    ? Lists.map(keys, BucketKey::name)
                    : List.of(rows.resolved(by.path(), sort.gaps()));
            values.forEach(value -> order.add(new SortKey(value, by.descending(), false)));
        }
        // A bucket is dropped only if it has nothing at all to be sorted by.
        if (!order.isEmpty() && sort.paths().stream().noneMatch(path -> path.matches("_key|_count"))) {
            rows.keep(Condition.any(Lists.map(order, key -> Condition.isSet(key.value()))));
        }
        rows.sortFirstBy(Lists.map(order, SortKey::sql));
        rows.limit(sort.from(), sort.size());
    }

    private ReplyPart script(Aggregation aggregation, Aggregation.Scripted script) {
        Map<String, String> variables = new LinkedHashMap<>();
        script.variables().forEach((name, path) -> variables.put(name, rows.resolved(path, script.gaps())));
        FormulaSql formula = new FormulaSql(out, aggregation.clause(), variables);
        if (script.selects()) {
            rows.keep(formula.condition(script.formula()));
            return ReplyPart.NONE;
        }
        Condition whole = Condition.all(script.variables().entrySet().stream()
                .filter(variable ->
                        !variable.getValue().equals(Measures.COUNT) && script.gaps() != Aggregation.Gaps.INSERT_ZEROS)
                .map(variable -> Condition.isSet(formula.number(new Formula.Variable(variable.getKey()))))
                .toList());
        return value(aggregation, "value", whole.guarding(formula.number(script.formula())));
    }
}
