package io.es2doris.core.query.dsl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.query.dsl.Aggregation.Gaps;
import io.es2doris.core.query.dsl.Aggregation.Grouping;
import io.es2doris.core.query.dsl.Aggregation.Kind;
import io.es2doris.core.query.dsl.Aggregation.Listed.Bucket;
import io.es2doris.core.query.dsl.Aggregation.Order;
import io.es2doris.core.query.dsl.Aggregation.Statistic;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a request's aggregations. */
final class AggregationReader {
    private static final Pattern MOVING =
            Pattern.compile("\\s*(?:return )?MovingFunctions\\.(min|max|sum|unweightedAvg)\\(values\\);?\\s*");
    private static final List<String> METRICS =
            Lists.words("min max sum avg value_count cardinality stats extended_stats percentiles geo_centroid");

    private static final List<Double> PERCENTS = List.of(1.0, 5.0, 25.0, 50.0, 75.0, 95.0, 99.0);

    private final SearchFields fields;
    private final QueryReader queries;
    private final Consumer<Diagnostic> remarks;
    private int count;

    AggregationReader(SearchFields fields, QueryReader queries, Consumer<Diagnostic> remarks) {
        this.fields = fields;
        this.queries = queries;
        this.remarks = remarks;
    }

    List<Aggregation> inside(Clause parent) {
        return Lists.map(parent.at("aggs", "aggregations").members(), named -> {
            Limit.AGGREGATIONS.check(named.path(), ++count);
            List<Aggregation> children = inside(named);
            JsonNode meta = named.at("meta").json();
            Clause body = named.onlyMember().object();
            if (body.has("script") && !body.has("buckets_path")) {
                throw body.at("script").refused();
            }
            return new Aggregation(named.name(), body.path(), kind(body), meta, children);
        });
    }

    private Kind kind(Clause body) {
        return switch (body.name()) {
            case "terms" -> terms(body, List.of(byValue(body)));
            case "multi_terms" ->
                terms(body, Lists.map(notEmpty(body.at("terms")).fewItems(), this::byValue));
            case "histogram", "date_histogram" -> histogram(body);
            case "geohash_grid" ->
                new Aggregation.GeohashGrid(
                        body.ignoring("shard_size").at("field").text(),
                        Integer.parseInt(body.at("precision").oneOf("5 1 2 3 4 6 7 8 9 10 11 12")),
                        body.at("size").count(1, 10_000));
            case "composite" -> composite(body);
            case "range", "date_range" -> ranges(body);
            case "filters" -> filters(body);
            case "filter" -> new Aggregation.Filtered(queries.filter(body));
            case "missing" -> missing(body.at("field").text());
            case "global" -> new Aggregation.Global();
            case "nested" -> new Aggregation.InNested(body.at("path").text());
            case "top_hits" -> topHits(body);

            case "min_bucket", "max_bucket", "sum_bucket", "avg_bucket", "stats_bucket" -> ofSibling(body);
            case "bucket_script", "bucket_selector" -> scripted(body);
            case "derivative", "serial_diff" -> difference(body);
            case "cumulative_sum" ->
                new Aggregation.Running(
                        path(body.ignoring("format")), Statistic.SUM, Optional.empty(), 1, Gaps.INSERT_ZEROS);
            case "moving_fn" -> moving(body);
            case "bucket_sort" -> bucketSort(body);
            default -> metric(body);
        };
    }

    private Kind histogram(Clause body) {
        int fewest = body.at("min_doc_count").count(0, 0);
        Aggregation.Bounds extended = bounds(body.at("extended_bounds"));
        Aggregation.Bounds hard = bounds(body.at("hard_bounds"));
        boolean keyed = body.at("keyed").flag(false);
        return new Aggregation.Histogram(grouping(body), fewest, order(body.at("order")), extended, hard, keyed);
    }

    private Kind composite(Clause body) {
        List<Aggregation.Composite.Part> parts =
                Lists.map(notEmpty(body.at("sources")).fewItems(), this::part);
        return new Aggregation.Composite(
                parts, body.at("size").count(1, 10), body.at("after").json());
    }

    /** An object has no values of its own, so it is missing from every document. */
    private Kind missing(String path) {
        boolean object = fields.is(path, field -> field.kind() == FieldKind.OBJECT);
        return new Aggregation.Filtered(object ? Query.ALL : Query.not(new Query.Exists(path)));
    }

    private static Clause notEmpty(Clause list) {
        if (list.items().isEmpty()) {
            throw list.expected("value");
        }
        return list;
    }

    private static Aggregation.Values values(Clause body) {
        Optional<String> type = body.at("value_type")
                .optional(name -> name.oneOf("string long integer short byte double float boolean date ip")
                        .replace("string", "keyword"));
        Optional<String> missing = body.at("missing").optional(Clause::text);
        return new Aggregation.Values(body.at("field").text(), missing, DateStyle.of(body), type);
    }

    private Grouping grouping(Clause body) {
        return switch (body.name()) {
            case "terms" -> byValue(body);
            case "date_histogram" -> new Aggregation.ByTime(values(body), TimeInterval.of(body));
            case "histogram" -> {
                if (body.at("interval").number() <= 0) {
                    throw body.at("interval").refused();
                }
                yield new Aggregation.ByNumber(
                        values(body),
                        body.at("interval").number(),
                        body.at("offset").number(0));
            }
            default -> throw body.refused();
        };
    }

    private Grouping byValue(Clause body) {
        Aggregation.Values values = values(body);
        Function<Clause, Query.OfValue> selection = chosen -> {
            if (chosen.isObject()) {
                throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(chosen.path(), "clause.partition");
            }
            return chosen.json().isArray()
                    ? new Query.AnyOf(values.field(), chosen.texts())
                    : new Query.Like(values.field(), TermPattern.regexp(chosen.text(), "ALL"), false);
        };
        return new Aggregation.ByValue(
                values,
                body.at("include").optional(selection),
                body.at("exclude").optional(selection));
    }

    private Kind terms(Clause body, List<Grouping> keys) {
        body.ignoring("shard_size shard_min_doc_count show_term_doc_count_error execution_hint collect_mode");
        int fewest = body.at("min_doc_count").count(0, 1);
        if (fewest == 0) {
            remarks.accept(QueryCode.QUERY_PART_LEFT_OUT.because(body.path(), "part.emptyTerms"));
        }
        List<Order> asked = order(body.at("order"));
        List<Order> order = asked.isEmpty() ? List.of(new Order("_count", true)) : asked;
        return new Aggregation.TopTerms(keys, body.at("size").count(1, 10), fewest, order);
    }

    private static List<Order> order(Clause order) {
        return order.orderKeys((key, options) -> new Order(
                key.replaceFirst("^_(term|time)$", "_key"),
                options.main("order").either("asc", "desc")));
    }

    private static Aggregation.Bounds bounds(Clause bounds) {
        return new Aggregation.Bounds(
                bounds.at("min").optional(Clause::json), bounds.at("max").optional(Clause::json));
    }

    private Aggregation.Composite.Part part(Clause source) {
        Clause named = source.onlyMember();
        Clause body = named.onlyMember();
        boolean descending = body.at("order").either("asc", "desc");
        String order = body.at("missing_order").oneOf("default first last");
        boolean first = order.equals("default") ? !descending : order.equals("first");
        boolean keepsMissing = body.at("missing_bucket").flag(false);
        return new Aggregation.Composite.Part(named.name(), grouping(body), descending, keepsMissing, first);
    }

    private Kind filters(Clause body) {
        Clause filters = body.at("filters");
        boolean named = filters.isObject();
        List<Bucket> buckets = new ArrayList<>();
        for (Clause filter : named ? filters.members() : filters.items()) {
            buckets.add(bucket(named ? filter.name() : String.valueOf(buckets.size()), queries.filter(filter), named));
        }
        if (named) {
            buckets.sort(Comparator.comparing(Bucket::label));
        }
        String other = body.at("other_bucket_key").text("_other_");
        if (body.at("other_bucket").flag(body.has("other_bucket_key"))) {
            buckets.add(bucket(other, Query.not(Query.any(Lists.map(buckets, Bucket::query))), named));
        }
        if (buckets.isEmpty()) {
            throw filters.expected("value");
        }
        return new Aggregation.Listed(buckets, body.at("keyed").flag(true) && named);
    }

    private static Bucket bucket(String label, Query query, boolean named) {
        return new Bucket(label, query, named ? Json.object().put("key", label) : Json.object());
    }

    /** One end of a range, as a number to sort by and as the text of its key. */
    private record End(double number, String text) {
        Query.Bound bound(boolean included) {
            return new Query.Bound(
                    BigDecimal.valueOf(number).stripTrailingZeros().toPlainString(), included, false);
        }
    }

    private Kind ranges(Clause body) {
        String path = body.at("field").text();
        Optional<SearchField> date =
                fields.find(path).filter(field -> field.kind().isDate());
        if (DateStyle.of(body).format().isPresent() && date.isEmpty()) {
            remarks.accept(QueryCode.QUERY_PART_LEFT_OUT.because(body.path(), "part.keyFormat"));
        }
        Function<Clause, End> reader = end ->
                date.isPresent() ? moment(end, date.get(), body) : new End(end.number(), String.valueOf(end.number()));
        double missing = body.at("missing").optional(reader).map(End::number).orElse(Double.NaN);
        List<Bucket> buckets = new ArrayList<>();
        for (Clause range : notEmpty(body.at("ranges")).items()) {
            Optional<End> from = range.at("from").optional(reader);
            Optional<End> to = range.at("to").optional(reader);
            String usual =
                    from.map(End::text).orElse("*") + "-" + to.map(End::text).orElse("*");
            String label = range.at("key").text(usual);
            ObjectNode head = Json.object().put("key", label);
            from.ifPresent(end -> head.put("from", end.number));
            to.ifPresent(end -> head.put("to", end.number));
            date.flatMap(any -> from).ifPresent(end -> head.put("from_as_string", end.text));
            date.flatMap(any -> to).ifPresent(end -> head.put("to_as_string", end.text));
            Query query = new Query.Range(
                    path, from.map(end -> end.bound(true)), to.map(end -> end.bound(false)), DateStyle.MILLIS);
            if (lowest(head) <= missing && missing < highest(head)) {
                query = Query.any(List.of(query, Query.not(new Query.Exists(path))));
            }
            buckets.add(new Bucket(label, query, head));
        }
        buckets.sort(
                Comparator.comparing((Bucket one) -> lowest(one.head())).thenComparing(one -> highest(one.head())));
        return new Aggregation.Listed(buckets, body.at("keyed").flag(false));
    }

    private static double lowest(JsonNode range) {
        return range.path("from").asDouble(Double.NEGATIVE_INFINITY);
    }

    private static double highest(JsonNode range) {
        return range.path("to").asDouble(Double.POSITIVE_INFINITY);
    }

    /** To a range a number is milliseconds, while a date_range reads it by the format. */
    private End moment(Clause end, SearchField field, Clause body) {
        if (end.text().startsWith("now")) {
            remarks.accept(QueryCode.QUERY_NOW_FIXED.at(end.path()));
        }
        DateStyle style = DateStyle.of(body);
        boolean number = end.json().isNumber();
        String text = number ? String.valueOf((long) end.number()) : end.text();
        DateStyle written = number && body.name().equals("range") ? DateStyle.MILLIS : style;
        Instant time = WrittenDate.read(text, field, written, false).at(Instant.now());
        return new End((double) time.toEpochMilli(), style.print(time, field.way()));
    }

    private Kind topHits(Clause body) {
        queries.leaveOut(body.at("script_fields"));
        HitPage page = HitPage.of(body, 3, remarks);
        if (page.sort().isEmpty()) {
            remarks.accept(QueryCode.QUERY_RELEVANCE.at(body.path()));
        }
        return new Aggregation.TopHits(page);
    }

    private static Statistic statistic(String name) {
        return Statistic.valueOf(
                name.replace("_bucket", "").replace("unweighted", "").toUpperCase(Locale.ROOT));
    }

    private Kind metric(Clause body) {
        if (!METRICS.contains(body.name())) {
            throw body.refused();
        }
        Statistic statistic = statistic(body.name());
        List<Double> numbers = List.of(body.at("sigma").number(2));
        if (statistic == Statistic.PERCENTILES) {
            body.ignoring("tdigest hdr");
            remarks.accept(QueryCode.QUERY_ESTIMATED.at(body.path(), body.name()));
            List<Double> asked = Lists.map(body.at("percents").fewItems(), Clause::number);
            numbers = body.has("percents") ? List.copyOf(new TreeSet<>(asked)) : PERCENTS;
            if (numbers.stream().anyMatch(percent -> percent < 0 || percent > 100)) {
                throw body.at("percents").refused();
            }
        } else if (statistic == Statistic.CARDINALITY) {
            remarks.accept(QueryCode.QUERY_COUNTED_EXACTLY.at(
                    body.ignoring("precision_threshold execution_hint").path()));
        }
        return new Aggregation.Metric(
                statistic, values(body), numbers, body.at("keyed").flag(true));
    }

    private static Gaps gaps(Clause body) {
        return Gaps.valueOf(body.ignoring("format")
                .at("gap_policy")
                .oneOf("skip insert_zeros keep_values")
                .toUpperCase(Locale.ROOT));
    }

    private static List<String> path(Clause body) {
        List<String> paths = body.at("buckets_path").texts();
        if (paths.size() != 1) {
            throw body.at("buckets_path").expected("value");
        }
        return paths;
    }

    private static Kind ofSibling(Clause body) {
        String[] steps = path(body).get(0).replaceFirst("\\._count$", ">_count").split(">", 2);
        if (steps.length < 2) {
            throw body.at("buckets_path").refused();
        }
        return new Aggregation.OfSibling(statistic(body.name()), steps[0], steps[1], gaps(body));
    }

    private static Clause source(Clause script) {
        script.at("lang").oneOf("painless expression");
        return script.main(script.has("inline") ? "inline" : "source");
    }

    private static Kind scripted(Clause body) {
        Map<String, String> variables = new LinkedHashMap<>();
        Clause paths = body.at("buckets_path");
        if (paths.isObject()) {
            paths.members().forEach(variable -> variables.put(variable.name(), variable.text()));
        } else {
            variables.put("_value", paths.text());
        }
        Clause script = body.at("script");
        Formula formula = new FormulaReader(source(script), script, variables.keySet()).read();
        return new Aggregation.Scripted(variables, formula, body.name().equals("bucket_selector"), gaps(body));
    }

    private static Kind moving(Clause body) {
        Matcher function = MOVING.matcher(source(body.at("script")).text());
        if (!function.matches()) {
            throw body.at("script").refused();
        }
        Optional<Integer> window = Optional.of(body.at("window").count(1, 0));
        int shift = (int) body.at("shift").number(0);
        return new Aggregation.Running(path(body), statistic(function.group(1)), window, shift, gaps(body));
    }

    private static Kind difference(Clause body) {
        Optional<Integer> unit = body.at("unit").optional(TimeInterval::seconds);
        return new Aggregation.Difference(path(body), body.at("lag").count(1, 1), unit, gaps(body));
    }

    private static Kind bucketSort(Clause body) {
        int size = body.at("size").count(1, Limit.BUCKETS.most());
        return new Aggregation.BucketSort(
                order(body.at("sort")), body.at("from").count(0, 0), size, gaps(body));
    }
}
