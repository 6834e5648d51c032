package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.MigrationStatus.State;
import io.es2doris.core.settings.Part;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one run has learnt of one table, from its events. Any thread may use it. */
final class TrackedTable {
    final TablePlan plan;

    /** As of its last load, since indices and fields come while following. */
    volatile Source latest;
    /** Of the table that had the name when the run began; 0 if none had. */
    final long firstId;

    final Optional<TableEntry> before;

    private State state;
    private String problem = "";
    private long loaded;
    private long loadedAt;
    private long currentAt;
    private Optional<Check> check = Optional.empty();
    /** Count what has happened, and how much of it the record has. */
    private long news = 1;

    private long recorded;

    /** @param news to give to {@link #recorded} once it is written */
    record Snapshot(
            State state,
            String problem,
            long loaded,
            long loadedAt,
            long currentAt,
            Optional<Check> check,
            long news) {}

    TrackedTable(TablePlan plan, RecordContents contents, Part part, State running) {
        this.plan = plan;
        latest = plan.source();

        state = running;
        firstId = contents.tableIds.getOrDefault(plan.name(), 0L);
        before = contents.entry(plan.name(), part);
        loadedAt = before.map(entry -> entry.lastRun().loadedAt()).orElse(0L);
        currentAt = before.map(entry -> entry.lastRun().currentAt()).orElse(0L);
    }

    /** A plan with only some of its fields is that of another table which the same run fills. */
    void loadsBy(TablePlan now) {
        if (Set.copyOf(Lists.map(now.fields(), Field::name)).containsAll(Lists.map(plan.fields(), Field::name))) {
            latest = now.source();
        }
    }

    String lastRun() {
        return before.map(entry -> entry.lastRun().id()).orElse("");
    }

    synchronized void hear(Event event, long now) {
        if (event instanceof Event.Loaded load && load.state().equals("VISIBLE")) {
            loaded += load.rows();
            loadedAt = now;
        } else if (event instanceof Event.RoundEnded round) {
            currentAt =
                    state == State.FOLLOWING ? currentAt : now - round.time().toMillis();
        } else if (event instanceof Event.Followed round) {
            // The lease tells how far all have come, so that idle tables need no rows.
            currentAt = now - round.lag().toMillis();
            if (state == State.FOLLOWING) {
                return;
            }
            end(State.FOLLOWING, "");
        } else if (event instanceof Event.Compared compared) {
            check = Optional.of(Check.of(compared, now));
            state = state == State.COPYING ? State.COPIED : state;
        } else if (event instanceof Event.Found found && Severity.worstOf(found.diagnostics()) == Severity.ERROR) {
            end(found.diagnostics(), State.STOPPED);
        } else {
            return;
        }
        news++;
    }

    /** @param unfailed how it was left, unless there is an error */
    synchronized void end(List<Diagnostic> diagnostics, State unfailed) {
        Optional<Diagnostic> failure = Severity.ERROR.among(diagnostics).stream()
                .filter(error -> error.code() != GeneralCode.CANCELLED)
                .findFirst();

        end(
                failure.isPresent() ? State.FAILED : unfailed,
                failure.map(Diagnostic::message).orElse(""));
    }

    private void end(State left, String why) {
        state = left;
        problem = why;
        news++;
    }

    /** Nothing if the record has it all. */
    synchronized Optional<Snapshot> news() {
        return Optional.of(new Snapshot(state, problem, loaded, loadedAt, currentAt, check, news))
                .filter(any -> news > recorded);
    }

    /** @param moving whether another table may take the name, and the verdict with it */
    synchronized void recorded(Snapshot written, boolean moving) {
        recorded = written.news;
        // Written again, it could hide a later verification's.
        check = check.filter(last -> moving || !check.equals(written.check));
    }
}
