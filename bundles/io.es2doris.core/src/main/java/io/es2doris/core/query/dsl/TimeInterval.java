package io.es2doris.core.query.dsl;

import io.es2doris.core.document.DateMath;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The width of a date histogram's buckets.
 *
 * @param calendar whether they begin with the calendar's weeks, months or quarters, and not at multiples from 1970
 * @param offset in seconds
 */
public record TimeInterval(ChronoUnit unit, int count, boolean calendar, int offset) {
    private static final Map<String, String> NAMED = Map.of(
            "second", "1s", "minute", "1m", "hour", "1h", "day", "1d", "week", "1w", "month", "1M", "quarter", "1q",
            "year", "1y");
    private static final Pattern LENGTH = Pattern.compile("([+-]?\\d{1,12})(ms|[smhd]?)");

    static TimeInterval of(Clause histogram) {
        Clause written = histogram.has("interval")
                ? histogram.at("interval")
                : histogram.at("calendar_interval", "fixed_interval");
        String text = NAMED.getOrDefault(written.text(), written.text());
        int offset = histogram.at("offset").optional(TimeInterval::seconds).orElse(0);
        if (text.matches("1[wMqy]") && !histogram.has("fixed_interval")) {
            ChronoUnit unit = DateMath.UNITS.getOrDefault(text.substring(1), ChronoUnit.MONTHS);
            return new TimeInterval(unit, text.equals("1q") ? 3 : 1, true, offset);
        }
        int seconds = seconds(written);
        if (seconds <= 0) {
            throw written.refused();
        }
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
                .filter(large -> seconds % large.getDuration().toSeconds() == 0)
                .findFirst()
                .orElse(ChronoUnit.SECONDS);
        boolean calendar = text.equals("1d") && !histogram.has("fixed_interval");
        return new TimeInterval(unit, (int) (seconds / unit.getDuration().toSeconds()), calendar, offset);
    }

    /** Doris rounds to nothing finer. */
    static int seconds(Clause length) {
        Matcher parts = LENGTH.matcher(NAMED.getOrDefault(length.text(), length.text()));
        if (parts.matches()) {
            Duration whole = Duration.of(
                    Long.parseLong(parts.group(1)), DateMath.UNITS.getOrDefault(parts.group(2), ChronoUnit.MILLIS));
            if (whole.getNano() == 0 && Math.abs(whole.toSeconds()) <= Integer.MAX_VALUE) {
                return (int) whole.toSeconds();
            }
        }
        throw length.refused();
    }

    public long seconds() {
        return unit.getDuration().toSeconds() * count;
    }
}
