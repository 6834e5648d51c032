package io.es2doris.core.source;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How far one table's source has been read. */
public interface Position {
    /** The source's when the reading began. */
    String address();

    /** Whether the source has once been read to its end. */
    boolean isComplete();

    Map<String, IndexLife> indices();

    Checkpoint checkpoint(String shard);

    /** The time, in epoch milliseconds, from which a catch-up by date goes on; for a dump, when it began. */
    Optional<Long> mark(String slice);

    /** The settled batches of a scroll that has not reached its end. */
    List<Long> batchesOf(String slice);
}
