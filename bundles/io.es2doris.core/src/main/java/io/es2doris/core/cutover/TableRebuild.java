package io.es2doris.core.cutover;

import io.es2doris.core.compare.Verification;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.copy.TableCopier;
import io.es2doris.core.copy.TableVerifier;
import io.es2doris.core.cutover.RebuiltTable.Status;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.state.CopyTerms;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.state.RepairState;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The cut-over of one table: build, verify, swap, catch up. It takes up an earlier run's build where that still fits. */
final class TableRebuild {
    /** After these a table cannot be brought up to its source, so only another build will do. */
    private static final Set<Code> SPOILING = Set.of(
            JournalCode.PLAN_CHANGED,
            SourceCode.SOURCE_CHANGED,
            LoadCode.TARGET_CHANGED,
            CopyCode.TABLE_NOT_EMPTY,
            SourceCode.ALIAS_REPOINTED,
            CopyCode.ROUTING_FIRST_SEEN,
            DorisCode.TABLE_NEEDS_ALTER,
            DorisCode.TABLE_CANNOT_HOLD);

    private final RunContext context;
    private final Progress progress;
    private final Plan plan;
    private final TablePlan planned;
    private final LiveTable site;
    private final String name;
    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
    private Status status = Status.NOT_SWAPPED;
    private Optional<TableRef> kept = Optional.empty();
    private Optional<CopiedTable> copied = Optional.empty();
    private Optional<TablePlan> live = Optional.empty();

    TableRebuild(RunContext context, Plan plan, TablePlan planned, Progress progress) {
        this.context = context;
        this.plan = plan;
        this.planned = planned;
        this.progress = progress;
        site = new LiveTable(context, planned.name());
        name = site.name().toString();
        diagnostics.addAll(planned.diagnostics());
    }

    RebuiltTable untouched() {
        diagnostics.add(JobCode.STOPPED_EARLY.at(name));
        return result();
    }

    /** The new table, once it is live and has caught up. */
    Optional<TablePlan> live() {
        return live;
    }

    RebuiltTable run(boolean restart) {
        if (planned.hasErrors()) {
            return result();
        }
        try (Builds builds = site.builds()) {
            String settings = CopyTerms.settings(context.job(), planned);
            Optional<Build> last = builds.latest(any -> true);
            if (last.isEmpty()
                    || !resume(builds, site.recover(builds, last.get(), progress), restart ? "" : settings)) {
                carryOut(builds, builds.begin(settings, children()));
            }
        } catch (MigrationException e) {
            diagnostics.add(e.diagnostic());
            if (status != Status.SWAPPED) {
                status = LiveTable.statusAfter(e, Status.SWAPPED);
            } else if (!SPOILING.contains(e.diagnostic().code())) {
                diagnostics.add(CutoverCode.SWAP_UNFINISHED.at(name));
            }
        }
        return result();
    }

    /** The names of those that the new table is to have, and of those that the live one has. */
    private List<String> children() throws MigrationException {
        Map<String, Optional<Child>> names = new TreeMap<>();
        context.sink().existing(planned, progress).stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.type().filter(DorisType::isString).isPresent())
                .forEach(column -> names.put(Child.name(planned.name(), column.name()), Optional.empty()));
        planned.children().forEach(child -> names.put(child.table().name(), Optional.of(child)));
        String database = site.name().database();
        Set<String> tables = context.sessions().repeatable(session -> session.tables(database), progress);
        List<String> children = new ArrayList<>();
        for (Map.Entry<String, Optional<Child>> one : names.entrySet()) {
            boolean exists = tables.contains(one.getKey());
            if (exists
                    ? context.sessions()
                            .repeatable(session -> ExistingTable.read(session, context.table(one.getKey())), progress)
                            .has(Child.POSITION)
                    : one.getValue().isPresent()) {
                children.add(one.getKey());
            } else if (one.getValue().isPresent()) {
                throw new MigrationException(one.getValue().get().nameTaken());
            }
        }
        return children;
    }

    /** False if another build is needed. */
    private boolean resume(Builds builds, Build build, String settings) throws MigrationException {
        boolean building = build.phase() == Build.Phase.BUILDING;
        if (!building && build.phase() != Build.Phase.SWAPPED) {
            return false;
        }
        try {
            if (build.settings().equals(settings)) {
                carryOut(builds, build);
                return true;
            }
            builds.save(build, building ? Build.Phase.ABANDONED : Build.Phase.DONE);
        } catch (MigrationException e) {
            if (!SPOILING.contains(e.diagnostic().code())) {
                throw e;
            }
        }
        status = Status.NOT_SWAPPED;
        kept = Optional.empty();
        copied = Optional.empty();
        for (TableRef left : existing(build, Build::staging)) {
            diagnostics.add(CutoverCode.STAGING_LEFT.at(left.toString()));
        }
        return false;
    }

    /** Those that there are of the build's table and its children, in one role. */
    private List<TableRef> existing(Build build, Function<Build, String> role) throws MigrationException {
        List<TableRef> tables = new ArrayList<>();
        for (Build one : build.withItsChildren()) {
            if (context.sessions().exists(context.table(role.apply(one)), Progress.NONE)) {
                tables.add(context.table(role.apply(one)));
            }
        }
        return tables;
    }

    private void carryOut(Builds builds, Build begun) throws MigrationException {
        Build build = begun;
        try {
            if (build.phase() == Build.Phase.BUILDING) {
                stage(build);
                context.sink().guard().requireHeld(planned, progress);
                build = site.swapIn(builds, build, progress);
            }
            status = Status.SWAPPED;
            finish(build);
            builds.save(build, Build.Phase.DONE);
        } catch (MigrationException e) {
            if (SPOILING.contains(e.diagnostic().code()) || e.is(CutoverCode.STAGING_DIFFERS)) {
                builds.save(build, build.phase() == Build.Phase.BUILDING ? Build.Phase.ABANDONED : Build.Phase.DONE);
            }
            throw e;
        }
    }

    private void stage(Build build) throws MigrationException {
        Optional<ExistingTable> current = site.swap(build).describe(planned.name(), progress);
        if (current.filter(table -> table.kind().equals("VIEW")).isPresent()) {
            throw CutoverCode.LIVE_TABLE_IS_VIEW.failure(name);
        }
        site.swap(build).requirePrivilege(progress);
        copy(build::stage, true, copy -> {
            copy.adopt(closedSinceCopied());
            Verification proof = new TableVerifier(copy).prove(true, progress);
            if (!proof.verdict().isSound()) {
                diagnostics.addAll(Severity.ERROR.among(proof.diagnostics()));
                throw (proof.verdict() == Verdict.DIFFERS
                                ? CutoverCode.STAGING_DIFFERS
                                : CutoverCode.STAGING_INCOMPLETE)
                        .failure(name, context.table(build.staging()));
            }
            // So that readers do not step back by the time that comparing took.
            if (round(copy, build::stage, 1) > 0 && copy.plan().layout().model() == Model.DUPLICATE) {
                new TableVerifier(copy).prove(true, progress);
            }
            if (current.isPresent()) {
                diagnostics.addAll(new RowLoss(context, planned, current.get(), copy).check(proof, progress));
                // The history that was carried over needs its children too.
                new TableVerifier(copy).proveChildren(proof, progress);
            }
        });
    }

    /** Their rows will be carried over from the live table, so the new one lacks nothing by not reading them. */
    private Map<String, RepairState.Departure> closedSinceCopied() throws MigrationException {
        Set<String> copied = context.state()
                .ledger(planned.name())
                .map(ledger -> ledger.indices().keySet())
                .orElse(Set.of());
        return planned.source().mappings().stream()
                .filter(index ->
                        copied.contains(index.name()) && Diagnostic.any(index.diagnostics(), ClusterCode.INDEX_CLOSED))
                .collect(Collectors.toMap(IndexMapping::name, index -> new RepairState.Departure("", 0, 0)));
    }

    private void finish(Build build) throws MigrationException {
        Optional<ExistingTable> old = site.swap(build).describe(build.kept(), Progress.NONE);
        kept = old.map(table -> context.table(build.kept()));
        existing(build, Build::kept)
                .forEach(table -> diagnostics.add(CutoverCode.OLD_TABLE_KEPT.at(name, table, planned.name())));
        // What the staging copy said of its rejects names a folder that has moved; the live one says it again.
        copied = Optional.empty();
        copy(table -> table, false, copy -> {
            new TableVerifier(copy).prove(true, progress);
            live = Optional.of(copy.plan());
        });
    }

    /**
     * Creates the table if it is missing and brings it up to the source; the sequel runs while its journal is held. Its
     * rows are all of this build, so those of deleted documents go: any number of them while it has no readers.
     */
    private void copy(UnaryOperator<TablePlan> role, boolean staging, TaskGroup.ItemTask<TableCopier> sequel)
            throws MigrationException {
        Job own = context.job().with(CutoverKeys.DELETES, true);
        try (TableCopier copy = new TableCopier(
                context.with(staging ? own.with(CopyKeys.ACCEPT_REMOVAL, true) : own),
                role.apply(planned),
                true,
                progress)) {
            try {
                copy.admit(context.sink().tables(progress), progress);
                TableResult creation = context.sink()
                        .create(context.job(), plan.withTables(List.of(copy.plan())), progress)
                        .get(0);
                if (!creation.isReady()) {
                    throw new MigrationException(creation.diagnostics().get(0));
                }
                copy.open(journal -> {}, progress);
                round(copy, role, TableCopier.PASSES);
                sequel.run(copy);
            } catch (MigrationException e) {
                copy.fail(e.diagnostic(), progress);
                throw e;
            } finally {
                copied = Optional.of(copy.result());
            }
        }
    }

    /** The source is listed again first, for the indices and fields that are new. */
    private long round(TableCopier copy, UnaryOperator<TablePlan> role, int passes) throws MigrationException {
        Source source = planned.source();
        TablePlan today = context.unprofiled()
                .planForSink(progress.withoutSteps())
                .tableOf(source)
                .orElseThrow(() -> SourceCode.NOTHING_MATCHED.failure("", source.name()));
        copy.refresh(role.apply(today.named(planned.name())), progress);
        return copy.round(passes, progress);
    }

    private RebuiltTable result() {
        Set<Diagnostic> all =
                new LinkedHashSet<>(copied.map(CopiedTable::diagnostics).orElse(List.of()));
        all.addAll(diagnostics);
        return new RebuiltTable(site.name(), status, kept, copied, List.copyOf(all));
    }
}
