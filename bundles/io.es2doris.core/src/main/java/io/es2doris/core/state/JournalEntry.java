package io.es2doris.core.state;

import io.es2doris.core.settings.Part;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.IndexLife;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One line of the journal. The names of these records and of their components are the file format. */
public sealed interface JournalEntry {
    /** @param run in every label, since Doris remembers labels longer than tables */
    record Began(String run, long firstBatch, Terms terms) implements JournalEntry {
        /** With labels and batch numbers unlike any other journal's. */
        public static Began of(Part part, Terms terms) {
            Random random = new SecureRandom();
            String run = HexFormat.of().toHexDigits(random.nextLong()).substring(4);
            return new Began(run, BatchNumbers.first(part.ordinal(), random), terms);
        }
    }

    /** The table's columns have been changed on purpose. */
    record Amended(Terms terms) implements JournalEntry {}

    /** A step that runs once, such as a statement of the user's. */
    record Ran(String step) implements JournalEntry {}

    record Met(List<IndexLife> indices) implements JournalEntry {}

    record Spooled(Batch batch) implements JournalEntry {}

    /** @param expires the time, in epoch milliseconds, by which Doris has ended the load one way or the other */
    record Sending(long batch, long to, long rows, String label, long expires) implements JournalEntry {}

    record Advanced(long batch, long to, long loaded, long refused) implements JournalEntry {}

    /** The next row has failed by itself, and waits until others have been tried. */
    record Postponed(long batch, long to) implements JournalEntry {}

    record Settled(long batch) implements JournalEntry {}

    /** A pending batch has no rows in the table and will get none; its documents are to be read again. */
    record Dropped(long batch) implements JournalEntry {}

    record Corrected(String shard, Checkpoint checkpoint) implements JournalEntry {}

    /** @param mark the time, in epoch milliseconds, from which a catch-up by date goes on; for a dump, when it began */
    record Scrolled(String slice, long mark) implements JournalEntry {}

    /** The batches of an unfinished scroll have been taken back. */
    record Rewound(String slice) implements JournalEntry {}

    /** An index has begun another life, and is to be read from its start. */
    record Reborn(IndexLife index, long noticed) implements JournalEntry {}

    record Noted(RepairState state) implements JournalEntry {}

    /** Everything at once, in place of the entries that led to it. */
    record Snapshot(
            Began began,
            long nextBatch,
            Set<String> steps,
            Map<String, IndexLife> indices,
            Map<String, Checkpoint> checkpoints,
            Map<Long, Pending> pending,
            Map<String, Map<Long, Counts>> scrolls,
            Map<String, Long> marks,
            Counts tally,
            @Nullable RepairState repairs)
            implements JournalEntry {}
}
