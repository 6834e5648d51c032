package io.es2doris.core.record;

import io.es2doris.core.concurrent.Backoff;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.record.RecordRow.Kind;
import io.es2doris.core.settings.Part;
import io.es2doris.core.text.Lists;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One run's hold on its tables. Doris has no locks, so a run writes its lease and then reads the others': of two that do
 * so at once, at least one sees the other. The one with the higher id steps back, and the other waits for that.
 */
final class Tenure {
    /** Well inside the term, for which the others wait. */
    private static final Duration TRUSTED_FOR = Lease.TERM.dividedBy(2);

    /** A rival that is still there after so many looks is no contender, but the holder. */
    private static final int LOOKS = 6;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(400);

    /** By both clocks: one stands still while a laptop sleeps, and the other can be set back. */
    private record Moment(long nanos, long millis) {}

    final String run = HexFormat.of().toHexDigits(new SecureRandom().nextLong());

    private final RecordTable table;
    private final Part part;
    private final Clock clock;
    /** By table, the run that had last loaded it when this one read its state. */
    private final Map<String, String> held = new ConcurrentHashMap<>();

    private final Map<String, Diagnostic> lost = new ConcurrentHashMap<>();
    private volatile @Nullable Moment renewed;
    private volatile MigrationStatus.State state;
    private volatile long currentAt;
    private long beat;

    Tenure(RecordTable table, Part part, MigrationStatus.State state) {
        this.table = table;
        this.part = part;
        this.state = state;
        clock = table.sessions().retries().clock();
    }

    static Diagnostic heldBy(TableRef table, Lease lease) {
        return RecordCode.TABLE_HELD.at(table.toString(), lease.holder(), Lease.TERM.toSeconds());
    }

    boolean isFresh() {
        Moment last = renewed;
        return last != null
                && !clock.hasPassed(TRUSTED_FOR, last.nanos)
                && clock.millis() - last.millis < TRUSTED_FOR.toMillis();
    }

    boolean holds(String name) {
        return held.containsKey(name);
    }

    Optional<Diagnostic> loss(String name) {
        return Optional.ofNullable(lost.get(name));
    }

    void caughtUp(long at) {
        state = MigrationStatus.State.FOLLOWING;
        currentAt = at;
    }

    /**
     * Takes more tables, and makes sure of those that it has. Returns the record as it is by then.
     *
     * @param more the last run on each, as far as this one knows; empty for none
     */
    RecordContents claim(Map<String, String> more, Progress progress) throws MigrationException {
        Lease.RUNNING_HERE.add(run);
        renewed = null;
        more.forEach(held::putIfAbsent);
        for (int look = 1; ; look++) {
            Moment start = new Moment(clock.nanos(), clock.millis());
            RecordContents seen = announce(progress);
            Map<String, Lease> rivals = seen.rivalsOf(run, part);
            for (Map.Entry<String, String> one : held.entrySet()) {
                Lease rival = rivals.get(one.getKey());
                if (rival == null || rival.run().compareTo(run) < 0 || look == LOOKS) {
                    obstacle(seen, rival, one.getKey(), one.getValue()).ifPresent(why -> lost.put(one.getKey(), why));
                }
            }
            held.keySet().removeAll(lost.keySet());
            if (Collections.disjoint(rivals.keySet(), held.keySet())) {
                renewed = start;
                return seen;
            }
            clock.sleep(BETWEEN_LOOKS, progress);
        }
    }

    /** A tablet's versions are published in order, so whoever sees its own row sees every earlier one. */
    private RecordContents announce(Progress progress) throws MigrationException {
        Lease lease = next();
        table.write(List.of(Kind.LEASE.row(run, lease)), progress);
        Backoff backoff = new Backoff(table.sessions().retries());
        while (true) {
            RecordContents seen = RecordContents.require(table, progress);
            Diagnostic late = DorisCode.DORIS_NO_ANSWER.at(
                    table.name().toString(), table.sessions().retries().limit().toSeconds());
            if (seen.leases.contains(lease) || seen.lapsedLeases.contains(lease)) {
                return seen;
            } else if (!backoff.pause(Fault.PASSING, late, progress)) {
                throw new MigrationException(late);
            }
        }
    }

    private Optional<Diagnostic> obstacle(RecordContents seen, @Nullable Lease rival, String name, String last) {
        TableRef ref = new TableRef(table.database(), name);
        return rival != null
                ? Optional.of(heldBy(ref, rival))
                : seen.entry(name, part)
                        .map(TableEntry::lastRun)
                        .filter(latest ->
                                !latest.id().equals(last) && !latest.id().equals(run))
                        .map(latest -> RecordCode.TABLE_TAKEN_OVER.at(ref.toString(), latest.by()));
    }

    private Lease next() {
        return new Lease(
                run, Holder.THIS, state, part, held.keySet().stream().sorted().toList(), ++beat, currentAt);
    }

    /** Writes these rows too. If that took so long that the lease may have lapsed meanwhile, it must be claimed again. */
    void renew(List<RecordRow> rows, Progress progress) throws MigrationException {
        Moment start = new Moment(clock.nanos(), clock.millis());
        table.write(Lists.concat(rows, List.of(Kind.LEASE.row(run, next()))), progress);
        renewed = isFresh() ? start : null;
    }

    void release(List<RecordRow> rows, Progress progress) throws MigrationException {
        table.write(Lists.concat(rows, List.of(Kind.LEASE.removal(run))), progress);
    }
}
