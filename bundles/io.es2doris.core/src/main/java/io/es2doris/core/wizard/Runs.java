package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.convert.Conversion;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.sink.LoadCode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs each operation on some tables of one job. A failure is in the report. */
record Runs(Migration migration, List<String> tables) {
    private static final Texts TEXTS = Texts.beside(Runs.class);

    /** What a laptop's sleep or a dropped VPN ends a run with, once its own retries are used up. */
    private static final Set<Code> OUTAGES = Set.of(
            DorisCode.DORIS_UNREACHABLE,
            DorisCode.DORIS_CONNECTION_LOST,
            DorisCode.DORIS_NO_ANSWER,
            ClusterCode.CLUSTER_HOST_UNKNOWN,
            ClusterCode.CLUSTER_UNREACHABLE,
            ClusterCode.CLUSTER_CONNECTION_LOST,
            ClusterCode.CLUSTER_TIMEOUT,
            LoadCode.FRONTEND_UNREACHABLE,
            LoadCode.BACKEND_UNREACHABLE,
            RecordCode.TABLE_TAKEN_OVER);

    RunReport run(Operation operation, Dialogs dialogs, Progress progress) {
        try {
            return switch (operation) {
                case CREATE -> create(progress);
                case CATCH_UP ->
                    RunReport.of(
                            migration.copy(progress),
                            table -> TEXTS.get("result.copied", Texts.count(table.loadedNow())));
                case FOLLOW -> follow(dialogs, progress).ofFollowing();
                case VERIFY -> RunReport.of(migration.verify(progress), table -> TEXTS.get("result.verified"));
                case REMOVE_DELETED -> removeDeleted(dialogs, progress);
                case REBUILD -> rebuild(dialogs, progress);
                case HAND_OVER -> RunReport.of(migration.finish(progress), table -> TEXTS.get("result.handedOver"));
                case SWAP_BACK ->
                    RunReport.of(
                            migration
                                    .with(migration.job().with(CutoverKeys.SWAP_BACK, tables))
                                    .swapBack(progress),
                            table -> TEXTS.get("result.swappedBack"));
            };
        } catch (MigrationException failure) {
            return RunReport.failed(tables, failure.diagnostic());
        }
    }

    private RunReport create(Progress progress) throws MigrationException {
        Conversion done = migration.createTables(progress);
        Stream<RunReport.Line> lines = done.results().stream()
                .map(table -> RunReport.Line.of(
                        table.table().table(),
                        table.isReady() || table.status() == TableResult.Status.NEEDS_ALTER,
                        TEXTS.get("table." + table.status()),
                        "",
                        table.diagnostics()));
        return RunReport.of(lines.toList(), done.plan().diagnostics());
    }

    /** The tables that are swapped in are then followed like any other, if the job says so. */
    private RunReport rebuild(Dialogs dialogs, Progress progress) throws MigrationException {
        Job job = migration.job();
        Migration once = migration.with(job.without(CopyKeys.FOLLOW));
        RunResult<RebuiltTable> result =
                migration.shown().map(once::showing).orElse(once).cutover(progress);
        if (!job.isOn(CopyKeys.FOLLOW) || !result.isComplete() || progress.isCancelled()) {
            return RunReport.of(result, table -> TEXTS.get("result.swapped"));
        }
        Job following = Operation.FOLLOW.applyTo(job.without(CopyKeys.RESTART, CopyKeys.ACCEPT_REMOVAL));
        return new Runs(migration.with(following), tables).run(Operation.FOLLOW, dialogs, progress);
    }

    /** Begins again after an outage of any length, which also opens its tunnels anew. */
    private RunReport follow(Dialogs dialogs, Progress progress) {
        Duration pause = migration.job().seconds(CopyKeys.FOLLOW_INTERVAL);
        Migration next = migration;
        while (true) {
            RunReport report = new Runs(next, tables).run(Operation.CATCH_UP, dialogs, progress);
            Optional<Diagnostic> outage = report.diagnostics()
                    .filter(found -> OUTAGES.contains(found.code()))
                    .findFirst();
            if (outage.isEmpty() || progress.isCancelled()) {
                return report;
            }
            progress.begin(Step.CONNECT, migration.target().name(), Progress.UNKNOWN);
            progress.report(new Event.Retrying(Fault.PASSING, outage.get(), pause));
            try {
                migration.clock().sleep(pause, progress);
            } catch (MigrationException stopped) {
                return report;
            }
            // What was agreed for one run is not carried into the next.
            next = migration.with(migration.job().without(CopyKeys.RESTART, CopyKeys.ACCEPT_REMOVAL, JobKeys.ALTER));
        }
    }

    /** Counts first, and asks. The copy that removes the rows also gives the table a new verdict. */
    private RunReport removeDeleted(Dialogs dialogs, Progress progress) throws MigrationException {
        RunResult<Reconciliation> counted = migration.reconcile(table -> {}, progress);
        long deleted =
                counted.tables().stream().mapToLong(Reconciliation::deleted).sum();
        String connection = migration.target().name();
        if (deleted == 0
                || progress.isCancelled()
                || !dialogs.confirm(
                        Confirmation.of("remove", counted.summary().strip(), Texts.count(deleted), connection))) {
            return RunReport.of(counted, table -> TEXTS.get("result.deleted", Texts.count(table.deleted())));
        }
        return RunReport.of(
                migration.with(migration.job().with(CutoverKeys.DELETES, true)).copy(progress),
                table -> TEXTS.get("result.removed"));
    }
}
