package io.es2doris.core.api;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.MappingCode;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.profile.ProfileCode;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.record.Resumption;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Runs a verb on a job's own source or, if it names none, on what its database records. */
public record Resuming(Migration migration, Map<String, String> environment) {
    private static final int NAMES_SHOWN = 5;

    @FunctionalInterface
    public interface Action<T extends TableOutcome> {
        RunResult<T> run(Migration migration, Progress progress) throws MigrationException;
    }

    /** The table that the job picks; none for all. */
    public static List<String> picked(Job job) {
        return job.get(JobKeys.TABLE_NAME).stream().toList();
    }

    /** A recorded job that cannot run does not stop the others. */
    public <T extends TableOutcome> RunResult<T> run(Action<T> action, Progress progress) throws MigrationException {
        Job job = migration.job();
        if (SourceKeys.hasSource(job) || !job.has(JobKeys.DATABASE)) {
            return action.run(migration, progress);
        }
        List<Resumption> all = migration.resume(picked(job), environment, progress);
        progress.report(new Event.Planned(
                all.stream().mapToInt(one -> one.tables().size()).sum()));
        Map<Resumption, RunResult<T>> results = new ConcurrentHashMap<>();
        try (TaskGroup tasks = new TaskGroup(Progress.NONE)) {
            // Following never ends, so no job can wait for its turn.
            tasks.forEach(
                    "recorded job",
                    job.isOn(CopyKeys.FOLLOW) ? all.size() : 1,
                    all,
                    one -> results.put(one, run(one, action, progress)));
        }
        return all.stream().map(results::get).reduce(RunResult::plus).orElseThrow();
    }

    private <T extends TableOutcome> RunResult<T> run(Resumption recorded, Action<T> action, Progress progress) {
        List<Diagnostic> said = new ArrayList<>(recorded.obstacles());
        try {
            if (said.isEmpty()) {
                said.add(RecordCode.RECORDED_SOURCE.at(
                        "", recorded.address(), Texts.list(recorded.tables(), NAMES_SHOWN)));
                return action.run(migration.with(recorded.job()), progress).with(said);
            }
        } catch (MigrationException e) {
            said.add(e.diagnostic());
        }
        progress.report(new Event.Found(said));
        return new RunResult<>(List.of(), said);
    }

    /** Whether it is about how a table was planned, which the user read before its first copy. */
    public static boolean concernsDesign(Diagnostic found) {
        return Stream.of(PlanCode.class, MappingCode.class, ProfileCode.class, JobCode.class)
                .anyMatch(kind -> kind.isInstance(found.code()));
    }
}
