package io.es2doris.core.record;

import io.es2doris.core.settings.Part;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A run's claim to load some tables. It lapses unless it is written again.
 *
 * @param state what the run is doing
 * @param beat counts its renewals
 * @param currentAt the epoch millisecond up to which following has brought its tables; 0 before that
 */
record Lease(
        String run,
        Holder holder,
        MigrationStatus.State state,
        Part part,
        List<String> tables,
        long beat,
        long currentAt) {
    static final Duration TERM = Duration.ofSeconds(90);
    /** The runs of this process, which outlives them in DBeaver and may have failed to give a lease back. */
    static final Set<String> RUNNING_HERE = ConcurrentHashMap.newKeySet();

    boolean isInForce(long ageSeconds) {
        return Math.abs(ageSeconds) <= TERM.toSeconds()
                && (holder.equals(Holder.THIS) ? RUNNING_HERE.contains(run) : !holder.hasEnded());
    }

    /** Only other parts of the same division may load beside it. */
    boolean excludes(Part other) {
        return part.count() != other.count() || part.number() == other.number();
    }
}
