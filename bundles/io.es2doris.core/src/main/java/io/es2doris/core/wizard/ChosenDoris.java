package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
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
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** What is known of the chosen Doris. A connection that fails leaves the preview usable, and blocks only Finish. */
public final class ChosenDoris {
    static final ChosenDoris NONE = new ChosenDoris(Optional.empty(), Path.of(""), Optional.empty(), Optional.empty());

    private static final Texts TEXTS = Texts.beside(ChosenDoris.class);

    /** The comparison holds for one DDL; a table's absence holds for any. */
    private record Seen(String ddl, Optional<TableComparison> comparison) {}

    private final Optional<Target> target;
    private final Path stateDirectory;
    private final Optional<Server> server;
    private final Optional<Diagnostic> problem;
    private final Map<TableRef, Seen> seen = new ConcurrentHashMap<>();

    private ChosenDoris(
            Optional<Target> target, Path stateDirectory, Optional<Server> server, Optional<Diagnostic> problem) {
        this.target = target;
        this.stateDirectory = stateDirectory;
        this.server = server;
        this.problem = problem;
    }

    static ChosenDoris inspect(Optional<Target> target, Path stateDirectory, Progress progress)
            throws MigrationException {
        if (target.isEmpty()) {
            return NONE;
        }
        progress.begin(Step.CONNECT, target.get().name(), Progress.UNKNOWN);
        try {
            Server server =
                    Migration.of(Job.EMPTY, target.get(), stateDirectory).server(progress);
            return new ChosenDoris(target, stateDirectory, Optional.of(server), Optional.empty());
        } catch (MigrationException failure) {
            progress.stopIfCancelled();
            return new ChosenDoris(target, stateDirectory, Optional.empty(), Optional.of(failure.diagnostic()));
        }
    }

    Optional<Target> target() {
        return target;
    }

    Optional<Server> server() {
        return server;
    }

    public List<String> databases() {
        return server.map(Server::databases).orElse(List.of());
    }

    /** Why nothing can be created there. */
    Optional<Diagnostic> problem() {
        return problem.or(() -> refusal(Target.Access.CREATE_TABLES));
    }

    Optional<Diagnostic> refusal(Target.Access access) {
        return target.flatMap(doris -> doris.refusal(access));
    }

    String describe() {
        if (server.isEmpty()) {
            return target.map(doris -> TEXTS.get("doris.unusable", doris.name()))
                    .orElse(TEXTS.get("doris.none"));
        }
        OptionalInt backends = server.get().liveBackends();
        return backends.isPresent()
                ? TEXTS.get("doris.counted", server.get().version(), backends.getAsInt())
                : TEXTS.get("doris.uncounted", server.get().version());
    }

    /** The tables of which it is not yet known whether they exist, or how they compare. */
    List<TablePlan> unseen(Plan plan) {
        return databases().contains(plan.database())
                ? plan.tables().stream()
                        .filter(table -> lookUp(plan, table).isEmpty())
                        .toList()
                : List.of();
    }

    /** By table name, for those known to exist. */
    Map<String, TableComparison> comparisons(Plan plan) {
        Map<String, TableComparison> known = new HashMap<>();
        plan.tables().forEach(table -> lookUp(plan, table)
                .flatMap(Seen::comparison)
                .ifPresent(found -> known.put(table.name(), found)));
        return known;
    }

    private Optional<Seen> lookUp(Plan plan, TablePlan table) {
        return Optional.ofNullable(seen.get(new TableRef(plan.database(), table.name())))
                .filter(known -> known.comparison.isEmpty() || known.ddl.equals(plan.script(table)));
    }

    void compare(Job job, Plan plan, Progress progress) throws MigrationException {
        List<TablePlan> unseen = unseen(plan);
        if (!unseen.isEmpty()) {
            Migration migration = Migration.of(job, target.orElseThrow(), stateDirectory);
            Map<String, TableComparison> found =
                    migration.showing(plan.withTables(unseen)).compareExisting(progress);
            for (TablePlan table : unseen) {
                Optional<TableComparison> comparison = Optional.ofNullable(found.get(table.name()));
                seen.put(
                        new TableRef(plan.database(), table.name()),
                        new Seen(comparison.isPresent() ? plan.script(table) : "", comparison));
            }
        }
    }
}
