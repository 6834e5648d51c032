package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

final class SystemClock implements Clock {
    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public long millis() {
        return System.currentTimeMillis();
    }

    @Override
    public void sleep(Duration time, Progress progress) throws MigrationException {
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
}
