package io.es2doris.core.sink.doris;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.sink.Extent;
import java.util.Optional;

/** What a {@link Delivery} needs of its table. */
interface LoadTarget {
    /** One attempt. */
    Outcome streamLoad(String label, Extent lines, long rows, Progress progress) throws MigrationException;

    /** One attempt. */
    Outcome insert(String label, Extent tuples, Progress progress) throws MigrationException;

    /** Shows whether loads pass at all. */
    Outcome loadNothing(Progress progress) throws MigrationException;

    Outcome state(String label, Progress progress) throws MigrationException;

    /** None where rows do not carry their batch. */
    Optional<Long> rowsOf(long batch, Progress progress) throws MigrationException;

    /** Whether rows that arrive twice are there once. */
    boolean overwrites();
}
