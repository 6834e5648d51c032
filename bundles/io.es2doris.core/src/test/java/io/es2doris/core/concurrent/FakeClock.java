package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** Time passes only in sleeps, which return at once. */
public final class FakeClock implements Clock {
    private static final Instant START = Instant.parse("2024-01-31T08:00:00Z");

    private final AtomicLong nanos = new AtomicLong();

    public void pass(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    @Override
    public long nanos() {
        return nanos.get();
    }

    @Override
    public long millis() {
        return START.plusNanos(nanos()).toEpochMilli();
    }

    @Override
    public void sleep(Duration time, Progress progress) throws MigrationException {
        progress.stopIfCancelled();
        pass(time);
    }
}
