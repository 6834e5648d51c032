package io.es2doris.core.api;

import io.es2doris.core.compare.Verification;
import io.es2doris.core.compare.Verify;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.convert.Conversion;
import io.es2doris.core.convert.Convert;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.Copy;
import io.es2doris.core.copy.CopyRules;
import io.es2doris.core.cutover.Cutover;
import io.es2doris.core.cutover.Finish;
import io.es2doris.core.cutover.FinishedTable;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Server;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.doris.TableComparison;
import io.es2doris.core.doris.Target;
import io.es2doris.core.export.Export;
import io.es2doris.core.imports.DataxLoadSettings;
import io.es2doris.core.imports.DictionarySettings;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.reconcile.Reconcile;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.record.LoadingVerb;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.Migrations;
import io.es2doris.core.record.Overview;
import io.es2doris.core.record.RecordTable;
import io.es2doris.core.record.Recorded;
import io.es2doris.core.record.Resumption;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableCreator;
import io.es2doris.core.searches.SearchSettings;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.signoff.ClusterFacts;
import io.es2doris.core.signoff.SignOff;
import io.es2doris.core.sink.RowSink;
import io.es2doris.core.sink.doris.DorisSink;
import io.es2doris.core.sink.files.FolderSink;
import io.es2doris.core.source.Listing;
import io.es2doris.core.source.Survey;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.RunLog;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.views.AliasViews;
import io.es2doris.core.views.ViewScript;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A job, the Doris that it is for, and where its state is: all that a front needs to do work. Each verb opens the source,
 * Doris and the state once, plans once, and closes them again. A verb throws only if nothing could start.
 *
 * @param stateDirectory unless the job names another
 * @param shown the plan that the user has seen, which then takes the place of a new one
 */
public record Migration(Job job, Target target, Path stateDirectory, Optional<Plan> shown, Clock clock) {
    @FunctionalInterface
    interface Work<T> {
        T run(RunContext context, Progress progress) throws MigrationException;
    }

    public static Migration of(Job job, Target target, Path stateDirectory) {
        return new Migration(job, target, stateDirectory, Optional.empty(), Clock.SYSTEM);
    }

    /** On the Doris that the job names, with the usual state directory. */
    public static Migration of(Job job) {
        return of(job, JdbcTarget.of(job), usualStateDirectory(System.getenv()));
    }

    /** Where the command line keeps its state unless told otherwise. */
    public static Path usualStateDirectory(Map<String, String> environment) {
        String named = environment.getOrDefault("ES2DORIS_STATE_DIR", "");
        return named.isEmpty()
                ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".es2doris")
                : Path.of(named);
    }

    /** Another job for the same Doris, which looks at the source again. */
    public Migration with(Job other) {
        return new Migration(other, target, stateDirectory, Optional.empty(), clock);
    }

    public Migration showing(Plan plan) {
        return new Migration(job, target, stateDirectory, Optional.of(plan), clock);
    }

    /** Fails if the job's settings for a copy or a cut-over do not go together. No I/O. */
    public Job checked() throws MigrationException {
        return Verb.of(job) == Verb.CUTOVER ? Cutover.checked(job) : CopyRules.checked(job);
    }

    /** One line on what answers at the source's address. */
    public String describeSource(Progress progress) throws MigrationException {
        return look((context, told) -> context.source().description(), progress);
    }

    public Listing list(Progress progress) throws MigrationException {
        return look((context, told) -> Listing.of(context.source().catalog(), job, told), progress);
    }

    public Survey survey(Progress progress) throws MigrationException {
        return look(RunContext::survey, progress);
    }

    /** Asks Doris what it is. */
    public Server server(Progress progress) throws MigrationException {
        return look(RunContext::server, progress);
    }

    /** How each table that already exists compares with what a run would write, by its name. Changes nothing. */
    public Map<String, TableComparison> compareExisting(Progress progress) throws MigrationException {
        return look(
                (context, told) -> {
                    Plan plan = plan(context, told);
                    List<TablePlan> begun = new ArrayList<>();
                    for (TablePlan table : plan.tables()) {
                        begun.add(context.state().asBegun(table));
                    }
                    return context.sessions()
                            .once(session -> TableCreator.compare(plan.withTables(begun), session), told);
                },
                progress);
    }

    public Conversion convert(Progress progress) throws MigrationException {
        return look(Convert::run, progress);
    }

    public Conversion createTables(Progress progress) throws MigrationException {
        return look((context, told) -> Convert.createTables(context, plan(context, told), told), progress);
    }

    public Export export(ExportKeys.Kind kind, Progress progress) throws MigrationException {
        return look((context, told) -> Export.of(context, kind, told), progress);
    }

    /** Of a source that has been read. */
    public Export export(ExportKeys.Kind kind, Survey survey, Optional<Server> server) throws MigrationException {
        return Export.of(job, survey, server, kind);
    }

    /** Of the DataX job that is the source. */
    public DataxLoadSettings loadSettings() throws MigrationException {
        return DataxLoadSettings.of(job);
    }

    /** The job with a setting for each name, type and comment in which the workbook differs from its plan. */
    public Job withDictionary(Path workbook, Survey survey, Consumer<Diagnostic> findings) throws MigrationException {
        return DictionarySettings.apply(job, survey, workbook, findings);
    }

    public ViewScript views(Progress progress) throws MigrationException {
        return with(CopyRules.checked(job))
                .look((context, told) -> AliasViews.run(context, plan(context, told), told), progress);
    }

    public RunResult<CopiedTable> copy(Progress progress) throws MigrationException {
        return load(
                LoadingVerb.COPY,
                CopyRules.checked(job),
                (context, plan, told) -> Copy.run(context, Finish.reopened(context, plan, told), told),
                progress);
    }

    /** Catches up, compares, and hands each table that is equal over to its own writers. */
    public RunResult<FinishedTable> finish(Progress progress) throws MigrationException {
        return load(LoadingVerb.FINISH, Finish.checked(job), Finish::run, progress);
    }

    private <T extends TableOutcome> RunResult<T> load(
            LoadingVerb verb, Job checked, Recorded.Work<T> work, Progress progress) throws MigrationException {
        Work<RunResult<T>> recorded = (context, told) -> Recorded.loading(
                verb, context, shown.isPresent() ? shown.get() : context.planForSink(told), work, told);
        return run(verb.word(), checked, recorded, progress);
    }

    public RunResult<Verification> verify(Progress progress) throws MigrationException {
        return run(
                "verify",
                CopyRules.checked(job),
                (context, told) -> Recorded.reading(context, plan(context, told), Verify::run, told),
                progress);
    }

    /** @param counted is told what each table's search found, before any of its rows is removed */
    public RunResult<Reconciliation> reconcile(Consumer<Reconciliation> counted, Progress progress)
            throws MigrationException {
        Work<RunResult<Reconciliation>> reconcile = (context, told) -> {
            if (context.sink().isReadable() && context.source().isLive()) {
                Recorded.beforeRemoving(context, plan(context.unprofiled(), told), told);
            }
            return Reconcile.run(context, counted, told);
        };
        return run("reconcile", CopyRules.checked(job), reconcile, progress);
    }

    public RunResult<RebuiltTable> cutover(Progress progress) throws MigrationException {
        return run(
                "cutover",
                Cutover.checked(job),
                (context, told) ->
                        Recorded.loading(LoadingVerb.CUTOVER, context, plan(context, told), Cutover::run, told),
                progress);
    }

    public RunResult<RebuiltTable> swapBack(Progress progress) throws MigrationException {
        Work<RunResult<RebuiltTable>> swapBack = (context, told) -> {
            Migrations record = new Migrations(context, told);
            record.requireFree(job.list(CutoverKeys.SWAP_BACK));
            record.recallForSwap(job.list(CutoverKeys.SWAP_BACK), told);
            return Cutover.swapBack(context, told);
        };
        return run("swap-back", job, swapBack, progress);
    }

    /** The migrations that the job's database records. It needs no source. */
    public Overview status(Progress progress) throws MigrationException {
        return look((context, told) -> new Migrations(context, told).overview(), progress);
    }

    /**
     * The recorded jobs of these tables, or of all, under this job's own settings.
     *
     * @param environment gives the secrets that this job lacks
     */
    public List<Resumption> resume(List<String> tables, Map<String, String> environment, Progress progress)
            throws MigrationException {
        return look((context, told) -> new Migrations(context, told).resume(tables, environment), progress);
    }

    /**
     * Writes the sign-off report of these recorded tables, or of all. Returns what it had to leave out.
     *
     * @param environment gives the secrets that this job lacks
     */
    public List<Diagnostic> report(Path file, List<String> tables, Map<String, String> environment, Progress progress)
            throws MigrationException {
        return look(
                (context, told) -> report(file, new Migrations(context, told), tables, environment, told), progress);
    }

    private List<Diagnostic> report(
            Path file, Migrations record, List<String> names, Map<String, String> environment, Progress progress)
            throws MigrationException {
        String database = job.text(JobKeys.DATABASE);
        Overview all = record.overview();
        List<MigrationStatus> tables = all.of(database, names).tables();
        ClusterFacts clusters = new ClusterFacts();
        for (Resumption recorded :
                record.resume(tables.stream().map(MigrationStatus::table).toList(), environment)) {
            try {
                if (SourceKeys.namesCluster(recorded.settings())
                        && !recorded.settings().has(SourceKeys.DOCS)) {
                    with(recorded.job().without(CopyKeys.PART))
                            .look((context, told) -> clusters.add(recorded.address(), context, told), progress);
                }
            } catch (MigrationException e) {
                progress.stopIfCancelled();
                clusters.lack(recorded.address(), e.diagnostic());
            }
        }
        SignOff report = new SignOff(
                database,
                tables,
                all.tables(),
                record.history(progress),
                record.searches(progress),
                clusters,
                job.isOn(JobKeys.REPORT_EXAMPLES));
        TextFiles.write(file, report.html(clock.millis()));
        return Lists.concat(all.diagnostics(), clusters.failures());
    }

    public List<String> recordedDatabases(Progress progress) throws MigrationException {
        return look((context, told) -> RecordTable.databases(context.sessions(), told), progress);
    }

    private Plan plan(RunContext context, Progress progress) throws MigrationException {
        return shown.isPresent() ? shown.get() : context.plan(progress);
    }

    /** For work that somebody is waiting for, and that keeps no state. */
    <T> T look(Work<T> work, Progress progress) throws MigrationException {
        return open(job.has(CopyKeys.RETRY_FOR) ? CopyKeys.retryFor(job) : RetryPolicy.BRIEF.limit(), work, progress);
    }

    /** For work that may be left alone, and so is logged. */
    private <T extends RunResult<?>> T run(String verb, Job checked, Work<T> work, Progress progress)
            throws MigrationException {
        RunLog log = new RunLog(directory(), clock);
        log.write("", "start verb=" + verb + " pid=" + ProcessHandle.current().pid());
        try {
            T result = with(checked).open(CopyKeys.retryFor(checked), work, log.before(progress));
            log.write("", "end verb=" + verb + " result=" + result.severity().label());
            return result;
        } catch (MigrationException e) {
            log.write(
                    "",
                    "end verb=" + verb + " result=error code="
                            + e.diagnostic().code().name());
            throw e;
        }
    }

    private Path directory() {
        return job.get(CopyKeys.STATE_DIR).orElse(stateDirectory).toAbsolutePath();
    }

    private <T> T open(Duration retryFor, Work<T> work, Progress progress) throws MigrationException {
        RetryPolicy retries = new RetryPolicy(retryFor, clock);
        Optional<Path> folder = job.get(CopyKeys.TO_DIR);
        Optional<String> folderId =
                folder.map(path -> path.toAbsolutePath().normalize().toString());
        CopyState state = new CopyState(job, directory(), folderId.orElse(target.id()), folderId.orElse(target.name()));
        try (Sources source = new Sources(job, target.route(), retries, progress);
                Sessions sessions = new Sessions(target, retries);
                RowSink sink = folder.isPresent()
                        ? new FolderSink(job, folder.get())
                        : new DorisSink(job, target, sessions, state)) {
            RunContext context = new RunContext(job, source::get, target, sessions, sink, state, clock.nanos());
            return work.run(SearchSettings.applyTo(context, progress), progress);
        }
    }
}
