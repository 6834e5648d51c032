package io.es2doris.core.document;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.text.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads dates by a mapping's {@code format}, keeping every digit of the fraction. Any thread may use it. */
@FunctionalInterface
public interface DateReader {
    String DEFAULT_FORMAT = "strict_date_optional_time||epoch_millis";

    /** Null if the format does not take the text. */
    @Nullable
    Instant read(String text);

    static DateReader of(Field field, IndexMapping mapping) {
        Generation generation = Generation.of(mapping);
        boolean joda = generation.prefersJoda() && !formats(field).get(0).startsWith("8");
        Locale locale = field.parameter("locale")
                .map(name -> Locale.forLanguageTag(name.replace('_', '-')))
                .filter(named ->
                        !named.getLanguage().isEmpty() && !named.getLanguage().equals("root"))
                .orElse(Locale.ENGLISH);
        List<DateReader> readers = new ArrayList<>();
        List<DateReader> lastResorts = new ArrayList<>();
        for (String format : alternatives(field)) {
            Optional<DateReader> named = NamedDateFormats.reader(format, generation);
            readers.add(named.orElseGet(() -> new DatePattern(format).reader(joda, locale)));
            if (named.isEmpty() && generation.isGuess()) {
                lastResorts.add(new DatePattern(format).reader(!joda, locale));
            }
        }
        return firstOf(Lists.concat(readers, lastResorts));
    }

    /** Whether none of the field's formats has a time of day or a zone. */
    static boolean isDateOnly(Field field) {
        return alternatives(field).stream().allMatch(format -> NamedDateFormats.isDateOnly(format)
                .orElseGet(() -> new DatePattern(format).isDateOnly()));
    }

    static DateReader firstOf(List<DateReader> readers) {
        DateReader[] inOrder = readers.toArray(DateReader[]::new);
        return text -> {
            for (DateReader reader : inOrder) {
                Instant read = reader.read(text);
                if (read != null) {
                    return read;
                }
            }
            return null;
        };
    }

    /** The field's formats, as they are mapped. */
    static List<String> formats(Field field) {
        return Lists.map(
                List.of(field.parameter("format").orElse(DEFAULT_FORMAT).split("\\|\\|", -1)), String::strip);
    }

    /** The same without a leading 8, which asks a 6.8 server for java.time. */
    static List<String> alternatives(Field field) {
        return Lists.map(formats(field), format -> format.startsWith("8") ? format.substring(1) : format);
    }
}
