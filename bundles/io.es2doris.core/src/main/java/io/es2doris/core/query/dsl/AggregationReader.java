package io.es2doris.core.query.dsl;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a request's aggregations. */
final class AggregationReader {
    private static final Pattern MOVING =
            Pattern.compile("\\s*(?:return )?MovingFunctions\\.(min|max|sum|unweightedAvg)\\(values\\);?\\s*");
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

    private Aggregation.Kind kind(Clause body) {
        return switch (body.name()) {
            case "terms" -> terms(body, List.of(byValue(body)));
            case "multi_terms" -> terms(body, Lists.map(body.at("terms").fewItems(), this::byValue));
            case "histogram", "date_histogram" ->
                new Aggregation.Histogram(
                        grouping(body),
                        body.at("min_doc_count").count(0, 0),
                        order(body.at("order")),
                        bounds(body.at("extended_bounds")),
                        bounds(body.at("hard_bounds")),
                        body.at("keyed").flag(false));
            case "geohash_grid" ->
                new Aggregation.GeohashGrid(
                        body.ignoring("shard_size").at("field").text(),
                        Integer.parseInt(body.at("precision").oneOf("5 1 2 3 4 6 7 8 9 10 11 12")),
                        body.at("size").count(1, 10_000));
            case "composite" ->
                new Aggregation.Composite(
                        Lists.map(body.at("sources").fewItems(), this::part),
                        body.at("size").count(1, 10),
                        body.at("after").json());
            case "range", "date_range" -> ranges(body);
            case "filters" -> filters(body);
            case "filter" -> new Aggregation.Filtered(queries.filter(body));
            case "missing" ->
                new Aggregation.Filtered(
                        Query.not(new Query.Exists(body.at("field").text())));
            case "global" -> new Aggregation.Global();
            case "nested" -> new Aggregation.InNested(body.at("path").text());
            case "top_hits" -> topHits(body);
            case "min",
                    "max",
                    "sum",
                    "avg",
                    "value_count",
                    "cardinality",
                    "stats",
                    "extended_stats",
                    "percentiles",
                    "geo_centroid" -> metric(body);
            case "min_bucket", "max_bucket", "sum_bucket", "avg_bucket", "stats_bucket" -> ofSibling(body);
            case "bucket_script", "bucket_selector" -> scripted(body);
            case "derivative", "serial_diff" ->
                new Aggregation.Difference(
                        path(body),
                        body.at("lag").count(1, 1),
                        body.at("unit").optional(TimeInterval::seconds),
                        gaps(body));
            case "cumulative_sum" ->
                new Aggregation.Running(
                        path(body.ignoring("format")),
                        Aggregation.Statistic.SUM,
                        Optional.empty(),
                        1,
                        Aggregation.Gaps.INSERT_ZEROS);
            case "moving_fn" -> moving(body);
            case "bucket_sort" ->
                new Aggregation.BucketSort(
                        order(body.at("sort")),
                        body.at("from").count(0, 0),
                        body.at("size").count(1, Limit.BUCKETS.most()),
                        gaps(body));
            default -> throw body.refused();
        };
    }

    private static Aggregation.Values values(Clause body) {
        return new Aggregation.Values(
                body.at("field").text(),
                body.at("missing").optional(Clause::text),
                DateStyle.of(body),
                body.at("value_type")
                        .optional(type -> type.oneOf("string long integer short byte double float boolean date ip")
                                .replace("string", "keyword")));
    }

    private Aggregation.Grouping grouping(Clause body) {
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

    private Aggregation.Grouping byValue(Clause body) {
        Aggregation.Values values = values(body);
        Function<Clause, Query.OfValue> selection = chosen -> {
            if (chosen.isObject()) {
                throw QueryCode.QUERY_CLAUSE_REFUSED.refusal(chosen.path(), "partition");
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

    private Aggregation.Kind terms(Clause body, List<Aggregation.Grouping> keys) {
        body.ignoring("shard_size shard_min_doc_count show_term_doc_count_error execution_hint collect_mode");
        int fewest = body.at("min_doc_count").count(0, 1);
        if (keys.isEmpty()) {
            throw body.at("terms").expected("value");
        } else if (fewest == 0) {
            remarks.accept(QueryCode.QUERY_PART_LEFT_OUT.at(body.path(), "min_doc_count: 0"));
        }
        List<Aggregation.Order> order = order(body.at("order"));
        return new Aggregation.TopTerms(
                keys,
                body.at("size").count(1, 10),
                fewest,
                order.isEmpty() ? List.of(new Aggregation.Order("_count", true)) : order);
    }

    private static List<Aggregation.Order> order(Clause order) {
        return order.items().stream()
                .flatMap(item -> !item.isObject()
                        ? Stream.of(new Aggregation.Order(item.text(), false))
                        : item.members().stream()
                                .map(key -> new Aggregation.Order(
                                        key.name().replaceFirst("^_(term|time)$", "_key"),
                                        key.main("order").oneOf("asc desc").equals("desc"))))
                .toList();
    }

    private static Aggregation.Bounds bounds(Clause bounds) {
        return new Aggregation.Bounds(
                bounds.at("min").optional(Clause::json), bounds.at("max").optional(Clause::json));
    }

    private Aggregation.Composite.Part part(Clause source) {
        Clause named = source.onlyMember();
        Clause body = named.onlyMember();
        boolean descending = body.at("order").oneOf("asc desc").equals("desc");
        String missing = body.at("missing_order").oneOf("default first last");
        return new Aggregation.Composite.Part(
                named.name(),
                grouping(body),
                descending,
                body.at("missing_bucket").flag(false),
                missing.equals("default") ? !descending : missing.equals("first"));
    }

    private Aggregation.Kind filters(Clause body) {
        Clause filters = body.at("filters");
        boolean named = filters.isObject();
        List<Aggregation.Listed.Bucket> buckets = new ArrayList<>();
        for (Clause filter : named ? filters.members() : filters.items()) {
            buckets.add(bucket(named ? filter.name() : String.valueOf(buckets.size()), queries.filter(filter), named));
        }
        if (named) {
            buckets.sort(Comparator.comparing(Aggregation.Listed.Bucket::label));
        }
        String other = body.at("other_bucket_key").text("_other_");
        if (body.at("other_bucket").flag(body.has("other_bucket_key"))) {
            buckets.add(
                    bucket(other, Query.not(Query.any(Lists.map(buckets, Aggregation.Listed.Bucket::query))), named));
        }
        return listed(filters, buckets, body.at("keyed").flag(true) && named);
    }

    private static Aggregation.Listed.Bucket bucket(String label, Query query, boolean named) {
        return new Aggregation.Listed.Bucket(label, query, named ? Json.object().put("key", label) : Json.object());
    }

    private static Aggregation.Kind listed(Clause list, List<Aggregation.Listed.Bucket> buckets, boolean keyed) {
        if (buckets.isEmpty()) {
            throw list.expected("value");
        }
        return new Aggregation.Listed(buckets, keyed);
    }

    /** One end of a range, as a number to sort by and as the text of its key. */
    private record End(double number, String text) {}

    private Aggregation.Kind ranges(Clause body) {
        String path = body.at("field").text();
        DateStyle style = DateStyle.of(body);
        Optional<SearchField> date =
                fields.find(path).filter(field -> field.kind().isDate());
        Function<Clause, End> reader = end -> date.map(field -> moment(end, field, style))
                .orElseGet(() -> new End(end.number(), String.valueOf(end.number())));
        Optional<End> missing = body.at("missing").optional(reader);
        List<Aggregation.Listed.Bucket> buckets = new ArrayList<>();
        for (Clause range : body.at("ranges").items()) {
            Optional<End> from = range.at("from").optional(reader);
            Optional<End> to = range.at("to").optional(reader);
            Function<End, String> exact =
                    end -> BigDecimal.valueOf(end.number()).stripTrailingZeros().toPlainString();
            Query query = new Query.Range(
                    path,
                    from.map(end -> new Query.Bound(exact.apply(end), true, false)),
                    to.map(end -> new Query.Bound(exact.apply(end), false, false)),
                    new DateStyle(Optional.of("epoch_millis"), Optional.empty()));
            boolean takesMissing = missing.filter(value -> from.stream().allMatch(end -> end.number() <= value.number())
                            && to.stream().allMatch(end -> end.number() > value.number()))
                    .isPresent();
            String label = range.at("key")
                    .text(from.map(End::text).orElse("*") + "-"
                            + to.map(End::text).orElse("*"));
            Aggregation.Listed.Bucket bucket = bucket(
                    label, takesMissing ? Query.any(List.of(query, Query.not(new Query.Exists(path)))) : query, true);
            Map.of("from", from, "to", to)
                    .forEach((side, end) -> end.ifPresent(value -> {
                        bucket.head().put(side, value.number());
                        date.ifPresent(any -> bucket.head().put(side + "_as_string", value.text()));
                    }));
            buckets.add(bucket);
        }
        buckets.sort(Comparator.<Aggregation.Listed.Bucket>comparingDouble(
                        bucket -> bucket.head().path("from").asDouble(Double.NEGATIVE_INFINITY))
                .thenComparingDouble(bucket -> bucket.head().path("to").asDouble(Double.POSITIVE_INFINITY)));
        return listed(body.at("ranges"), buckets, body.at("keyed").flag(false));
    }

    private End moment(Clause end, SearchField field, DateStyle style) {
        if (end.text().startsWith("now")) {
            remarks.accept(QueryCode.QUERY_NOW_FIXED.at(end.path()));
        }
        Instant time =
                end.json().isNumber() && style.formats(field.way()).stream().noneMatch("epoch_second"::equals)
                        ? Instant.ofEpochMilli((long) end.number())
                        : WrittenDate.read(end.text(), field, style, false).at(Instant.now());
        return new End((double) time.toEpochMilli(), style.print(time, field.way()));
    }

    private Aggregation.Kind topHits(Clause body) {
        queries.leaveOut(body.at("script_fields"));
        HitPage page = HitPage.of(body, 3, remarks);
        if (page.sort().isEmpty()) {
            remarks.accept(QueryCode.QUERY_RELEVANCE.at(body.path()));
        }
        return new Aggregation.TopHits(page);
    }

    private static Aggregation.Statistic statistic(String name) {
        return Aggregation.Statistic.valueOf(
                name.replace("_bucket", "").replace("unweighted", "").toUpperCase(Locale.ROOT));
    }

    private Aggregation.Kind metric(Clause body) {
        Aggregation.Statistic statistic = statistic(body.name());
        List<Double> numbers = List.of(body.at("sigma").number(2));
        if (statistic == Aggregation.Statistic.PERCENTILES) {
            remarks.accept(
                    QueryCode.QUERY_ESTIMATED.at(body.ignoring("tdigest hdr").path(), body.name()));
            numbers = body.has("percents")
                    ? body.at("percents").fewItems().stream()
                            .map(Clause::number)
                            .sorted()
                            .distinct()
                            .toList()
                    : PERCENTS;
            if (numbers.stream().anyMatch(percent -> percent < 0 || percent > 100)) {
                throw body.at("percents").refused();
            }
        } else if (statistic == Aggregation.Statistic.CARDINALITY) {
            remarks.accept(QueryCode.QUERY_COUNTED_EXACTLY.at(
                    body.ignoring("precision_threshold execution_hint").path()));
        }
        return new Aggregation.Metric(
                statistic, values(body), numbers, body.at("keyed").flag(true));
    }

    private static Aggregation.Gaps gaps(Clause body) {
        return Aggregation.Gaps.valueOf(body.ignoring("format")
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

    private static Aggregation.Kind ofSibling(Clause body) {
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

    private static Aggregation.Kind scripted(Clause body) {
        Map<String, String> variables = new LinkedHashMap<>();
        Clause paths = body.at("buckets_path");
        if (paths.isObject()) {
            paths.members().forEach(variable -> variables.put(variable.name(), variable.text()));
        } else {
            variables.put("_value", paths.text());
        }
        Clause script = body.at("script");
        Formula formula = new FormulaReader(
                        source(script),
                        variables.keySet(),
                        script.at("params").json(),
                        script.at("lang").text("").equals("expression"))
                .read();
        return new Aggregation.Scripted(variables, formula, body.name().equals("bucket_selector"), gaps(body));
    }

    private static Aggregation.Kind moving(Clause body) {
        Matcher function = MOVING.matcher(source(body.at("script")).text());
        if (!function.matches()) {
            throw body.at("script").refused();
        }
        return new Aggregation.Running(
                path(body),
                statistic(function.group(1)),
                Optional.of(body.at("window").count(1, 0)),
                (int) body.at("shift").number(0),
                gaps(body));
    }
}
