package io.es2doris.core.export.format;

import io.es2doris.core.document.DateReader;
import io.es2doris.core.mapping.Field;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The date formats of a mapping, in the few forms that another engine can be told to read. */
public final class DateFormats {
    public static final String ISO = "iso";
    public static final String EPOCH_MILLIS = "epoch_millis";
    public static final String EPOCH_SECOND = "epoch_second";

    private static final Pattern ISO_NAMES = Pattern.compile(
            "(strict_?)?(date(_?optional_?time(_nanos)?|_?hour\\w*|_?time(_?no_?millis)?)?|year(_?month(_?day)?)?)|iso8601|rfc3339_lenient",
            Pattern.CASE_INSENSITIVE);
    private static final Map<String, String> BASIC = Map.of(
            "basic_date", "yyyyMMdd",
            "basic_date_time", "yyyyMMdd'T'HHmmss.SSSXX",
            "basic_date_time_no_millis", "yyyyMMdd'T'HHmmssXX");
    static final Pattern WHOLE_DATE = Pattern.compile("(?=.*[yuY])(?=.*M)(?=.*d)[^_]*");

    private DateFormats() {}

    /** In the mapping's order; each is one of the constants here, a pattern, or a name that no engine knows. */
    public static List<String> of(Field field) {
        return of(DateReader.alternatives(field));
    }

    public static List<String> of(List<String> formats) {
        return formats.stream()
                .map(format -> ISO_NAMES.matcher(format).matches() ? ISO : BASIC.getOrDefault(format, format))
                .distinct()
                .toList();
    }

    public static boolean isNamed(String format) {
        return format.equals(ISO) || format.equals(EPOCH_MILLIS) || format.equals(EPOCH_SECOND);
    }

    /** Whether java.time reads it as a pattern that gives a year, a month and a day. */
    public static boolean isJavaPattern(String format) {
        try {
            String parts = DateTimeFormatter.ofPattern(format, Locale.ROOT).toString();
            return WHOLE_DATE.matcher(format).matches() && !parts.contains("Week");
        } catch (IllegalArgumentException noPattern) {
            return false;
        }
    }
}
