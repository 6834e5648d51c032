package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.KeyCatalog;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Diagnostics name settings as the command line and the job file do. This names the control instead. */
public final class Advice {
    private static final Texts TEXTS = Texts.beside(Advice.class);
    private static final Texts LABELS = Texts.beside(Key.class);
    private static final String COMMAND =
            "es2doris (?:copy|cutover|verify|reconcile|status|report|finish|export|query)\\b";
    private static final Pattern FLAG_AND_KEY = Pattern.compile("(--[a-z-]+) ?[(\uff08][a-z_.]+[)\uff09]");
    private static final Pattern SPELLING = Pattern.compile(
            "(" + COMMAND + ")(?: --(?:all|deletes)\\b)?|--[a-z][a-z-]*|(?<![\\w.])[a-z]+[._][a-z_.]*[a-z](?!\\w)");
    private static final Pattern CLAUSE_END = Pattern.compile("(?<=[.;] |[\u3002\uff1b])");
    private static final Pattern FOR_THE_COMMAND_LINE = Pattern.compile("(?<![\\w-])--[a-z]|-c \"|" + COMMAND);
    private static final Map<String, Key<?>> BY_SPELLING = bySpelling();

    private Advice() {}

    private static Map<String, Key<?>> bySpelling() {
        Map<String, Key<?>> keys = new HashMap<>();
        for (Key<?> key : KeyCatalog.all()) {
            if (LABELS.has(key.toString())) {
                String name = key.toString().replace(".*", "");
                Stream.of(key.option(), name, name.replaceFirst("^table\\.", ""))
                        .forEach(spelling -> keys.put(spelling, key));
            }
        }
        keys.remove("");
        return keys;
    }

    /** A key's label, as a sentence quotes it. */
    public static String name(Key<?> key) {
        return TEXTS.get("quoted", key.label().replaceAll("\\(&.\\)|&|[:\uff1a]$", ""));
    }

    static Diagnostic reworded(Diagnostic found) {
        // Elsewhere a name such as source.user is a field of the user's, and a cause may quote a server.
        Code code = found.code();
        boolean ofInput = code instanceof JobCode || code instanceof WizardCode || code instanceof ClusterCode;
        boolean ofSettings = found.isError() && (ofInput || found.field().startsWith("copy."));
        String own = "fix." + code.name();
        return new Diagnostic(
                code,
                ofSettings ? withControls(found.field()) : found.field(),
                ofSettings ? withControls(found.cause()) : found.cause(),
                TEXTS.has(own) ? TEXTS.get(own) : withoutFlags(withControls(found.fix())));
    }

    /** For a message that is known only as text, as the record keeps it. */
    static String inText(String message) {
        return withoutFlags(withControls(message));
    }

    private static String withControls(String text) {
        return SPELLING.matcher(FLAG_AND_KEY.matcher(text).replaceAll("$1")).replaceAll(found -> {
            if (found.group().equals("es2doris copy")) {
                return "es2doris";
            }
            String spelling = Objects.requireNonNullElse(found.group(1), found.group());
            String listed = "control." + spelling.replace(' ', '.');
            Key<?> key = BY_SPELLING.get(spelling);
            String control = TEXTS.has(listed)
                    ? TEXTS.get("quoted", TEXTS.get(listed))
                    : key == null ? found.group() : name(key);
            return Matcher.quoteReplacement(control);
        });
    }

    /** A way out for which there is no control is left to the manual. */
    private static String withoutFlags(String fix) {
        if (!FOR_THE_COMMAND_LINE.matcher(fix).find()) {
            return fix;
        }
        String rest = CLAUSE_END
                .splitAsStream(fix)
                .takeWhile(FOR_THE_COMMAND_LINE.asPredicate().negate())
                .collect(Collectors.joining());
        return (rest.replaceFirst("; $", ". ").replaceFirst("\uff1b$", "\u3002") + TEXTS.get("seeManual")).strip();
    }

    /** Whether its fix is, or includes, to run again with this setting on. */
    static boolean suggests(Diagnostic found, Key<Boolean> consent) {
        return Pattern.compile(Pattern.quote(consent.option()) + "(?![\\w-])")
                .matcher(found.fix())
                .find();
    }
}
