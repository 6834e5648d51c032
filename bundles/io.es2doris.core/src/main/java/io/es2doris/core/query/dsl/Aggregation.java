package io.es2doris.core.query.dsl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.text.Lists;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** @param clause its path in the request */
public record Aggregation(String name, String clause, Kind kind, JsonNode meta, List<Aggregation> children) {
    /** Whether a pipeline inside it may drop some of its buckets. */
    public boolean dropsBuckets() {
        return children.stream()
                .map(Aggregation::kind)
                .anyMatch(inner -> inner instanceof BucketSort || (inner instanceof Scripted script && script.selects));
    }

    public sealed interface Kind {}

    /**
     * @param missing stands in where a document has no value
     * @param type the field is taken to have if no index maps it
     */
    public record Values(String field, Optional<String> missing, DateStyle dates, Optional<String> type) {}

    /** What makes a bucket's key of a value. */
    public sealed interface Grouping {
        Values values();
    }

    public record ByValue(Values values, Optional<Query.OfValue> include, Optional<Query.OfValue> exclude)
            implements Grouping {}

    public record ByNumber(Values values, double interval, double offset) implements Grouping {}

    public record ByTime(Values values, TimeInterval interval) implements Grouping {}

    /** @param path _key, _count, or that of a metric */
    public record Order(String path, boolean descending) {}

    public record Bounds(Optional<JsonNode> min, Optional<JsonNode> max) {
        public boolean any() {
            return min.isPresent() || max.isPresent();
        }
    }

    public record TopTerms(List<Grouping> keys, int size, int fewest, List<Order> order) implements Kind {}

    public record Histogram(Grouping key, int fewest, List<Order> order, Bounds extended, Bounds hard, boolean keyed)
            implements Kind {}

    public record GeohashGrid(String field, int precision, int size) implements Kind {}

    /** @param after the key of the last bucket of the page before */
    public record Composite(List<Part> parts, int size, JsonNode after) implements Kind {
        public record Part(String name, Grouping key, boolean descending, boolean keepsMissing, boolean missingFirst) {}
    }

    /** Buckets that the request lists, as ranges or as filters. A document may be in several. */
    public record Listed(List<Bucket> buckets, boolean keyed) implements Kind {
        /** @param head what the reply says of it, such as its key and bounds */
        public record Bucket(String label, Query query, ObjectNode head) {}
    }

    public record Filtered(Query query) implements Kind {}

    public record Global() implements Kind {}

    public record InNested(String path) implements Kind {}

    public record TopHits(HitPage page) implements Kind {}

    public enum Statistic {
        MIN,
        MAX,
        SUM,
        AVG,
        VALUE_COUNT,
        CARDINALITY,
        STATS,
        EXTENDED_STATS,
        PERCENTILES,
        GEO_CENTROID
    }

    /** @param numbers the percents of percentiles, or the sigma of extended statistics */
    public record Metric(Statistic statistic, Values values, List<Double> numbers, boolean keyed) implements Kind {}

    /** What a pipeline takes for the value of a bucket that has none, or no documents. */
    public enum Gaps {
        SKIP,
        INSERT_ZEROS,
        KEEP_VALUES
    }

    /** Works on the buckets of the aggregation that holds it. */
    public sealed interface Pipeline extends Kind {
        Collection<String> paths();

        Gaps gaps();
    }

    /** @param selects whether it drops buckets, and adds no value */
    public record Scripted(Map<String, String> variables, Formula formula, boolean selects, Gaps gaps)
            implements Pipeline {
        @Override
        public Collection<String> paths() {
            return variables.values();
        }
    }

    /** @param unit for a derivative, the seconds to give its rate in */
    public record Difference(List<String> paths, int lag, Optional<Integer> unit, Gaps gaps) implements Pipeline {}

    /** @param window none for all the buckets so far */
    public record Running(List<String> paths, Statistic statistic, Optional<Integer> window, int shift, Gaps gaps)
            implements Pipeline {}

    public record BucketSort(List<Order> order, int from, int size, Gaps gaps) implements Pipeline {
        @Override
        public Collection<String> paths() {
            return Lists.map(order, Order::path);
        }
    }

    /** A statistic of the buckets of the aggregation beside it. */
    public record OfSibling(Statistic statistic, String sibling, String path, Gaps gaps) implements Kind {}
}
