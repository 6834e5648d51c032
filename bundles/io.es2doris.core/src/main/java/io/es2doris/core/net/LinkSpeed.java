package io.es2doris.core.net;

import java.util.concurrent.TimeUnit;

/**
 * Judges from the replies so far whether compression would pay. Gzip makes a page of logs a sixth as long, but takes
 * Elasticsearch 20 ms for each megabyte, and so gains only on a link slower than 40 MB/s. The address says nothing: an
 * SSH tunnel ends on this machine.
 */
final class LinkSpeed {
    private static final double FAST_BYTES_PER_NANO = 40e6 / 1e9;

    /** Of one reply, which shares the link with several others. */
    private static final double SLOW_BYTES_PER_NANO = FAST_BYTES_PER_NANO / 4;

    private static final int SMALLEST_TIMED = 128 << 10;

    /** A smaller reply may have been waiting whole in the socket's buffer. */
    private static final int SMALLEST_FAST = 2 << 20;

    private static final long EVIDENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private long bytes;
    private long nanos;
    private boolean provedFast;

    /** Of a body that was not compressed. */
    synchronized void received(int length, long time) {
        if (length >= SMALLEST_TIMED) {
            bytes += length;
            nanos += time;
            provedFast |= length >= SMALLEST_FAST && length > time * FAST_BYTES_PER_NANO;
        }
    }

    /** A busy machine makes replies slow too, but not every one. */
    synchronized boolean isSlow() {
        return !provedFast && nanos > EVIDENCE_NANOS && bytes < nanos * SLOW_BYTES_PER_NANO;
    }
}
