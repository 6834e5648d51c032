package io.es2doris.core.document;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Elasticsearch's arithmetic on dates, such as {@code +1M/d}. */
public final class DateMath {
    private static final Pattern STEP = Pattern.compile("(?:([-+])(\\d{0,9})|/1?)([yMwdhHms])");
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

    /** @param amount none to round to the unit */
    public record Step(ChronoUnit unit, OptionalInt amount) {}

    /** Empty if the text is malformed. */
    public static Optional<List<Step>> steps(String text) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int at = 0; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                return Optional.empty();
            }
            OptionalInt amount = step.group(1) == null
                    ? OptionalInt.empty()
                    : OptionalInt.of(
                            Integer.parseInt(step.group(1) + (step.group(2).isEmpty() ? "1" : step.group(2))));
            steps.add(new Step(UNITS.getOrDefault(step.group(3), ChronoUnit.SECONDS), amount));
        }
        return Optional.of(steps);
    }

    /**
     * @param roundsUp whether a rounding gives the unit's last millisecond
     * @throws DateTimeException beyond the years that Java has
     */
    public static ZonedDateTime apply(ZonedDateTime start, List<Step> steps, boolean roundsUp) {
        ZonedDateTime time = start;
        for (Step step : steps) {
            if (step.amount.isPresent()) {
                time = time.plus(step.amount.getAsInt(), step.unit);
            } else {
                time = startOf(step.unit, time);
                time = roundsUp ? time.plus(1, step.unit).minus(1, ChronoUnit.MILLIS) : time;
            }
        }
        return time;
    }

    /** Rounding down. Empty if the steps are malformed, or lead too far. */
    static Optional<ZonedDateTime> apply(ZonedDateTime start, String text) {
        try {
            return steps(text).map(steps -> apply(start, steps, false));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static ZonedDateTime startOf(ChronoUnit unit, ZonedDateTime time) {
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
