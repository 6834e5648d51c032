package io.es2doris.core.diagnostic;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The translated texts of one package. A placeholder is an argument's position and a label for readers, as in
 * {@code {0:table}}. Unlike in {@code MessageFormat}, apostrophes and other braces are plain text.
 */
public final class Texts {
    public static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d)(?::([^{}]*))?}");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028\\u2029]+");

    private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d)(?=(?:\\d{3})+$)");
    private static final ResourceBundle.Control FILES =
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    private final ResourceBundle bundle;

    /** The file of that name in the owner's package. */
    public Texts(Class<?> owner, String file) {
        // Each name that is tried in vain is looked for in every library.
        Locale language = Locale.getDefault().getLanguage().equals("zh") ? Locale.CHINESE : Locale.ROOT;
        bundle = ResourceBundle.getBundle(owner.getPackageName() + "." + file, language, owner.getClassLoader(), FILES);
    }

    /** The {@code messages.properties} in the owner's package. */
    public static Texts beside(Class<?> owner) {
        return new Texts(owner, "messages");
    }

    public boolean has(String key) {
        return bundle.containsKey(key);
    }

    public String get(String key, Object... arguments) {
        return PLACEHOLDER
                .matcher(bundle.getString(key))
                .replaceAll(
                        found -> Matcher.quoteReplacement(String.valueOf(arguments[Integer.parseInt(found.group(1))])));
    }

    /** As "a, b, c and 7 more". */
    public static String list(Collection<String> items, int shown) {
        String head = items.stream().limit(shown).collect(Collectors.joining(", "));
        return items.size() <= shown ? head : beside(Texts.class).get("andMore", head, items.size() - shown);
    }

    public static String firstLine(String text) {
        return text.lines().findFirst().orElse("");
    }

    public static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    /** As "1,234,567". */
    public static String count(long value) {
        return THOUSANDS.matcher(Long.toString(value)).replaceAll(",");
    }

    /** As "1.5 GB", in units of 1,024. */
    public static String bytes(long value) {
        int unit = (63 - Long.numberOfLeadingZeros(Math.max(1, value))) / 10;
        return unit == 0
                ? value + " B"
                : String.format(Locale.ROOT, "%.1f %cB", value / Math.pow(1024, unit), "KMGTPE".charAt(unit - 1));
    }

    /** As "2025-01-31 14:05", in the user's time zone. */
    public static String moment(long epochMillis) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT)
                .format(Instant.ofEpochMilli(epochMillis).atZone(ZoneId.systemDefault()));
    }

    /** As "1 min 30 s". */
    public static String time(Duration time) {
        Texts texts = beside(Texts.class);
        if (time.toHours() > 0) {
            return texts.get("time.hours", time.toHours(), time.toMinutesPart());
        } else if (time.toMinutes() > 0) {
            return texts.get("time.minutes", time.toMinutes(), time.toSecondsPart());
        }
        long tenths = time.toMillis() / 100;
        return texts.get("time.seconds", tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10));
    }
}
