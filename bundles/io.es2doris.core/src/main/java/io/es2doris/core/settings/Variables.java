package io.es2doris.core.settings;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code ${NAME}} in a job file's values. {@code $${NAME}} is that text itself. */
final class Variables {
    private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{([A-Za-z_][A-Za-z0-9_]*)}");

    private Variables() {}

    static Optional<String> firstUnset(String written, Map<String, String> environment) {
        return REFERENCE
                .matcher(written)
                .results()
                .filter(found -> found.group(1).isEmpty())
                .map(found -> found.group(2))
                .filter(name -> !environment.containsKey(name))
                .findFirst();
    }

    static String expand(String written, Map<String, String> environment) {
        return REFERENCE
                .matcher(written)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1).isEmpty()
                                ? environment.getOrDefault(found.group(2), "")
                                : found.group().substring(1)));
    }

    static String escape(String text) {
        return REFERENCE.matcher(text).replaceAll("\\$$0");
    }

    /** Undoes {@link #escape}, and leaves references as they are. */
    static String unescape(String written) {
        return REFERENCE.matcher(written).replaceAll("\\$\\{$2}");
    }

    static boolean isOneReference(String written) {
        Matcher whole = REFERENCE.matcher(written);
        return whole.matches() && whole.group(1).isEmpty();
    }
}
