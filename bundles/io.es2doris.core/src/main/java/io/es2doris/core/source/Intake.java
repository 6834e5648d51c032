package io.es2doris.core.source;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.DumpReader;
import java.util.List;
import java.util.Optional;

/** Takes what a source reads for one table, and keeps the position. */
public interface Intake {
    /** Any number of threads may add at once. */
    interface Pages extends AutoCloseable {
        /** The documents' bytes are needed only during the call. A page without a window is a scroll's. */
        void add(Optional<Window> window, List<Document> documents, List<DumpReader.Line.Bad> unreadable)
                throws MigrationException;

        /** Waits until all that was added has been delivered. No reader may be adding. */
        void flush() throws MigrationException;

        /** Throws away what has not been shipped, and waits for the rest. */
        void discard() throws MigrationException;

        @Override
        void close();
    }

    /** Where readers run, so that they stop when a load fails. */
    TaskGroup tasks();

    Position position();

    /** @param slice the scroll whose batches must hold nothing else; or empty */
    Pages open(String slice);

    void met(List<IndexLife> indices) throws MigrationException;

    void correct(String shard, Checkpoint checkpoint) throws MigrationException;

    /** Sets {@link Position#mark}, and so ends the slice's scroll. */
    void mark(String slice, long time) throws MigrationException;

    /** Takes back the settled batches of a scroll that did not reach its end. */
    void rewind(String slice) throws MigrationException;

    /** The index has been made anew, restored or exchanged, so that its position means nothing. */
    void reborn(IndexLife index) throws MigrationException;

    /** Reading on from the position may not bring the table right. */
    void doubt() throws MigrationException;

    /** The {@link Shard#edition} of the pages that follow. */
    void edition(String shard, String edition);

    /**
     * @param nanos every write that was acknowledged before this moment has been read
     * @param written whether the source may have taken a write or a delete since the round before
     */
    void reached(long nanos, boolean written);

    void report(Diagnostic diagnostic);
}
