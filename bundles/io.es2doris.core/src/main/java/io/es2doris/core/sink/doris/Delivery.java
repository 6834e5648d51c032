package io.es2doris.core.sink.doris;

import io.es2doris.core.concurrent.Backoff;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.sink.Extent;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.sink.Rejects;
import io.es2doris.core.sink.doris.Outcome.Kind;
import io.es2doris.core.state.Batch;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.JournalEntry.Sending;
import io.es2doris.core.state.Pending;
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

    private final LoadTarget table;
    private final LoadSettings settings;
    private final Journal journal;
    private final Batch batch;
    private final Clock clock;
    /** Where the JSON lines end and the tuples begin. */
    private final long linesEnd;

    private final Progress progress;
    /** Where the halves of refused loads end, nearest first. */
    private final Deque<Long> ends = new ArrayDeque<>();

    /** The time that a row is given, once for each batch, in case its fault is Doris's and passes. */
    private final Backoff benefitOfDoubt;
    /** Whether a load has passed since one failed. */
    private boolean othersPass;

    private boolean lastPassed;
    private int refused;

    Delivery(LoadTarget table, LoadSettings settings, Journal journal, long batch, Progress progress) {
        this.table = table;
        this.settings = settings;
        this.journal = journal;
        this.batch = journal.ledger().pending(batch).batch();
        this.progress = progress;
        clock = settings.retries().clock();
        linesEnd = this.batch.lines().bytes();
        benefitOfDoubt = new Backoff(settings.retries());
    }

    void run() throws MigrationException {
        for (Pending now = pending(); now.start() < batch.bytes(); now = pending()) {
            Sending inDoubt = now.inDoubt();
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
        Sending load = now.inDoubt() != null ? now.inDoubt() : load(from, end(from));
        Outcome outcome = send(now, from, load);
        while (!outcome.is(Kind.VISIBLE) && load.rows() > 1) {
            progress.detail(Step.SEEK_ROW, outcome.reason());
            ends.push(load.to());
            load = load(from, from + (load.to() - from) / 2);
            outcome = send(now, from, load);
        }
        lastPassed = outcome.is(Kind.VISIBLE);
        othersPass |= lastPassed && !(ends.isEmpty() && now.postponed().isEmpty());
        if (outcome.is(Kind.FAILED)) {
            journal.commit(new JournalEntry.Postponed(batch.number(), load.to()));
        } else {
            conclude(from, load, outcome);
        }
    }

    private void retryPostponed(Pending now) throws MigrationException {
        Pending.Span row = now.postponed().get(0);
        Sending load = now.inDoubt() != null ? now.inDoubt() : load(row.from(), row.to());
        Outcome outcome = send(now, row.from(), load);
        if (outcome.is(Kind.FAILED)) {
            if (pause(benefitOfDoubt, outcome)) {
                return;
            } else if (!othersPass && now.postponed().size() > MOST_SUSPECTS) {
                throw LoadCode.LOAD_KEEPS_FAILING.failure(table.toString(), load.label(), outcome.reason());
            }
        }
        othersPass |= outcome.is(Kind.VISIBLE);
        conclude(row.from(), load, outcome);
    }

    private Pending pending() {
        return journal.ledger().pending(batch.number());
    }

    private long end(long from) {
        ends.removeIf(end -> end <= from);
        long laneEnd = from < linesEnd ? linesEnd : Math.min(batch.bytes(), from + INSERT_BYTES);
        return ends.isEmpty() ? laneEnd : ends.getFirst();
    }

    /** The label names the rows, so the same rows always go under the same label, and no others do. */
    private Sending load(long from, long limit) throws MigrationException {
        boolean allLines = from == 0 && limit == linesEnd;
        Extent.Head head = allLines
                ? new Extent.Head(limit, batch.lines().rows())
                : extent(from, from < linesEnd ? linesEnd : batch.bytes()).head(limit - from);
        String label = settings.labelPrefix() + "_" + journal.ledger().run() + "_"
                + BatchNumbers.counter(batch.number()) + "_" + from + "_" + head.rows();
        return new Sending(batch.number(), from + head.bytes(), head.rows(), label, 0);
    }

    private Extent extent(long from, long to) {
        return from < linesEnd
                ? new Extent(journal.spool().lines(batch.number()), from, to - from)
                : new Extent(journal.spool().tuples(batch.number()), from - linesEnd, to - from);
    }

    /** Until the rows are visible, or known to be at fault, or keep failing while a load of no rows passes. */
    private Outcome send(Pending before, long from, Sending first) throws MigrationException {
        Backoff backoff = new Backoff(settings.retries());
        long start = clock.nanos();
        int tries = ends.isEmpty() || from < before.offset() ? TRIES : 1;
        int failures = 0;
        int polls = 0;
        Sending load = first;
        Outcome last = Outcome.NOT_SENT;
        for (boolean inDoubt = load.equals(before.inDoubt()); ; inDoubt = true) {
            Outcome outcome = inDoubt ? lookUp(before, load) : Outcome.NOT_SENT;
            if (outcome.is(Kind.VISIBLE)) {
                return told(load, outcome, start);
            } else if (outcome.is(Kind.ABORTED) && failures >= tries) {
                outcome = table.loadNothing(progress);
                if (outcome.is(Kind.VISIBLE)) {
                    return last;
                }
                failures = 0;
            } else if (outcome.is(Kind.ABORTED)) {
                if (last.is(Kind.LABEL_TAKEN) && table.overwrites()) {
                    // Nobody will say whether that load has committed, and here it does no harm to repeat it.
                    load = new Sending(load.batch(), load.to(), load.rows(), relabelled(load.label()), 0);
                }
                Sending sent = load;
                outcome = backoff.timed(() -> settings.backpressure().admit(() -> attempt(from, sent), progress));
                last = outcome;
                failures = outcome.is(Kind.FAILED) ? failures + 1 : 0;
            }
            if (outcome.is(Kind.VISIBLE, Kind.DIVISIBLE)) {
                return outcome;
            }
            switch (outcome.kind()) {
                case COMMITTED, OPEN, LABEL_TAKEN -> await(load, start, ++polls);
                case REFUSED -> throw outcome.failure(table);
                default -> {
                    boolean suspectsRows = failures >= tries && !outcome.is(Kind.ABSENT, Kind.BUSY);
                    if (!suspectsRows && !pause(backoff, outcome)) {
                        throw LoadCode.LOAD_KEEPS_FAILING.failure(table.toString(), load.label(), outcome.reason());
                    }
                }
            }
        }
    }

    private void await(Sending load, long start, int polls) throws MigrationException {
        if (clock.hasPassed(settings.timeout().plus(settings.retries().limit()), start)) {
            throw LoadCode.LOAD_STILL_OPEN.failure(table.toString(), load.label());
        }
        progress.detail(Step.AWAIT_LOAD, load.label());
        clock.sleep(POLL.multipliedBy(Math.min(polls, LONGEST_POLL)), progress);
    }

    private boolean pause(Backoff backoff, Outcome outcome) throws MigrationException {
        Fault fault = outcome.is(Kind.ABSENT) ? Fault.ABSENT : outcome.is(Kind.BUSY) ? Fault.BUSY : Fault.PASSING;
        return backoff.pause(fault, outcome.failure(table).diagnostic(), progress);
    }

    private static String relabelled(String label) {
        return label.replaceFirst(":\\w+$", "") + ":"
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    /**
     * Aborted stands for "send it again". That is safe even while the load is open unseen, since Doris then refuses the
     * label; the count covers the one case that the label cannot, a commit that Doris has forgotten.
     */
    private Outcome lookUp(Pending before, Sending load) throws MigrationException {
        Outcome state = table.state(load.label(), progress);
        if (!state.is(Kind.UNKNOWN)) {
            return state;
        }
        long found = table.rowsOf(batch.number(), progress).orElse(before.loaded());
        long after = before.loaded() + load.rows();
        if (found != before.loaded() && found != after) {
            throw LoadCode.BATCH_PARTLY_THERE.failure(table.toString(), load.label(), found, before.loaded(), after);
        }
        return Outcome.ofState(found == after ? "VISIBLE" : "ABORTED");
    }

    private Outcome attempt(long from, Sending load) throws MigrationException {
        long expires = clock.millis() + settings.timeout().toMillis();
        journal.commit(new Sending(load.batch(), load.to(), load.rows(), load.label(), expires));
        Extent rows = extent(from, load.to());
        long start = clock.nanos();
        Outcome outcome = from < linesEnd
                ? table.streamLoad(load.label(), rows, load.rows(), progress)
                : table.insert(load.label(), rows, progress);
        return told(load, outcome, start);
    }

    private Outcome told(Sending load, Outcome outcome, long start) {
        progress.report(
                new Event.Loaded(load.label(), load.rows(), outcome.kind().name(), clock.since(start)));
        return outcome;
    }

    private void conclude(long from, Sending load, Outcome outcome) throws MigrationException {
        if (outcome.is(Kind.VISIBLE)) {
            journal.append(new JournalEntry.Advanced(batch.number(), load.to(), load.rows(), 0));
            return;
        }
        byte[] reject = Rejects.ofRow(extent(from, load.to()).read(), LoadCode.ROW_REFUSED.at("", outcome.reason()));
        journal.spool().keepRefused(batch.number(), from, reject);
        journal.commit(new JournalEntry.Advanced(batch.number(), load.to(), 0, 1));
        if (++refused == MOST_REFUSED) {
            throw LoadCode.TOO_MANY_ROWS_REFUSED.failure(table.toString(), refused, outcome.reason());
        }
    }
}
