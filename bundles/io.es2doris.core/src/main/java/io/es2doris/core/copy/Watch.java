package io.es2doris.core.copy;

import io.es2doris.core.concurrent.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What one run has seen of a table's source since it last compared them, and when it is time to compare again. */
final class Watch {
    /** How many times as long as a comparison took the next one waits, so that comparing leaves time for the rest. */
    private static final int URGENT_PAUSE = 4;

    private static final int USUAL_PAUSE = 10;
    private static final Duration LONGEST_URGENT_PAUSE = Duration.ofMinutes(10);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    /** Without a write at the source, only another writer of the table can have made a difference. */
    private static final Duration IDLE_PAUSE = Duration.ofMinutes(1);

    final Set<String> newcomers = new HashSet<>();
    final Set<String> departed = new HashSet<>();
    final Map<String, String> editions = new ConcurrentHashMap<>();
    int rebirths;

    private final Clock clock;
    private long completeUntil;
    private boolean written;
    private long comparedAt;
    private Duration comparing = Duration.ZERO;

    Watch(Clock clock, long start) {
        this.clock = clock;
        completeUntil = start;
        comparedAt = start;
    }

    void reached(long nanos, boolean sourceWritten) {
        completeUntil = nanos;
        written |= sourceWritten;
    }

    /** How long ago the table was last known to have every write. */
    Duration lag() {
        return clock.since(completeUntil);
    }

    void compared(long start) {
        comparing = clock.since(start);
        comparedAt = clock.nanos();
        written = false;
        newcomers.clear();
    }

    /** @param tables how many take turns */
    boolean isDue(boolean inDoubt, boolean deletes, int tables) {
        if (inDoubt || (deletes && written)) {
            return hasPassed(comparing.multipliedBy(URGENT_PAUSE), LONGEST_URGENT_PAUSE);
        }
        return hasPassed(comparing.multipliedBy((long) USUAL_PAUSE * tables), LONGEST_PAUSE)
                && (written || clock.hasPassed(IDLE_PAUSE, comparedAt));
    }

    private boolean hasPassed(Duration pause, Duration longest) {
        return clock.hasPassed(pause, comparedAt) || clock.hasPassed(longest, comparedAt);
    }
}
