package io.es2doris.core.copy;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.text.Lists;
import io.es2doris.core.views.AliasViews;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Copies a job's documents into its sink: it creates what is missing, checks, copies exactly once, and verifies. Where a
 * table has a journal it resumes or catches up. Small tables go side by side, and the others one after another.
 */
public final class Copy {
    /** The next table would only wait as long for the same server. */
    private static final Set<Code> ENDING = Set.of(
            GeneralCode.CANCELLED,
            DorisCode.DORIS_UNREACHABLE,
            DorisCode.DORIS_NO_ANSWER,
            ClusterCode.CLUSTER_UNREACHABLE,
            LoadCode.FRONTEND_UNREACHABLE,
            LoadCode.BACKEND_UNREACHABLE,
            LoadCode.LOAD_KEEPS_FAILING,
            JournalCode.STATE_UNWRITABLE,
            JournalCode.COPY_RUNNING,
            CopyCode.USER_SQL_FAILED);

    private final RunContext context;
    private final Job job;
    private final CopySql sql;
    private final Schedule schedule;
    private final Map<String, TableCopier> tables = new LinkedHashMap<>();
    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
    private volatile boolean ended;

    private Copy(RunContext context) {
        this.context = context;
        job = context.job();
        schedule = new Schedule(context);
        sql = new CopySql(context.state(), context.target());
    }

    /**
     * The job must have passed {@link CopyRules#checked}, and the plan have been made for it. A cancel is in the result.
     */
    public static RunResult<CopiedTable> run(RunContext context, Plan plan, Progress progress)
            throws MigrationException {
        context.sink().requireAccess();
        plan.requireUnblocked();
        context.source().requireDivisible(plan.tables().size(), progress);
        Copy copy = new Copy(context);
        try {
            return copy.run(plan, progress);
        } finally {
            copy.tables.values().forEach(TableCopier::close);
        }
    }

    private RunResult<CopiedTable> run(Plan plan, Progress progress) throws MigrationException {
        report(plan.diagnostics(), progress);
        ended = job.isOn(JobKeys.FAIL_FAST) && plan.hasErrors();
        add(plan, progress);
        if (!ended) {
            List<TablePlan> done = tables.values().stream()
                    .filter(table -> table.result().isDone())
                    .map(TableCopier::plan)
                    .toList();
            report(AliasViews.create(context, plan.withTables(done), progress), progress);
        }
        if (job.isOn(CopyKeys.FOLLOW) && !ended && !followed().isEmpty()) {
            report(new Follower(context, this::followed, progress).run(this::catchUp), progress);
        }
        RunResult<CopiedTable> result = result();
        if (result.isComplete()) {
            context.state().save(List.copyOf(tables.keySet()), true);
        }
        return result;
    }

    /** One that has failed is no reason to stop following the others. */
    private List<TableCopier> followed() {
        return ended ? List.of() : Lists.filter(tables.values(), TableCopier::hasCaughtUp);
    }

    /** Creates, copies and verifies tables that are new to this run. */
    private void add(Plan plan, Progress progress) throws MigrationException {
        boolean jobBegins = tables.isEmpty();
        progress.report(new Event.Planned(tables.size() + plan.tables().size()));
        List<TableCopier> admitted = admit(plan, progress);
        if (admitted.isEmpty() || ended) {
            return;
        }
        List<TablePlan> plans = Lists.map(admitted, TableCopier::plan);
        sql.admit(Lists.map(plans, TablePlan::name), found -> report(List.of(found), progress));
        List<TableResult> created = context.sink().create(job, plan.withTables(plans), progress);
        context.state().save(List.copyOf(tables.keySet()), false);
        TableCopier first = tables.values().iterator().next();
        boolean opensJob = jobBegins && sql.isUnbegun(tables.keySet());
        Schedule.Work work = (table, own) -> {
            int place = admitted.indexOf(table);
            if (isReady(table, created.get(place), own)) {
                copy(table, opensJob && table.equals(first), jobBegins && place == admitted.size() - 1, own);
            }
        };
        try {
            schedule.run(admitted, work, progress);
        } catch (MigrationException e) {
            report(List.of(e.diagnostic()), progress);
            ended = true;
        }
    }

    private List<TableCopier> admit(Plan plan, Progress progress) throws MigrationException {
        Set<String> existing = context.sink().tables(progress);
        List<TableCopier> sound = new ArrayList<>();
        for (TablePlan planned : plan.tables()) {
            TableCopier table = new TableCopier(context, planned, tables.isEmpty(), progress.forTable(planned.name()));
            tables.put(planned.name(), table);
            schedule.add(table, plan.profile(planned));
            if (!planned.hasErrors()) {
                sound.add(table);
            }
        }
        Set<TableCopier> admitted = ConcurrentHashMap.newKeySet();
        boolean inOrder = job.isOn(JobKeys.FAIL_FAST) || !context.source().isLive();
        try (TaskGroup tasks = new TaskGroup(Progress.NONE)) {
            Progress together = Progress.of(() -> progress.isCancelled() || tasks.isCancelled(), progress::report);
            tasks.forEach("table", inOrder ? 1 : TaskGroup.threadsFor(sound.size()), sound, table -> {
                Progress own = together.forTable(table.plan().name());
                if (attempt(table, () -> table.admit(existing, own), own)) {
                    admitted.add(table);
                }
            });
        }
        return Lists.filter(sound, admitted::contains);
    }

    private boolean isReady(TableCopier table, TableResult creation, Progress progress) {
        // That an existing table "was left as it is" would be untrue of a copy.
        table.report(Lists.filter(creation.diagnostics(), found -> found.code() != DorisCode.TABLE_EXISTS), progress);
        if (!creation.isReady() && creation.status() != TableResult.Status.NOT_RUN) {
            fail(table, creation.diagnostics().get(0), progress);
        }
        return creation.isReady();
    }

    /** The first and the last table also run the user's statements for the whole job. */
    private void copy(TableCopier table, boolean first, boolean last, Progress progress) {
        TableRef name = context.table(table.plan().name());
        TaskGroup.Task steps = () -> {
            table.open(journal -> sql.run(CopyKeys.SQL_BEFORE, name, first, journal, progress), progress);
            table.round(TableCopier.PASSES, progress);

            new TableVerifier(table).afterFirstRound(progress);
            if (new TableVerifier(table).isSound()) {
                boolean endsJob = last && tables.values().stream().allMatch(each -> new TableVerifier(each).isSound());
                sql.run(CopyKeys.SQL_AFTER, name, endsJob, table.journal(), progress);
            } else if (job.has(CopyKeys.SQL_AFTER)) {
                table.report(List.of(CopyCode.SQL_AFTER_WAITS.at(name.toString())), progress);
            }
        };
        attempt(table, steps, progress);
        if (!job.isOn(CopyKeys.FOLLOW)) {
            table.close();
        }
    }

    private boolean attempt(TableCopier table, TaskGroup.Task task, Progress progress) {
        try {
            if (!ended) {
                task.run();
            }
            return !ended;
        } catch (MigrationException e) {
            fail(table, e.diagnostic(), progress);
            return false;
        }
    }

    private void fail(TableCopier table, Diagnostic cause, Progress progress) {
        table.fail(cause, progress);
        if (job.isOn(JobKeys.FAIL_FAST) || ENDING.contains(cause.code())) {
            ended = true;
        }
    }

    /** One round for every table. Only a table that is new needs its documents profiled. */
    private long catchUp(Plan today, Progress progress) throws MigrationException {
        report(Severity.WARNING.among(today.diagnostics()), progress);
        Map<TableCopier, TablePlan> due = new LinkedHashMap<>();
        for (TablePlan planned : today.tables()) {
            TableCopier table = tables.get(planned.name());
            if (table != null && table.hasCaughtUp()) {
                due.put(table, planned);
            }
        }
        AtomicLong count = new AtomicLong();
        schedule.run(
                List.copyOf(due.keySet()),
                (table, own) -> count.addAndGet(
                        ended ? 0 : catchUp(table, Objects.requireNonNull(due.get(table)), due.size(), own)),
                progress);
        if (!today.tables().stream().map(TablePlan::name).allMatch(tables::containsKey)) {
            Plan profiled = context.planForSink(progress);
            add(
                    profiled.withTables(Lists.filter(profiled.tables(), table -> !tables.containsKey(table.name()))),
                    progress);
        }
        return count.get();
    }

    private long catchUp(TableCopier table, TablePlan planned, int turns, Progress progress) throws MigrationException {
        try {
            MigrationException.throwAny(planned.diagnostics());
            table.refresh(planned, progress);
            long count = table.round(1, progress);
            new TableVerifier(table).afterLaterRound(turns, progress);
            progress.report(new Event.Followed(table.watch.lag()));
            return count;
        } catch (MigrationException e) {
            if (Follower.mayPass(e) || e.is(GeneralCode.CANCELLED)) {
                throw e;
            }
            fail(table, e.diagnostic(), progress);
            return 0;
        }
    }

    private void report(List<Diagnostic> found, Progress progress) {
        progress.report(new Event.Found(Lists.filter(found, diagnostics::add)));
    }

    private RunResult<CopiedTable> result() {
        List<CopiedTable> results = Lists.map(tables.values(), TableCopier::result);
        List<Diagnostic> all = Lists.concat(diagnostics, context.sink().diagnostics());
        return new RunResult<>(results, all, CopiedTable.totals(results));
    }
}
