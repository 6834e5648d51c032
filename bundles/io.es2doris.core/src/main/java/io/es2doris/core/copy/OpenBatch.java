package io.es2doris.core.copy;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.source.Window;
import io.es2doris.core.state.Batch;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Spool;
import io.es2doris.core.state.SpoolFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A batch that readers are writing rows into. {@link Batcher} guards its counts. */
final class OpenBatch implements AutoCloseable {
    final long number;
    final SpoolFile lines;
    final SpoolFile tuples;
    final SpoolFile rejects;

    final long openedAt;
    long promisedRows;
    long promisedBytes;
    private final List<Window> windows = new ArrayList<>();
    private Counts tally = Counts.ZERO;

    private int writers;

    OpenBatch(long number, Spool spool, long openedAt) {
        this.number = number;
        this.openedAt = openedAt;
        lines = spool.openLines(number);
        tuples = spool.openTuples(number);
        rejects = spool.openRejects(number);
    }

    void join(long rows, long bytes) {
        promisedRows += rows;
        promisedBytes += bytes;
        writers++;
    }

    void leave(Optional<Window> window, Counts written) {
        window.ifPresent(windows::add);
        tally = tally.plus(written);
        writers--;
    }

    boolean hasWriters() {
        return writers > 0;
    }

    Batch seal(String slice) throws MigrationException {
        Batch batch = new Batch(number, lines.finish(), tuples.finish(), List.copyOf(windows), slice, tally);
        if (batch.lines().rows() + batch.tuples().rows() + rejects.finish().rows() != tally.read()) {
            throw new IllegalStateException(
                    "Batch " + number + " does not account for its " + tally.read() + " documents");
        }
        return batch;
    }

    @Override
    public void close() {
        List.of(lines, tuples, rejects).forEach(SpoolFile::close);
    }
}
