package io.es2doris.core.row;

import io.es2doris.core.document.IpAddress;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.row.Rescue.Reason;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one value, as a {@code ScalarReader} gives it, in the JSON that Doris reads exactly for a column's type. */
final class ScalarWriter {
    private static final int SECONDS_A_DAY = 86_400;
    /** A day either side of the years 0000 to 9999, to allow for any zone. */
    private static final long FIRST_SECOND = -62_167_219_200L - SECONDS_A_DAY;

    private static final long LAST_SECOND = 253_402_300_799L + SECONDS_A_DAY;
    private static final int[] NANOS_PER_DIGIT = {
        1_000_000_000, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000
    };

    private static final List<DorisType> INTEGERS =
            List.of(Plain.TINYINT, Plain.SMALLINT, Plain.INT, Plain.BIGINT, Plain.LARGEINT);
    private static final byte[] QUAD_START = {'"'};
    private static final byte[] MAPPED_QUAD_START = "\"::ffff:".getBytes(StandardCharsets.US_ASCII);

    private final RowBuffer out;
    private final ZoneRules zone;
    private final boolean utc;

    ScalarWriter(RowBuffer out, ZoneId zone) {
        this.out = out;
        this.zone = zone.getRules();
        utc = zone.normalized().equals(ZoneOffset.UTC);
    }

    /** False, with nothing written, unless the ISO text needs no reading. */
    boolean copyTime(Cell cell, byte[] text, int from, int to) {
        return utc
                && cell.type instanceof DorisType.DateTime time
                && UtcTimes.copy(text, from, to, time.fractionDigits(), out);
    }

    /** False, with nothing written, unless the column holds addresses and the text is a dotted quad. */
    boolean copyQuad(Cell cell, byte[] text, int from, int to) {
        boolean quad = (cell.type == Plain.IPV4 || cell.type == Plain.IPV6) && IpAddress.readQuad(text, from, to) >= 0;
        if (quad) {
            out.append(cell.type == Plain.IPV4 ? QUAD_START : MAPPED_QUAD_START)
                    .append(text, from, to - from)
                    .put('"');
        }
        return quad;
    }

    /** Null if the column holds the value exactly. Otherwise it has written the nearest value, or nothing at all. */
    @Nullable
    Reason write(Cell cell, Object value) {
        DorisType type = cell.type;
        if (cell.string || type.isDocument()) {
            return text(cell, value);
        } else if (type.isTime()) {
            return value instanceof Instant instant ? time(type, instant) : Reason.MALFORMED;
        } else if (type == Plain.IPV4 || type == Plain.IPV6) {
            return value instanceof IpAddress address ? address(type, address) : Reason.MALFORMED;
        }
        BigDecimal number = asNumber(value);
        if (number == null) {
            return Reason.MALFORMED;
        } else if (type == Plain.BOOLEAN) {
            return truth(number);
        } else if (type instanceof DorisType.Decimal decimal) {
            return decimal(decimal, number);
        }
        return type.isFloating() ? floating(type, number) : integer(type, number);
    }

    private static @Nullable BigDecimal asNumber(Object value) {
        if (value instanceof BigDecimal number) {
            return number;
        } else if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (value instanceof Instant instant) {
            return BigDecimal.valueOf(instant.getEpochSecond(), -3).add(BigDecimal.valueOf(instant.getNano(), 6));
        }
        return value instanceof String text ? Numbers.read(text) : null;
    }

    private @Nullable Reason text(Cell cell, Object value) {
        if (!cell.string && value instanceof BigDecimal number && Numbers.fitsDouble(number)) {
            boolean huge = number.precision() - number.scale() > 18;
            out.append(huge ? Numbers.text(Numbers.toDouble(number)) : number.toString());
            return null;
        }
        String text = value.toString();
        String mended = Characters.mended(text);
        if (Characters.exceed(mended, cell.maxBytes)) {
            return Reason.TOO_LONG;
        }
        out.quoted(mended);
        return mended.equals(text) ? null : Reason.CHARACTERS;
    }

    private @Nullable Reason truth(BigDecimal number) {
        if (number.signum() != 0 && number.compareTo(BigDecimal.ONE) != 0) {
            return Reason.OUT_OF_RANGE;
        }
        out.append(number.signum() == 0 ? "false" : "true");
        return null;
    }

    /** Cut toward zero, as Elasticsearch does. */
    private @Nullable Reason integer(DorisType type, BigDecimal number) {
        BigDecimal whole = number.setScale(0, RoundingMode.DOWN);
        BigInteger value = whole.toBigInteger();
        if (value.bitLength() >= bits(type)) {
            return Reason.OUT_OF_RANGE;
        }
        out.append(whole.toString());
        return whole.compareTo(number) == 0 ? null : Reason.DIGITS;
    }

    static int bits(DorisType integer) {
        return Byte.SIZE << INTEGERS.indexOf(integer);
    }

    private @Nullable Reason decimal(DorisType.Decimal type, BigDecimal number) {
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            return Reason.OUT_OF_RANGE;
        }
        out.append(rounded.toPlainString());
        return rounded.compareTo(number) == 0 ? null : Reason.DIGITS;
    }

    private @Nullable Reason floating(DorisType type, BigDecimal number) {
        boolean single = type == Plain.FLOAT;
        double nearest = single ? Numbers.toFloat(number) : Numbers.toDouble(number);
        if (!Double.isFinite(nearest)) {
            return Reason.OUT_OF_RANGE;
        }
        out.append(single ? Numbers.text((float) nearest) : Numbers.text(nearest));
        return (single ? Numbers.fitsFloat(number) : Numbers.fitsDouble(number)) ? null : Reason.DIGITS;
    }

    private @Nullable Reason address(DorisType type, IpAddress address) {
        if (type == Plain.IPV4 && !address.isV4()) {
            return Reason.OUT_OF_RANGE;
        }
        out.quoted((address.isV4() && type == Plain.IPV6 ? "::ffff:" : "") + address);
        return address.zoned() ? Reason.DETAIL : null;
    }

    private @Nullable Reason time(DorisType type, Instant instant) {
        long second = instant.getEpochSecond();
        if (second < FIRST_SECOND || second > LAST_SECOND) {
            return Reason.OUT_OF_RANGE;
        }
        // A date with no time is read as midnight UTC, and is the same date in every zone.
        boolean bareDate = type == Plain.DATE && second % SECONDS_A_DAY == 0 && instant.getNano() == 0;
        ZoneOffset offset = bareDate ? ZoneOffset.UTC : zone.getOffset(instant);
        LocalDateTime local = LocalDateTime.ofEpochSecond(second, instant.getNano(), offset);
        int year = local.getYear();
        // Doris's year 0 is no leap year.
        if (year < 0 || year > 9999 || (year == 0 && local.getDayOfYear() == 60)) {
            return Reason.OUT_OF_RANGE;
        }
        out.put('"').digits(year, 4).put('-').digits(local.getMonthValue(), 2).put('-');
        out.digits(local.getDayOfMonth(), 2);
        Reason reason = type instanceof DorisType.DateTime time
                ? clock(local, time.fractionDigits())
                : bareDate ? null : Reason.TIME_DIGITS;
        out.put('"');
        return reason;
    }

    /** Cut, not rounded: Doris would round, and could carry into the next day. */
    private @Nullable Reason clock(LocalDateTime local, int digits) {
        out.put(' ').digits(local.getHour(), 2).put(':').digits(local.getMinute(), 2);
        out.put(':').digits(local.getSecond(), 2);
        if (digits > 0) {
            out.put('.').digits(local.getNano() / NANOS_PER_DIGIT[digits], digits);
        }
        if (local.getNano() % NANOS_PER_DIGIT[digits] != 0) {
            return Reason.TIME_DIGITS;
        }
        return zone.isFixedOffset() || zone.getTransition(local) == null ? null : Reason.REPEATED_HOUR;
    }
}
