package io.es2doris.core.row;

import io.es2doris.core.document.DateReader;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Zones;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date that is written without a zone as local time, where Elasticsearch takes it for UTC. */
public final class LocalTimes {
    /** Something follows the digits of the time of day. */
    private static final Pattern ISO_ZONE = Pattern.compile("[T:][\\d:.,]*+[^\\d:.,]");

    private static final Pattern LAST_ZONE = Pattern.compile("(:\\d\\d|\\d{6})([.,]\\d+)? ?([+-]\\d|[A-Z](?!M$))");
    private static final Pattern NAMED = Pattern.compile(
            "8?((strict_|basic_)?(date|time|year|hour|week|ordinal|t_time)\\w*|iso8601|rfc3339_lenient)");

    private LocalTimes() {}

    /** A time that the zone skips when its clocks go forward cannot be read. */
    public static ScalarReader reader(Field field, IndexMapping mapping, ZoneId zone) {
        List<DateReader> readers = new ArrayList<>();
        for (String format :
                field.parameter("format").orElse(DateReader.DEFAULT_FORMAT).split("\\|\\|", -1)) {
            Map<String, String> parameters = new HashMap<>(field.parameters());
            parameters.put("format", format);
            DateReader reader = DateReader.of(
                    new Field(field.path(), field.name(), field.type(), parameters, List.of(), List.of()), mapping);
            Predicate<String> zoned = zoned(format.strip());
            readers.add(text -> {
                Instant time = reader.read(text);
                return time == null || zoned.test(text) ? time : local(time, zone);
            });
        }
        return DateReader.firstOf(readers)::read;
    }

    private static Predicate<String> zoned(String format) {
        if (NAMED.matcher(format).matches()) {
            return ISO_ZONE.asPredicate();
        }
        boolean always = format.contains("epoch_") || Zones.isInPattern(format.replaceAll("\\[.*]", ""));
        return always || !Zones.isInPattern(format) ? text -> always : LAST_ZONE.asPredicate();
    }

    private static @Nullable Instant local(Instant asUtc, ZoneId zone) {
        try {
            LocalDateTime time = LocalDateTime.ofInstant(asUtc, ZoneOffset.UTC);
            List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
            return offsets.isEmpty() ? null : time.toInstant(offsets.get(0));
        } catch (DateTimeException outOfRange) {
            return null;
        }
    }
}
