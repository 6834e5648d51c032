package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.query.dsl.Aggregation;
import io.es2doris.core.query.dsl.DateStyle;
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
            throw Operands.unfit(operand.field(), "date_histogram");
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
            out.borderline(operand.field().path(), "edge.clocks");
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
        String units = interval.count() == 1 ? steps : steps + " * " + interval.count();
        return shifted(TimeSql.plus(shifted(key, -1), units, interval.unit()), 1);
    }

    @Override
    public Operand keys() {
        return new Operand(operand.field(), "", operand.type(), false, zone);
    }

    @Override
    public String literal(JsonNode written) {
        WrittenDate date = WrittenDate.ofKey(written, operand.field(), dates);
        if (date.anchor().isEmpty()) {
            return floorOfLocal(TimeSql.relative(date, zone));
        }
        Instant time = date.at(Instant.EPOCH).truncatedTo(ChronoUnit.SECONDS);
        return floorOfLocal("CAST(" + TimeSql.literal(time, zone, new DorisType.DateTime(0)) + " AS DATETIME)");
    }
}
