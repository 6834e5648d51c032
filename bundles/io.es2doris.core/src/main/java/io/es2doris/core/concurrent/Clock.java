package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The time, and waiting for it. Whatever paces itself is given one, so that its tests need not wait. */
public interface Clock {
    Clock SYSTEM = new Clock() {};

    /** From any origin, and never set back: for measuring. */
    default long nanos() {
        return System.nanoTime();
    }

    /** Since the epoch: for what is stored. */
    default long millis() {
        return System.currentTimeMillis();
    }

    /** Throws as soon as the work is cancelled. */
    default void sleep(Duration time, Progress progress) throws MigrationException {
        long end = nanos() + time.toNanos();
        progress.stopIfCancelled();
        for (long left = time.toNanos(); left > 0; left = end - nanos()) {
            try {
                TimeUnit.NANOSECONDS.sleep(Math.min(left, TaskGroup.POLL_NANOS));
            } catch (InterruptedException e) {
                throw TaskGroup.interrupted(e);
            }
            progress.stopIfCancelled();
        }
    }

    default Duration since(long nanos) {
        return Duration.ofNanos(nanos() - nanos);
    }

    default boolean hasPassed(Duration time, long sinceNanos) {
        return since(sinceNanos).compareTo(time) >= 0;
    }
}
