package io.es2doris.core.query.sql;

import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The documents of each bucket at one depth of the aggregations.
 *
 * @param from the table, with a row for each key of a document that has several
 * @param keys those of all the buckets around
 * @param buckets has a row for each bucket, unless there are no keys
 * @param limit the nearest level around that keeps only some of its buckets
 */
record Level(
        RowScope scope,
        String from,
        Condition where,
        List<Key> keys,
        Optional<Select.Named> buckets,
        Optional<Level> limit) {
    /** @param joinable gives a key the form in which it is joined on */
    record Key(String name, String value, boolean nullable, UnaryOperator<String> joinable) {
        Key(String name, String value) {
            this(name, value, false, UnaryOperator.identity());
        }

        String equalTo(String one, String other) {
            return joinable.apply(one) + (nullable ? " <=> " : " = ") + joinable.apply(other);
        }
    }

    static Level of(RowScope scope, Condition where) {
        return new Level(scope, scope.from(), where, List.of(), Optional.empty(), Optional.empty());
    }

    List<String> names() {
        return Lists.map(keys, Key::name);
    }

    Level where(Condition more) {
        return new Level(scope, from, where.and(more), keys, buckets, limit);
    }

    Level joined(RowScope inner, String joins) {
        return new Level(inner, from + joins, where, keys, buckets, limit);
    }

    /** With a row for each element of the array. */
    Level exploded(String function, String array, String view, String element) {
        return joined(scope, "\n" + Select.lateralView(function, array, view, element));
    }

    Level keyed(Key key) {
        return new Level(scope, from, where, Lists.concat(keys, List.of(key)), buckets, limit);
    }

    /** @param some whether there are documents whose buckets are not among these */
    Level having(Select.Named rows, boolean some) {
        Level whole = new Level(scope, from, where, keys, Optional.of(rows), limit);
        return some ? new Level(scope, from, where, keys, Optional.of(rows), Optional.of(whole)) : whole;
    }

    /** Begins a query of the documents, with their keys. */
    Select documents() {
        Select select = new Select(from).where(where).columns(Lists.map(keys, key -> Select.as(key.value, key.name)));
        limit.ifPresent(outer -> {
            Select.Named kept = outer.buckets.orElseThrow();
            String on = Lists.join(outer.keys, key -> key.equalTo(key.value, kept.name() + "." + key.name), " AND ");
            select.using(kept).join("LEFT SEMI JOIN " + kept.name() + " ON " + on);
        });
        return select;
    }

    Select grouped() {
        return documents().groupBy(names());
    }

    /** Joins two named queries that both have these keys. */
    String leftJoin(String left, String right) {
        return "LEFT JOIN " + right + " ON "
                + Lists.join(keys, key -> key.equalTo(left + "." + key.name, right + "." + key.name), " AND ");
    }
}
