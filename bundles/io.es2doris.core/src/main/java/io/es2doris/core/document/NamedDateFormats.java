package io.es2doris.core.document;

import io.es2doris.core.diagnostic.Texts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats that Elasticsearch knows by name, as {@link DateShape}s. */
final class NamedDateFormats {
    private static final String ANY_TIME = "[T[H[:m[:s[.f][,f]]]][Z]]";
    private static final String OPTIONAL_TIME = "y[-M[-d]]" + ANY_TIME;

    private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z])");
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,19}(\\.\\d*)?([eE][+-]?\\d{1,2})?");
    private static final BigDecimal MOST_SECONDS = BigDecimal.valueOf(Long.MAX_VALUE / 1000);

    private static final Texts SHAPES = new Texts(NamedDateFormats.class, "date-formats");

    private static final Map<String, Integer> EPOCH_DIGITS =
            Map.of("epoch_second", 0, "epoch_millis", 3, "epoch_micros", 6);

    private NamedDateFormats() {}

    static Optional<DateReader> reader(String name, Generation generation) {
        Integer digits = EPOCH_DIGITS.get(name);
        if (digits != null) {
            long perSecond = BigDecimal.TEN.pow(digits).longValue();
            return Optional.of(text -> epoch(text, digits, perSecond));
        }
        // The digits of a basic format touch, so their widths are always fixed.
        boolean fixedWidths = name.startsWith("strict") || name.startsWith("basic") || name.matches("iso.*|rfc.*");
        // How many digits a year may have decides whether a short number is a year or, failing that, an epoch.
        int yearDigits = fixedWidths ? 4 : generation == Generation.OPENSEARCH && !name.equals("year") ? 5 : 9;
        return shape(name)
                .map(shape -> DateReader.firstOf(variants(shape, name.equals("date"), generation.prefersJoda())
                        .<DateReader>map(variant -> DateShape.named(variant, fixedWidths, yearDigits))
                        .toList()));
    }

    private static Stream<String> variants(String shape, boolean lenientDate, boolean joda) {
        if (joda && shape.equals(OPTIONAL_TIME)) {
            return Stream.of(shape, "y-D" + ANY_TIME, "y-Ww[-e]" + ANY_TIME);
        }
        return Stream.of(lenientDate && !joda ? "y[-M[-d]]" : shape);
    }

    /** Empty if no format has this name. */
    static Optional<Boolean> isDateOnly(String name) {
        return EPOCH_DIGITS.containsKey(name) ? Optional.of(false) : shape(name).map(shape -> !shape.contains("H"));
    }

    private static Optional<String> shape(String name) {
        String snake = CAMEL_HUMP.matcher(name.replace("TTime", "T_time")).replaceAll("_");
        return Optional.of(snake.toLowerCase(Locale.ROOT).replaceFirst("^strict_", ""))
                .filter(SHAPES::has)
                .map(SHAPES::get);
    }

    private static @Nullable Instant epoch(String text, int digits, long perSecond) {
        int at = 0;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        if (at == text.length() && at > 0 && at < 16) {
            long units = Long.parseLong(text);
            return Instant.ofEpochSecond(units / perSecond, units % perSecond * (1_000_000_000 / perSecond));
        } else if (!DECIMAL.matcher(text).matches()) {
            return null;
        }
        BigDecimal number = Numbers.read(text);
        if (number == null || number.movePointLeft(digits).abs().compareTo(MOST_SECONDS) > 0) {
            return null;
        }
        BigDecimal seconds = number.movePointLeft(digits);
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return Instant.ofEpochSecond(
                whole.longValue(), seconds.subtract(whole).movePointRight(9).longValue());
    }
}
