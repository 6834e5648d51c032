package io.es2doris.core.cutover;

import io.es2doris.core.copy.Copy;
import io.es2doris.core.copy.CopyRules;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.views.AliasViews;
import java.util.ArrayList;
import java.util.List;

/**
 * Rebuilds a job's tables beside the live ones, and swaps each in once it has been verified. It drops nothing. The same
 * job goes on after a crash. A cancel is in the result.
 */
public final class Cutover {
    /** They would reach the live table, or leave the new one with other rows than the source's. */
    private static final List<Key<?>> REFUSED =
            List.of(CopyKeys.TO_DIR, CopyKeys.PART, CopyKeys.SQL_BEFORE, CopyKeys.SQL_AFTER);

    private Cutover() {}

    /** @param plan made with {@code copy.enabled}, under the live names */
    public static RunResult<RebuiltTable> run(RunContext given, Plan plan, Progress progress)
            throws MigrationException {
        given.target().require(Target.Access.CREATE_TABLES);
        plan.requireUnblocked();
        given.source().requireDivisible(plan.tables().size(), progress);
        given.sink().requireAccess();
        Job job = given.job();
        Job copying = job.without(CutoverKeys.ENABLED, CopyKeys.RESTART, JobKeys.ALTER);
        RunContext context = given.with(copying.without(CopyKeys.FOLLOW));
        progress.report(new Event.Planned(plan.tables().size()));
        progress.report(new Event.Found(plan.diagnostics()));
        List<RebuiltTable> tables = new ArrayList<>();
        List<TablePlan> live = new ArrayList<>();
        boolean stopped = job.isOn(JobKeys.FAIL_FAST) && plan.hasErrors();
        for (TablePlan planned : plan.tables()) {
            TableRebuild table = new TableRebuild(context, plan, planned, progress.forTable(planned.name()));
            RebuiltTable result = stopped ? table.untouched() : table.run(job.isOn(CopyKeys.RESTART));
            tables.add(result);
            progress.report(planned.name(), new Event.Found(result.diagnostics()));
            table.live().ifPresent(live::add);
            stopped |= progress.isCancelled()
                    || (job.isOn(JobKeys.FAIL_FAST) && table.live().isEmpty());
        }
        List<Diagnostic> diagnostics = new ArrayList<>(plan.diagnostics());
        diagnostics.addAll(context.sink().diagnostics());
        try {
            if (!live.isEmpty()) {
                context.state().save(Lists.map(live, TablePlan::name), true);
                diagnostics.addAll(AliasViews.create(context, plan.withTables(live), progress));
            }
            if (job.isOn(CopyKeys.FOLLOW) && new RunResult<>(tables, diagnostics).isComplete()) {
                Job following = copying.without(CutoverKeys.VIEWS, CopyKeys.ACCEPT_REMOVAL);
                diagnostics.addAll(Severity.ERROR.among(
                        Copy.run(given.with(following), plan, progress).allDiagnostics()));
            }
        } catch (MigrationException e) {
            diagnostics.add(e.diagnostic());
        }
        return new RunResult<>(tables, diagnostics);
    }

    /** Refuses settings that do not go with a cut-over. No I/O. */
    public static Job checked(Job job) throws MigrationException {
        for (Key<?> key : REFUSED) {
            if (job.has(key)) {
                throw JobCode.COPY_OPTION_CLASH.failure(key.toString(), CutoverKeys.ENABLED);
            }
        }
        return CopyRules.checked(
                job.without(CopyKeys.APPEND, VerifyKeys.OTHER_ROWS).with(CutoverKeys.ENABLED, true));
    }

    /** Undoes the last cut-over of the tables that {@code cutover.swap_back} names, or else of the job's tables. */
    public static RunResult<RebuiltTable> swapBack(RunContext context, Progress progress) throws MigrationException {
        Job job = context.job();
        context.target().require(Target.Access.CREATE_TABLES);
        JobKeys.requireDatabase(job);
        List<String> names = job.list(CutoverKeys.SWAP_BACK);
        if (!job.has(CutoverKeys.SWAP_BACK)) {
            Plan plan = context.with(CopyRules.checked(job)).unprofiled().plan(progress);
            names = Lists.map(plan.tables(), TablePlan::name);
        }
        return new RunResult<>(
                Lists.map(names, name -> new LiveTable(context, name).swapBack(progress.forTable(name))), List.of());
    }
}
