package io.es2doris.core.query.sql;

import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One SELECT while it is being written, with the named queries that it builds on. */
final class Select {
    private static final int WIDTH = 100;

    /** A query under a name, for a WITH clause. Its definitions end with its own. */
    record Named(String name, Map<String, String> definitions) {
        /** Begins a query of its rows. */
        Select select() {
            return new Select(name).using(this);
        }
    }

    private final Map<String, String> definitions = new LinkedHashMap<>();
    private final List<String> columns = new ArrayList<>();
    private final List<String> groups = new ArrayList<>();
    private String from;
    private Condition where = Condition.TRUE;
    private Condition having = Condition.TRUE;
    private List<String> order = List.of();
    private String limit = "";

    Select(String from) {
        this.from = from;
    }

    Select using(Named other) {
        definitions.putAll(other.definitions);
        return this;
    }

    /** With none, it selects all. */
    Select columns(Collection<String> more) {
        columns.addAll(more);
        return this;
    }

    Select column(String value, String name) {
        return columns(List.of(as(value, name)));
    }

    static String as(String value, String name) {
        return value.equals(name) ? name : value + " AS " + name;
    }

    Select join(String clause) {
        from += "\n" + clause;
        return this;
    }

    /** Gives a row for each element. */
    static String lateralView(String function, String argument, String view, String element) {
        return "LATERAL VIEW " + function + "(" + argument + ") " + view + " AS " + element;
    }

    Select where(Condition condition) {
        where = where.and(condition);
        return this;
    }

    /** Keeps a stretch of rows that are numbered from 1. */
    Select whereWithin(String position, long skipped, long count) {
        return where(skipped == 0 ? Condition.TRUE : Condition.of(position, ">", String.valueOf(skipped)))
                .where(Condition.of(position, "<=", String.valueOf(skipped + count)));
    }

    Select groupBy(List<String> keys) {
        groups.addAll(keys);
        return this;
    }

    Select having(Condition condition) {
        having = having.and(condition);
        return this;
    }

    Select orderBy(List<String> keys) {
        order = keys;
        return this;
    }

    Select limit(long skipped, long count) {
        limit = "\nLIMIT " + count + (skipped == 0 ? "" : " OFFSET " + skipped);
        return this;
    }

    static String over(List<String> partition, List<String> order, String frame) {
        return "OVER (" + (clause(" PARTITION BY ", partition) + clause(" ORDER BY ", order) + frame).strip() + ")";
    }

    private static String clause(String words, List<String> items) {
        return items.isEmpty() ? "" : words + String.join(", ", items);
    }

    Named named(String name) {
        Map<String, String> all = new LinkedHashMap<>(definitions);
        all.put(name, body(""));
        return new Named(name, all);
    }

    /** In brackets, to stand in a condition. */
    String subquery() {
        return "(\n" + body("").replaceAll("(?md)^", "    ") + ")";
    }

    private String body(String hint) {
        String list = columns.isEmpty() ? "*" : String.join(", ", columns);
        return "SELECT" + hint + (list.length() <= WIDTH ? " " + list : "\n  " + String.join(",\n  ", columns))
                + "\nFROM " + from
                + (where.equals(Condition.TRUE) ? "" : "\nWHERE " + where.lines("  "))
                + clause("\nGROUP BY ", groups)
                + (having.equals(Condition.TRUE) ? "" : "\nHAVING " + having.sql())
                + clause("\nORDER BY ", order)
                + limit;
    }

    String statement(String hint) {
        String with = Lists.join(
                definitions.entrySet(),
                named -> named.getKey() + " AS (\n" + named.getValue().replaceAll("(?md)^", "  ") + "\n)",
                ", ");
        return (with.isEmpty() ? "" : "WITH " + with + "\n") + body(hint);
    }
}
