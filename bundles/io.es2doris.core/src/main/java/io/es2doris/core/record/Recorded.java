package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Runs a verb within the record: from the state that it holds, and so that it tells what the verb did. */
public final class Recorded {
    @FunctionalInterface
    public interface Work<T extends TableOutcome> {
        RunResult<T> run(RunContext context, Plan plan, Progress progress) throws MigrationException;
    }

    private Recorded() {}

    public static <T extends TableOutcome> RunResult<T> loading(
            LoadingVerb verb, RunContext given, Plan plan, Work<T> work, Progress progress) throws MigrationException {
        if (!given.sink().isReadable() || !plan.blockers().isEmpty()) {
            return work.run(given, plan, progress);
        }
        given.sink().requireAccess();
        Migrations record = new Migrations(given, progress);
        Mirroring mirroring = Mirroring.of(plan, record.contents, given.state());
        RunContext context = given.with(mirroring.job());
        try (Recorder recorder = new Recorder(context, verb)) {
            context.sink().guardWith(recorder);
            Plan admitted = recorder.admit(mirroring.plan(), record, progress);
            return recorder.conclude(work.run(context, admitted, recorder.before(progress)), progress);
        }
    }

    /** For a verb that may run beside a load. A verdict is kept if it is on the very documents that were copied, and the
     * table has not been handed over since. */
    public static <T extends TableOutcome> RunResult<T> reading(
            RunContext context, Plan plan, Work<T> work, Progress progress) throws MigrationException {
        if (!context.sink().isReadable() || !context.job().has(JobKeys.DATABASE)) {
            return work.run(context, plan, progress);
        }
        Migrations record = new Migrations(context, progress);
        List<Diagnostic> damaged = record.recall(plan.tables(), progress);
        Map<String, Check> checks = new ConcurrentHashMap<>();
        RunResult<T> result =
                work.run(context, plan.with(damaged), Progress.of(progress::isCancelled, (table, event) -> {
                    if (event instanceof Event.Compared compared) {
                        checks.put(table, Check.of(compared, context.clock().millis()));
                    }
                    progress.report(table, event);
                }));
        List<RecordRow> rows = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            Check check = checks.get(table.name());
            if (check != null && record.finishedAt(table.name()).isEmpty()) {
                record.contents.entry(table, context.job()).ifPresent(entry -> rows.addAll(RunRows.of(entry, check)));
            }
        }
        return rows.isEmpty() || !context.target().permits(Target.Access.LOAD_DATA)
                ? result
                : result.with(record.write(rows, progress));
    }

    /** Before rows are removed without a lease. Beside a running copy, only a row's own number makes that safe. */
    public static void beforeRemoving(RunContext context, Plan plan, Progress progress) throws MigrationException {
        Migrations record = new Migrations(context, progress);
        if (context.job().isOn(CutoverKeys.DELETES)) {
            for (TablePlan table : plan.tables()) {
                Optional<Long> finished = record.finishedAt(table.name());
                if (finished.isPresent()) {
                    throw RecordCode.TABLE_FINISHED.failure(
                            context.table(table.name()).toString(), Texts.moment(finished.get()));
                }
            }
            record.requireFree(
                    Lists.map(Lists.filter(plan.tables(), table -> !table.has(Content.Meta.SEQ_NO)), TablePlan::name));
        }
        record.recall(plan.tables(), progress);
    }
}
