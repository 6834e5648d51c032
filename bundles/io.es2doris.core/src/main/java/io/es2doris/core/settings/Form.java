package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a setting's text must look like, and the value that it stands for.
 *
 * @param expected completes "It must be ..."
 * @param isList whether it takes any number of texts rather than one
 * @param reader gives nothing for texts that do not fit
 */
public record Form<T>(String expected, boolean isList, Function<List<String>, Optional<T>> reader) {
    private static final Texts TEXTS = Texts.beside(Form.class);
    private static final Map<String, Boolean> TRUTHS =
            Map.of("true", true, "yes", true, "on", true, "false", false, "no", false, "off", false);

    public static final Form<String> TEXT = of(TEXTS.get("form.text"), Optional::of);
    /** Not curl's user:password, since a user is shown and saved. Basic authentication has no other use for a colon. */
    public static final Form<String> USER = Form.<String>of(TEXTS.get("form.user"), Optional::of)
            .where(user -> user.matches("(default_cluster:)?[^:]*"));

    public static final Form<List<String>> LIST = new Form<>(TEXTS.get("form.list"), true, Optional::of);
    public static final Form<Boolean> FLAG =
            of(TEXTS.get("form.flag"), text -> Optional.ofNullable(TRUTHS.get(text.toLowerCase(Locale.ROOT))));
    public static final Form<Path> PATH = parsed(TEXTS.get("form.path"), Path::of);

    public static <T> Form<T> of(String expected, Function<String, Optional<T>> reader) {
        return new Form<>(expected, false, texts -> texts.size() == 1 ? reader.apply(texts.get(0)) : Optional.empty());
    }

    /** For a parser that throws on text that does not fit. */
    public static <T> Form<T> parsed(String expected, Function<String, T> parser) {
        return of(expected, text -> {
            try {
                return Optional.of(parser.apply(text));
            } catch (IllegalArgumentException | DateTimeException misfit) {
                return Optional.empty();
            }
        });
    }

    public static Form<Integer> number(int least, int most) {
        return Form.<Integer>parsed(TEXTS.get("form.number", least, most), text -> Integer.valueOf(text.strip()))
                .where(value -> value >= least && value <= most);
    }

    /** One of the constants, by its name in any case. */
    public static <E extends Enum<E>> Form<E> choice(List<E> constants) {
        String names = Lists.join(constants, constant -> constant.name().toLowerCase(Locale.ROOT), ", ");
        return of(TEXTS.get("form.choice", names), text -> constants.stream()
                .filter(constant -> constant.name().equalsIgnoreCase(text.strip()))
                .findFirst());
    }

    public Form<T> where(Predicate<T> condition) {
        return new Form<>(expected, isList, texts -> reader.apply(texts).filter(condition));
    }
}
