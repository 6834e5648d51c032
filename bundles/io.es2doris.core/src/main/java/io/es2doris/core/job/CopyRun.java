package io.es2doris.core.job;

import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.copy.Meter;
import io.es2doris.core.copy.TableCopy;
import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.JournalCode;
import io.es2doris.core.copy.journal.Ledger;
import io.es2doris.core.copy.load.LoadCode;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.copy.pace.Crew;
import io.es2doris.core.copy.read.Searcher;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.Server;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.plan.TablePlan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** One run of a job's copy: its small tables side by side, the others one after another, and then, if it follows, round after round. */
final class CopyRun implements AutoCloseable {
    @FunctionalInterface
    private interface Step {
        void run() throws MigrationException;
    }

    private static final Texts TEXTS = Texts.beside(CopyCode.class);
    private static final int PASSES = 3;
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

    private final long start = System.nanoTime();
    private final Job job;
    private final Origin origin;
    private final Target connection;
    private final CopyTarget target;
    private final CopyState state;
    private final CopySql sql;
    private final Optional<Searcher> searcher;
    private final Map<String, CopyTable> tables = new LinkedHashMap<>();
    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
    /** What kept the last round of following from being complete. */
    private List<Diagnostic> obstacles = List.of();

    private volatile boolean ended;

    /** The job must have passed {@link CopySettings#checked}. */
    CopyRun(Job job, Origin origin, Target connection, Path stateDirectory) throws MigrationException {
        this.job = job;
        this.origin = origin;
        this.connection = connection;
        state = CopyState.of(job, connection, stateDirectory);
        sql = new CopySql(state, connection);
        searcher = origin.cluster().map(new CopySettings(job)::searcher);
        target = job.has(CopyKeys.TO_DIR)
                ? new CopyToFiles(job.get(CopyKeys.TO_DIR).orElseThrow())
                : new CopyToDoris(job, connection);
    }

    /** Connects to Doris while it surveys the source; a failure to connect ends the survey. */
    Plan plan(Job planned, Progress progress) throws MigrationException {
        AtomicReference<Server> server = new AtomicReference<>();
        try (Crew crew = new Crew(progress)) {
            Survey survey = crew.alongside(
                    "doris", () -> target.server(crew).ifPresent(server::set), shown -> origin.survey(planned, shown));
            return Plan.of(planned, survey, Optional.ofNullable(server.get()));
        }
    }

    CopyResult run(Plan plan, Progress progress) throws MigrationException {
        if (!plan.blockers().isEmpty()) {
            throw new MigrationException(plan.blockers().get(0));
        }
        CopySources.requireDumpIsDivisible(job, origin, plan, progress);
        diagnostics.addAll(plan.diagnostics());
        ended = job.isOn(JobKeys.FAIL_FAST) && plan.hasErrors();
        add(plan, progress);
        if (job.isOn(CutoverKeys.VIEWS) && !ended) {
            createViews(plan, progress);
        }
        if (job.isOn(CopyKeys.FOLLOW) && result().isComplete()) {
            follow(progress);
        }
        CopyResult result = result();
        if (result.isComplete()) {
            state.save(List.copyOf(tables.keySet()), true);
        }
        return result;
    }

    private void createViews(Plan plan, Progress progress) {
        List<TablePlan> done = tables.values().stream()
                .filter(table -> table.status() == TableCopy.Status.DONE)
                .map(CopyTable::plan)
                .toList();
        try {
            diagnostics.addAll(AliasViews.create(job, origin, plan.withTables(done), connection, progress));
        } catch (MigrationException e) {
            diagnostics.add(e.diagnostic());
        }
    }

    /** Creates, copies and verifies tables that are new to this run. */
    private void add(Plan plan, Progress progress) throws MigrationException {
        boolean jobBegins = tables.isEmpty();
        List<CopyTable> admitted = new ArrayList<>();
        for (TablePlan planned : plan.tables()) {
            CopyTable table = new CopyTable(this, planned);
            tables.put(planned.name(), table);
            if (!planned.hasErrors() && attempt(table, () -> table.admit(progress))) {
                admitted.add(table);
            }
        }
        if (admitted.isEmpty() || ended) {
            return;
        }
        sql.admit(admitted.stream().map(table -> table.plan().name()).toList(), diagnostics::add);
        List<TableResult> created = target.create(
                plan.withTables(admitted.stream().map(CopyTable::plan).toList()), progress);
        state.save(List.copyOf(tables.keySet()), false);
        boolean first = jobBegins && isUnbegun();
        Map<CopyTable, TableResult> creations = new HashMap<>();
        for (int i = 0; i < admitted.size(); i++) {
            creations.put(admitted.get(i), created.get(i));
        }
        CopyTable last = admitted.get(admitted.size() - 1);
        copyAll(
                admitted,
                plan,
                (table, ofTable) -> {
                    if (isReady(table, Objects.requireNonNull(creations.get(table)))) {
                        copy(table, first && isFirst(table), jobBegins && table.equals(last), ofTable);
                    }
                },
                progress);
    }

    private void copyAll(List<CopyTable> admitted, Plan plan, SmallTables.Work work, Progress progress) {
        SmallTables together = new SmallTables(job);
        List<CopyTable> small = together.among(admitted, plan);
        if (!small.isEmpty()) {
            try {
                together.copy(small, work, progress);
            } catch (MigrationException e) {
                diagnostics.add(e.diagnostic());
                ended = true;
            }
        }
        List<CopyTable> others = new ArrayList<>(admitted);
        others.removeAll(Set.copyOf(small));
        for (int i = 0; i < others.size(); i++) {
            work.run(
                    others.get(i),
                    admitted.size() == 1 ? progress : progress.asPart(small.size() + i + 1, admitted.size()));
        }
    }

    private boolean isReady(CopyTable table, TableResult creation) {
        // That an existing table "was left as it is" would be untrue of a copy.
        table.report(creation.diagnostics().stream()
                .filter(found -> found.code() != JobCode.TABLE_EXISTS)
                .toList());
        if (!creation.isReady() && creation.status() != TableResult.Status.NOT_RUN) {
            fail(table, creation.diagnostics().get(0));
        }
        return creation.isReady();
    }

    /** Whether no table has been loaded yet, so that statements for the whole job are still safe to run. */
    private boolean isUnbegun() throws MigrationException {
        if (job.has(CopyKeys.SQL_BEFORE) && !job.isOn(CopyKeys.RESTART)) {
            for (String table : tables.keySet()) {
                if (Journal.peek(state.journal(table))
                        .filter(Ledger::hasBatches)
                        .isPresent()) {
                    return false;
                }
            }
        }
        return true;
    }

    private void copy(CopyTable table, boolean first, boolean last, Progress progress) {
        attempt(table, () -> {
            table.open(first, progress);
            table.round(PASSES, progress);
            table.removeDeleted(progress);
            table.verify(progress);
            table.runSqlAfter(last && tables.values().stream().allMatch(CopyTable::isConfirmed), progress);
        });
        if (!job.isOn(CopyKeys.FOLLOW)) {
            table.close();
        }
    }

    private boolean attempt(CopyTable table, Step step) {
        try {
            if (!ended) {
                step.run();
            }
            return !ended;
        } catch (MigrationException e) {
            fail(table, e.diagnostic());
            return false;
        }
    }

    private void fail(CopyTable table, Diagnostic cause) {
        table.fail(cause);
        if (job.isOn(JobKeys.FAIL_FAST) || ENDING.contains(cause.code())) {
            ended = true;
        }
    }

    /** The tables hold all that was visible when the last whole round began, so the lag counts from then. */
    private void follow(Progress progress) throws MigrationException {
        progress.begin(TEXTS.get("step.follow"), Progress.UNKNOWN);
        Progress quiet = () -> progress.isCancelled();
        long upToDateAt = start;
        try {
            while (tables.values().stream().allMatch(table -> table.status() == TableCopy.Status.DONE)) {
                long roundStart = System.nanoTime();
                try {
                    long count = catchUp(quiet);
                    upToDateAt = obstacles.isEmpty() ? roundStart : upToDateAt;
                    progress.detail(TEXTS.get("detail.follow", Texts.count(count), lag(upToDateAt)));
                } catch (MigrationException e) {
                    if (!mayPass(e)) {
                        throw e;
                    }
                    obstacles = List.of(e.diagnostic());
                }
                if (!obstacles.isEmpty()) {
                    progress.detail(
                            TEXTS.get("detail.followFailed", obstacles.get(0).message(), lag(upToDateAt)));
                }
                if (tables.values().stream().allMatch(table -> table.status() == TableCopy.Status.DONE)) {
                    Backoff.sleep(new CopySettings(job).followInterval(), progress);
                }
            }
        } catch (MigrationException e) {
            // Being stopped is how following ends.
            if (!e.is(GeneralCode.CANCELLED)) {
                diagnostics.add(e.diagnostic());
            }
        }
    }

    /** Retention can delete an index in the middle of a round. */
    private static boolean mayPass(MigrationException fault) {
        return fault.is(ClusterCode.INDEX_GONE) || (fault instanceof ClusterException failed && failed.isTransient());
    }

    private static String lag(long since) {
        return Meter.time(Duration.ofNanos(System.nanoTime() - since));
    }

    /** One round for every table. Only a table that is new needs its documents profiled. */
    private long catchUp(Progress progress) throws MigrationException {
        Plan today = plan(job.with(SourceKeys.PROFILE, false), progress);
        diagnostics.addAll(withSeverity(today.diagnostics(), Severity.WARNING));
        obstacles = withSeverity(today.diagnostics(), Severity.ERROR);
        long count = 0;
        for (TablePlan planned : today.tables()) {
            CopyTable table = tables.get(planned.name());
            if (table != null) {
                count += catchUp(table, planned, progress);
            }
        }
        if (!today.tables().stream().map(TablePlan::name).allMatch(tables::containsKey)) {
            Plan profiled = plan(job, progress);
            add(
                    profiled.withTables(profiled.tables().stream()
                            .filter(table -> !tables.containsKey(table.name()))
                            .toList()),
                    progress);
        }
        return count;
    }

    private long catchUp(CopyTable table, TablePlan planned, Progress progress) throws MigrationException {
        try {
            if (planned.hasErrors()) {
                throw new MigrationException(
                        withSeverity(planned.diagnostics(), Severity.ERROR).get(0));
            }
            table.refresh(planned);
            return table.round(1, progress);
        } catch (MigrationException e) {
            if (mayPass(e) || e.is(GeneralCode.CANCELLED)) {
                throw e;
            }
            fail(table, e.diagnostic());
            return 0;
        }
    }

    private static List<Diagnostic> withSeverity(List<Diagnostic> all, Severity severity) {
        return all.stream().filter(found -> found.severity() == severity).toList();
    }

    private CopyResult result() {
        return new CopyResult(
                tables.values().stream().map(CopyTable::result).toList(),
                Stream.of(diagnostics, obstacles, target.diagnostics())
                        .flatMap(Collection::stream)
                        .toList());
    }

    /** Also true of a table that is copied by itself. */
    boolean isFirst(CopyTable table) {
        return tables.values().stream().findFirst().orElse(table).equals(table);
    }

    /** By {@link System#nanoTime}. */
    long start() {
        return start;
    }

    Job job() {
        return job;
    }

    Origin origin() {
        return origin;
    }

    /** One for all tables, so that they share the rate limit, the room for pages and what a busy cluster has said. */
    Searcher searcher() throws MigrationException {
        return searcher.orElseThrow(() -> CopyCode.COPY_NEEDS_DOCUMENTS.failure(""));
    }

    CopyTarget target() {
        return target;
    }

    CopyState state() {
        return state;
    }

    CopySql sql() {
        return sql;
    }

    @Override
    public void close() {
        tables.values().forEach(CopyTable::close);
        target.close();
    }
}
