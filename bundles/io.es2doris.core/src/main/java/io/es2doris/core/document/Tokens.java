package io.es2doris.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Where the tokens of one JSON text lie in its bytes. Nothing is decoded or allocated until it is asked for, so most
 * values reach a row by a plain copy, and any value can be looked at twice. One instance serves text after text.
 *
 * <p>A token is a number; the root is {@link #ROOT}. The first child of a container {@code c} is {@code c + 1}, and the
 * children end at {@code after(c)}. In an object, a key {@code k} is followed by its value {@code k + 1}.
 */
public final class Tokens {
    public static final int ROOT = 0;

    public enum Kind {
        OBJECT,
        ARRAY,
        STRING,
        INTEGER,
        /** A number with a fraction or an exponent. */
        DECIMAL,
        TRUE,
        FALSE,
        NULL
    }

    static final int ESCAPED = 1 << 3;
    static final int EXPONENT = 1 << 4;
    private static final int KIND_BITS = ESCAPED - 1;
    private static final Kind[] KINDS = Kind.values();
    private static final int WIDTH = 4;
    /** Their places may take a quarter of the heap. */
    static final int MOST = (int) Math.min(Runtime.getRuntime().maxMemory() / 4 / (WIDTH * Integer.BYTES), 1 << 28);

    private final TokenScanner scanner = new TokenScanner(this);
    private byte[] bytes = new byte[0];
    private int[] slots = new int[256 * WIDTH];
    private int count;

    /** False if the text is not one JSON value; {@link #fault} then says why. Comments are allowed. */
    public boolean scan(byte[] text, int offset, int length) {
        bytes = text;
        count = 0;
        return scanner.scan(text, offset, offset + length);
    }

    /** Scans only the string, number or word that starts there, and returns its end; negative for anything else. */
    public int scanScalar(byte[] text, int from, int to) {
        bytes = text;
        count = 0;
        return scanner.scanScalar(text, from, to);
    }

    public String fault() {
        return scanner.fault();
    }

    boolean isFull() {
        return count * WIDTH == slots.length;
    }

    /**
     * Makes room for the rest of a text, judged by the part that has been read. Doubling would need three times the heap.
     * False if there are too many tokens.
     */
    boolean grow(int bytesRead, int bytesInAll) {
        long expected = (long) count * bytesInAll / Math.max(1, bytesRead);
        slots = Arrays.copyOf(slots, WIDTH * (int) Math.min(MOST, Math.min(expected + count / 4, 16L * count)));
        return !isFull();
    }

    /** There must be room. */
    int add(Kind kind, int flags, int start, int end) {
        int at = count * WIDTH;
        slots[at] = kind.ordinal() | flags;
        slots[at + 1] = start;
        slots[at + 2] = end;
        slots[at + 3] = count + 1;
        return count++;
    }

    void close(int container, int end) {
        slots[container * WIDTH + 2] = end;
        slots[container * WIDTH + 3] = count;
    }

    public byte[] bytes() {
        return bytes;
    }

    public Kind kind(int token) {
        return KINDS[slots[token * WIDTH] & KIND_BITS];
    }

    public boolean is(int token, Kind kind) {
        return (slots[token * WIDTH] & KIND_BITS) == kind.ordinal();
    }

    public boolean isContainer(int token) {
        return (slots[token * WIDTH] & KIND_BITS) <= Kind.ARRAY.ordinal();
    }

    public boolean isNumber(int token) {
        return is(token, Kind.INTEGER) || is(token, Kind.DECIMAL);
    }

    /** Whether a string holds a backslash, so that its bytes are not its text. */
    public boolean isEscaped(int token) {
        return (slots[token * WIDTH] & ESCAPED) != 0;
    }

    /** Whether it is a number of at most this many characters, with no exponent. */
    public boolean isShortNumber(int token, int characters) {
        return isNumber(token) && (slots[token * WIDTH] & EXPONENT) == 0 && length(token) <= characters;
    }

    /** Of a string, inside its quotes; likewise {@link #end}. */
    public int start(int token) {
        return slots[token * WIDTH + 1];
    }

    public int end(int token) {
        return slots[token * WIDTH + 2];
    }

    public int length(int token) {
        return end(token) - start(token);
    }

    /** The token that follows this one and everything inside it. */
    public int after(int token) {
        return slots[token * WIDTH + 3];
    }

    /** Whether it holds nothing but nulls and empty containers. */
    public boolean isVacant(int token) {
        if (!isContainer(token)) {
            return is(token, Kind.NULL);
        }
        int key = is(token, Kind.OBJECT) ? 1 : 0;
        for (int child = token + 1; child < after(token); child = after(child + key)) {
            if (!isVacant(child + key)) {
                return false;
            }
        }
        return true;
    }

    /** The value of an object's first member of this ASCII name, or -1. */
    public int member(int object, String name) {
        for (int key = object + 1; key < after(object); key = after(key + 1)) {
            if (length(key) == name.length()
                    && bytes[start(key)] == name.charAt(0)
                    && text(key).equals(name)) {
                return key + 1;
            }
        }
        return -1;
    }

    /** The same of any token, or of -1. */
    int at(int token, String name) {
        return token >= 0 && is(token, Kind.OBJECT) ? member(token, name) : -1;
    }

    /** A string's text, or any other token as it was written. */
    public String text(int token) {
        String written = new String(bytes, start(token), length(token), StandardCharsets.UTF_8);
        return isEscaped(token) ? unescape(written) : written;
    }

    /** For the few values that have parts, such as a point. The values of a repeated key become an array. */
    public JsonNode tree(int token) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (is(token, Kind.OBJECT)) {
            ObjectNode object = nodes.objectNode();
            for (int key = token + 1; key < after(token); key = after(key + 1)) {
                String name = text(key);
                JsonNode earlier = object.get(name);
                JsonNode value = tree(key + 1);
                object.set(
                        name,
                        earlier == null ? value : nodes.arrayNode().add(earlier).add(value));
            }
            return object;
        } else if (is(token, Kind.ARRAY)) {
            ArrayNode array = nodes.arrayNode();
            for (int element = token + 1; element < after(token); element = after(element)) {
                array.add(tree(element));
            }
            return array;
        }
        BigDecimal number = isNumber(token) ? Numbers.read(text(token)) : null;
        if (number != null) {
            return DecimalNode.valueOf(number);
        }
        return switch (kind(token)) {
            case NULL -> nodes.nullNode();
            case TRUE, FALSE -> nodes.booleanNode(is(token, Kind.TRUE));
            default -> nodes.textNode(text(token));
        };
    }

    private static String unescape(String written) {
        StringBuilder text = new StringBuilder(written.length());
        int from = 0;
        for (int at = written.indexOf('\\'); at >= 0; at = written.indexOf('\\', from)) {
            char escape = written.charAt(at + 1);
            text.append(written, from, at)
                    .append(
                            switch (escape) {
                                case 'n' -> '\n';
                                case 't' -> '\t';
                                case 'r' -> '\r';
                                case 'b' -> '\b';
                                case 'f' -> '\f';
                                case 'u' -> (char) Integer.parseInt(written, at + 2, at + 6, 16);
                                default -> escape;
                            });
            from = at + (escape == 'u' ? 6 : 2);
        }
        return text.append(written, from, written.length()).toString();
    }
}
