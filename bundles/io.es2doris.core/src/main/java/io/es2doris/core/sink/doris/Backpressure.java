package io.es2doris.core.sink.doris;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Limits the loads of all tables together. For a while after Doris has said that it is busy, they go one at a time. */
final class Backpressure {

    private static final Duration CALM_AFTER = Duration.ofSeconds(30);

    private final int loaders;
    private final Semaphore loading;
    private final Clock clock;
    private volatile long calmAt;

    Backpressure(int loaders, Clock clock) {
        this.loaders = loaders;
        loading = new Semaphore(loaders, true);
        this.clock = clock;
        calmAt = clock.nanos();
    }

    Outcome admit(RetryPolicy.Attempt<Outcome> load, Progress progress) throws MigrationException {
        int permits = clock.nanos() - calmAt < 0 ? loaders : 1;
        TaskGroup.acquire(loading, permits, progress);
        try {
            Outcome outcome = load.run();
            if (outcome.kind() == Outcome.Kind.BUSY) {
                calmAt = clock.nanos() + CALM_AFTER.toNanos();
            }
            return outcome;
        } finally {
            loading.release(permits);
        }
    }
}
