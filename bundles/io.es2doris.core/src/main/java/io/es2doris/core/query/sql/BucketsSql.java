package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What each kind of aggregation groups by, which buckets it keeps, and how the reply names them. */
record BucketsSql(Rendering out, Aggregation aggregation, Level parent, Measures measures) {
    private static final String GEOHASH_DIGITS = "0123456789bcdefghjkmnpqrstuvwxyz";
    private static final int GEOHASH_BITS = 5;

    /**
     * @param key writes a bucket's key
     * @param finish completes the aggregation's object, which has its list of buckets, from their rows
     */
    record Shape(
            BucketRows rows, List<BucketKey> keys, ReplyPart key, BiConsumer<ObjectNode, List<ResultRow>> finish) {}

    Shape write() {
        Aggregation.Kind kind = aggregation.kind();
        if (kind instanceof Aggregation.TopTerms terms) {
            return terms(terms);
        } else if (kind instanceof Aggregation.Histogram histogram) {
            return histogram(histogram);
        } else if (kind instanceof Aggregation.Composite composite) {
            return composite(composite);
        }
        return kind instanceof Aggregation.Listed listed ? listed(listed) : grid((Aggregation.GeohashGrid) kind);
    }

    private String wish() {
        return AggregationSql.wish(aggregation);
    }

    private BucketRows rows(Level level, List<String> order) {
        return new BucketRows(out, wish(), parent, level, measures, order);
    }

    /** Ties go by the key. */
    private List<String> order(List<Aggregation.Order> asked, List<BucketKey> keys) {
        List<String> order = new ArrayList<>();
        for (Aggregation.Order by : Lists.concat(asked, List.of(new Aggregation.Order("_key", false)))) {
            if (by.path().equals("_key")) {
                keys.forEach(
                        key -> order.add(SortKey.of(key.name(), by.descending()).sql()));
                break;
            }
            order.add(measures.sortKey(by).sql());
        }
        return order;
    }

    private Level after(List<BucketKey> keys) {
        return keys.isEmpty() ? parent : keys.get(keys.size() - 1).level();
    }

    private Shape terms(Aggregation.TopTerms terms) {
        List<BucketKey> keys = new ArrayList<>();
        terms.keys()
                .forEach(key -> keys.add(BucketKey.of(
                        out,
                        after(keys),
                        key,
                        terms.keys().size() == 1 ? wish() : "by_" + key.values().field(),
                        false)));
        BucketRows rows = rows(after(keys), order(terms.order(), keys));
        rows.keepFrom(terms.fewest());
        boolean dropsNone = terms.fewest() <= 1
                && aggregation.children().stream()
                        .noneMatch(child -> child.kind() instanceof Aggregation.BucketSort
                                || (child.kind() instanceof Aggregation.Scripted script && script.selects()));
        Optional<String> all = dropsNone ? Optional.of(rows.countAll()) : Optional.empty();
        rows.limit(0, terms.size());
        ReplyPart key = (bucket, row, results) -> {
            if (keys.size() == 1) {
                keys.get(0).write(bucket, row);
            } else {
                ArrayNode parts = bucket.putArray("key");
                keys.forEach(
                        part -> parts.add(printed(part, row.text(part.name()).orElseThrow(), true)));
                bucket.put(
                        "key_as_string",
                        parts.valueStream().map(JsonNode::asText).collect(Collectors.joining("|")));
            }
        };
        return new Shape(
                rows,
                keys,
                key,
                (into, found) -> all.ifPresent(column -> into.put("doc_count_error_upper_bound", 0)
                        .put(
                                "sum_other_doc_count",
                                found.isEmpty()
                                        ? 0
                                        : found.get(0).count(column)
                                                - found.stream()
                                                        .mapToLong(row -> row.count(measures.count()))
                                                        .sum())));
    }

    private static JsonNode printed(BucketKey key, String text, boolean labelled) {
        return key.label()
                .apply(text)
                .filter(any -> labelled)
                .<JsonNode>map(JsonNodeFactory.instance::textNode)
                .orElseGet(() -> key.json().apply(text));
    }

    private Shape histogram(Aggregation.Histogram histogram) {
        BucketKey key = BucketKey.of(out, parent, histogram.key(), wish(), false);
        boolean timed = histogram.key() instanceof Aggregation.ByTime;
        boolean shifted = histogram.key() instanceof Aggregation.ByNumber number
                ? number.offset() != 0
                : ((Aggregation.ByTime) histogram.key()).interval().offset() != 0;
        Aggregation.Bounds hard = histogram.hard();
        if (shifted
                && (hard.min().isPresent()
                        || hard.max().isPresent()
                        || (timed
                                && (histogram.extended().min().isPresent()
                                        || histogram.extended().max().isPresent())))) {
            out.remark(QueryCode.QUERY_EDGE_DIFFERS, aggregation.clause(), Rendering.text("edge.bounds"));
        }
        // Hard bounds test the key: times after rounding them, and numbers as they are.
        Function<JsonNode, String> limit =
                timed ? key.literal() : number -> ValueSql.ofDouble(NumberScale.read(number));
        Level level = key.level()
                .where(hard.min()
                        .map(min -> Condition.of(key.key().value(), ">=", limit.apply(min)))
                        .orElse(Condition.TRUE))
                .where(hard.max()
                        .map(max -> Condition.of(key.key().value(), timed ? "<" : "<=", limit.apply(max)))
                        .orElse(Condition.TRUE));
        BucketRows rows = rows(level, order(histogram.order(), List.of(key)));
        rows.keepFrom(histogram.fewest());
        if (histogram.fewest() == 0) {
            rows.fill(
                    key,
                    histogram.extended().min().map(key.literal()),
                    histogram.extended().max().map(key.literal()));
        }
        return new Shape(
                rows,
                List.of(key),
                (bucket, row, results) -> key.write(bucket, row),
                (into, found) -> keyIf(histogram.keyed(), into, true));
    }

    /** Turns the list of buckets into an object by their keys. */
    private static void keyIf(boolean keyed, ObjectNode aggregation, boolean repeatsKey) {
        if (keyed) {
            JsonNode list = aggregation.path("buckets");
            ObjectNode byKey = aggregation.putObject("buckets");
            list.forEach(bucket -> byKey.set(
                    bucket.path("key_as_string").asText(bucket.path("key").asText()),
                    repeatsKey ? bucket : ((ObjectNode) bucket).without("key")));
        }
    }

    private Shape composite(Aggregation.Composite composite) {
        List<BucketKey> keys = new ArrayList<>();
        List<SortKey> byValue = new ArrayList<>();
        List<String> byName = new ArrayList<>();
        List<Optional<String>> last = new ArrayList<>();
        for (Aggregation.Composite.Part part : composite.parts()) {
            BucketKey key = BucketKey.of(out, after(keys), part.key(), part.name(), part.keepsMissing());
            boolean nullsFirst = part.keepsMissing() ? part.missingFirst() : !part.descending();
            keys.add(key);
            byValue.add(new SortKey(key.key().value(), part.descending(), nullsFirst));
            byName.add(new SortKey(key.name(), part.descending(), nullsFirst).sql());
            // The key of a histogram is taken as it is: rounding it again could give the one before.
            last.add(Optional.of(composite.after().path(part.name()))
                    .filter(value -> value.isValueNode() && !value.isNull())
                    .map(
                            part.key() instanceof Aggregation.ByNumber
                                    ? number -> ValueSql.ofDouble(NumberScale.read(number))
                                    : key.literal()));
        }
        if (keys.isEmpty()) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusal(aggregation.clause(), "sources: []");
        }
        BucketRows rows = rows(
                after(keys).where(composite.after().isEmpty() ? Condition.TRUE : SortKey.after(byValue, last)), byName);
        rows.limit(0, composite.size());
        if (aggregation.children().stream()
                .anyMatch(child -> child.kind() instanceof Aggregation.BucketSort
                        || (child.kind() instanceof Aggregation.Scripted script && script.selects()))) {
            out.remark(QueryCode.QUERY_PART_LEFT_OUT, aggregation.clause(), "after_key");
        }
        ReplyPart key = (bucket, row, results) -> {
            ObjectNode parts = bucket.putObject("key");
            for (int i = 0; i < keys.size(); i++) {
                BucketKey own = keys.get(i);
                Aggregation.Composite.Part part = composite.parts().get(i);
                Optional<String> text = row.text(own.name());
                boolean flag = text.flatMap(own.label())
                        .filter(label -> label.matches("true|false"))
                        .isPresent();
                JsonNode value = text.map(printed -> printed(
                                own,
                                printed,
                                part.key().values().dates().format().isPresent()))
                        .orElse(parts.nullNode());
                parts.set(part.name(), flag ? parts.booleanNode(value.asBoolean()) : value);
            }
        };
        return new Shape(rows, keys, key, (into, found) -> into.path("buckets")
                .forEach(bucket -> into.set("after_key", bucket.path("key"))));
    }

    /** Each document is tried against each label, so that it may count in several buckets. */
    private Shape listed(Aggregation.Listed listed) {
        Map<String, Aggregation.Listed.Bucket> byLabel = new LinkedHashMap<>();
        listed.buckets()
                .forEach(bucket -> byLabel.put(
                        bucket.label() + (byLabel.containsKey(bucket.label()) ? " #" + byLabel.size() : ""), bucket));
        String labels = "[" + Lists.join(byLabel.keySet(), Sql::literal, ", ") + "]";
        String name = out.name(wish());
        String label = out.name("label");
        QuerySql queries = new QuerySql(out, parent.scope(), false);
        Condition belongs = Condition.any(
                Lists.map(byLabel.entrySet(), bucket -> Condition.of(label, "=", Sql.literal(bucket.getKey()))
                        .and(queries.condition(bucket.getValue().query()))));
        Level level = parent.exploded("explode", labels, out.name("labels"), label)
                .where(belongs)
                .keyed(new Level.Key(name, label, false));
        BucketRows rows = rows(level, List.of("array_position(" + labels + ", " + name + ")"));
        rows.fill(labels);
        ReplyPart key = (bucket, row, results) -> bucket.setAll(
                Objects.requireNonNull(byLabel.get(row.text(name).orElse(""))).head());
        return new Shape(rows, List.of(), key, (into, found) -> keyIf(listed.keyed(), into, false));
    }

    /** Doris has no geohash, so the keys are the numbers of a cell's column and row. */
    private Shape grid(Aggregation.GeohashGrid grid) {
        out.remark(QueryCode.QUERY_EDGE_DIFFERS, aggregation.clause(), Rendering.text("edge.cells"));
        Operands.Coordinates point =
                new Operands(out, parent.scope()).point(grid.field()).orElse(new Operands.Coordinates("NULL", "NULL"));
        int bits = grid.precision() * GEOHASH_BITS;
        Level.Key across = cell(point.longitude(), 180, bits - bits / 2, "cell_x");
        Level.Key up = cell(point.latitude(), 90, bits / 2, "cell_y");
        BucketRows rows = rows(
                parent.where(Condition.isNull(point.latitude()).not())
                        .keyed(across)
                        .keyed(up),
                List.of(measures.count() + " DESC", across.name(), up.name()));
        rows.limit(0, grid.size());
        ReplyPart key = (bucket, row, results) -> {
            StringBuilder hash = new StringBuilder();
            int digit = 0;
            for (int bit = 0; bit < bits; bit++) {
                long cell = bit % 2 == 0
                        ? row.count(across.name()) >> (bits - bits / 2 - 1 - bit / 2)
                        : row.count(up.name()) >> (bits / 2 - 1 - bit / 2);
                digit = (digit << 1 | (int) (cell & 1)) % GEOHASH_DIGITS.length();
                hash.append(bit % GEOHASH_BITS == GEOHASH_BITS - 1 ? GEOHASH_DIGITS.substring(digit, digit + 1) : "");
            }
            bucket.put("key", hash.toString());
        };
        Comparator<JsonNode> order = Comparator.<JsonNode>comparingLong(
                        bucket -> bucket.path("doc_count").asLong())
                .thenComparing(bucket -> bucket.path("key").asText());
        return new Shape(
                rows,
                List.of(),
                key,
                (into, found) -> into.set(
                        "buckets",
                        into.arrayNode()
                                .addAll(into.path("buckets")
                                        .valueStream()
                                        .sorted(order.reversed())
                                        .toList())));
    }

    private Level.Key cell(String coordinate, int most, int bits, String wish) {
        long cells = 1L << bits;
        return new Level.Key(
                out.name(wish),
                "LEAST(CAST(floor((%s + %d) / %d * %d) AS BIGINT), %d)"
                        .formatted(coordinate, most, 2 * most, cells, cells - 1),
                false);
    }
}
