package io.es2doris.core.job;

import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.copy.journal.Entry;
import io.es2doris.core.copy.journal.IndexLife;
import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.Ledger;
import io.es2doris.core.copy.journal.Terms;
import io.es2doris.core.copy.load.Sessions;
import io.es2doris.core.copy.read.Family;
import io.es2doris.core.copy.read.Index;
import io.es2doris.core.copy.read.Searcher;
import io.es2doris.core.copy.reconcile.Lookup;
import io.es2doris.core.copy.reconcile.ReconcileCode;
import io.es2doris.core.copy.reconcile.Reconciler;
import io.es2doris.core.copy.reconcile.Reconciliation;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds the rows whose documents have left the source, which catching up cannot see. It removes them only if the job
 * says so, and throws only if nothing could start or it is cancelled.
 */
public final class Reconcile {

    private final Job job;
    private final CopySettings settings;
    private final Origin origin;
    private final Sessions sessions;

    Reconcile(Job job, Origin origin, Sessions sessions) throws MigrationException {
        if (job.has(SourceKeys.DOCS) || job.has(CopyKeys.TO_DIR)) {
            throw ReconcileCode.RECONCILE_NEEDS_CLUSTER.failure("");
        }
        this.job = job;
        this.origin = origin;
        this.sessions = sessions;
        settings = new CopySettings(job);
    }

    public static ReconcileResult run(Job job, Target target, Path stateDirectory, Progress progress)
            throws MigrationException {
        return run(job, target, stateDirectory, counted -> {}, progress);
    }

    /** @param counted is told what each table's search found, before any of its rows is removed */
    public static ReconcileResult run(
            Job job, Target target, Path stateDirectory, Consumer<Reconciliation> counted, Progress progress)
            throws MigrationException {
        Job copied = Copy.checked(job);
        if (job.isOn(CutoverKeys.DELETES)) {
            target.require(Target.Access.LOAD_DATA);
        }
        String database = job.get(JobKeys.DATABASE).orElseThrow(() -> JobCode.NO_DATABASE.failure(""));
        try (Origin origin = Origin.open(copied, target.route(), progress);
                Sessions sessions = new Sessions(target, new CopySettings(copied).loadTimeout())) {
            Reconcile reconcile = new Reconcile(copied, origin, sessions);
            // The journals have the columns, so the documents need no profile.
            Survey survey = origin.survey(copied.with(SourceKeys.PROFILE, false), progress);
            Plan plan = Plan.of(copied, survey, Optional.of(sessions.once(DorisSession::server, progress)));
            CopyState state = CopyState.of(copied, target, stateDirectory);
            List<Reconciliation> tables = new ArrayList<>();
            for (TablePlan table : plan.tables()) {
                try {
                    tables.add(reconcile.alone(table, state.journal(table.name()), counted, progress));
                } catch (MigrationException e) {
                    progress.stopIfCancelled();
                    tables.add(Reconciliation.failed(new TableRef(database, table.name()), e.diagnostic()));
                }
            }
            return new ReconcileResult(tables, survey.diagnostics());
        }
    }

    /** Beside a running copy, only a sequence column keeps a removal from undoing a newer version. */
    private Reconciliation alone(TablePlan planned, Path journal, Consumer<Reconciliation> counted, Progress progress)
            throws MigrationException {
        Ledger ledger = Reconciler.ledger(planned, journal);
        Terms before = ledger.terms();
        // Only the source must be the same as the copy's: no table setting changes which rows are due.
        Terms now = CopyPlans.terms(job, origin, planned);
        TablePlan table = CopyPlans.resume(
                job,
                planned,
                before,
                new Terms(now.source(), now.address(), now.subset(), before.settings(), now.table()));
        if (lacksMarks(table, ledger)) {
            try (Journal held = Journal.open(journal, false)) {
                markEarlierRows(table, held, journal, progress);
            }
        }
        if (table.has(Content.Meta.SEQ_NO) || !job.isOn(CutoverKeys.DELETES)) {
            return whole(table, journal, counted, progress);
        }
        Journal lock = Journal.open(journal, false);
        try (lock) {
            return whole(table, journal, counted, progress);
        }
    }

    static boolean lacksMarks(TablePlan table, Ledger ledger) {
        return ledger.lacksMarks() && !table.has(Content.Meta.BATCH);
    }

    /** Brings a journal of the first format up to date. The sooner, the fewer of its documents have gone. */
    void markEarlierRows(TablePlan table, Journal journal, Path folder, Progress progress) throws MigrationException {
        requireSameLives(table, journal.ledger(), progress);
        try (Reconciler reconciler = reconciler(table, folder)) {
            reconciler.markEarlierRows(journal.marks(), progress);
        }
        if (journal.ledger().pending().isEmpty()) {
            journal.commit(new Entry.Ran(Ledger.MARKED));
        }
    }

    /** @param table with the columns that its journal records */
    Reconciliation whole(TablePlan table, Path journal, Consumer<Reconciliation> counted, Progress progress)
            throws MigrationException {
        Ledger ledger = Reconciler.ledger(table, journal);
        requireSameLives(table, ledger, progress);
        try (Reconciler reconciler = reconciler(table, journal)) {
            reconciler.findAll(progress);
            requireSameLives(table, ledger, progress);
            counted.accept(reconciler.result());
            if (job.isOn(CutoverKeys.DELETES)) {
                reconciler.remove(progress);
            }
            return reconciler.result();
        }
    }

    /** For a table that is not live yet. Returns the ids of rows that rightly stay without a document to show. */
    Set<String> removeAmong(Set<String> ids, TablePlan table, Path journal, Progress progress)
            throws MigrationException {
        try (Reconciler reconciler = reconciler(table, journal)) {
            Set<String> staying = reconciler.findAmong(ids, progress);
            reconciler.remove(progress);
            return staying;
        }
    }

    private Reconciler reconciler(TablePlan table, Path journal) throws MigrationException {
        return new Reconciler(sessions, settings.patience(), job.text(JobKeys.DATABASE), table, lookup(table), journal);
    }

    Lookup lookup(TablePlan table) throws MigrationException {
        return new Lookup(
                origin.cluster().orElseThrow(), table, settings.subset().filters(), settings.patience());
    }

    /** In an index that was made anew, or in its namesake on another cluster, every document would seem deleted. */
    private void requireSameLives(TablePlan table, Ledger ledger, Progress progress) throws MigrationException {
        Searcher searcher = settings.searcher(origin.cluster().orElseThrow());
        Map<String, IndexLife> known = ledger.indices();
        for (Index index : Family.of(searcher, table.source(), known, progress).indices()) {
            IndexLife now = index.life();
            IndexLife before = known.getOrDefault(index.name(), now);
            if (before.uuid().isEmpty() || now.uuid().isEmpty()) {
                if (!ledger.terms().address().equals(searcher.address())) {
                    throw CopyCode.SOURCE_CHANGED.failure(
                            table.name(), ledger.terms().address(), searcher.address());
                }
            } else if (!before.uuid().equals(now.uuid()) || !before.history().equals(now.history())) {
                throw CopyCode.INDEX_RECREATED.failure(index.name());
            }
        }
    }
}
