package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.QueryCode;
import java.util.Optional;

/** The keys of a histogram, worked out in doubles just as Elasticsearch does, so that each value falls on the same side. */
record NumberScale(Rendering out, Operand operand, double interval, double offset) implements BucketKey.Scale {
    static NumberScale of(Rendering out, Operand operand, Aggregation.ByNumber grouping) {
        if (!operand.isNumeric()) {
            throw Operands.unfit(operand.field(), "histogram");
        }
        if (operand.field().kind() == FieldKind.SCALED_FLOAT
                && (grouping.interval() % 1 != 0 || grouping.offset() % 1 != 0)) {
            out.borderline(operand.field().path(), "edge.scaled");
        }
        return new NumberScale(out, operand, grouping.interval(), grouping.offset());
    }

    @Override
    public Operand keys() {
        return out.absent("", "double");
    }

    private String number(String value) {
        return (offset == 0 ? value : "(" + value + " - " + ValueSql.ofDouble(offset) + ")") + " / "
                + ValueSql.ofDouble(interval);
    }

    private String key(String number) {
        return number + " * " + ValueSql.ofDouble(interval) + (offset == 0 ? "" : " + " + ValueSql.ofDouble(offset));
    }

    @Override
    public String floor(String value) {
        // Doris 4 casts a FLOAT by way of its digits, so that 0.7 is no longer just below 0.7. A sum keeps its bits.
        boolean bySum = operand.isSingle() && out.root.table().version().atLeast(4, 0);
        return key("floor(" + number(bySum ? "array_sum(array(" + value + "))" : operand.asDouble(value)) + ")");
    }

    @Override
    public String steps(String first, String last) {
        return "CAST(round((" + last + " - " + first + ") / " + ValueSql.ofDouble(interval) + ") AS BIGINT)";
    }

    @Override
    public String plus(String key, String steps) {
        return key("(round(" + number(key) + ") + " + steps + ")");
    }

    /** A bound or a key as the request writes it. */
    static double read(JsonNode written) {
        return Optional.ofNullable(Numbers.read(written.asText()))
                .map(Numbers::toDouble)
                .orElseThrow(() -> QueryCode.QUERY_VALUE_REFUSED.refusal("histogram", written.asText()));
    }

    @Override
    public String literal(JsonNode written) {
        String key = ValueSql.ofDouble(Math.floor((read(written) - offset) / interval) * interval + offset);
        return key.startsWith("CAST") ? key : "CAST(" + key + " AS DOUBLE)";
    }
}
