package io.es2doris.core.query.sql;

import io.es2doris.core.text.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A condition in SQL. NULL counts as false, as in a WHERE. A negation is pushed down to the single tests, each of which
 * knows its opposite; so it keeps the rows that lack a value, as {@code must_not} does, and can still use an index.
 */
public sealed interface Condition {
    Condition TRUE = new Junction(true, List.of());
    Condition FALSE = new Junction(false, List.of());

    Condition not();

    String sql();

    /** @param subject the value whose being NULL makes both forms NULL; empty if there is none */
    record Test(String sql, String opposite, String subject) implements Condition {
        @Override
        public Condition not() {
            Condition turned = new Test(opposite, sql, "");
            return subject.isEmpty() ? turned : isNull(subject).or(turned);
        }
    }

    record Junction(boolean all, List<Condition> parts) implements Condition {
        @Override
        public Condition not() {
            return join(!all, Lists.map(parts, Condition::not));
        }

        @Override
        public String sql() {
            return parts.isEmpty()
                    ? (all ? "TRUE" : "FALSE")
                    : Lists.join(parts, Condition::operand, all ? " AND " : " OR ");
        }
    }

    /** In brackets, unless it is a single test. */
    default String operand() {
        return this instanceof Junction junction && !junction.parts.isEmpty() ? "(" + sql() + ")" : sql();
    }

    /** With a line for each of its outermost parts, and of theirs where that would be long. */
    default String lines(String indent) {
        if (!(this instanceof Junction junction) || junction.parts.isEmpty()) {
            return sql();
        }
        return Lists.join(
                junction.parts,
                part -> part instanceof Junction && part.sql().length() > 100
                        ? "(" + part.lines(indent + "  ") + ")"
                        : part.operand(),
                "\n" + indent + (junction.all ? "AND " : "OR "));
    }

    /** The value where it holds, and NULL elsewhere. */
    default String guarding(String value) {
        return equals(TRUE) ? value : "IF(" + sql() + ", " + value + ", NULL)";
    }

    default Condition and(Condition other) {
        return all(List.of(this, other));
    }

    default Condition or(Condition other) {
        return any(List.of(this, other));
    }

    static Condition all(List<Condition> conditions) {
        return join(true, conditions);
    }

    static Condition any(List<Condition> conditions) {
        return join(false, conditions);
    }

    private static Condition join(boolean all, List<Condition> conditions) {
        List<Condition> parts = conditions.stream()
                .flatMap(part ->
                        part instanceof Junction same && same.all == all ? same.parts.stream() : Stream.of(part))
                .distinct()
                .toList();
        Condition decisive = all ? FALSE : TRUE;
        return parts.contains(decisive)
                ? decisive
                : parts.size() == 1 ? parts.get(0) : new Junction(all, all ? parts : keptApart(parts));
    }

    /** The planner would make one arrays_overlap of three array_contains, and that misses an array with a NULL in it. */
    private static List<Condition> keptApart(List<Condition> alternatives) {
        Predicate<Condition> merged =
                part -> part instanceof Test test && test.sql.startsWith("array_contains(") && test.sql.endsWith(")");
        return Lists.filter(alternatives, merged).size() < 3
                ? alternatives
                : Lists.map(
                        alternatives,
                        part -> merged.test(part)
                                ? new Test(part.sql() + " = TRUE", part.not().sql(), "")
                                : part);
    }

    static Condition atLeast(int count, List<Condition> conditions) {
        if (count <= 1 || count >= conditions.size()) {
            return count <= 0 ? TRUE : count > conditions.size() ? FALSE : join(count > 1, conditions);
        }
        String sum = Lists.join(conditions, part -> "IF(" + part.sql() + ", 1, 0)", " + ");
        return new Test(sum + " >= " + count, sum + " < " + count, "");
    }

    static Condition isNull(String value) {
        return new Test(value + " IS NULL", value + " IS NOT NULL", "");
    }

    static Condition isSet(String value) {
        return isNull(value).not();
    }

    /** Doris 2.1's planner fails on a NOT before most functions. */
    static Condition of(String sql) {
        return new Test(sql, "IF(" + sql + ", 1, 0) = 0", "");
    }

    static Condition of(String value, String operator, String other) {
        String opposite =
                switch (operator) {
                    case "=" -> "<>";
                    case "<" -> ">=";
                    case "<=" -> ">";
                    case ">" -> "<=";
                    case ">=" -> "<";
                    case "IN", "LIKE" -> "NOT " + operator;
                    default -> "";
                };
        String sql = value + " " + operator + " " + other;
        return operator.equals("REGEXP")
                ? of(sql)
                : new Test(sql, opposite.isEmpty() ? "NOT (" + sql + ")" : value + " " + opposite + " " + other, value);
    }

    /** Doris takes no expression of more than 10,000 parts. */
    static Condition in(String value, List<String> literals) {
        List<List<String>> lists = Lists.slices(new LinkedHashSet<>(literals), 5000);
        return any(Lists.map(
                lists,
                some -> some.size() == 1
                        ? of(value, "=", some.get(0))
                        : of(value, "IN", "(" + String.join(", ", some) + ")")));
    }
}
