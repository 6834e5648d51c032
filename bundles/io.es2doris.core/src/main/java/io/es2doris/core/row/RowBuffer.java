package io.es2doris.core.row;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** Growing UTF-8 bytes, for one thread. */
public final class RowBuffer {
    private byte[] bytes;
    private int size;

    public RowBuffer(int initialCapacity) {
        bytes = new byte[initialCapacity];
    }

    /** Not a copy; only the first {@link #size} bytes count. */
    public byte[] array() {
        return bytes;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void clear() {
        size = 0;
    }

    public RowBuffer append(byte single) {
        reserve(1);
        bytes[size++] = single;
        return this;
    }

    RowBuffer put(char ascii) {
        return append((byte) ascii);
    }

    public RowBuffer append(String text) {
        return append(text.getBytes(StandardCharsets.UTF_8));
    }

    public RowBuffer append(byte[] more) {
        return append(more, 0, more.length);
    }

    public RowBuffer append(byte[] more, int offset, int length) {
        reserve(length);
        System.arraycopy(more, offset, bytes, size, length);
        size += length;
        return this;
    }

    /** A label, a value and a comma. */
    void member(byte[] label, byte[] value, int offset, int length) {
        reserve(label.length + length + 1);
        byte[] into = bytes;
        int start = size + label.length;
        System.arraycopy(label, 0, into, size, label.length);
        System.arraycopy(value, offset, into, start, length);
        into[start + length] = ',';
        size = start + length + 1;
    }

    /** Exactly {@code count} digits, with leading zeros. */
    RowBuffer digits(int value, int count) {
        reserve(count);
        int rest = value;
        for (int at = size + count - 1; at >= size; at--, rest /= 10) {
            bytes[at] = (byte) ('0' + rest % 10);
        }
        size += count;
        return this;
    }

    RowBuffer number(long value) {
        if (value < 0 || value > Integer.MAX_VALUE) {
            return append(Long.toString(value));
        }
        int count = 1;
        for (long bound = 10; value >= bound; bound *= 10) {
            count++;
        }
        return digits((int) value, count);
    }

    /** A comma, unless a JSON container has just been opened. */
    RowBuffer separate() {
        return bytes[size - 1] == '{' || bytes[size - 1] == '[' ? this : put(',');
    }

    /** As a JSON string that escapes only what it must. */
    public RowBuffer quoted(String text) {
        put('"');
        reserve(text.length());
        int plain = 0;
        for (int at = size; plain < text.length(); plain++) {
            char next = text.charAt(plain);
            if (next < ' ' || next > '~' || next == '"' || next == '\\') {
                break;
            }
            bytes[at + plain] = (byte) next;
        }
        size += plain;
        for (int from = plain; from < text.length(); ) {
            int lone = Characters.loneSurrogate(text, from);
            int to = lone < 0 ? text.length() : lone;
            byte[] encoded = text.substring(from, to).getBytes(StandardCharsets.UTF_8);
            escaped(encoded, 0, encoded.length);
            if (lone >= 0) {
                escape(text.charAt(lone));
            }
            from = to + 1;
        }
        return put('"');
    }

    RowBuffer quoted(byte[] text, int from, int to) {
        put('"').escaped(text, from, to);
        return put('"');
    }

    private void escaped(byte[] text, int from, int to) {
        int copied = from;
        for (int at = from; at < to; at++) {
            byte next = text[at];
            if ((next >= 0 && next < ' ') || next == '"' || next == '\\') {
                append(text, copied, at - copied).escape((char) next);
                copied = at + 1;
            }
        }
        append(text, copied, to - copied);
    }

    private void escape(char character) {
        int brief = "\"\\\n\r\t".indexOf(character);
        if (brief >= 0) {
            put('\\').put("\"\\nrt".charAt(brief));
        } else {
            put('\\').put('u').append(HexFormat.of().toHexDigits(character));
        }
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2 + 16));
        }
    }

    String text(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return text(0, size);
    }
}
