package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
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

/** What each kind of aggregation groups by, which buckets it keeps, and how the reply names them. */
record BucketsSql(Rendering out, Aggregation aggregation, Level parent, Measures measures) {
    private static final String GEOHASH_DIGITS = "0123456789bcdefghjkmnpqrstuvwxyz";
    private static final int GEOHASH_BITS = 5;
    private static final Comparator<JsonNode> CELL_ORDER = Comparator.comparing(
                    (JsonNode cell) -> cell.path("doc_count").asLong())
            .thenComparing(cell -> cell.path("key").asText());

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
        for (Aggregation.Grouping key : terms.keys()) {
            String wish =
                    terms.keys().size() == 1 ? wish() : "by_" + key.values().field();
            keys.add(BucketKey.of(out, after(keys), key, wish, false));
        }
        BucketRows rows = rows(after(keys), order(terms.order(), keys));
        rows.keepFrom(terms.fewest());
        if (terms.fewest() > 1 && !terms.order().get(0).equals(new Aggregation.Order("_count", true))) {
            out.borderline(aggregation.clause(), "edge.fewest");
        }
        boolean dropsNone = terms.fewest() <= 1 && !aggregation.dropsBuckets();
        Optional<String> all = dropsNone ? Optional.of(rows.countAll()) : Optional.empty();
        rows.limit(0, terms.size());
        ReplyPart key = (bucket, row, results) -> {
            if (keys.size() == 1) {
                keys.get(0).write(bucket, row);
            } else {
                List<JsonNode> parts = Lists.map(keys, part -> part.labelled(row));
                bucket.putArray("key").addAll(parts);
                bucket.put("key_as_string", Lists.join(parts, JsonNode::asText, "|"));
            }
        };
        return new Shape(rows, keys, key, (into, found) -> all.ifPresent(column -> putOthers(into, found, column)));
    }

    private void putOthers(ObjectNode into, List<ResultRow> found, String all) {
        long shown =
                found.stream().mapToLong(row -> row.count(measures.count())).sum();
        into.put("doc_count_error_upper_bound", 0);
        into.put("sum_other_doc_count", found.isEmpty() ? 0 : found.get(0).count(all) - shown);
    }

    private Shape histogram(Aggregation.Histogram histogram) {
        BucketKey key = BucketKey.of(out, parent, histogram.key(), wish(), false);
        boolean timed = histogram.key() instanceof Aggregation.ByTime;
        boolean shifted = histogram.key() instanceof Aggregation.ByNumber number
                ? number.offset() != 0
                : ((Aggregation.ByTime) histogram.key()).interval().offset() != 0;
        Aggregation.Bounds hard = histogram.hard();
        Aggregation.Bounds extended = histogram.extended();
        if (shifted && (hard.any() || (timed && extended.any()))) {
            out.borderline(aggregation.clause(), "edge.bounds");
        }
        // Hard bounds test the key: times after rounding them, and numbers as they are.
        Optional<Condition> from = hard.min().map(min -> Condition.of(key.value(), ">=", key.unrounded(min)));
        Optional<Condition> to =
                hard.max().map(max -> Condition.of(key.value(), timed ? "<" : "<=", key.unrounded(max)));
        Level level = key.level().where(from.orElse(Condition.TRUE)).where(to.orElse(Condition.TRUE));
        BucketRows rows = rows(level, order(histogram.order(), List.of(key)));
        rows.keepFrom(histogram.fewest());
        if (histogram.fewest() == 0) {
            rows.fill(key, extended.min().map(key::literal), extended.max().map(key::literal));
        }
        ReplyPart named = (bucket, row, results) -> key.write(bucket, row);
        return new Shape(rows, List.of(key), named, (into, found) -> keyIf(histogram.keyed(), into, true));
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
            byValue.add(new SortKey(key.value(), part.descending(), nullsFirst));
            byName.add(new SortKey(key.name(), part.descending(), nullsFirst).sql());
            JsonNode value = composite.after().path(part.name());
            last.add(value.isValueNode() && !value.isNull() ? Optional.of(key.unrounded(value)) : Optional.empty());
        }
        Condition later = composite.after().isEmpty() ? Condition.TRUE : SortKey.after(byValue, last);
        BucketRows rows = rows(after(keys).where(later), byName);
        rows.limit(0, composite.size());
        if (aggregation.dropsBuckets()) {
            out.remark(QueryCode.QUERY_PART_LEFT_OUT.because(aggregation.clause(), "part.afterKey"));
        }
        ReplyPart key = (bucket, row, results) -> {
            ObjectNode parts = bucket.putObject("key");
            for (int i = 0; i < keys.size(); i++) {
                parts.set(composite.parts().get(i).name(), keys.get(i).part(row));
            }
        };
        return new Shape(rows, keys, key, (into, found) -> into.path("buckets")
                .forEach(bucket -> into.set("after_key", bucket.path("key"))));
    }

    /** Each document is tried against each label, so that it may count in several buckets. */
    private Shape listed(Aggregation.Listed listed) {
        Map<String, Aggregation.Listed.Bucket> byLabel = new LinkedHashMap<>();
        for (Aggregation.Listed.Bucket bucket : listed.buckets()) {
            byLabel.put(bucket.label() + (byLabel.containsKey(bucket.label()) ? " #" + byLabel.size() : ""), bucket);
        }
        String labels = "[" + Lists.join(byLabel.keySet(), Sql::literal, ", ") + "]";
        String name = out.name(wish());
        String label = out.name("label");
        QuerySql queries = new QuerySql(out, parent.scope(), false);
        Condition belongs = Condition.any(
                Lists.map(byLabel.entrySet(), bucket -> Condition.of(label, "=", Sql.literal(bucket.getKey()))
                        .and(queries.condition(bucket.getValue().query()))));
        Level level = parent.exploded("explode", labels, out.name("labels"), label)
                .where(belongs)
                .keyed(new Level.Key(name, label));
        BucketRows rows = rows(level, List.of("array_position(" + labels + ", " + name + ")"));
        rows.fill(labels);
        ReplyPart key = (bucket, row, results) -> bucket.setAll(
                Objects.requireNonNull(byLabel.get(row.text(name).orElse(""))).head());
        return new Shape(rows, List.of(), key, (into, found) -> keyIf(listed.keyed(), into, false));
    }

    /** Doris has no geohash, so the keys are the numbers of a cell's column and row. */
    private Shape grid(Aggregation.GeohashGrid grid) {
        out.borderline(aggregation.clause(), "edge.cells");
        Operands.Coordinates point =
                new Operands(out, parent.scope()).point(grid.field()).orElse(Operands.Coordinates.NONE);
        int bits = grid.precision() * GEOHASH_BITS;
        Level.Key across = cell(point.longitude(), 180, bits - bits / 2, "cell_x");
        Level.Key up = cell(point.latitude(), 90, bits / 2, "cell_y");
        Level level = parent.where(point.exists()).keyed(across).keyed(up);
        BucketRows rows = rows(level, List.of(measures.count() + " DESC", across.name(), up.name()));
        rows.limit(0, grid.size());
        ReplyPart key = (bucket, row, results) ->
                bucket.put("key", geohash(row.count(across.name()), row.count(up.name()), bits));
        return new Shape(rows, List.of(), key, (into, found) -> {
            List<JsonNode> cells = into.path("buckets")
                    .valueStream()
                    .sorted(CELL_ORDER.reversed())
                    .toList();
            into.putArray("buckets").addAll(cells);
        });
    }

    /** It takes the bits of the column and of the row in turn. */
    private static String geohash(long across, long up, int bits) {
        StringBuilder hash = new StringBuilder();
        int digit = 0;
        for (int bit = 0; bit < bits; bit++) {
            long cell = bit % 2 == 0 ? across >> (bits - bits / 2 - 1 - bit / 2) : up >> (bits / 2 - 1 - bit / 2);
            digit = (digit << 1 | (int) (cell & 1)) % GEOHASH_DIGITS.length();
            hash.append(bit % GEOHASH_BITS == GEOHASH_BITS - 1 ? GEOHASH_DIGITS.substring(digit, digit + 1) : "");
        }
        return hash.toString();
    }

    private Level.Key cell(String coordinate, int most, int bits, String wish) {
        long cells = 1L << bits;
        String number = "floor((" + coordinate + " + " + most + ") / " + 2 * most + " * " + cells + ")";
        return new Level.Key(out.name(wish), "LEAST(CAST(" + number + " AS BIGINT), " + (cells - 1) + ")");
    }
}
