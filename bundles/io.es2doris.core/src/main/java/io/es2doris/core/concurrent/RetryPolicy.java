package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** For how long a server that fails is tried again, be it the cluster or Doris. */
public record RetryPolicy(Duration limit, Clock clock) {
    /** Where somebody is waiting for the answer. */
    public static final RetryPolicy BRIEF = new RetryPolicy(Duration.ofSeconds(6), Clock.SYSTEM);

    /** A server that says that it is busy is alive, and worth a longer wait than one that fails. */
    private static final int BUSY_FACTOR = 10;

    @FunctionalInterface
    public interface Attempt<T> {
        T run() throws MigrationException;
    }

    /** For work that may run twice. */
    public <T> T run(Attempt<T> attempt, Function<MigrationException, Fault> judge, Progress progress)
            throws MigrationException {
        Backoff backoff = new Backoff(this);
        while (true) {
            try {
                return backoff.timed(attempt);
            } catch (MigrationException e) {
                if (!backoff.pause(judge.apply(e), e.diagnostic(), progress)) {
                    throw e;
                }
            }
        }
    }

    Duration limit(Fault fault) {
        return switch (fault) {
            case LASTING -> Duration.ZERO;
            case MINOR -> Collections.min(List.of(limit, BRIEF.limit));
            case PASSING -> limit;
            case BUSY, ABSENT -> limit.multipliedBy(BUSY_FACTOR);
        };
    }
}
