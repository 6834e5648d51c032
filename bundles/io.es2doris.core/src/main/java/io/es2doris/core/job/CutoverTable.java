package io.es2doris.core.job;

import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.copy.TableCopy;
import io.es2doris.core.copy.cutover.Build;
import io.es2doris.core.copy.cutover.Builds;
import io.es2doris.core.copy.cutover.CutoverCode;
import io.es2doris.core.copy.cutover.MovingCheck;
import io.es2doris.core.copy.read.Family;
import io.es2doris.core.copy.verify.Verification;
import io.es2doris.core.copy.verify.VerifyCode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The cut-over of one table: build, verify, swap, catch up. It takes up an earlier run's build where that still fits. */
final class CutoverTable {
    /** After these a table cannot be brought up to its source, so only another build will do. */
    private static final Set<Code> SPOILING = Set.of(
            CopyCode.PLAN_CHANGED,
            CopyCode.SOURCE_CHANGED,
            CopyCode.TARGET_CHANGED,
            CopyCode.TABLE_NOT_EMPTY,
            CopyCode.INDEX_RECREATED,
            CopyCode.ALIAS_REPOINTED,
            CopyCode.ORIGINAL_LEFT_EARLY,
            CopyCode.UPDATE_REACHED_DUPLICATE,
            CopyCode.LATE_WRITES_UNPLACED,
            CopyCode.ROUTING_FIRST_SEEN,
            JobCode.TABLE_NEEDS_ALTER,
            JobCode.TABLE_CANNOT_HOLD);

    private static final int NAMES_SHOWN = 5;

    private final CopyRun run;
    private final Plan plan;
    private final TablePlan planned;
    private final CutoverSite site;
    private final String name;
    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
    private CutoverResult.Status status = CutoverResult.Status.NOT_SWAPPED;
    private Optional<TableRef> kept = Optional.empty();
    private Optional<TableCopy> copied = Optional.empty();
    private Optional<TablePlan> live = Optional.empty();

    CutoverTable(CopyRun run, Plan plan, TablePlan planned) {
        this.run = run;
        this.plan = plan;
        this.planned = planned;
        site = new CutoverSite(run.state(), run.target().sessions().orElseThrow(), planned.name());
        name = site.named(planned.name()).toString();
        diagnostics.addAll(planned.diagnostics());
    }

    CutoverResult.Table untouched() {
        diagnostics.add(JobCode.STOPPED_EARLY.at(name));
        return result();
    }

    /** The new table, once it is live and has caught up. */
    Optional<TablePlan> live() {
        return live;
    }

    CutoverResult.Table run(boolean restart, Progress progress) {
        if (planned.hasErrors()) {
            return result();
        }
        try (Builds builds = site.builds()) {
            String settings = CopyPlans.terms(run.job(), run.origin(), planned).settings();
            Optional<Build> last = builds.latest(any -> true);
            if (last.isEmpty()
                    || !resume(builds, site.recover(builds, last.get(), progress), restart ? "" : settings, progress)) {
                carryOut(builds, builds.begin(settings), progress);
            }
        } catch (MigrationException e) {
            diagnostics.add(e.diagnostic());
            if (status != CutoverResult.Status.SWAPPED) {
                status = CutoverSite.statusAfter(e, CutoverResult.Status.SWAPPED);
            } else if (!SPOILING.contains(e.diagnostic().code())) {
                diagnostics.add(CutoverCode.SWAP_UNFINISHED.at(name));
            }
        }
        return result();
    }

    /** False if another build is needed. */
    private boolean resume(Builds builds, Build build, String settings, Progress progress) throws MigrationException {
        boolean building = build.phase() == Build.Phase.BUILDING;
        if (!building && build.phase() != Build.Phase.SWAPPED) {
            return false;
        }
        try {
            if (build.settings().equals(settings)) {
                carryOut(builds, build, progress);
                return true;
            }
            builds.save(build, building ? Build.Phase.ABANDONED : Build.Phase.DONE);
        } catch (MigrationException e) {
            if (!SPOILING.contains(e.diagnostic().code())) {
                throw e;
            }
        }
        status = CutoverResult.Status.NOT_SWAPPED;
        kept = Optional.empty();
        copied = Optional.empty();
        if (site.swap(build).describe(build.staging(), progress).isPresent()) {
            diagnostics.add(
                    CutoverCode.STAGING_LEFT.at(site.named(build.staging()).toString()));
        }
        return false;
    }

    private void carryOut(Builds builds, Build begun, Progress progress) throws MigrationException {
        Build build = begun;
        try {
            if (build.phase() == Build.Phase.BUILDING) {
                stage(build, progress);
                build = site.swapIn(builds, build, progress);
            }
            status = CutoverResult.Status.SWAPPED;
            finish(build, progress);
            builds.save(build, Build.Phase.DONE);
        } catch (MigrationException e) {
            if (SPOILING.contains(e.diagnostic().code()) || e.is(CutoverCode.STAGING_DIFFERS)) {
                builds.save(build, build.phase() == Build.Phase.BUILDING ? Build.Phase.ABANDONED : Build.Phase.DONE);
            }
            throw e;
        }
    }

    private void stage(Build build, Progress progress) throws MigrationException {
        Optional<ExistingTable> current = site.swap(build).describe(planned.name(), progress);
        if (current.filter(table -> table.kind().equals("VIEW")).isPresent()) {
            throw CutoverCode.LIVE_TABLE_IS_VIEW.failure(name);
        }
        site.swap(build).requirePrivilege(progress);
        copy(
                build.stage(planned),
                copy -> {
                    MovingCheck.Verdict verdict = copy.verify(progress);
                    if (!verdict.differences().isEmpty()) {
                        diagnostics.addAll(verdict.differences());
                        throw CutoverCode.STAGING_DIFFERS.failure(name, site.named(build.staging()));
                    }
                    Verification survey = verdict.survey();
                    survey.diagnostics().stream()
                            .filter(found -> found.code() == VerifyCode.VERIFY_COLLAPSED)
                            .forEach(diagnostics::add);
                    // So that readers do not step back by the time that verifying took.
                    copy.catchUp(progress);
                    if (current.isPresent()) {
                        new CutoverLoss(site, current.get(), copy)
                                .check(survey.collapsed(), progress)
                                .ifPresent(diagnostics::add);
                    }
                    diagnostics.add(CutoverCode.STAGING_VERIFIED.at(
                            name,
                            Texts.count(survey.documents()),
                            Texts.count(survey.compared()),
                            Texts.count(verdict.rewritten())));
                },
                progress);
    }

    private void finish(Build build, Progress progress) throws MigrationException {
        Optional<ExistingTable> old = site.swap(build).describe(build.kept(), Progress.NONE);
        kept = old.map(table -> site.named(build.kept()));
        kept.ifPresent(table -> diagnostics.add(CutoverCode.OLD_TABLE_KEPT.at(name, table, planned.name())));
        // What the staging copy said of its rejects names a folder that has moved; the live one says it again.
        copied = Optional.empty();
        copy(
                planned,
                copy -> {
                    if (!run.job().has(SourceKeys.DOCS)) {
                        // Those deleted since the verification.
                        diagnostics.addAll(copy.removeDeleted(progress).remarks());
                    }
                    if (old.isPresent()) {
                        noteRetiredRows(old.get(), site.named(build.kept()), copy.plan(), progress);
                    }
                    live = Optional.of(copy.plan());
                },
                progress);
    }

    @FunctionalInterface
    private interface Sequel {
        void after(CutoverCopy copy) throws MigrationException;
    }

    private void copy(TablePlan table, Sequel sequel, Progress progress) throws MigrationException {
        try (CutoverCopy copy = new CutoverCopy(run, table)) {
            try {
                copy.open(plan, progress);
                copy.catchUpFully(progress);
                sequel.after(copy);
            } catch (MigrationException e) {
                copy.fail(e.diagnostic());
                throw e;
            } finally {
                copied = Optional.of(copy.result());
            }
        }
    }

    /** Rows of indices that retention has dropped may now exist nowhere but in the old table. */
    private void noteRetiredRows(ExistingTable old, TableRef table, TablePlan rebuilt, Progress progress)
            throws MigrationException {
        String column = Content.Meta.INDEX.columnName();
        Optional<Cluster> cluster = run.origin().cluster();
        if (cluster.isEmpty()
                || old.columns().stream()
                        .noneMatch(described -> described.name().equals(column))) {
            return;
        }
        CopySettings settings = new CopySettings(run.job());
        String query = "SELECT DISTINCT " + Sql.name(column) + " FROM " + table.sql();
        Set<String> retired = new TreeSet<>();
        site.sessions()
                .repeatable(session -> session.queryIfAllowed(query), settings.patience(), progress)
                .orElse(List.of())
                .forEach(row -> retired.addAll(row.values()));
        rebuilt.source().indices().forEach(retired::remove);
        // The table may not be ours, and what is no index's name must not reach a request.
        retired.removeIf(index -> !index.matches("[^-_+<\\s*,:][^\\s*,:]*"));
        retired.removeAll(Family.existing(settings.searcher(cluster.get()), retired, progress));
        if (!retired.isEmpty()) {
            diagnostics.add(CutoverCode.RETIRED_ROWS_NOT_REBUILT.at(name, Texts.list(retired, NAMES_SHOWN), table));
        }
    }

    private CutoverResult.Table result() {
        Set<Diagnostic> all =
                new LinkedHashSet<>(copied.map(TableCopy::diagnostics).orElse(List.of()));
        all.addAll(diagnostics);
        return new CutoverResult.Table(site.named(planned.name()), status, kept, copied, List.copyOf(all));
    }
}
