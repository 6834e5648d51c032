package io.es2doris.core.run;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.Server;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.doris.Target;
import io.es2doris.core.imports.DictionarySettings;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.precedent.Precedents;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.sink.RowSink;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.source.Survey;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.TableShapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A job with its source, Doris and state, which all the verbs of one run share. The source and Doris are reached when
 * they are first used.
 *
 * @param start when the run began, in the clock's nanoseconds
 */
public record RunContext(
        Job job,
        RetryPolicy.Attempt<DocumentSource> opener,
        Target target,
        Sessions sessions,
        RowSink sink,
        CopyState state,
        long start) {
    public DocumentSource source() throws MigrationException {
        return opener.run();
    }

    public Clock clock() {
        return sessions.retries().clock();
    }

    /** The same ends under other settings, which must not change what is read or where it goes. */
    public RunContext with(Job other) {
        return new RunContext(other, opener, target, sessions, sink, state.with(other), start);
    }

    /** For tables whose columns a journal has. */
    public RunContext unprofiled() {
        return with(job.with(SourceKeys.PROFILE, false));
    }

    /** In the job's database. */
    public TableRef table(String name) {
        return new TableRef(job.text(JobKeys.DATABASE), name);
    }

    /** The plan with each child held to the table that an earlier copy made for it, if there is one. */
    public TablePlan withExistingChildren(TablePlan table, Progress progress) throws MigrationException {
        List<Child> children = new ArrayList<>();
        for (Child child : table.children()) {
            children.add(sink.existing(child.table(), progress)
                    .filter(found -> found.has(Child.POSITION) && found.has(Content.Meta.RESCUED.columnName()))
                    .map(found -> child.with(TableShapes.fit(child.table(), found)))
                    .orElse(child));
        }
        return table.withChildren(children);
    }

    public Survey survey(Progress progress) throws MigrationException {
        return survey(Optional.empty(), progress);
    }

    private Survey survey(Optional<Sessions> doris, Progress progress) throws MigrationException {
        return DictionarySettings.addTo(Survey.of(source(), job, new Precedents(job, state, doris), progress), job);
    }

    public Server server(Progress progress) throws MigrationException {
        return sessions.once(DorisSession::server, progress);
    }

    /** For Doris as it is now. */
    public Plan plan(Progress progress) throws MigrationException {
        return plan(waiting -> Optional.of(server(waiting)), progress);
    }

    /** For the sink, once it is able to take rows. */
    public Plan planForSink(Progress progress) throws MigrationException {
        sink.requireAccess();
        return plan(sink::server, progress);
    }

    private TablePlan named(TablePlan table) {
        return job.get(JobKeys.TABLES.of(table.source().name()))
                .map(table::named)
                .orElse(table);
    }

    /** Connects to Doris while it surveys the source; a failure to connect ends the survey. */
    private Plan plan(TaskGroup.Work<Optional<Server>> connect, Progress progress) throws MigrationException {
        source();
        AtomicReference<Server> server = new AtomicReference<>();
        try (TaskGroup tasks = new TaskGroup(progress)) {
            Survey survey = tasks.alongside(
                    "doris",
                    () -> connect.run(tasks).ifPresent(server::set),
                    told -> survey(Optional.of(sessions), told));
            Plan plan = Plan.of(job, survey, Optional.ofNullable(server.get()));
            return plan.withTables(plan.tables().stream().map(this::named).toList());
        }
    }
}
