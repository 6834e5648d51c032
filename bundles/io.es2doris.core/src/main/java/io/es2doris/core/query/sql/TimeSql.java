package io.es2doris.core.query.sql;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.document.DateMath;
import io.es2doris.core.query.dsl.WrittenDate;
import io.es2doris.core.types.DorisType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Times in SQL. Nothing here depends on the session's zone. */
final class TimeSql {
    static final String EPOCH = "'1970-01-01 00:00:00'";

    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final LocalDateTime FIRST = LocalDateTime.of(0, 1, 1, 0, 0);
    private static final LocalDateTime LAST = LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_000);

    private TimeSql() {}

    static Instant read(String printed, ZoneId zone) {
        String iso = printed.contains(":") ? printed.replace(' ', 'T') : printed + "T00:00";
        return LocalDateTime.parse(iso).atZone(zone).toInstant();
    }

    /** A plain text where the type holds it, since Doris would round it to that type. */
    static String literal(Instant time, ZoneId zone, DorisType type) {
        LocalDateTime local = LocalDateTime.ofInstant(time, zone);
        local = local.isBefore(FIRST) ? FIRST : local.isAfter(LAST) ? LAST : local;
        BigDecimal fraction = BigDecimal.valueOf(local.getNano() / 1000, 6).stripTrailingZeros();
        String text =
                Sql.literal(SECONDS.format(local) + fraction.toPlainString().substring(1));
        if (type == DorisType.Plain.DATE && local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            return Sql.literal(local.toLocalDate().toString());
        }
        return type instanceof DorisType.DateTime held && fraction.scale() <= held.fractionDigits()
                ? text
                : "CAST(" + text + " AS DATETIME(6))";
    }

    static String moved(String time, ZoneId from, ZoneId to) {
        return from.equals(to) ? time : "convert_tz(" + time + ", " + name(from) + ", " + name(to) + ")";
    }

    private static String name(ZoneId zone) {
        return Sql.literal(zone.equals(ZoneOffset.UTC) ? "+00:00" : zone.getId());
    }

    static String millis(String time, ZoneId zone) {
        return "milliseconds_diff(" + moved(time, zone, ZoneOffset.UTC) + ", " + EPOCH + ")";
    }

    static String inMillis(String time) {
        return "microseconds_sub(" + time + ", microsecond(" + time + ") % 1000)";
    }

    static String plus(String time, String amount, ChronoUnit unit) {
        String units = unit.name().toLowerCase(Locale.ROOT);
        String call = amount.startsWith("-") ? "_sub(" : "_add(";
        return amount.equals("0") ? time : units + call + time + ", " + amount.replaceFirst("^-", "") + ")";
    }

    /** As "day". */
    static String word(ChronoUnit unit) {
        return unit.name().substring(0, unit.name().length() - 1).toLowerCase(Locale.ROOT);
    }

    static String truncated(String time, String unit) {
        return "date_trunc(" + time + ", '" + unit + "')";
    }

    /**
     * A date that moves with the clock, so that the SQL stays right when it is run again. Rounded up, it is the first
     * moment after the unit.
     */
    static String relative(WrittenDate date, ZoneId held) {
        String time = "utc_timestamp()";
        ZoneId zone = ZoneOffset.UTC;
        boolean beyond = false;
        for (DateMath.Step step : date.steps()) {
            // Hours pass evenly, and days by the local calendar.
            ZoneId needed = step.amount().isPresent() && step.unit().isTimeBased() ? ZoneOffset.UTC : date.zone();
            time = beyond ? plus(time, "-1", ChronoUnit.SECONDS) : time;
            time = moved(time, zone, needed);
            zone = needed;
            if (step.amount().isPresent()) {
                time = plus(
                        plus(time, String.valueOf(step.amount().getAsInt()), step.unit()),
                        beyond ? "1" : "0",
                        ChronoUnit.SECONDS);
            } else {
                beyond = date.roundsUp();
                time = plus(truncated(time, word(step.unit())), beyond ? "1" : "0", step.unit());
            }
        }
        return moved(time, zone, held);
    }
}
