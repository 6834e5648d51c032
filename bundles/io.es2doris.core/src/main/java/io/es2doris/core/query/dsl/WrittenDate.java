package io.es2doris.core.query.dsl;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.document.DateMath;
import io.es2doris.core.document.DateReader;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.row.LocalTimes;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A date in a request, such as {@code 2024-03-01}, {@code now-1d/d} or {@code 2024-03-01||+1M}.
 *
 * @param anchor none for now
 * @param roundsUp whether what it leaves out is filled in upwards, as for "gt" and "lte"
 */
public record WrittenDate(Optional<Instant> anchor, List<DateMath.Step> steps, ZoneId zone, boolean roundsUp) {

    private static final Pattern TIME = Pattern.compile("[T ](\\d\\d?)(:?\\d\\d)?(:?\\d\\d)?([.,]\\d+)?");
    private static final int MOST_STEPS = 10;

    public static WrittenDate read(String text, SearchField field, DateStyle style, boolean roundsUp) {
        boolean now = text.startsWith("now");
        int bar = text.indexOf("||");
        String math = now ? text.substring("now".length()) : bar < 0 ? "" : text.substring(bar + 2);
        Optional<List<DateMath.Step>> steps = DateMath.steps(math).filter(all -> all.size() <= MOST_STEPS);
        Optional<Instant> anchor = now
                ? Optional.empty()
                : anchor(bar < 0 ? text : text.substring(0, bar), field, style, roundsUp && bar < 0);
        if ((!now && anchor.isEmpty()) || steps.isEmpty()) {
            throw QueryCode.QUERY_VALUE_REFUSED.refusal(field.path(), text);
        }
        return new WrittenDate(anchor, steps.get(), style.zoneOrUtc(), roundsUp);
    }

    /** Among the bounds and keys of buckets, a number is milliseconds whatever the field's format. */
    public static WrittenDate ofKey(JsonNode written, SearchField field, DateStyle style) {
        return read(written.asText(), field, written.isIntegralNumber() ? DateStyle.MILLIS : style, false);
    }

    private static Optional<Instant> anchor(String text, SearchField field, DateStyle style, boolean roundsUp) {
        ZoneId zone = style.zoneOrUtc();
        for (String format : style.formats(field.way())) {
            Field one = DateStyle.withFormat(field.way(), format);
            Instant asUtc = DateReader.of(one, field.index()).read(text);
            if (asUtc != null) {
                // A local time that the zone skips counts as the one after the change.
                Instant start = LocalTimes.reader(one, field.index(), zone).read(text) instanceof Instant local
                        ? local
                        : LocalDateTime.ofInstant(asUtc, ZoneOffset.UTC)
                                .atZone(zone)
                                .toInstant();
                ChronoUnit written = roundsUp ? finestWritten(text, format) : ChronoUnit.NANOS;
                return Optional.of(
                        start.atZone(zone).plus(1, written).toInstant().minusNanos(1));
            }
        }
        return Optional.empty();
    }

    /** Never more than a day: Elasticsearch fills in a missing month or day with 1, even when it rounds up. */
    private static ChronoUnit finestWritten(String text, String format) {
        if (format.startsWith("epoch_")) {
            return text.contains(".")
                    ? ChronoUnit.NANOS
                    : format.equals("epoch_second") ? ChronoUnit.SECONDS : ChronoUnit.MILLIS;
        }
        List<ChronoUnit> units = List.of(ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS, ChronoUnit.NANOS);
        List<String> letters = List.of(".*[HhKk].*", ".*m.*", ".*s.*", ".*S.*");
        boolean byText = format.matches("[a-z0-9]+(_[a-z]+)+|date|year|iso8601|.*\\[.*");
        Matcher time = TIME.matcher(text);
        boolean timed = time.find();
        for (int i = units.size() - 1; i >= 0; i--) {
            if (byText
                    ? timed && time.group(i + 1) != null
                    : format.replaceAll("'[^']*'", "").matches(letters.get(i))) {
                return units.get(i);
            }
        }
        return ChronoUnit.DAYS;
    }

    public Instant at(Instant now) {
        try {
            Instant time = DateMath.apply(anchor.orElse(now).atZone(zone), steps, roundsUp)
                    .toInstant();
            // The server counts milliseconds in a long.
            return Instant.ofEpochMilli(time.toEpochMilli()).plusNanos(time.getNano() % 1_000_000);
        } catch (DateTimeException | ArithmeticException beyondAllDates) {
            throw QueryCode.QUERY_VALUE_REFUSED.refusal("", anchor.orElse(now));
        }
    }
}
