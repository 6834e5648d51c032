package io.es2doris.core.source.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How a page's documents lie in their shard. The server unpacks each block of sources once if a search's hits are all
 * next to each other, and otherwise once for every hit, at ten times the cost. Concurrent writers, updates and merges
 * all break a window of sequence numbers into several such runs.
 */
final class AdjacentHits {
    /** The hits from {@code from} up to, but without, {@code to}: one long run, or what lies between two. */
    record Piece(int from, int to) {}

    /** A further search costs the server as much as about 20 scattered hits, and a run can add two. */
    static final int SHORTEST = 48;

    /** One hit in this many must gain, to pay for learning the positions first. */
    private static final int LEAST_SHARE = 10;

    private AdjacentHits() {}

    /** @param positions in any order */
    static boolean areWorthCutting(int[] positions) {
        if (positions.length == 0 || runEnd(positions, 0) == positions.length) {
            return false;
        }
        int[] ascending = positions.clone();
        Arrays.sort(ascending);
        return !cut(ascending).isEmpty();
    }

    private static int runEnd(int[] positions, int start) {
        int end = start + 1;
        while (end < positions.length && positions[end] == positions[end - 1] + 1) {
            end++;
        }
        return end;
    }

    /**
     * The pieces to ask for one by one; none if that is no faster than asking for all at once.
     *
     * @param positions ascending
     */
    static List<Piece> cut(int[] positions) {
        List<Piece> pieces = new ArrayList<>();
        int cutTo = 0;
        int inLongRuns = 0;
        for (int start = 0; start < positions.length; ) {
            int end = runEnd(positions, start);
            if (end - start >= SHORTEST) {
                if (cutTo < start) {
                    pieces.add(new Piece(cutTo, start));
                }
                pieces.add(new Piece(start, end));
                inLongRuns += end - start;
                cutTo = end;
            }
            start = end;
        }
        if (cutTo < positions.length) {
            pieces.add(new Piece(cutTo, positions.length));
        }
        return pieces.size() > 1 && inLongRuns >= positions.length / LEAST_SHARE ? pieces : List.of();
    }
}
