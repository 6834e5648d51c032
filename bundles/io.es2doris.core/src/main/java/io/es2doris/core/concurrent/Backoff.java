package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Growing pauses between the tries of one piece of work, until the policy's time for that kind of fault is up. */
public final class Backoff {
    private static final long FIRST_MILLIS = 100;
    private static final long LONGEST_MILLIS = 10_000;

    private final RetryPolicy policy;
    private final Map<Fault, Long> spentMillis = new EnumMap<>(Fault.class);
    private final Map<Fault, Long> nextMillis = new EnumMap<>(Fault.class);

    public Backoff(RetryPolicy policy) {
        this.policy = policy;
    }

    /** Counts the time that a try takes, such as a time-out, against the limit; but one slow try does not use it up. */
    public <T> T timed(RetryPolicy.Attempt<T> attempt) throws MigrationException {
        long start = policy.clock().nanos();
        try {
            return attempt.run();
        } finally {
            long millis = policy.clock().since(start).toMillis();
            spentMillis.merge(Fault.PASSING, Math.min(millis, policy.limit().toMillis() / 2), Long::sum);
        }
    }

    /** Pauses after a failure; false, at once, when it is time to give up. */
    public boolean pause(Fault fault, Diagnostic cause, Progress progress) throws MigrationException {
        if (spentMillis.getOrDefault(fault, 0L) >= policy.limit(fault).toMillis()) {
            return false;
        }
        long most = nextMillis.getOrDefault(fault, FIRST_MILLIS);
        Duration pause = Duration.ofMillis(ThreadLocalRandom.current().nextLong(most / 2, most + 1));
        progress.report(new Event.Retrying(fault, cause, pause));
        policy.clock().sleep(pause, progress);
        spentMillis.merge(fault, pause.toMillis(), Long::sum);
        nextMillis.put(fault, Math.min(LONGEST_MILLIS, most * 2));
        return true;
    }
}
