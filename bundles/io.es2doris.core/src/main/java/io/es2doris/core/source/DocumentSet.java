package io.es2doris.core.source;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import java.util.Collection;
import java.util.Map;

/**
 * The documents of one table's source, under the job's query, time range and part, and the filters of its aliases. The
 * sink is called from one thread at a time, and a document's bytes are valid only during the call.
 */
public interface DocumentSet {
    @FunctionalInterface
    interface Sink {
        void accept(Document document) throws MigrationException;
    }

    /** Only those that a copy has read and that have not been written since. */
    default DocumentSet unchangedSince(Map<String, Checkpoint> checkpoints) {
        return this;
    }

    /** Exact. */
    long count(Progress progress) throws MigrationException;

    /** Every document once, in bounded memory. */
    void readAll(Sink sink, Progress progress) throws MigrationException;

    /** About that many at random; all, if there are fewer. */
    void sample(int size, long seed, Sink sink, Progress progress) throws MigrationException;

    /** Those that have one of these ids, in any index of the source. */
    void find(Collection<String> ids, Sink sink, Progress progress) throws MigrationException;
}
