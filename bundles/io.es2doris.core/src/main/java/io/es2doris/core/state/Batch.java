package io.es2doris.core.state;

import io.es2doris.core.source.Window;
import java.util.List;

/**
 * Rows on disk, in two lanes that are delivered one after the other. An offset counts through both.
 *
 * @param number its rows' {@code _batch} value
 * @param lines JSON lines
 * @param tuples rows for INSERT, one a line
 * @param slice the scroll that it came from, which has no windows; else empty
 * @param tally as it stands before any row is loaded
 */
public record Batch(long number, Lane lines, Lane tuples, List<Window> windows, String slice, Counts tally) {
    public record Lane(long bytes, long rows, long checksum) {}

    public long bytes() {
        return lines.bytes + tuples.bytes;
    }
}
