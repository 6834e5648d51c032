package io.es2doris.core.document;

import io.es2doris.core.text.Json;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * Steps through the JSON of a reply, and skips what is not wanted without parsing it. A source is there as it was
 * written, so comments can turn up in and around it.
 *
 * <p>With Jackson's parser in its place, a copy of 768-dimension vectors takes 17% more processor time.
 */
final class ReplyCursor {
    /** Stands for every key of more than eight bytes. */
    private static final long LONG_KEY = -1;

    private static final int MOST_DIGITS = 18;

    private final byte[] bytes;
    private final int length;
    private int at;
    private int keyStart;
    private long key;

    ReplyCursor(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        at = from;
        length = to;
    }

    /** A name of up to eight ASCII characters as one number, which is quick to compare. */
    static long packed(String name) {
        return ByteSearch.at(name.getBytes(StandardCharsets.US_ASCII), 0, name.length());
    }

    int offset() {
        return at;
    }

    /** Moves to the value of the object's next member, or past the object's end. */
    boolean nextKey() throws IOException {
        if (!hasNext('}')) {
            return false;
        }
        expect('"');
        keyStart = at;
        skipString();
        int keyLength = at - 1 - keyStart;
        key = keyLength > Long.BYTES ? LONG_KEY : ByteSearch.at(bytes, keyStart, keyLength);
        expect(':');
        peek();
        return true;
    }

    /** The key that was passed last, {@link #packed}. */
    long key() {
        return key;
    }

    boolean keyIs(String name) {
        return spells(keyStart, name);
    }

    boolean hasNext(char closer) throws IOException {
        byte next = peek();
        if (next == ',' || next == closer) {
            at++;
        }
        return next != closer;
    }

    /** Whether the string whose text starts here is this one, with no escape in it. */
    private boolean spells(int start, String text) {
        int end = start + text.length();
        if (end >= length || bytes[end] != '"') {
            return false;
        }
        for (int i = start; i < end; i++) {
            if (bytes[i] != text.charAt(i - start) || bytes[i] == '\\' || bytes[i] == '"') {
                return false;
            }
        }
        return true;
    }

    /** The same String again for a name that repeats, as it mostly does from hit to hit. */
    String text(String likely) throws IOException {
        if (bytes[at] != '"' || !spells(at + 1, likely)) {
            return text();
        }
        at += likely.length() + 2;
        return likely;
    }

    /** A string's text, a number or boolean as it was written, and nothing for any other value. */
    String text() throws IOException {
        int start = at;
        skipValue();
        if (bytes[start] != '"') {
            return "{[n".indexOf(bytes[start]) >= 0 ? "" : new String(bytes, start, at - start, StandardCharsets.UTF_8);
        }
        String raw = new String(bytes, start + 1, at - start - 2, StandardCharsets.UTF_8);
        return raw.indexOf('\\') < 0
                ? raw
                : Json.MAPPER.readTree('"' + raw + '"').asText();
    }

    /** Negative for any value but a whole number from 0 up. */
    long number() throws IOException {
        peek();
        int start = at;
        int place = start;
        long value = 0;
        for (; place < length && bytes[place] >= '0' && bytes[place] <= '9'; place++) {
            value = value * 10 + (bytes[place] - '0');
        }
        if (place > start && place - start <= MOST_DIGITS && place < length && endsWord(bytes[place])) {
            at = place;
            return value;
        }
        skipValue();
        return -1;
    }

    void skipValue() throws IOException {
        byte first = peek();
        at++;
        if (first == '"') {
            skipString();
        } else if (first == '{' || first == '[') {
            skipContainer();
        } else {
            while (at < length && !endsWord(bytes[at])) {
                at++;
            }
        }
    }

    private static boolean endsWord(byte next) {
        return next == ',' || next == '}' || next == ']' || next == '/' || next <= ' ';
    }

    private void skipContainer() throws IOException {
        for (int depth = 1; depth > 0; ) {
            boolean inString = skipDullWords();
            if (at >= length) {
                throw new EOFException();
            } else if (inString) {
                skipString();
                continue;
            }
            switch (bytes[at++]) {
                case '"' -> skipString();
                case '{', '[' -> depth++;
                case '}', ']' -> depth--;
                case '/' -> skipComment();
                default -> {}
            }
        }
    }

    /**
     * Moves eight bytes at a time up to the next bracket, slash or backslash, only counting the quotes on the way.
     *
     * @return whether that is inside a string
     */
    private boolean skipDullWords() {
        int place = at;
        long quotes = 0;
        for (; place + Long.BYTES <= length; place += Long.BYTES) {
            long word = ByteSearch.at(bytes, place);
            // A square bracket and a backslash differ in one bit from a brace and a bar.
            long stops = ByteSearch.between(word | ByteSearch.repeated(' '), '{', '}') | ByteSearch.matches(word, '/');
            if (stops != 0) {
                quotes ^= ByteSearch.matches(word, '"') & (Long.lowestOneBit(stops) - 1);
                place += ByteSearch.first(stops);
                break;
            }
            quotes ^= ByteSearch.matches(word, '"');
        }
        at = place;
        return Long.bitCount(quotes) % 2 == 1;
    }

    /** From after the opening quote to after the closing one. */
    private void skipString() throws IOException {
        for (int place = at; (place = ByteSearch.skipPlainText(bytes, place, length)) < length; place++) {
            if (bytes[place] == '"') {
                at = place + 1;
                return;
            } else if (bytes[place] == '\\') {
                place++;
            }
        }
        throw new EOFException();
    }

    /** From after the first slash. */
    private void skipComment() {
        boolean block = at < length && bytes[at] == '*';
        at += block ? 2 : 1;
        while (at < length
                && !(block ? bytes[at] == '/' && bytes[at - 1] == '*' : bytes[at] == '\n' || bytes[at] == '\r')) {
            at++;
        }
        at++;
    }

    /** The next byte that counts. */
    private byte peek() throws IOException {
        byte next = at < length ? bytes[at] : 0;
        return next > ' ' && next != '/' ? next : peekPastBlanks();
    }

    /** A byte that is not ASCII is part of a byte order mark, which a source may start with. */
    private byte peekPastBlanks() throws IOException {
        while (at < length) {
            byte next = bytes[at];
            if (next > ' ' && next != '/') {
                return next;
            }
            at++;
            if (next == '/') {
                skipComment();
            }
        }
        throw new EOFException();
    }

    void expect(char wanted) throws IOException {
        if (peek() != wanted) {
            throw new IOException("Expected " + wanted + " at byte " + at);
        }
        at++;
    }
}
