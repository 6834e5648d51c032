package io.es2doris.core.source;

/**
 * How far one shard has been read.
 *
 * @param covered the windows that were read
 * @param holes the newest of their holes, where a write may yet become visible
 * @param allHoles whether no hole has been forgotten
 * @param documents how many documents the source should hold in what is covered, apart from the holes
 */
public record Checkpoint(Ranges covered, Ranges holes, boolean allHoles, long documents) {
    public static final Checkpoint START = new Checkpoint(Ranges.NONE, Ranges.NONE, true, 0);

    /** The numbers below the end of what is covered from which no document is known to have been read. */
    public Ranges open() {
        return Ranges.of(0, covered.end()).minus(covered).plus(holes);
    }

    public Checkpoint with(Window window, int holeLimit) {
        Ranges all = holes.minus(window.numbers()).plus(window.holes());
        return new Checkpoint(
                covered.plus(window.numbers()),
                all.last(holeLimit),
                allHoles && window.allHoles() && all.size() <= holeLimit,
                documents + window.documents());
    }

    public Checkpoint without(Window window) {
        return new Checkpoint(
                covered.minus(window.numbers()),
                holes.minus(window.numbers()),
                allHoles,
                documents - window.documents());
    }

    /** False, too, where no document was to be seen at the time. */
    public boolean hasRead(long number) {
        return covered.contains(number) && !holes.contains(number);
    }

    /** Without the numbers that a shard has taken back. */
    public Checkpoint below(long end) {
        Ranges beyond = Ranges.of(end, covered.end());
        return new Checkpoint(covered.minus(beyond), holes.minus(beyond), false, documents);
    }

    public Checkpoint holding(long count) {
        return new Checkpoint(covered, holes, allHoles, count);
    }
}
