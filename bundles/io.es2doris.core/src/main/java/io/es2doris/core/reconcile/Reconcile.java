package io.es2doris.core.reconcile;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.source.Lookup;
import io.es2doris.core.source.Survey;
import io.es2doris.core.state.CopyTerms;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Terms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds the rows whose documents have left the source, which catching up cannot see. It removes them only if the job
 * says so.
 *
 * @param table with the columns that its journal records
 */
public record Reconcile(RunContext context, TablePlan table) {
    /** Whether documents can leave the source, and rows the sink. */
    public static boolean appliesTo(RunContext context) throws MigrationException {
        return context.source().isLive() && context.sink().isReadable();
    }

    /** @param counted is told what each table's search found, before any of its rows is removed */
    public static RunResult<Reconciliation> run(RunContext context, Consumer<Reconciliation> counted, Progress progress)
            throws MigrationException {
        if (context.job().isOn(CutoverKeys.DELETES)) {
            context.target().require(Target.Access.LOAD_DATA);
        }
        JobKeys.requireDatabase(context.job());
        if (!appliesTo(context)) {
            throw ReconcileCode.RECONCILE_NEEDS_CLUSTER.failure("");
        }
        Survey survey = context.unprofiled().survey(progress);
        List<Reconciliation> tables = new ArrayList<>();
        for (TablePlan table : Plan.of(context.job(), survey, Optional.of(context.server(progress)))
                .tables()) {
            try {
                tables.add(ofCopied(context, table).alone(counted, progress.forTable(table.name())));
            } catch (MigrationException e) {
                progress.stopIfCancelled();
                tables.add(Reconciliation.failed(context.table(table.name()), e.diagnostic()));
            }
        }
        return new RunResult<>(tables, survey.diagnostics());
    }

    /** Only the source must be the same as the copy's: no table setting changes which rows are due. */
    private static Reconcile ofCopied(RunContext context, TablePlan planned) throws MigrationException {
        Terms before = Reconciler.ledger(context, planned).terms();
        Terms now = CopyTerms.of(context.job(), context.source(), planned).with(before.table());
        return new Reconcile(context, CopyTerms.resume(context.source(), planned, before, now));
    }

    /** Beside a running copy, only a sequence column keeps a removal from undoing a newer version. */
    private Reconciliation alone(Consumer<Reconciliation> counted, Progress progress) throws MigrationException {
        Path journal = context.state().journal(table.name());
        if (lacksMarks(Reconciler.ledger(context, table))) {
            try (Journal held = Journal.open(journal, false)) {
                markEarlierRows(held, progress);
            }
        }
        boolean removes = context.job().isOn(CutoverKeys.DELETES);
        if (table.has(Content.Meta.SEQ_NO) || !removes) {
            return whole(removes, counted, progress);
        }
        Journal lock = Journal.open(journal, false);
        try (lock) {
            return whole(true, counted, progress);
        }
    }

    public boolean lacksMarks(Ledger ledger) {
        return ledger.lacksMarks() && !table.has(Content.Meta.BATCH);
    }

    /** Brings a journal of the first format up to date. The sooner, the fewer of its documents have gone. */
    public void markEarlierRows(Journal journal, Progress progress) throws MigrationException {
        lookup().requireSameIndices(table.name(), journal.ledger(), progress);
        try (Reconciler reconciler = new Reconciler(context, table, lookup())) {
            reconciler.markEarlierRows(journal.marks(), progress);
        }
        if (journal.ledger().pending().isEmpty()) {
            journal.commit(new JournalEntry.Ran(Ledger.MARKED));
        }
    }

    /** For a copy that holds the journal. Returns what there is to say of it. */
    public List<Diagnostic> removeAll(Progress progress) throws MigrationException {
        return whole(true, counted -> {}, progress).remarks();
    }

    private Reconciliation whole(boolean removes, Consumer<Reconciliation> counted, Progress progress)
            throws MigrationException {
        Ledger ledger = Reconciler.ledger(context, table);
        lookup().requireSameIndices(table.name(), ledger, progress);
        try (Reconciler reconciler = new Reconciler(context, table, lookup())) {
            reconciler.findAll(progress);
            lookup().requireSameIndices(table.name(), ledger, progress);
            counted.accept(reconciler.result());
            if (removes) {
                reconciler.remove(progress);
            }
            return reconciler.result();
        }
    }

    /** For a table that is not live yet. Returns the ids of rows that rightly stay without a document to show. */
    public Set<String> removeAmong(Set<String> ids, Progress progress) throws MigrationException {
        try (Reconciler reconciler = new Reconciler(context, table, lookup())) {
            Set<String> staying = reconciler.findAmong(ids, progress);
            reconciler.remove(progress);
            return staying;
        }
    }

    public Lookup lookup() throws MigrationException {
        return context.source().lookup(table.source(), table.has(Content.Meta.ROUTING), table.has(Content.Meta.TYPE));
    }
}
