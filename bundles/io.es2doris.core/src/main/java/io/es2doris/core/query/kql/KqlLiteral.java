package io.es2doris.core.query.kql;

import io.es2doris.core.text.Lists;
import java.util.List;

/**
 * A field's name or a value.
 *
 * @param parts what stands between its wildcards
 */
record KqlLiteral(List<String> parts, boolean quoted) {
    String text() {
        return String.join("*", parts);
    }

    boolean hasWildcard() {
        return parts.size() > 1;
    }

    boolean isAnything() {
        return parts.equals(List.of("", ""));
    }

    String asQueryString() {
        return escaping("[-+=&|><!(){}\\[\\]^\"~*?:\\\\/]");
    }

    String asWildcard() {
        return escaping("[*?\\\\]");
    }

    private String escaping(String special) {
        return Lists.join(parts, part -> part.replaceAll(special, "\\\\$0"), "*");
    }
}
