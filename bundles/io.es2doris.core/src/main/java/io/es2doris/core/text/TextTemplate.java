package io.es2doris.core.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** A text in another language, kept beside its class, with gaps such as {@code %TABLE%}. */
public final class TextTemplate {
    private static final Pattern GAP = Pattern.compile("%([A-Z_]+)%");

    private final String text;
    private final Map<String, String> values = new HashMap<>();

    public TextTemplate(Class<?> owner, String file) {
        try {
            text = IOUtils.toString(owner.getResource(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The value must already be quoted for that language. */
    public TextTemplate set(String gap, Object value) {
        values.put(gap, Matcher.quoteReplacement(value.toString()));
        return this;
    }

    public String text() {
        return GAP.matcher(text).replaceAll(gap -> values.getOrDefault(gap.group(1), "$0"));
    }
}
