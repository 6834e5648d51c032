package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.types.DorisType;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One key of a level's buckets.
 *
 * @param level the documents, with this key added
 * @param json the key as the reply has it, from Doris's text
 * @param label its {@code key_as_string}, if it has one
 * @param literal the key of the bucket that a value in the request falls into
 * @param scale of a histogram
 */
record BucketKey(
        Level level,
        Function<String, JsonNode> json,
        Function<String, Optional<String>> label,
        Function<JsonNode, String> literal,
        Optional<Scale> scale) {
    /** How a histogram's keys follow one another. */
    interface Scale {
        String floor(String value);

        /** How many steps lie between two keys. */
        String steps(String first, String last);

        String plus(String key, String steps);
    }

    Level.Key key() {
        return level.keys().get(level.keys().size() - 1);
    }

    String name() {
        return key().name();
    }

    /** @param keepsMissing whether documents without a value have a bucket, whose key is NULL */
    static BucketKey of(Rendering out, Level outer, Aggregation.Grouping grouping, String wish, boolean keepsMissing) {
        Aggregation.Values values = grouping.values();
        Operand operand = MetricSql.operand(
                out,
                outer.scope(),
                values,
                grouping instanceof Aggregation.ByTime
                        ? "date"
                        : grouping instanceof Aggregation.ByNumber ? "double" : "keyword");
        Optional<Scale> scale = grouping instanceof Aggregation.ByTime time
                ? Optional.of(TimeScale.of(out, operand, time))
                : grouping instanceof Aggregation.ByNumber number
                        ? Optional.of(
                                NumberScale.of(operand, outer.scope().table().version(), number))
                        : Optional.empty();
        if (operand.isSingle()
                && values.missing()
                        .map(Numbers::read)
                        .filter(number -> Numbers.toFloat(number) != Numbers.toDouble(number))
                        .isPresent()) {
            out.remark(QueryCode.QUERY_EDGE_DIFFERS, values.field(), Rendering.text("edge.missing"));
        }
        UnaryOperator<String> floor =
                value -> scale.map(steps -> steps.floor(value)).orElse(value);
        String name = out.name(wish);
        Level level = outer;
        String value =
                (keepsMissing ? operand : operand.plainly(!(grouping instanceof Aggregation.ByTime))).values(floor);
        if (operand.many()) {
            // A document counts once in a bucket, however many of its values fall there.
            value = out.name(wish + "_item");
            level = level.exploded(
                    keepsMissing ? "explode_outer" : "explode",
                    operand.distinct(operand.values(floor)),
                    out.name(wish + "_items"),
                    value);
        } else if (!keepsMissing && values.missing().isEmpty()) {
            level = level.where(operand.exists());
        }
        level = level.keyed(new Level.Key(name, value, keepsMissing));
        if (scale.isPresent() && scale.get() instanceof TimeScale time) {
            return new BucketKey(
                    level,
                    text -> LongNode.valueOf(time.read(text).toEpochMilli()),
                    text -> Optional.of(values.dates()
                            .print(time.read(text), operand.field().way())),
                    time::literal,
                    scale);
        } else if (scale.isPresent() && scale.get() instanceof NumberScale number) {
            return new BucketKey(
                    level,
                    text -> DoubleNode.valueOf(Double.parseDouble(text)),
                    text -> Optional.empty(),
                    number::literal,
                    scale);
        }
        Aggregation.ByValue terms = (Aggregation.ByValue) grouping;
        ValueSql key = new ValueSql(out, operand.holding(value));
        level = level.where(terms.include().map(key::test).orElse(Condition.TRUE))
                .where(terms.exclude().map(key::test).orElse(Condition.FALSE).not());
        return new BucketKey(
                level,
                operand::json,
                text -> label(operand, values, text),
                written -> literal(key, values, written),
                scale);
    }

    private static Optional<String> label(Operand operand, Aggregation.Values values, String text) {
        if (operand.type().isTime()) {
            return Optional.of(values.dates()
                    .print(TimeSql.read(text, operand.zone()), operand.field().way()));
        }
        return Optional.of(String.valueOf(text.matches("1|true")))
                .filter(any -> operand.type() == DorisType.Plain.BOOLEAN);
    }

    private static String literal(ValueSql key, Aggregation.Values values, JsonNode written) {
        return key.operand().type().isTime()
                ? key.time(TimeScale.date(written, key.operand(), values.dates()))
                : key.literal(written.asText());
    }

    void write(ObjectNode bucket, ResultRow row) {
        row.text(name()).ifPresent(text -> {
            label.apply(text).ifPresent(printed -> bucket.put("key_as_string", printed));
            bucket.set("key", json.apply(text));
        });
    }
}
