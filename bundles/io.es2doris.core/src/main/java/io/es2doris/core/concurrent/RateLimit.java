package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Spaces pages so that documents are read no faster than the user allows. */
public final class RateLimit {
    private final int perSecond;
    private final Clock clock;
    private long freeAt;

    public RateLimit(Optional<Integer> limit, Clock clock) {
        this.clock = clock;
        freeAt = clock.nanos();
        perSecond = limit.orElse(Integer.MAX_VALUE);
    }

    /** Larger pages than this would come in bursts. */
    public int largestPage() {
        return Math.max(1, perSecond / 10);
    }

    public void take(int documents, Progress progress) throws MigrationException {
        if (perSecond < Integer.MAX_VALUE) {
            clock.sleep(reserve(documents), progress);
        }
    }

    private synchronized Duration reserve(int documents) {
        long now = clock.nanos();
        long wait = Math.max(0, freeAt - now);
        freeAt = now + wait + TimeUnit.SECONDS.toNanos(documents) / perSecond;
        return Duration.ofNanos(wait);
    }
}
