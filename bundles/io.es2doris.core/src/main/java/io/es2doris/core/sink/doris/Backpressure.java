package io.es2doris.core.sink.doris;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** For a while after Doris has said that it is busy, loads go one at a time. */
final class Backpressure {

    private static final Duration CALM_AFTER = Duration.ofSeconds(30);

    private final Semaphore single = new Semaphore(1, true);
    private final Clock clock;
    private volatile long calmAt;

    Backpressure(Clock clock) {
        this.clock = clock;
        calmAt = clock.nanos();
    }

    Outcome admit(RetryPolicy.Attempt<Outcome> load, Progress progress) throws MigrationException {
        int permits = clock.nanos() - calmAt < 0 ? 1 : 0;
        if (permits > 0) {
            TaskGroup.acquire(single, permits, progress);
        }
        try {
            Outcome outcome = load.run();
            if (outcome.kind() == Outcome.Kind.BUSY) {
                calmAt = clock.nanos() + CALM_AFTER.toNanos();
            }
            return outcome;
        } finally {
            single.release(permits);
        }
    }
}
