package io.es2doris.core.state;

import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A batch whose delivery is not over. Its rows go in one load or in several, strictly one after another, so that a count
 * of its rows in the table tells which loads have committed.
 *
 * @param offset where the rows start that have not been tried
 * @param postponed rows before that, which failed for an unknown reason and are to be tried again
 * @param inDoubt the load from that offset, or of the first postponed row, if it may have been sent
 */
public record Pending(
        Batch batch,
        long offset,
        long loaded,
        long refused,
        List<Span> postponed,
        JournalEntry.@Nullable Sending inDoubt) {
    public record Span(long from, long to) {}

    /** A journal of format 1 has no list of postponed rows. */
    public Pending(
            Batch batch,
            long offset,
            long loaded,
            long refused,
            @Nullable List<Span> postponed,
            JournalEntry.@Nullable Sending inDoubt) {
        this.batch = batch;
        this.offset = offset;
        this.loaded = loaded;
        this.refused = refused;
        this.postponed = postponed == null ? List.of() : List.copyOf(postponed);
        this.inDoubt = inDoubt;
    }

    /** Of the first row that is neither loaded nor rejected; the batch's size if there is none. */
    public long start() {
        return postponed.isEmpty() ? offset : postponed.get(0).from();
    }

    Pending after(JournalEntry.Sending load) {
        return new Pending(batch, offset, loaded, refused, postponed, load);
    }

    Pending after(JournalEntry.Advanced step) {
        return new Pending(
                batch,
                Math.max(offset, step.to()),
                loaded + step.loaded(),
                refused + step.refused(),
                Lists.filter(postponed, row -> row.to() != step.to()),
                null);
    }

    Pending after(JournalEntry.Postponed row) {
        return new Pending(
                batch, row.to(), loaded, refused, Lists.concat(postponed, List.of(new Span(offset, row.to()))), null);
    }

    public Counts tally() {
        return batch.tally().plus(new Counts(0, loaded, refused, Map.of()));
    }
}
