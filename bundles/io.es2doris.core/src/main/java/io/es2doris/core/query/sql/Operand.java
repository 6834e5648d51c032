package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.es2doris.core.document.IpAddress;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.query.dsl.DateStyle;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.types.DorisType;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A field's values in SQL. As in Elasticsearch, a test holds if any one value passes it, and fails where there is none.
 *
 * @param stored one value, or if {@code many} an array
 * @param type of one value
 * @param zone in which a time is held
 * @param indexed makes of one stored value what the index holds
 * @param longest the most characters that are indexed
 */
record Operand(
        SearchField field,
        String stored,
        DorisType type,
        boolean many,
        ZoneId zone,
        UnaryOperator<String> indexed,
        Optional<Integer> longest) {

    /** Whose values are as the index holds them. */
    Operand(SearchField field, String stored, DorisType type, boolean many, ZoneId zone) {
        this(field, stored, type, many, zone, same -> same, Optional.empty());
    }

    /** Of a field that no document has. */
    static Operand absent(SearchField field) {
        DorisType type = usualType(field.kind());
        return new Operand(field, "CAST(NULL AS " + type.sql() + ")", type, false, ZoneOffset.UTC);
    }

    /** Of a value that has no column to give it a type. */
    static DorisType usualType(FieldKind kind) {
        return switch (kind) {
            case DATE, DATE_NANOS -> new DorisType.DateTime(DorisType.DateTime.MAX_DIGITS);
            case IP -> DorisType.Plain.IPV6;
            case BOOLEAN -> DorisType.Plain.BOOLEAN;
            case UNSIGNED_LONG -> DorisType.Plain.LARGEINT;
            case BYTE, SHORT, INTEGER, LONG -> DorisType.Plain.BIGINT;
            default -> kind.isString() ? DorisType.Plain.STRING : DorisType.Plain.DOUBLE;
        };
    }

    /** Whether Elasticsearch can calculate with its values, as it can with times and booleans too. */
    boolean isNumeric() {
        return !type.isString() && !type.isAddress();
    }

    /** One value that is already as the index holds it. */
    Operand holding(String value) {
        return new Operand(field, value, type, false, zone);
    }

    /** For a test that only a short text can pass, or that ignores what the index rounds off. */
    Operand plainly(boolean rounded) {
        return new Operand(field, stored, type, many, zone, rounded ? indexed : same -> same, Optional.empty());
    }

    /** As aggregations see it, to which even a date_nanos has only milliseconds. */
    Operand inMillis() {
        boolean finer = field.kind() == FieldKind.DATE_NANOS && type instanceof DorisType.DateTime;
        return finer ? new Operand(field, stored, type, many, zone, TimeSql::inMillis, longest) : this;
    }

    private Condition isShort(String value) {
        return longest.map(limit -> Condition.of("char_length(" + value + ")", "<=", String.valueOf(limit)))
                .orElse(Condition.TRUE);
    }

    private String element() {
        return many ? Lambda.ITEM : stored;
    }

    Condition any(Function<String, Condition> test) {
        Condition passes = test.apply(indexed.apply(element())).and(isShort(element()));
        if (!many || passes.equals(Condition.FALSE)) {
            return passes;
        }
        String count = Lambda.call("array_count", passes.sql(), stored);
        return new Condition.Test(count + " > 0", count + " = 0", "");
    }

    Condition exists() {
        return any(value -> longest.isPresent() ? Condition.TRUE : Condition.isSet(element()));
    }

    /** The one value or NULL; or if {@code many}, the array without NULLs. */
    String values() {
        if (!many) {
            return isShort(stored).guarding(indexed.apply(stored));
        }
        Condition kept = longest.isEmpty() ? Condition.isSet(element()) : isShort(element());
        return Lambda.map(indexed, Lambda.call("array_filter", kept.sql(), stored));
    }

    /** The same, each changed. */
    String values(UnaryOperator<String> change) {
        return many ? Lambda.map(change, values()) : change.apply(values());
    }

    /** An array of its values without repeats. */
    String distinct(String array) {
        return Lambda.map(this::fromPortable, "array_distinct(" + Lambda.map(this::portable, array) + ")");
    }

    /** An address as text. Doris 2.1 refuses one in IF, COALESCE and array_distinct, and a join on one crashes its back end. */
    String portable(String value) {
        return type.isAddress() ? "CAST(" + value + " AS STRING)" : value;
    }

    private String fromPortable(String value) {
        return type.isAddress() ? "CAST(" + value + " AS " + type.sql() + ")" : value;
    }

    /** With a value that stands in where a document has none. */
    Operand orElse(String literal) {
        String typed =
                type.isTime() && !literal.startsWith("CAST") ? "CAST(" + literal + " AS " + type.sql() + ")" : literal;
        String filled = many
                ? "IF(" + exists().sql() + ", " + values() + ", array(" + typed + "))"
                : fromPortable("COALESCE(" + portable(values()) + ", " + portable(typed) + ")");
        return new Operand(field, filled, type, many, zone);
    }

    /** The least or the greatest value. Doris 2.1 has no array_min for texts. */
    String extreme(boolean greatest) {
        if (!many) {
            return values();
        }
        return field.kind().isNumber()
                ? (greatest ? "array_max(" : "array_min(") + values() + ")"
                : "element_at(array_sort(" + values() + "), " + (greatest ? "-1)" : "1)");
    }

    /** Whether its values have 32 bits, though the column may keep more. */
    boolean isSingle() {
        return field.type().matches("float|half_float") || type == DorisType.Plain.FLOAT;
    }

    /** One of its values as a DOUBLE, which is how Elasticsearch calculates. */
    String asDouble(String value) {
        String number = type.isTime() ? TimeSql.millis(value, zone) : value;
        return type == DorisType.Plain.DOUBLE && number.equals(element()) ? number : "CAST(" + number + " AS DOUBLE)";
    }

    /** One of its values, as Doris prints it, in the form of a bucket's key or a sort value. */
    JsonNode json(String printed) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (type.isTime()) {
            return nodes.numberNode(TimeSql.read(printed, zone).toEpochMilli());
        } else if (type == DorisType.Plain.BOOLEAN) {
            return nodes.numberNode(printed.matches("1|true") ? 1 : 0);
        } else if (field.kind().isNumber()) {
            return field.kind().isInteger()
                    ? nodes.numberNode(new BigDecimal(printed).toBigInteger())
                    : nodes.numberNode(isSingle() ? (double) Float.parseFloat(printed) : Double.parseDouble(printed));
        }
        return nodes.textNode(type.isAddress() ? String.valueOf(IpAddress.read(printed)) : printed);
    }

    /** The same in words, if it is a time or a boolean. */
    Optional<String> label(String printed, DateStyle dates) {
        if (type.isTime()) {
            return Optional.of(dates.print(TimeSql.read(printed, zone), field.way()));
        }
        return type == DorisType.Plain.BOOLEAN
                ? Optional.of(String.valueOf(json(printed).asBoolean()))
                : Optional.empty();
    }
}
