package io.es2doris.core.row;

import io.es2doris.core.document.Tokens;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** What Elasticsearch allows in a string and Doris does not. */
final class Characters {
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    private Characters() {}

    /** The place of the next half of a surrogate pair that lacks its other half, or -1. UTF-8 cannot spell one. */
    static int loneSurrogate(String text, int from) {
        for (int at = from; at < text.length(); ) {
            int character = text.codePointAt(at);
            if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
                return at;
            }
            at += Character.charCount(character);
        }
        return -1;
    }

    /** With U+FFFD for each lone surrogate, as Elasticsearch indexes it. */
    static String mended(String text) {
        return loneSurrogate(text, 0) < 0 ? text : LONE_SURROGATE.matcher(text).replaceAll("\uFFFD");
    }

    /** Doris prints a JSON string only up to its first NUL. */
    static boolean fitJson(String text) {
        return text.indexOf('\0') < 0 && loneSurrogate(text, 0) < 0;
    }

    /** Whether a string token may spell a character by its number, which is the only way to write those above. */
    static boolean hasNumberedEscape(Tokens tokens, int token) {
        byte[] bytes = tokens.bytes();
        int end = tokens.isEscaped(token) ? tokens.end(token) : 0;
        for (int at = tokens.start(token); at < end; at++) {
            if (bytes[at] == '\\' && bytes[++at] == 'u') {
                return true;
            }
        }
        return false;
    }

    static boolean exceed(String text, int utf8Bytes) {
        return text.length() > utf8Bytes / 3 && text.getBytes(StandardCharsets.UTF_8).length > utf8Bytes;
    }

    /**
     * Whether Stream Load would change this element of a string array. Doris cuts the array's text with a splitter of
     * its own, which ignores escapes and strips quotes.
     */
    static boolean troubleSplitter(byte[] json, int from, int to) {
        boolean trouble = to > from && (json[from] == '\'' || json[to - 1] == '\'');
        for (int at = from; at < to; at++) {
            trouble |= json[at] == '\\';
        }
        return trouble
                || (to - from == 4 && new String(json, from, 4, StandardCharsets.UTF_8).equalsIgnoreCase("null"));
    }
}
