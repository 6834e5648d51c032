package io.es2doris.core.document;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * An address as Elasticsearch holds it: 128 bits, with IPv4 mapped into IPv6. Reading one never asks DNS.
 *
 * @param zoned whether the text named a zone, as in {@code fe80::1%eth0}; the bits do not hold it
 */
public record IpAddress(long high, long low, boolean zoned) {
    private static final long MAPPED = 0xFFFFL << 32;
    private static final int GROUPS = 8;

    public static @Nullable IpAddress read(String text) {
        if (text.indexOf(':') < 0) {
            long bits = readQuad(text, 0);
            return bits < 0 ? null : new IpAddress(0, MAPPED | bits, false);
        }
        int zone = text.indexOf('%');
        String address = zone < 0 ? text : text.substring(0, zone);
        int gap = address.indexOf("::");
        int[] head = readGroups(gap < 0 ? address : address.substring(0, gap), gap < 0);
        int[] tail = readGroups(gap < 0 ? "" : address.substring(gap + 2), true);
        if (head == null || tail == null || (gap < 0 ? head.length != GROUPS : head.length + tail.length >= GROUPS)) {
            return null;
        }
        int[] groups = Arrays.copyOf(head, GROUPS);
        System.arraycopy(tail, 0, groups, GROUPS - tail.length, tail.length);
        return new IpAddress(join(groups, 0), join(groups, GROUPS / 2), zone >= 0);
    }

    private static long join(int[] groups, int from) {
        long bits = 0;
        for (int i = from; i < from + GROUPS / 2; i++) {
            bits = (bits << 16) | groups[i];
        }
        return bits;
    }

    private static int @Nullable [] readGroups(String text, boolean mayEndInQuad) {
        int[] groups = new int[GROUPS + 1];
        int count = 0;
        for (int from = 0; !text.isEmpty() && from <= text.length(); ) {
            int colon = text.indexOf(':', from);
            int to = colon < 0 ? text.length() : colon;
            long quad = colon < 0 && mayEndInQuad ? readQuad(text, from) : -1;
            if (count >= GROUPS || (quad < 0 && !isGroup(text, from, to))) {
                return null;
            } else if (quad >= 0) {
                groups[count++] = (int) (quad >> 16);
                groups[count++] = (int) (quad & 0xFFFF);
            } else {
                groups[count++] = HexFormat.fromHexDigits(text, from, to);
            }
            from = to + 1;
        }
        return Arrays.copyOf(groups, count);
    }

    private static boolean isGroup(String text, int from, int to) {
        boolean legal = to > from && to - from <= 4;
        for (int i = from; legal && i < to; i++) {
            legal = HexFormat.isHexDigit(text.charAt(i));
        }
        return legal;
    }

    private static long readQuad(String text, int from) {
        byte[] bytes = text.substring(from).getBytes(StandardCharsets.UTF_8);
        return readQuad(bytes, 0, bytes.length);
    }

    /** The 32 bits of a dotted quad, or -1. A leading zero is refused: some read it as octal. */
    public static long readQuad(byte[] text, int from, int to) {
        long bits = 0;
        int at = from;
        for (int octets = 0; octets < 4; octets++) {
            if (octets > 0 && (at == to || text[at++] != '.')) {
                return -1;
            }
            int start = at;
            int octet = 0;
            while (at < to && at - start < 3 && text[at] >= '0' && text[at] <= '9') {
                octet = octet * 10 + text[at++] - '0';
            }
            if (at == start || octet > 255 || (at - start > 1 && text[start] == '0')) {
                return -1;
            }
            bits = (bits << 8) | octet;
        }
        return at == to ? bits : -1;
    }

    public boolean isV4() {
        return high == 0 && (low >>> 32) == (MAPPED >>> 32);
    }

    /** The neighbour above (1) or below (-1), or null past either end. */
    @Nullable
    IpAddress step(int direction) {
        long edge = direction > 0 ? -1 : 0;
        if (low == edge && high == edge) {
            return null;
        }
        return new IpAddress(low == edge ? high + direction : high, low + direction, zoned);
    }

    /** The first or last address of the network whose prefix has this many of the 128 bits. */
    IpAddress edge(int prefixBits, boolean last) {
        long highHosts = prefixBits >= 64 ? 0 : -1L >>> prefixBits;
        long lowHosts = prefixBits == 128 ? 0 : -1L >>> Math.max(0, prefixBits - 64);
        return last
                ? new IpAddress(high | highHosts, low | lowHosts, zoned)
                : new IpAddress(high & ~highHosts, low & ~lowHosts, zoned);
    }

    /** As IPv6 text, even for an IPv4 address. */
    public String toV6() {
        return isV4() ? "::ffff:" + this : toString();
    }

    /** A dotted quad, or the shortest IPv6 form (RFC 5952). */
    @Override
    public String toString() {
        if (isV4()) {
            return ((low >> 24) & 255) + "." + ((low >> 16) & 255) + "." + ((low >> 8) & 255) + "." + (low & 255);
        }
        int gapStart = -1;
        int gapLength = 1;
        for (int i = 0, run = 0; i < GROUPS; i++) {
            run = group(i) == 0 ? run + 1 : 0;
            if (run > gapLength) {
                gapStart = i + 1 - run;
                gapLength = run;
            }
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < GROUPS; i += i == gapStart ? gapLength : 1) {
            if (i == gapStart) {
                text.append(i == 0 ? "::" : ":");
            } else {
                text.append(Integer.toHexString(group(i))).append(i == GROUPS - 1 ? "" : ":");
            }
        }
        return text.toString();
    }

    private int group(int index) {
        return (int) ((index < GROUPS / 2 ? high : low) >>> (48 - index % 4 * 16)) & 0xFFFF;
    }
}
