package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;

/** The time, and waiting for it. Whatever paces itself is given one, so that its tests need not wait. */
public interface Clock {
    Clock SYSTEM = new SystemClock();

    /** From any origin, and never set back: for measuring. */
    long nanos();

    /** Since the epoch: for what is stored. */
    long millis();

    /** Throws as soon as the work is cancelled. */
    void sleep(Duration time, Progress progress) throws MigrationException;

    default Duration since(long nanos) {
        return Duration.ofNanos(nanos() - nanos);
    }

    default boolean hasPassed(Duration time, long sinceNanos) {
        return since(sinceNanos).compareTo(time) >= 0;
    }
}
