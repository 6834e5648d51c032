package io.es2doris.core.record;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.cutover.CutoverCode;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.MigrationStatus.State;
import io.es2doris.core.record.RecordRow.Kind;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Part;
import io.es2doris.core.sink.LoadGuard;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/**
 * Keeps the record up to date through one run that loads. All its tables share one statement every few seconds, so neither
 * many tables nor long following piles up versions.
 */
final class Recorder implements LoadGuard, AutoCloseable {
    private static final Duration BEAT = Duration.ofSeconds(10);
    /** A connection that hangs must not use up the lease. */
    private static final Duration LONGEST_BEAT = Duration.ofSeconds(25);
    /** Somebody who has stopped the run is waiting. */
    private static final Duration LONGEST_END = Duration.ofSeconds(8);

    private final RecordTable table;
    private final Target target;
    private final CopyState state;
    private final Part part;
    private final LoadingVerb verb;
    /** Whether a table may be swapped for another, and so get another id. */
    private final boolean swapping;

    private final State running;
    private final Tenure tenure;
    private final RunRows rows;
    private final Map<String, TrackedTable> tables = new ConcurrentHashMap<>();
    /** A staging table has another name than the one that is held, but the same source. */
    private final Map<String, TrackedTable> bySource = new ConcurrentHashMap<>();

    private final Set<Diagnostic> diagnostics = new CopyOnWriteArraySet<>();
    private final Semaphore writing = new Semaphore(1);
    private final TaskGroup heart = new TaskGroup(Progress.NONE);
    private final CountDownLatch ending = new CountDownLatch(1);
    /** A digest of each job and journal, which are large and seldom change with the rest. */
    private final Map<String, String> written = new HashMap<>();

    private Map<String, Long> tableIds = Map.of();
    private boolean claimed;
    /** While Doris refuses the record's statements, the copy goes on without it. */
    private volatile boolean refused;

    Recorder(RunContext context, LoadingVerb verb) {
        this.verb = verb;
        target = context.target();
        state = context.state();
        table = new RecordTable(context.sessions(), state.job().text(JobKeys.DATABASE));
        part = CopyKeys.part(state.job());
        swapping = verb != LoadingVerb.COPY || state.job().isOn(JobKeys.REOPEN);
        boolean rebuilding = verb == LoadingVerb.CUTOVER;
        running = rebuilding ? State.REBUILDING : state.job().isOn(CopyKeys.FOLLOW) ? State.FOLLOWING : State.COPYING;
        tenure = new Tenure(table, part, rebuilding ? running : State.COPYING);
        rows = new RunRows(state, verb, tenure.run, context.clock());
    }

    /** The plan, with an error on each table that may not be loaded now. The others' journals are brought here. */
    Plan admit(Plan plan, Migrations record, Progress progress) throws MigrationException {
        Map<String, Lease> rivals = record.contents.rivalsOf(tenure.run, part);
        Code ofFinished = verb == LoadingVerb.FINISH
                ? CutoverCode.FINISHED_ALREADY
                : state.job().isOn(JobKeys.REOPEN) ? CutoverCode.TABLE_REOPENED : RecordCode.TABLE_FINISHED;
        List<TablePlan> admitted = new ArrayList<>();
        for (TablePlan planned : plan.tables()) {
            TableRef name = new TableRef(table.database(), planned.name());
            Lease rival = rivals.get(planned.name());
            Optional<Diagnostic> obstacle = rival != null
                    ? Optional.of(Tenure.heldBy(name, rival))
                    : record.finishedAt(planned.name()).map(at -> ofFinished.at(name.toString(), Texts.moment(at)));
            admitted.add(planned.with(obstacle.stream().toList()));
            track(planned, record.contents);
        }
        tableIds = record.contents.tableIds;
        List<TablePlan> sound = Lists.filter(admitted, one -> !one.hasErrors());
        List<Diagnostic> damaged = verb == LoadingVerb.CUTOVER
                ? record.recallForSwap(Lists.map(sound, TablePlan::name), progress)
                : record.recall(sound, progress);
        return plan.withTables(admitted).with(damaged);
    }

    private void track(TablePlan plan, RecordContents contents) {
        TrackedTable tracked = new TrackedTable(plan, contents, part, running);
        tables.put(plan.name(), tracked);
        bySource.put(plan.source().name(), tracked);
    }

    /** Takes note of what it passes on. */
    Progress before(Progress front) {
        return Progress.of(front::isCancelled, (name, event) -> {
            long now = table.sessions().retries().clock().millis();
            TrackedTable tracked = tables.get(name);
            if (tracked != null) {
                tracked.hear(event, now);
            } else if (event instanceof Event.CaughtUp round) {
                tenure.caughtUp(now - round.lag().toMillis());
            }
            front.report(name, event);
        });
    }

    @Override
    public void claim(List<TablePlan> plans, Progress progress) throws MigrationException {
        if (!plans.stream().allMatch(plan -> bySource.containsKey(plan.source().name()))) {
            // Following has met a new index.
            RecordContents contents = RecordContents.read(table, progress);
            plans.stream()
                    .filter(plan -> !bySource.containsKey(plan.source().name()))
                    .forEach(plan -> track(plan, contents));
        }
        Map<String, String> more = new HashMap<>();
        plans.stream().map(this::tracked).forEach(tracked -> more.put(tracked.plan.name(), tracked.lastRun()));
        if (!more.isEmpty()) {
            write(more, plans.get(0).name(), progress);
        }
    }

    private TrackedTable tracked(TablePlan plan) {
        return Objects.requireNonNull(bySource.get(plan.source().name()), "a table that has been claimed");
    }

    @Override
    public void requireHeld(TablePlan plan, Progress progress) throws MigrationException {
        tracked(plan).loadsBy(plan);
        while (!refused && !tenure.isFresh()) {
            write(Map.of(), plan.name(), progress);
        }
        MigrationException.throwAny(
                tenure.loss(tracked(plan).plan.name()).stream().toList());
    }

    /** @param sibling a table that exists, in case the record has yet to be created */
    private void write(Map<String, String> more, String sibling, Progress progress) throws MigrationException {
        TaskGroup.acquire(writing, 1, progress);
        try {
            if (!tableIds.containsKey(RecordTable.NAME)) {
                target.require(Target.Access.CREATE_TABLES);
                table.createLike(sibling, progress);
            }
            flush(more, false, progress);
            refused = false;
            if (!claimed) {
                claimed = true;
                heart.start("record", this::beat);
            }
        } catch (MigrationException e) {
            diagnostics.add(RecordContents.refusal(table, e));
            refused = true;
        } finally {
            writing.release();
        }
    }

    private void beat() throws MigrationException {
        while (!TaskGroup.await(ending, BEAT)) {
            try {
                write(Map.of(), "", within(LONGEST_BEAT, heart));
            } catch (MigrationException e) {
                // The next beat tries again. If none gets through, the next load finds the lease lapsed.
                heart.stopIfCancelled();
            }
        }
    }

    private static Progress within(Duration time, Progress outer) {
        long start = Clock.SYSTEM.nanos();
        return () -> outer.isCancelled() || Clock.SYSTEM.hasPassed(time, start);
    }

    private void flush(Map<String, String> more, boolean last, Progress progress) throws MigrationException {
        List<RecordRow> all = new ArrayList<>();
        if (!more.isEmpty() || !tenure.isFresh()) {
            RecordContents seen = tenure.claim(more, progress);
            tableIds = seen.tableIds;
            all.addAll(seen.upgrades);
            seen.lapsedLeases.stream()
                    .filter(lease ->
                            lease.excludes(part) && lease.tables().stream().allMatch(tenure::holds))
                    .forEach(lease -> all.add(Kind.LEASE.removal(lease.run())));
        } else if (swapping) {
            tableIds = table.tableIds(progress);
        }
        Trust trust = new Trust(state);
        Map<TrackedTable, TrackedTable.Snapshot> told = new HashMap<>();
        tables.values().stream().filter(one -> tenure.holds(one.plan.name())).forEach(one -> one.news()
                .ifPresent(news -> told.put(one, news)));
        for (Map.Entry<TrackedTable, TrackedTable.Snapshot> one : told.entrySet()) {
            all.addAll(rows.of(
                    one.getKey(),
                    one.getValue(),
                    tableIds.getOrDefault(one.getKey().plan.name(), 0L),
                    trust));
        }
        if (last && swapping && verb != LoadingVerb.CUTOVER) {
            all.addAll(searchesOfTwins(progress));
        }
        trust.save();
        all.addAll(0, rows.jobs());
        all.removeIf(row -> Trust.digest(row.body()).equals(written.get(row.kind() + row.name())));
        if (last) {
            tenure.release(all, progress);
        } else {
            tenure.renew(all, progress);
        }
        all.stream()
                .filter(row -> row.kind() == Kind.JOB || row.kind() == Kind.JOURNAL || row.kind() == Kind.MAPPING)
                .forEach(row -> written.put(row.kind() + row.name(), Trust.digest(row.body())));
        told.forEach((tracked, news) -> tracked.recorded(news, swapping));
    }

    /** A twin has the same columns and rows as the table that it replaced, so the searches compared on that hold for it. */
    private List<RecordRow> searchesOfTwins(Progress progress) throws MigrationException {
        Map<String, Long> heirs = new HashMap<>();
        tables.forEach((name, tracked) -> heirs.put(tracked.firstId + " ", tableIds.getOrDefault(name, 0L)));
        List<RecordRow> inherited = new ArrayList<>();
        for (RecordRow row : table.read(Set.of(Kind.SEARCH), progress)) {
            String owner = row.name().substring(0, row.name().indexOf(' ') + 1);
            if (heirs.containsKey(owner)) {
                inherited.add(new RecordRow(
                        Kind.SEARCH, heirs.get(owner) + " " + row.name().substring(owner.length()), row.body(), 0));
            }
        }
        return inherited;
    }

    /** Records how each table ended, and gives them back. The result gains what there is to say of the record. */
    <T extends TableOutcome> RunResult<T> conclude(RunResult<T> result, Progress progress) {
        State done =
                verb == LoadingVerb.FINISH ? State.FINISHED : running == State.FOLLOWING ? State.STOPPED : State.COPIED;
        for (T outcome : result.tables()) {
            TrackedTable tracked = tables.get(outcome.table().table());
            if (tracked != null) {
                tracked.end(outcome.diagnostics(), outcome.isDone() ? done : State.STOPPED);
            }
        }
        end(progress.isCancelled() ? LONGEST_END : table.sessions().retries().limit());
        return result.with(diagnostics.stream().limit(1).toList());
    }

    private void end(Duration longest) {
        ending.countDown();
        heart.close();
        try {
            if (claimed) {
                claimed = false;
                flush(Map.of(), true, within(longest, Progress.NONE));
                diagnostics.clear();
            }
        } catch (MigrationException e) {
            diagnostics.clear();
            diagnostics.add(RecordCode.RECORD_BEHIND.at(
                    table.name().toString(), e.diagnostic().cause()));
        } finally {
            Lease.RUNNING_HERE.remove(tenure.run);
        }
    }

    @Override
    public void close() {
        end(LONGEST_END);
    }
}
