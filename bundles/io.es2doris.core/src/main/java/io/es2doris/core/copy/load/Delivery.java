package io.es2doris.core.copy.load;

import io.es2doris.core.copy.journal.Batch;
import io.es2doris.core.copy.journal.Entry;
import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.Pending;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Takes one batch into a table: as one load if it can, else as several, each committed exactly once. A load that fails
 * is halved until the row at fault is found. If the reason is not one that we know, that row is postponed, and rejected
 * only when it fails again after others have passed: a broken disk fails every row too, and passes an empty load.
 */
final class Delivery {
    /** The front end parses every value of an INSERT, and is slow at it. */
    private static final long INSERT_BYTES = 1 << 20;
    /** More than this points at the table, not at the rows. */
    private static final int MOST_REFUSED = 50;

    /** How often a load fails for an unknown reason before its rows are suspected. */
    private static final int TRIES = 3;
    /** The most rows that are rejected for an unknown reason when there is no other row to try. */
    private static final int MOST_SUSPECTS = 10;

    private static final Duration POLL = Duration.ofMillis(200);
    private static final int LONGEST_POLL = 25;

    private final DorisTable table;
    private final Loading loading;
    private final Journal journal;
    private final Batch batch;
    private final Progress progress;
    /** Where the halves of refused loads end, nearest first. */
    private final Deque<Long> ends = new ArrayDeque<>();

    /** The time that a row is given, once for each batch, in case its fault is Doris's and passes. */
    private final Backoff benefitOfDoubt;
    /** Whether a load has passed since one failed. */
    private boolean othersPass;

    private boolean lastPassed;
    private int refused;

    Delivery(DorisTable table, Loading loading, Journal journal, long batch, Progress progress) {
        this.table = table;
        this.loading = loading;
        this.journal = journal;
        this.batch = journal.ledger().pending(batch).batch();
        this.progress = progress;
        benefitOfDoubt = new Backoff(loading.patience());
    }

    void run() throws MigrationException {
        for (Pending now = pending(); now.start() < batch.bytes(); now = pending()) {
            Entry.Sending inDoubt = now.inDoubt();
            boolean retriesPostponed = inDoubt != null
                    ? inDoubt.to() <= now.offset()
                    : !now.postponed().isEmpty()
                            && (lastPassed
                                    || now.offset() == batch.bytes()
                                    || now.postponed().size() >= MOST_REFUSED);
            if (retriesPostponed) {
                retryPostponed(now);
            } else {
                advance(now);
            }
        }
    }

    private void advance(Pending now) throws MigrationException {
        long from = now.offset();
        Entry.Sending load = now.inDoubt() != null ? now.inDoubt() : load(from, end(from));
        Outcome outcome = send(now, from, load);
        while (outcome.kind() != Outcome.Kind.VISIBLE && load.rows() > 1) {
            progress.detail(Texts.beside(Delivery.class).get("seekingRow", outcome.reason()));
            ends.push(load.to());
            load = load(from, from + (load.to() - from) / 2);
            outcome = send(now, from, load);
        }
        lastPassed = outcome.kind() == Outcome.Kind.VISIBLE;
        othersPass |= lastPassed && !(ends.isEmpty() && now.postponed().isEmpty());
        if (outcome.kind() == Outcome.Kind.FAILED) {
            journal.commit(new Entry.Postponed(batch.number(), load.to()));
        } else {
            conclude(from, load, outcome);
        }
    }

    private void retryPostponed(Pending now) throws MigrationException {
        Pending.Span row = now.postponed().get(0);
        Entry.Sending load = now.inDoubt() != null ? now.inDoubt() : load(row.from(), row.to());
        Outcome outcome = send(now, row.from(), load);
        if (outcome.kind() == Outcome.Kind.FAILED) {
            if (benefitOfDoubt.afterFault(progress)) {
                return;
            } else if (!othersPass && now.postponed().size() > MOST_SUSPECTS) {
                throw LoadCode.LOAD_KEEPS_FAILING.failure(table.toString(), load.label(), outcome.reason());
            }
        }
        othersPass |= outcome.kind() == Outcome.Kind.VISIBLE;
        conclude(row.from(), load, outcome);
    }

    private Pending pending() {
        return journal.ledger().pending(batch.number());
    }

    private long end(long from) {
        ends.removeIf(end -> end <= from);
        long laneEnd = isInLines(from) ? batch.lines().bytes() : Math.min(batch.bytes(), from + INSERT_BYTES);
        return ends.isEmpty() ? laneEnd : ends.getFirst();
    }

    private boolean isInLines(long offset) {
        return offset < batch.lines().bytes();
    }

    /** The label names the rows, so the same rows always go under the same label, and no others do. */
    private Entry.Sending load(long from, long limit) throws MigrationException {
        boolean allLines = from == 0 && limit == batch.lines().bytes();
        Extent.Head head = allLines
                ? new Extent.Head(limit, batch.lines().rows())
                : extent(from, isInLines(from) ? batch.lines().bytes() : batch.bytes())
                        .head(limit - from);
        String label = loading.labelPrefix() + "_" + journal.ledger().run() + "_" + BatchNumbers.counter(batch.number())
                + "_" + from + "_" + head.rows();
        return new Entry.Sending(batch.number(), from + head.bytes(), head.rows(), label, 0);
    }

    private Extent extent(long from, long to) {
        return isInLines(from)
                ? new Extent(journal.spool().lines(batch.number()), from, to - from)
                : new Extent(
                        journal.spool().tuples(batch.number()),
                        from - batch.lines().bytes(),
                        to - from);
    }

    /** Until the rows are visible, or known to be at fault, or keep failing while a load of no rows passes. */
    private Outcome send(Pending before, long from, Entry.Sending first) throws MigrationException {
        Backoff faults = new Backoff(loading.patience());
        Backoff waits = new Backoff(loading.patience());
        long openUntil =
                System.nanoTime() + loading.timeout().plus(loading.patience()).toNanos();
        int tries = ends.isEmpty() || from < before.offset() ? TRIES : 1;
        int failures = 0;
        int polls = 0;
        Entry.Sending load = first;
        Outcome last = Outcome.NOT_SENT;
        for (boolean inDoubt = load.equals(before.inDoubt()); ; inDoubt = true) {
            Outcome outcome = inDoubt ? lookUp(before, load) : Outcome.NOT_SENT;
            if (outcome.kind() == Outcome.Kind.ABORTED && failures >= tries) {
                outcome = table.loadNothing(progress);
                if (outcome.kind() == Outcome.Kind.VISIBLE) {
                    return last;
                }
                failures = 0;
            } else if (outcome.kind() == Outcome.Kind.ABORTED) {
                if (last.kind() == Outcome.Kind.LABEL_TAKEN && table.overwrites()) {
                    // Nobody will say whether that load has committed, and here it does no harm to repeat it.
                    load = new Entry.Sending(load.batch(), load.to(), load.rows(), relabelled(load.label()), 0);
                }
                long start = System.nanoTime();
                outcome = attempt(from, load);
                last = outcome;
                faults.spent(Duration.ofNanos(System.nanoTime() - start));
                failures = outcome.kind() == Outcome.Kind.FAILED ? failures + 1 : 0;
            }
            if (outcome.kind() == Outcome.Kind.VISIBLE || outcome.kind() == Outcome.Kind.DIVISIBLE) {
                return outcome;
            }
            boolean again =
                    switch (outcome.kind()) {
                        case COMMITTED, OPEN, LABEL_TAKEN -> {
                            if (System.nanoTime() - openUntil > 0) {
                                throw LoadCode.LOAD_STILL_OPEN.failure(table.toString(), load.label());
                            }
                            progress.detail(Texts.beside(Delivery.class).get("waitingForLoad", load.label()));
                            Backoff.sleep(POLL.multipliedBy(Math.min(++polls, LONGEST_POLL)), progress);
                            yield true;
                        }
                        case REFUSED -> throw LoadCode.LOAD_REFUSED.failure(table.toString(), outcome.reason());
                        case ABSENT -> Retries.awaitNode(waits, outcome.reason(), progress);
                        case BUSY -> waits.afterBusy(progress);
                        default -> failures >= tries || faults.afterFault(progress);
                    };
            if (!again) {
                throw LoadCode.LOAD_KEEPS_FAILING.failure(table.toString(), load.label(), outcome.reason());
            }
        }
    }

    private static String relabelled(String label) {
        return label.replaceFirst(":\\w+$", "") + ":"
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    /**
     * Aborted stands for "send it again". That is safe even while the load is open unseen, since Doris then refuses the
     * label; the count covers the one case that the label cannot, a commit that Doris has forgotten.
     */
    private Outcome lookUp(Pending before, Entry.Sending load) throws MigrationException {
        Outcome state = table.state(load.label(), progress);
        if (state.kind() != Outcome.Kind.UNKNOWN) {
            return state;
        }
        long found = table.rowsOf(batch.number(), progress).orElse(before.loaded());
        long after = before.loaded() + load.rows();
        if (found != before.loaded() && found != after) {
            throw LoadCode.BATCH_PARTLY_THERE.failure(table.toString(), load.label(), found, before.loaded(), after);
        }
        return Outcome.ofState(found == after ? "VISIBLE" : "ABORTED");
    }

    private Outcome attempt(long from, Entry.Sending load) throws MigrationException {
        return loading.pressure()
                .admit(
                        () -> {
                            long expires = System.currentTimeMillis()
                                    + loading.timeout().toMillis();
                            journal.commit(
                                    new Entry.Sending(load.batch(), load.to(), load.rows(), load.label(), expires));
                            Extent rows = extent(from, load.to());
                            return isInLines(from)
                                    ? table.streamLoad(load.label(), rows, load.rows(), progress)
                                    : table.insert(load.label(), rows, progress);
                        },
                        progress);
    }

    private void conclude(long from, Entry.Sending load, Outcome outcome) throws MigrationException {
        if (outcome.kind() == Outcome.Kind.VISIBLE) {
            journal.append(new Entry.Advanced(batch.number(), load.to(), load.rows(), 0));
            return;
        }
        Diagnostic problem = LoadCode.ROW_REFUSED.at("", outcome.reason());
        journal.spool()
                .keepRefused(
                        batch.number(),
                        from,
                        Rejects.ofRow(extent(from, load.to()).read(), problem));
        journal.commit(new Entry.Advanced(batch.number(), load.to(), 0, 1));
        if (++refused == MOST_REFUSED) {
            throw LoadCode.TOO_MANY_ROWS_REFUSED.failure(table.toString(), refused, outcome.reason());
        }
    }
}
