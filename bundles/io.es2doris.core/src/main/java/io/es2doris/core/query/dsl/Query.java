package io.es2doris.core.query.dsl;

import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which documents match. A field is named as the request names it. */
public sealed interface Query {
    Query ALL = all(List.of());
    Query NONE = any(List.of());

    /** @param least how many of the optional ones must match */
    record Bool(List<Query> required, List<Query> optional, int least, List<Query> excluded) implements Query {}

    /** Matches nothing where the field's type cannot read the value. */
    record Lenient(Query query) implements Query {}

    record Nested(String path, Query query) implements Query {}

    /** The {@code count} documents that pass the filter and lie nearest to the vector. */
    record Nearest(String field, List<Double> vector, int count, Query filter) implements Query {}

    record Exists(String field) implements Query {}

    record InBox(String field, double top, double left, double bottom, double right) implements Query {}

    record InCircle(String field, double latitude, double longitude, double metres) implements Query {}

    /** A test that one value of a field must pass. */
    sealed interface OfValue extends Query {
        String field();

        /** Those that it compares with as they are. */
        default List<String> values() {
            return List.of();
        }
    }

    record AnyOf(String field, List<String> values) implements OfValue {}

    record Range(String field, Optional<Bound> lower, Optional<Bound> upper, DateStyle dates) implements OfValue {
        @Override
        public List<String> values() {
            return Stream.concat(lower.stream(), upper.stream())
                    .map(Bound::text)
                    .toList();
        }
    }

    /** @param roundsUp whether a date stands for the last moment of what it names */
    record Bound(String text, boolean included, boolean roundsUp) {}

    record Like(String field, TermPattern pattern, boolean ignoresCase) implements OfValue {
        public TermPattern sought() {
            return ignoresCase ? pattern.inLowerCase() : pattern;
        }
    }

    /** On a field that is split into words. */
    record Match(String field, String text, Mode mode, int slop) implements OfValue {}

    enum Mode {
        ANY,
        ALL,
        PHRASE,
        PHRASE_PREFIX;

        static Mode of(Clause operator) {
            return operator.either("or", "and") ? ALL : ANY;
        }
    }

    static Query all(List<Query> queries) {
        return queries.size() == 1 ? queries.get(0) : new Bool(queries, List.of(), 0, List.of());
    }

    static Query any(List<Query> queries) {
        return queries.size() == 1 ? queries.get(0) : new Bool(List.of(), queries, 1, List.of());
    }

    static Query not(Query query) {
        return new Bool(List.of(), List.of(), 0, List.of(query));
    }

    /** By Lucene's rules: an optional clause is needed only where nothing else is required. */
    static Query bool(List<Query> required, List<Query> optional, List<Query> excluded, Optional<String> minimum) {
        int least = minimum.map(rule -> leastOf(optional.size(), rule)).orElse(0);
        int needed = !required.isEmpty() ? least : optional.isEmpty() ? 0 : Math.max(1, least);
        return new Bool(required, optional, needed, excluded);
    }

    /** @param rule a {@code minimum_should_match}, such as 2, -1, 75% or "2&lt;-25% 9&lt;-3" */
    private static int leastOf(int clauses, String rule) {
        int least = clauses;
        for (String step : Lists.words(rule.replaceAll("\\s*<\\s*", "<"))) {
            Matcher parts =
                    Pattern.compile("(?:(\\d{1,6})<)?([-+]?\\d{1,6})(%?)").matcher(step);
            if (!parts.matches()) {
                throw QueryCode.QUERY_VALUE_REFUSED.refusal("minimum_should_match", rule);
            } else if (parts.group(1) != null && clauses <= Integer.parseInt(parts.group(1))) {
                break;
            }
            int number = Integer.parseInt(parts.group(2));
            int count = parts.group(3).isEmpty() ? number : (int) (clauses * number * 0.01f);
            least = Math.max(0, number < 0 ? clauses + count : count);
        }
        return least;
    }
}
