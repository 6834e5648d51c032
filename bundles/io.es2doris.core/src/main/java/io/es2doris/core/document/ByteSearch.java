package io.es2doris.core.document;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Searches bytes eight at a time. A mask has the high bit set in each byte that was found.
 *
 * <p>Byte by byte, a copy of 768-dimension vectors takes 11% more processor time.
 */
final class ByteSearch {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private ByteSearch() {}

    /** The first byte is the lowest. */
    static long at(byte[] bytes, int place) {
        return (long) LONGS.get(bytes, place);
    }

    /** Up to eight bytes, with zeros in place of the rest. */
    static long at(byte[] bytes, int place, int count) {
        if (place + Long.BYTES > bytes.length) {
            return at(Arrays.copyOfRange(bytes, place, place + Long.BYTES), 0, count);
        }
        return count == Long.BYTES ? at(bytes, place) : at(bytes, place) & ((1L << (count * Byte.SIZE)) - 1);
    }

    /**
     * The place of the next quote, backslash, control character or byte outside ASCII. It may stop short of that within
     * the last seven bytes.
     */
    static int skipPlainText(byte[] bytes, int from, int to) {
        int place = from;
        for (; place + Long.BYTES <= to; place += Long.BYTES) {
            long word = at(bytes, place);
            long quotes = (word ^ (ONES * '"')) - ONES;
            long backslashes = (word ^ (ONES * '\\')) - ONES;
            long special = (word | quotes | backslashes | (word - ONES * ' ')) & ~LOW_BITS;
            if (special != 0) {
                return place + first(special);
            }
        }
        return place;
    }

    /** The place of the next byte that is no digit. */
    static int skipDigits(byte[] bytes, int from, int to) {
        int place = from;
        for (; place + Long.BYTES <= to; place += Long.BYTES) {
            long others = ~(between(at(bytes, place), '0', '9') | LOW_BITS);
            if (others != 0) {
                return place + first(others);
            }
        }
        while (place < to && bytes[place] >= '0' && bytes[place] <= '9') {
            place++;
        }
        return place;
    }

    static long repeated(char ascii) {
        return ONES * ascii;
    }

    /** The mask of the bytes that are this character. */
    static long matches(long word, char ascii) {
        long difference = word ^ repeated(ascii);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** The mask of the bytes from one character to another, both included. */
    static long between(long word, char lowest, char highest) {
        long raised = word | ~LOW_BITS;
        return (raised - repeated(lowest)) & ~(raised - repeated((char) (highest + 1))) & ~(word | LOW_BITS);
    }

    /** The place of the first byte in a mask; 8 if there is none. */
    static int first(long mask) {
        return Long.numberOfTrailingZeros(mask) >>> 3;
    }
}
