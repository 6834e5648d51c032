package io.es2doris.core.sink;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.Pending;
import java.util.List;

/** Where one table's batches go. Several threads may deliver at once. */
public interface TableSink {
    enum Format {
        /** JSON lines for Stream Load, and tuples for the rows that it would damage. */
        LOAD_LINES,
        TUPLES,
        FILE_LINES
    }

    Format format();

    /** Delivers what is left of a pending batch, and returns once its rows can be read. */
    void deliver(long batch, Journal journal, Progress progress) throws MigrationException;

    /** Takes back whatever has arrived of a pending batch that cannot be delivered. */
    void withdraw(Pending batch, Progress progress) throws MigrationException;

    /** Takes back settled batches whose documents will be sent again. */
    void remove(List<Long> batches, Progress progress) throws MigrationException;
}
