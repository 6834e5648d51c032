package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Server;
import io.es2doris.core.doris.TableComparison;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * What is known of the chosen Doris. A connection that fails leaves the preview usable, and blocks only Finish.
 *
 * @param absent the tables that do not exist
 * @param byDdl how those that do compare with each DDL that was planned for them
 */
public record ChosenDoris(
        Optional<Migration> migration,
        Optional<Server> server,
        Optional<Diagnostic> failure,
        Set<TableRef> absent,
        Map<String, TableComparison> byDdl) {
    static final ChosenDoris NONE = new ChosenDoris(Optional.empty(), Optional.empty(), Optional.empty());
    private static final Texts TEXTS = Texts.beside(ChosenDoris.class);

    private ChosenDoris(Optional<Migration> migration, Optional<Server> server, Optional<Diagnostic> failure) {
        this(migration, server, failure, ConcurrentHashMap.newKeySet(), new ConcurrentHashMap<>());
    }

    static ChosenDoris inspect(Migration doris, Progress progress) throws MigrationException {
        progress.begin(Step.CONNECT, doris.target().name(), Progress.UNKNOWN);
        try {
            return new ChosenDoris(Optional.of(doris), Optional.of(doris.server(progress)), Optional.empty());
        } catch (MigrationException failure) {
            progress.stopIfCancelled();
            return new ChosenDoris(Optional.of(doris), Optional.empty(), Optional.of(failure.diagnostic()));
        }
    }

    public Optional<Target> target() {
        return migration.map(Migration::target);
    }

    public List<String> databases() {
        return server.map(Server::databases).orElse(List.of());
    }

    /** Why that cannot be done there. */
    Optional<Diagnostic> problem(Target.Access access) {
        return failure.or(() -> target().flatMap(doris -> doris.refusal(access)));
    }

    public String describe() {
        if (server.isEmpty()) {
            return target().map(doris -> TEXTS.get("doris.unusable", doris.name()))
                    .orElse(TEXTS.get("doris.none"));
        }
        OptionalInt backends = server.get().liveBackends();
        return TEXTS.get(
                backends.isPresent() ? "doris.counted" : "doris.uncounted",
                server.get().version(),
                backends.orElse(0));
    }

    /** The tables of which it is not yet known whether they exist, or how they compare. */
    List<TablePlan> unseen(Plan plan) {
        return Lists.filter(plan.tables(), table -> mayExist(plan, table) && !byDdl.containsKey(plan.script(table)));
    }

    /** By table name, for those known to exist. */
    Map<String, TableComparison> comparisons(Plan plan) {
        return plan.tables().stream()
                .filter(table -> mayExist(plan, table) && byDdl.containsKey(plan.script(table)))
                .collect(Collectors.toMap(TablePlan::name, table -> byDdl.get(plan.script(table))));
    }

    private boolean mayExist(Plan plan, TablePlan table) {
        return databases().contains(plan.database()) && !absent.contains(new TableRef(plan.database(), table.name()));
    }

    void compare(Job job, Plan plan, Progress progress) throws MigrationException {
        Plan unseen = plan.withTables(unseen(plan));
        if (!unseen.tables().isEmpty()) {
            Migration asking = migration.orElseThrow().with(job).showing(unseen);
            Map<String, TableComparison> found = asking.compareExisting(progress);
            unseen.tables().forEach(table -> Optional.ofNullable(found.get(table.name()))
                    .ifPresentOrElse(
                            comparison -> byDdl.put(plan.script(table), comparison),
                            () -> absent.add(new TableRef(plan.database(), table.name()))));
        }
    }

    /** The tables that were made of the job's cluster, those of the job's own database last.  */
    Map<TableRef, MigrationStatus> migrationsFrom(Job job, Progress progress) throws MigrationException {
        Map<TableRef, MigrationStatus> found = new LinkedHashMap<>();
        if (server.isEmpty() || !SourceKeys.namesCluster(job)) {
            return found;
        }
        Migration doris = migration.orElseThrow();
        Set<String> databases =
                new LinkedHashSet<>(unlessUnreadable(() -> doris.recordedDatabases(progress), progress));
        databases.remove(job.text(JobKeys.DATABASE));
        databases.add(job.text(JobKeys.DATABASE));
        for (String database : databases) {
            Migration there = doris.with(Job.EMPTY.with(JobKeys.DATABASE, database));
            unlessUnreadable(() -> there.status(progress).tables(), progress)
                    .forEach(status -> found.put(new TableRef(database, status.table()), status));
        }
        found.values().removeIf(table -> !SourceChoice.address(table.settings()).equals(SourceChoice.address(job)));
        return found;
    }

    /** A record that cannot be read costs only its marks. The copy meets the same fault, if it matters. */
    private static <T> List<T> unlessUnreadable(RetryPolicy.Attempt<List<T>> reading, Progress progress)
            throws MigrationException {
        try {
            return reading.run();
        } catch (MigrationException unreadable) {
            progress.stopIfCancelled();
            return List.of();
        }
    }
}
