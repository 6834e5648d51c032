package io.es2doris.core.document;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An address as Elasticsearch holds it: 128 bits, with IPv4 mapped into IPv6. Reading one never asks DNS.
 *
 * @param zoned whether the text named a zone, as in {@code fe80::1%eth0}; the bits do not hold it
 */
public record IpAddress(long high, long low, boolean zoned) {
    private static final long MAPPED = 0xFFFFL << 32;
    private static final int GROUPS = 8;

    /** Java takes more than Elasticsearch: longer groups, a colon at the end, and leading zeros in a quad. */
    private static final Pattern V6 = Pattern.compile(
            "(?:\\p{XDigit}{0,4}+:){2,8}+(?:(?<=::)|\\p{XDigit}{1,4}|(?:0|[1-9]\\d{0,2})(?:\\.(?:0|[1-9]\\d{0,2})){3})");

    public static @Nullable IpAddress read(String text) {
        if (text.indexOf(':') < 0) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            long bits = readQuad(bytes, 0, bytes.length);
            return bits < 0 ? null : new IpAddress(0, MAPPED | bits, false);
        }
        int zone = text.indexOf('%');
        String address = zone < 0 ? text : text.substring(0, zone);
        if (!V6.matcher(address).matches()) {
            return null;
        }
        try {
            // In brackets it is never taken for a name. A mapped IPv4 address comes back as its four bytes.
            ByteBuffer bits =
                    ByteBuffer.wrap(InetAddress.getByName("[" + address + "]").getAddress());
            return bits.limit() == Integer.BYTES
                    ? new IpAddress(0, MAPPED | Integer.toUnsignedLong(bits.getInt()), zone >= 0)
                    : new IpAddress(bits.getLong(), bits.getLong(), zone >= 0);
        } catch (UnknownHostException malformed) {
            return null;
        }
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
    public IpAddress edge(int prefixBits, boolean last) {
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
        StringBuilder groups = new StringBuilder(":");
        for (int i = 0; i < GROUPS; i++) {
            groups.append(Long.toHexString(((i < GROUPS / 2 ? high : low) >>> (48 - i % 4 * 16)) & 0xFFFF))
                    .append(':');
        }
        for (int zeros = GROUPS; zeros > 1; zeros--) {
            int gap = groups.indexOf(":0".repeat(zeros) + ":");
            if (gap >= 0) {
                int end = gap + 2 * zeros + 1;
                return groups.substring(Math.min(1, gap), gap) + "::"
                        + groups.substring(end, Math.max(end, groups.length() - 1));
            }
        }
        return groups.substring(1, groups.length() - 1);
    }
}
