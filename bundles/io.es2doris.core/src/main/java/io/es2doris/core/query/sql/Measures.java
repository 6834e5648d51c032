package io.es2doris.core.query.sql;

import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The numbers that one statement gives for each bucket, by the paths under which orders and pipelines name them. */
final class Measures {
    /**
     * @param ofNothing its value in a bucket with no documents: 0 or NULL
     * @param nullOrder which end its NULL sorts at, as the sign of an infinity; 0 for last in both directions
     * @param number makes a DOUBLE of it
     */
    record Measure(String name, String value, String ofNothing, int nullOrder, UnaryOperator<String> number) {
        static Measure of(String name, String value, String ofNothing) {
            return new Measure(name, value, ofNothing, 0, column -> "CAST(" + column + " AS DOUBLE)");
        }
    }

    static final String COUNT = "_count";

    private final Map<String, Measure> byPath = new LinkedHashMap<>();
    private final List<String> apart = new ArrayList<>();

    /** Begins the numbers of a statement with the count of its documents. */
    static Measures counting(String name) {
        Measures measures = new Measures();
        measures.add(COUNT, Measure.of(name, "COUNT(*)", "0"));
        return measures;
    }

    String addCount(String path, String name, Condition guard) {
        return add(path, Measure.of(name, "COUNT(" + guard.guarding("1") + ")", "0"));
    }

    /** Notes an aggregation whose numbers are in a statement of their own. */
    void keepApart(String path) {
        apart.add(path);
    }

    /** Returns the name of its column. */
    String add(String path, Measure measure) {
        byPath.put(path, measure);
        return measure.name;
    }

    String count() {
        return get(COUNT).name;
    }

    /** Also by the other spellings, such as {@code stats[max]}, {@code avg.value} and {@code errors.doc_count}. */
    Measure get(String path) {
        String dotted = path.replaceFirst("\\[([^\\[]*)]$", ".$1");
        String counted = dotted.replaceFirst("\\.(doc|)_count$", "") + ">" + COUNT;
        for (String spelling : List.of(path, dotted, dotted + ".0", dotted.replaceFirst("\\.value$", ""), counted)) {
            Measure measure = byPath.get(spelling);
            if (measure != null) {
                return measure;
            }
        }
        throw apart.stream().anyMatch(own -> dotted.matches(Pattern.quote(own) + "([.>].*)?"))
                ? QueryCode.QUERY_METRIC_APART.refusal(path)
                : QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(path, "clause.path");
    }

    List<String> selected() {
        return Lists.map(byPath.values(), measure -> Select.as(measure.value, measure.name));
    }

    /** From a LEFT JOIN, which has NULLs for a bucket with no documents. */
    List<String> filled(String counted) {
        return Lists.map(byPath.values(), measure -> {
            String column = counted + "." + measure.name;
            return measure.ofNothing.equals("NULL")
                    ? column
                    : Select.as("COALESCE(" + column + ", " + measure.ofNothing + ")", measure.name);
        });
    }

    SortKey sortKey(Aggregation.Order order) {
        Measure measure = get(order.path());
        boolean nullsFirst = measure.nullOrder != 0 && (measure.nullOrder > 0) == order.descending();
        return measure.ofNothing.equals("NULL")
                ? new SortKey(measure.name, order.descending(), nullsFirst)
                : SortKey.of(measure.name, order.descending());
    }

    /** As a pipeline reads it, with NULL for a gap. */
    String resolved(String path, Aggregation.Gaps gaps, boolean mayBeEmpty) {
        Measure measure = get(path);
        String value = measure.number.apply(measure.name);
        if (mayBeEmpty && !path.equals(COUNT) && gaps != Aggregation.Gaps.KEEP_VALUES) {
            value = "IF(" + count() + " > 0, " + value + ", NULL)";
        }
        return gaps == Aggregation.Gaps.INSERT_ZEROS && !path.equals(COUNT) ? "COALESCE(" + value + ", 0)" : value;
    }
}
