package io.es2doris.core.copy.journal;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** One line of the journal. The names of these records and of their components are the file format. */
public sealed interface Entry {
    /** @param run in every label, since Doris remembers labels longer than tables */
    record Began(String run, long firstBatch, Terms terms) implements Entry {}

    /** The table's columns have been changed on purpose. */
    record Amended(Terms terms) implements Entry {}

    /** A step that runs once, such as a statement of the user's. */
    record Ran(String step) implements Entry {}

    record Met(List<IndexLife> indices) implements Entry {}

    record Spooled(Batch batch) implements Entry {}

    /** @param expires the time, in epoch milliseconds, by which Doris has ended the load one way or the other */
    record Sending(long batch, long to, long rows, String label, long expires) implements Entry {}

    record Advanced(long batch, long to, long loaded, long refused) implements Entry {}

    /** The next row has failed by itself, and waits until others have been tried. */
    record Postponed(long batch, long to) implements Entry {}

    record Settled(long batch) implements Entry {}

    /** A pending batch has no rows in the table and will get none; its documents are to be read again. */
    record Dropped(long batch) implements Entry {}

    record Corrected(String shard, Checkpoint checkpoint) implements Entry {}

    /** @param mark the time, in epoch milliseconds, from which a catch-up by date goes on; for a dump, when it began */
    record Scrolled(String slice, long mark) implements Entry {}

    /** The batches of an unfinished scroll have been taken back. */
    record Rewound(String slice) implements Entry {}

    /** Everything at once, in place of the entries that led to it. */
    record Snapshot(
            Began began,
            long nextBatch,
            Set<String> steps,
            Map<String, IndexLife> indices,
            Map<String, Checkpoint> checkpoints,
            Map<Long, Pending> pending,
            Map<String, Map<Long, Tally>> scrolls,
            Map<String, Long> marks,
            Tally tally)
            implements Entry {}
}
