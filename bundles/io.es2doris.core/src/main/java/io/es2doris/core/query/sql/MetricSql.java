package io.es2doris.core.query.sql;

import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.text.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The columns of one metric.
 *
 * @param path under which its measures are added
 * @param guard which of the bucket's documents it sees, where it lies in a filter
 */
record MetricSql(
        Rendering out, Measures measures, Aggregation.Metric metric, String path, String wish, Condition guard) {

    Operand operand(Operands operands) {
        boolean counts = metric.statistic() == Aggregation.Statistic.CARDINALITY
                || metric.statistic() == Aggregation.Statistic.VALUE_COUNT;
        Operand operand = operands.aggregated(metric.values(), counts ? "keyword" : "double");
        if (!counts && !operand.isNumeric()) {
            throw Operands.unfit(operand.field(), metric.statistic().name().toLowerCase(Locale.ROOT));
        }
        return operand;
    }

    /** Whether it needs a row for each value, and so a statement of its own. */
    boolean needsExploding(Operand operand) {
        return switch (metric.statistic()) {
            case CARDINALITY, PERCENTILES, EXTENDED_STATS -> operand.many();
            default -> false;
        };
    }

    private String call(String function, String value) {
        return function + "(" + guard.guarding(value) + ")";
    }

    private String add(String property, String value, String ofNothing) {
        return measures.add(pathOf(property), Measures.Measure.of(nameOf(property), value, ofNothing));
    }

    private String pathOf(String property) {
        return property.equals("value") ? path : path + "." + property;
    }

    private String nameOf(String property) {
        return out.name(property.equals("value") ? wish : wish + "_" + property);
    }

    private ReplyPart number(String property, String value) {
        String column = add(property, value, "NULL");
        return (into, row, results) -> into.put(property, row.number(column).orElse(null));
    }

    private ReplyPart count(String property, String value) {
        String column = add(property, value, "0");
        return (into, row, results) -> into.put(property, row.count(column));
    }

    ReplyPart of(Operand operand) {
        return switch (metric.statistic()) {
            case MIN, MAX -> extreme("value", operand, metric.statistic() == Aggregation.Statistic.MAX);
            case SUM -> sum("value", operand);
            case AVG -> number("value", average(operand));
            case VALUE_COUNT -> count("value", count(operand));
            case CARDINALITY -> count("value", distinct(operand));
            case STATS -> stats(operand);
            case EXTENDED_STATS -> ReplyPart.all(List.of(stats(operand), spread(operand)));
            case PERCENTILES -> percentiles(operand);
            case GEO_CENTROID -> throw new IllegalArgumentException("A point is no operand");
        };
    }

    private ReplyPart extreme(String property, Operand operand, boolean greatest) {
        String value = call(greatest ? "MAX" : "MIN", operand.extreme(greatest));
        String column = measures.add(
                pathOf(property),
                new Measures.Measure(nameOf(property), value, "NULL", greatest ? -1 : 1, operand::asDouble));
        return (into, row, results) -> {
            Optional<String> found = row.text(column);
            into.put(property, found.map(text -> operand.json(text).asDouble()).orElse(null));
            found.filter(any -> operand.type().isTime())
                    .flatMap(text -> operand.label(text, metric.values().dates()))
                    .ifPresent(label -> into.put(property + "_as_string", label));
        };
    }

    /** A keyword that a document repeats counts once; a number, each time. */
    private String count(Operand operand) {
        if (!operand.many()) {
            return call("COUNT", operand.portable(operand.values()));
        }
        String values = operand.isNumeric() ? operand.values() : operand.distinct(operand.values());
        return "COALESCE(" + call("SUM", "array_size(" + values + ")") + ", 0)";
    }

    private String distinct(Operand operand) {
        return "COUNT(DISTINCT " + guard.guarding(operand.portable(operand.values())) + ")";
    }

    /** In doubles, where a sum of BIGINTs would wrap round and an average of DECIMALs be cut. */
    private String total(Operand operand) {
        String values = operand.values(operand::asDouble);
        return call("SUM", operand.many() ? "array_sum(" + values + ")" : values);
    }

    private ReplyPart sum(String property, Operand operand) {
        String column = add(property, "COALESCE(" + total(operand) + ", 0)", "0");
        return (into, row, results) -> into.put(property, row.number(column).orElse(0.0));
    }

    private String average(Operand operand) {
        return operand.many()
                ? total(operand) + " / " + count(operand)
                : call("AVG", operand.values(operand::asDouble));
    }

    private ReplyPart stats(Operand operand) {
        return ReplyPart.all(List.of(
                count("count", count(operand)),
                extreme("min", operand, false),
                extreme("max", operand, true),
                number("avg", average(operand)),
                sum("sum", operand)));
    }

    private ReplyPart spread(Operand operand) {
        String value = operand.values(operand::asDouble);
        String deviation = call("STDDEV_POP", value);
        String reach = ValueSql.ofDouble(metric.numbers().get(0)) + " * " + deviation;
        String upper = add("std_upper", average(operand) + " + " + reach, "NULL");
        String lower = add("std_lower", average(operand) + " - " + reach, "NULL");
        return ReplyPart.all(List.of(
                number("sum_of_squares", call("SUM", "pow(" + value + ", 2)")),
                number("variance", call("VAR_POP", value)),
                number("std_deviation", deviation),
                (into, row, results) -> into.putObject("std_deviation_bounds")
                        .put("upper", row.number(upper).orElse(null))
                        .put("lower", row.number(lower).orElse(null))));
    }

    private ReplyPart percentiles(Operand operand) {
        String value = guard.guarding(operand.values(operand::asDouble));
        return ReplyPart.all(Lists.map(metric.numbers(), percent -> {
            String share = BigDecimal.valueOf(percent)
                    .movePointLeft(2)
                    .stripTrailingZeros()
                    .toPlainString();
            String column = add(String.valueOf(percent), "percentile_approx(" + value + ", " + share + ")", "NULL");
            return (into, row, results) -> {
                Double number = row.number(column).orElse(null);
                if (metric.keyed()) {
                    into.withObjectProperty("values").put(String.valueOf(percent), number);
                } else {
                    into.withArrayProperty("values")
                            .addObject()
                            .put("key", percent)
                            .put("value", number);
                }
            };
        }));
    }

    ReplyPart centroid(Operands.Coordinates point) {
        String latitude = add("lat", call("AVG", point.latitude()), "NULL");
        String longitude = add("lon", call("AVG", point.longitude()), "NULL");
        return ReplyPart.all(List.of(
                (into, row, results) -> row.number(latitude).ifPresent(north -> into.putObject("location")
                        .put("lat", north)
                        .put("lon", row.number(longitude).orElse(null))),
                count("count", call("COUNT", point.latitude()))));
    }
}
