package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.DateStyle;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.TimeInterval;
import io.es2doris.core.query.dsl.WrittenDate;
import io.es2doris.core.types.DorisType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The keys of a date histogram: the local times at which its buckets begin.
 *
 * @param zone of the keys. It is a fixed offset where that gives the same buckets, and keeps a repeated hour apart
 */
record TimeScale(Operand operand, TimeInterval interval, DateStyle dates, ZoneId zone) implements BucketKey.Scale {
    private static final Instant FAR = Instant.parse("2040-01-01T00:00:00Z");

    static TimeScale of(Rendering out, Operand operand, Aggregation.ByTime grouping) {
        if (!operand.type().isTime()) {
            throw QueryCode.QUERY_FIELD_REFUSED.refusal(
                    operand.field().path(),
                    "date_histogram / " + operand.field().way().type());
        }
        TimeInterval interval = grouping.interval();
        DateStyle dates = grouping.values().dates();
        ZoneId zone = dates.zoneOrUtc();
        ZoneRules rules = zone.getRules();
        List<ZoneOffsetTransition> changes = Stream.iterate(
                        rules.nextTransition(Instant.EPOCH),
                        change -> change != null && change.getInstant().isBefore(FAR),
                        change -> rules.nextTransition(change.getInstant()))
                .toList();
        long width = interval.seconds();
        if (!interval.calendar()
                && changes.stream().allMatch(change -> change.getDuration().toSeconds() % width == 0)) {
            zone = rules.getOffset(FAR);
        } else if (!changes.isEmpty()
                && (interval.offset() != 0
                        || (!interval.calendar()
                                && changes.stream().anyMatch(change -> beginsWithin(change, width))))) {
            out.remark(QueryCode.QUERY_EDGE_DIFFERS, operand.field().path(), Rendering.text("edge.clocks"));
        }
        return new TimeScale(operand, interval, dates, zone);
    }

    /** Whether a bucket begins among the local times that the change skips or repeats. */
    private static boolean beginsWithin(ZoneOffsetTransition change, long width) {
        LocalDateTime first = change.isGap() ? change.getDateTimeBefore() : change.getDateTimeAfter();
        return Math.floorMod(-first.toEpochSecond(ZoneOffset.UTC), width)
                < change.getDuration().abs().toSeconds();
    }

    private String shifted(String time, int direction) {
        return TimeSql.plus(time, String.valueOf(direction * interval.offset()), ChronoUnit.SECONDS);
    }

    @Override
    public String floor(String value) {
        String time = operand.type() == DorisType.Plain.DATE ? "CAST(" + value + " AS DATETIME)" : value;
        return floorOfLocal(TimeSql.moved(time, operand.zone(), zone));
    }

    /** The origin is always given, since Doris 4 has another than earlier versions. */
    private String floorOfLocal(String local) {
        String time = shifted(local, -1);
        String unit = TimeSql.word(interval.unit());
        return shifted(
                interval.calendar() || interval.count() == 1
                        ? TimeSql.truncated(time, interval.count() == 1 ? unit : "quarter")
                        : unit + "_floor(" + time + ", " + interval.count() + ", " + TimeSql.EPOCH + ")",
                1);
    }

    @Override
    public String steps(String first, String last) {
        String units = "timestampdiff(" + TimeSql.word(interval.unit()).toUpperCase(Locale.ROOT) + ", "
                + shifted(first, -1) + ", " + shifted(last, -1) + ")";
        return interval.count() == 1 ? units : units + " DIV " + interval.count();
    }

    @Override
    public String plus(String key, String steps) {
        return shifted(
                TimeSql.plus(
                        shifted(key, -1),
                        interval.count() == 1 ? steps : steps + " * " + interval.count(),
                        interval.unit()),
                1);
    }

    Instant read(String printed) {
        return TimeSql.read(printed, zone);
    }

    /** Among bounds and keys, a number is milliseconds whatever the field's format. */
    static WrittenDate date(JsonNode written, Operand operand, DateStyle dates) {
        return written.isIntegralNumber()
                ? new WrittenDate(
                        Optional.of(Instant.ofEpochMilli(written.asLong())), List.of(), dates.zoneOrUtc(), false)
                : WrittenDate.read(written.asText(), operand.field(), dates, false);
    }

    String literal(JsonNode written) {
        WrittenDate date = date(written, operand, dates);
        if (date.anchor().isEmpty()) {

            return floorOfLocal(TimeSql.relative(date, zone));
        }
        return floorOfLocal("CAST("
                + TimeSql.literal(
                        date.at(Instant.EPOCH).truncatedTo(ChronoUnit.SECONDS), zone, new DorisType.DateTime(0))
                + " AS DATETIME)");
    }
}
