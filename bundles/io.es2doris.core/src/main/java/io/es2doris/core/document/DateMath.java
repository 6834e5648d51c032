package io.es2doris.core.document;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Elasticsearch's arithmetic on dates, such as {@code +1M/d}. */
public final class DateMath {
    private static final Pattern STEP = Pattern.compile("([-+/])(\\d{0,9})([yMwdhHms])");
    public static final Map<String, ChronoUnit> UNITS = Map.of(
            "y", ChronoUnit.YEARS,
            "M", ChronoUnit.MONTHS,
            "w", ChronoUnit.WEEKS,
            "d", ChronoUnit.DAYS,
            "h", ChronoUnit.HOURS,
            "H", ChronoUnit.HOURS,
            "m", ChronoUnit.MINUTES,
            "s", ChronoUnit.SECONDS);

    /** An escaped character, or {@code {now-1d{format|zone}}}. */
    private static final Pattern IN_NAME =
            Pattern.compile("\\\\(.)|\\{now([^{}]*)(?:\\{([^{}|]+)(?:\\|([^{}]+))?\\})?\\}|[{}]");

    private DateMath() {}

    /** Empty if the steps are malformed. */
    static Optional<ZonedDateTime> apply(ZonedDateTime start, String steps) {
        try {
            ZonedDateTime time = start;
            Matcher step = STEP.matcher(steps);
            for (int at = 0; at < steps.length(); at = step.end()) {
                if (!step.region(at, steps.length()).lookingAt()) {
                    return Optional.empty();
                }
                ChronoUnit unit = UNITS.getOrDefault(step.group(3), ChronoUnit.SECONDS);
                long amount = step.group(2).isEmpty() ? 1 : Long.parseLong(step.group(2));
                time = step.group(1).equals("/")
                        ? startOf(unit, time)
                        : time.plus(step.group(1).equals("-") ? -amount : amount, unit);
            }
            return Optional.of(time);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    public static ZonedDateTime startOf(ChronoUnit unit, ZonedDateTime time) {
        ZonedDateTime day = time.truncatedTo(ChronoUnit.DAYS);
        return switch (unit) {
            case YEARS -> day.withDayOfYear(1);
            case MONTHS -> day.withDayOfMonth(1);
            case WEEKS -> day.with(DayOfWeek.MONDAY);
            default -> time.truncatedTo(unit);
        };
    }

    /** What a name such as {@code <logs-{now/d}>} stands for. Any other name, and a malformed one, stays as it is. */
    public static String indexName(String name, Instant now) {
        if (!name.matches("<.*>")) {
            return name;
        }
        try {
            return IN_NAME.matcher(name.substring(1, name.length() - 1))
                    .replaceAll(
                            part -> Matcher.quoteReplacement(part.group(1) != null ? part.group(1) : date(part, now)));
        } catch (DateTimeException | IllegalArgumentException malformed) {
            return name;
        }
    }

    private static String date(MatchResult part, Instant now) {
        ZonedDateTime start = now.atZone(ZoneId.of(Objects.requireNonNullElse(part.group(4), "Z")));
        return Optional.ofNullable(part.group(2))
                .flatMap(steps -> apply(start, steps))
                .orElseThrow(IllegalArgumentException::new)
                .format(DateTimeFormatter.ofPattern(
                        Objects.requireNonNullElse(part.group(3), "uuuu.MM.dd"), Locale.ROOT));
    }
}
