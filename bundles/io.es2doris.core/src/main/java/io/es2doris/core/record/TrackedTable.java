package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.MigrationStatus.State;
import io.es2doris.core.settings.Part;
import java.util.List;
import java.util.Optional;

/** What one run has learnt of one table, from its events. Any thread may use it. */
final class TrackedTable {
    final TablePlan plan;
    /** Of the table that had the name when the run began; 0 if none had. */
    final long firstId;

    final Optional<TableEntry> before;
    private final State running;
    private State state;
    private String problem = "";
    private long loaded;
    private long currentAt;
    private Optional<Check> check = Optional.empty();
    /** Count what has happened, and how much of it the record has. */
    private long news = 1;

    private long recorded;

    /** @param news to give to {@link #recorded} once it is written */
    record Snapshot(State state, String problem, long loaded, long currentAt, Optional<Check> check, long news) {}

    TrackedTable(TablePlan plan, RecordContents contents, Part part, State running) {
        this.plan = plan;
        this.running = running;
        state = running;
        firstId = contents.tableIds.getOrDefault(plan.name(), 0L);
        before = contents.entry(plan.name(), part);
        currentAt = before.map(entry -> entry.lastRun().currentAt()).orElse(0L);
    }

    String lastRun() {
        return before.map(entry -> entry.lastRun().id()).orElse("");
    }

    synchronized void hear(Event event, long now) {
        if (event instanceof Event.Loaded load && load.state().equals("VISIBLE")) {
            loaded += load.rows();
        } else if (event instanceof Event.RoundEnded round) {
            currentAt = now - round.time().toMillis();
            end(running, "");
        } else if (event instanceof Event.Compared compared) {
            check = Optional.of(Check.of(compared, now));
            state = state == State.COPYING ? State.COPIED : state;
        } else if (event instanceof Event.Found found && Severity.worstOf(found.diagnostics()) == Severity.ERROR) {
            end(found.diagnostics(), false, 0);
        } else {
            return;
        }
        news++;
    }

    /** @param followedTo how far following brought all the run's sound tables */
    synchronized void end(List<Diagnostic> diagnostics, boolean done, long followedTo) {
        currentAt = state == State.FOLLOWING ? Math.max(currentAt, followedTo) : currentAt;
        Optional<Diagnostic> failure = Severity.ERROR.among(diagnostics).stream().filter(error -> error.code() != GeneralCode.CANCELLED).findFirst();
        State sound = done && running != State.FOLLOWING ? State.COPIED : State.STOPPED;
        end(failure.isPresent() ? State.FAILED : sound, failure.map(Diagnostic::message).orElse(""));
    }

    synchronized void end(State left, String why) {
        state = left;
        problem = why;
        news++;
    }

    /** Nothing if the record has it all. */
    synchronized Optional<Snapshot> news() {
        return Optional.of(new Snapshot(state, problem, loaded, currentAt, check, news)).filter(any -> news > recorded);
    }

    synchronized void recorded(Snapshot written) {
        recorded = written.news;
// Written again, it could hide a later verification's. A rebuild's waits for the swap.
check = check.filter(last -> running == State.REBUILDING || !check.equals(written.check));
    }
}
