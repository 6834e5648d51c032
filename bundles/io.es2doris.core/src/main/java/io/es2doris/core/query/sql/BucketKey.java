package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.DateStyle;
import io.es2doris.core.query.dsl.Query;
import io.es2doris.core.text.Json;
import io.es2doris.core.types.DorisType;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One key of a level's buckets.
 *
 * @param level the documents, with this key added
 * @param scale of a histogram
 */
record BucketKey(Level level, ValueSql values, DateStyle dates, Optional<Scale> scale) {
    /** How a histogram's keys follow one another. */
    interface Scale {
        /** Has the type of the keys. */
        Operand keys();

        String floor(String value);

        /** How many steps lie between two keys. */
        String steps(String first, String last);

        String plus(String key, String steps);

        String literal(JsonNode written);
    }

    /** @param keepsMissing whether documents without a value have a bucket, whose key is NULL */
    static BucketKey of(Rendering out, Level outer, Aggregation.Grouping grouping, String wish, boolean keepsMissing) {
        Aggregation.Values values = grouping.values();
        boolean timed = grouping instanceof Aggregation.ByTime;
        String unmapped = timed ? "date" : grouping instanceof Aggregation.ByNumber ? "double" : "keyword";
        Operand operand = new Operands(out, outer.scope()).aggregated(values, unmapped);
        Optional<Scale> scale = scale(out, operand, grouping);
        UnaryOperator<String> floor =
                value -> scale.map(steps -> steps.floor(value)).orElse(value);
        String name = out.name(wish);
        Level level = outer;
        String value = (keepsMissing ? operand : operand.plainly(!timed)).values(floor);
        if (operand.many()) {
            // A document counts once in a bucket, however many of its values fall there.
            String distinct = operand.distinct(operand.values(floor));
            value = out.name(wish + "_item");
            level = level.exploded(
                    keepsMissing ? "explode_outer" : "explode", distinct, out.name(wish + "_items"), value);
        } else if (!keepsMissing && values.missing().isEmpty()) {
            level = level.where(operand.exists());
        }
        ValueSql key = new ValueSql(out, scale.map(Scale::keys).orElse(operand).holding(value));
        if (grouping instanceof Aggregation.ByValue terms) {
            Function<Query.OfValue, Condition> chosen = test -> key.isAmong(test, values.dates());
            level = level.where(terms.include().map(chosen).orElse(Condition.TRUE))
                    .where(terms.exclude().map(chosen).orElse(Condition.FALSE).not());
        }
        return new BucketKey(
                level.keyed(new Level.Key(name, value, keepsMissing, operand::portable)), key, values.dates(), scale);
    }

    private static Optional<Scale> scale(Rendering out, Operand operand, Aggregation.Grouping grouping) {
        if (grouping instanceof Aggregation.ByTime time) {
            return Optional.of(TimeScale.of(out, operand, time));
        }
        return grouping instanceof Aggregation.ByNumber number
                ? Optional.of(NumberScale.of(out, operand, number))
                : Optional.empty();
    }

    String name() {
        return level.keys().get(level.keys().size() - 1).name();
    }

    String value() {
        return values.operand().stored();
    }

    /** The key of the bucket that a value in the request falls into. */
    String literal(JsonNode written) {
        return scale.map(own -> own.literal(written)).orElseGet(() -> values.key(written, dates));
    }

    /** The same for a key, but a number is taken as it is: rounding it again could give the one before. */
    String unrounded(JsonNode written) {
        return scale.orElse(null) instanceof NumberScale
                ? ValueSql.ofDouble(NumberScale.read(written))
                : literal(written);
    }

    void write(ObjectNode bucket, ResultRow row) {
        row.text(name()).ifPresent(text -> {
            values.operand().label(text, dates).ifPresent(label -> bucket.put("key_as_string", label));
            bucket.set("key", values.operand().json(text));
        });
    }

    /** As one of the keys of multi_terms. */
    JsonNode labelled(ResultRow row) {
        String text = row.text(name()).orElseThrow();
        JsonNode key = values.operand().json(text);
        return isBoolean()
                ? Json.tree(key.asBoolean())
                : values.operand().label(text, dates).map(Json::tree).orElse(key);
    }

    /** As one of the keys of a composite. */
    JsonNode part(ResultRow row) {
        JsonNode key = row.text(name()).map(values.operand()::json).orElse(NullNode.getInstance());
        return !key.isNull() && (isBoolean() || dates.format().isPresent()) ? labelled(row) : key;
    }

    private boolean isBoolean() {
        return values.operand().type() == DorisType.Plain.BOOLEAN;
    }
}
