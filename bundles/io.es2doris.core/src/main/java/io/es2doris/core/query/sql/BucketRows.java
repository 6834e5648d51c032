package io.es2doris.core.query.sql;

import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.Limit;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Optional;

/** The query that has a row for each bucket of one aggregation, as it grows from the GROUP BY through the pipelines. */
final class BucketRows {
    private final Rendering out;
    private final String wish;
    private final Level parent;
    private final Level level;
    private final Measures measures;
    private Select select;
    private List<String> order;
    private boolean mayBeEmpty;
    private boolean partial;

    /** @param level the parent's documents, with this aggregation's keys */
    BucketRows(Rendering out, String wish, Level parent, Level level, Measures measures, List<String> order) {
        this.out = out;
        this.wish = wish;
        this.parent = parent;
        this.level = level;
        this.measures = measures;
        this.order = order;
        select = level.grouped().columns(measures.selected());
    }

    private Select.Named named(String stage) {
        return select.named(out.name(wish + "_" + stage));
    }

    String resolved(String path, Aggregation.Gaps gaps) {
        return measures.resolved(path, gaps, mayBeEmpty);
    }

    String over(List<String> apart, String frame) {
        return Select.over(Lists.concat(parent.names(), apart), order, frame);
    }

    void keepFrom(int documents) {
        if (documents > 1) {
            select.having(Condition.of("COUNT(*)", ">=", String.valueOf(documents)));
            partial = true;
        }
    }

    /** Adds the sum of all the counts under one parent, and returns its column. */
    String countAll() {
        String all = out.name("all_count");
        select.column("SUM(COUNT(*)) " + Select.over(Lists.map(parent.keys(), Level.Key::value), List.of(), ""), all);
        return all;
    }

    /** Keeps a stretch of each parent's buckets. */
    void limit(int skipped, int count) {
        partial = true;
        if (parent.keys().isEmpty()) {
            select.orderBy(order).limit(skipped, count);
            return;
        }
        String position = out.name("position");
        add("ROW_NUMBER() " + over(List.of(), ""), position, "counted");
        select = named("ranked").select().whereWithin(position, skipped, count);
    }

    void add(String value, String name, String stage) {
        select = named(stage).select().columns(List.of("*")).column(value, name);
    }

    void keep(Condition condition) {
        select = named("unfiltered").select().where(condition);
        partial = true;
    }

    /** Ties stay in the order that they had. */
    void sortFirstBy(List<String> keys) {
        select = named("unsorted").select();
        order = Lists.concat(keys, order);
    }

    /** Adds the buckets that the request lists and that have no documents. */
    void fill(String labels) {
        String key = level.names().get(parent.keys().size());
        Select all = parent.buckets()
                .map(Select.Named::select)
                .orElseGet(() -> new Select("(SELECT 1 AS one) " + out.name("once")));
        all.columns(level.names()).join(Select.lateralView("explode", labels, out.name("labels"), key));
        fill(named("counted"), all);
    }

    /** Adds the empty buckets between a histogram's first and last, and out to its bounds. */
    void fill(BucketKey key, Optional<String> from, Optional<String> to) {
        Select.Named counted = named("counted");
        Select span = counted.select();
        String holder = counted.name();
        if ((from.isPresent() || to.isPresent()) && parent.buckets().isPresent()) {
            holder = parent.buckets().get().name();
            span = parent.buckets().get().select().using(counted).join(parent.leftJoin(holder, counted.name()));
        }
        List<String> parentKeys = Lists.map(parent.names(), (holder + ".")::concat);
        String first = out.name("first_key");
        String last = out.name("last_key");
        span.columns(parentKeys)
                .column(widened("LEAST", "MIN(" + key.name() + ")", from), first)
                .column(widened("GREATEST", "MAX(" + key.name() + ")", to), last)
                .groupBy(parentKeys);
        BucketKey.Scale scale = key.scale().orElseThrow();
        String step = out.name("step");
        // Elasticsearch refuses more buckets; Doris would try to make any number.
        String count = "CAST(LEAST(" + scale.steps(first, last) + ", " + Limit.BUCKETS.most() + ") + 1 AS INT)";
        Select keys = span.named(out.name(wish + "_span")).select().columns(parent.names());
        keys.column(scale.plus(first, step), key.name());
        fill(counted, keys.join(Select.lateralView("explode_numbers", count, out.name("steps"), step)));
    }

    private static String widened(String function, String seen, Optional<String> bound) {
        return bound.map(limit -> function + "(COALESCE(" + seen + ", " + limit + "), " + limit + ")")
                .orElse(seen);
    }

    private void fill(Select.Named counted, Select keys) {
        Select.Named all = keys.named(out.name(wish + "_keys"));
        select = new Select(all.name())
                .using(counted)
                .using(all)
                .join(level.leftJoin(all.name(), counted.name()))
                .columns(Lists.map(level.names(), name -> all.name() + "." + name))
                .columns(measures.filled(counted.name()))
                .named(out.name(wish + "_filled"))
                .select();
        mayBeEmpty = true;
    }

    /** The documents of the buckets that are left. It must be asked before {@link #statement}. */
    Level kept() {
        return level.having(named("buckets"), partial);
    }

    Select statement() {
        return select.orderBy(Lists.concat(parent.names(), order));
    }
}
