package io.es2doris.core.query.dsl;

import io.es2doris.core.document.DateReader;
import io.es2doris.core.mapping.Field;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@code format} and {@code time_zone} in which a clause writes dates, where they are not the field's. */
public record DateStyle(Optional<String> format, Optional<ZoneId> zone) {
    public static final DateStyle USUAL = new DateStyle(Optional.empty(), Optional.empty());

    static final DateStyle MILLIS = new DateStyle(Optional.of("epoch_millis"), Optional.empty());

    private static final String ISO = "uuuu-MM-dd'T'HH:mm:ss.SSSXXX";
    private static final Map<String, String> PRINTED = Map.of(
            "date", "uuuu-MM-dd",
            "year_month_day", "uuuu-MM-dd",
            "year_month", "uuuu-MM",
            "year", "uuuu",
            "basic_date", "uuuuMMdd",
            "date_hour", "uuuu-MM-dd'T'HH",
            "date_hour_minute", "uuuu-MM-dd'T'HH:mm",
            "date_hour_minute_second", "uuuu-MM-dd'T'HH:mm:ss",
            "date_time_no_millis", "uuuu-MM-dd'T'HH:mm:ssXXX");

    static DateStyle of(Clause clause) {
        return new DateStyle(
                clause.at("format").optional(Clause::text),
                clause.at("time_zone").zone());
    }

    public ZoneId zoneOrUtc() {
        return zone.orElse(ZoneOffset.UTC);
    }

    List<String> formats(Field field) {
        return DateReader.alternatives(format.map(own -> withFormat(field, own)).orElse(field));
    }

    static Field withFormat(Field field, String format) {
        Map<String, String> parameters = new HashMap<>(field.parameters());
        parameters.put("format", format);
        return new Field(field.path(), field.name(), field.type(), parameters, List.of(), List.of());
    }

    /** By the first format. One whose name is rare gives ISO 8601. */
    public String print(Instant time, Field field) {
        String first = formats(field).get(0).replaceFirst("^strict_", "");
        if (first.startsWith("epoch_")) {
            int scale = first.equals("epoch_second") ? 3 : 0;
            return BigDecimal.valueOf(time.toEpochMilli(), scale)
                    .stripTrailingZeros()
                    .toPlainString();
        }
        try {
            String pattern = PRINTED.getOrDefault(first, first.contains("_") ? ISO : first);
            return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time.atZone(zoneOrUtc()));
        } catch (IllegalArgumentException | DateTimeException e) {
            return DateTimeFormatter.ofPattern(ISO, Locale.ROOT).format(time.atZone(zoneOrUtc()));
        }
    }
}
