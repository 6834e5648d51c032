package io.es2doris.core.reconcile;

import io.es2doris.core.compare.ChildComparison;
import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.Repairs;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.repair.Consent;
import io.es2doris.core.repair.Removal;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.state.CopyTerms;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Terms;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Counts the rows whose documents have left the source, and loads nothing. It removes them only if the job says so. */
public final class Reconcile {
    private static final Set<Repairs.Kind> KINDS = EnumSet.of(Repairs.Kind.DELETED, Repairs.Kind.LEFT_BEHIND);
    /** The others are of missing and stale rows, which are a copy's business. */
    private static final Set<Code> OF_SURPLUS = Set.of(
            VerifyCode.VERIFY_DELETED,
            VerifyCode.UNMARKED_ROWS_KEPT,
            VerifyCode.RETIRED_ROWS_KEPT,
            VerifyCode.VERIFY_STALE);

    private final RunContext context;
    private final Consumer<Reconciliation> counted;

    private Reconcile(RunContext context, Consumer<Reconciliation> counted) {
        this.context = context;
        this.counted = counted;
    }

    /** @param counted is told what each table's search found, before any of its rows is removed */
    public static RunResult<Reconciliation> run(RunContext context, Consumer<Reconciliation> counted, Progress progress)
            throws MigrationException {
        if (context.job().isOn(CutoverKeys.DELETES)) {
            context.target().require(Target.Access.LOAD_DATA);
        }
        JobKeys.requireDatabase(context.job());
        if (!context.source().isLive() || !context.sink().isReadable()) {
            throw ReconcileCode.RECONCILE_NEEDS_CLUSTER.failure("");
        }
        Survey survey = context.unprofiled().survey(progress);
        List<Reconciliation> tables = new ArrayList<>();
        for (TablePlan table : Plan.of(context.job(), survey, Optional.of(context.server(progress)))
                .tables()) {
            try {
                tables.add(new Reconcile(context, counted).of(table, progress.forTable(table.name())));
            } catch (MigrationException e) {
                progress.stopIfCancelled();
                tables.add(Reconciliation.failed(context.table(table.name()), e.diagnostic()));
            }
        }
        return new RunResult<>(tables, survey.diagnostics());
    }

    private Reconciliation of(TablePlan planned, Progress progress) throws MigrationException {
        Ledger ledger = context.state()
                .ledger(planned.name())
                .orElseThrow(() -> ReconcileCode.RECONCILE_NEEDS_JOURNAL.failure(planned.name()));
        // Only the source must be the same as the copy's: no table setting changes which rows are due.
        Terms now = CopyTerms.of(context.job(), context.source(), planned)
                .with(ledger.terms().table());
        TablePlan table = CopyTerms.resume(context.source(), planned, ledger.terms(), now);
        context.source().lookup(table.source(), false, false).requireSameIndices(table.name(), ledger, progress);
        try (Journal journal = Journal.open(context.state().journal(table.name()), false)) {
            return search(
                    Comparison.holding(
                            context, table, journal, CopyKeys.readers(context.job()), Set.of(), row -> false),
                    progress);
        } catch (MigrationException e) {
            // Beside a running copy, only a row's own number keeps a removal from taking a newer version.
            boolean safe = table.has(Content.Meta.SEQ_NO) || !context.job().isOn(CutoverKeys.DELETES);
            if (!e.is(JournalCode.COPY_RUNNING) || !safe) {
                throw e;
            }
            return search(Comparison.reading(context, table, progress), progress);
        }
    }

    private Reconciliation search(Comparison comparison, Progress progress) throws MigrationException {
        try (Comparison.Outcome outcome = comparison.run(progress);
                Removal removal = new Removal(context, comparison.table(), progress)) {
            counted.accept(result(outcome, 0, List.of()));
            Consent consent = Consent.of(context.job().without(CopyKeys.MIRROR_DELETES), true);
            for (Repairs.Kind kind : Lists.filter(consent.allowed(outcome), KINDS::contains)) {
                progress.begin(Step.REPAIR, comparison.table().name(), Progress.UNKNOWN);
                removal.removeAll(outcome.repairs().groups(kind));
            }
            long removed = removal.finish();
            for (Child child : consent.deletes() ? comparison.table().children() : List.<Child>of()) {
                try (Comparison.Outcome own = new ChildComparison(comparison, child).run(Optional.empty(), progress);
                        Removal orphans = new Removal(context, child.table(), progress)) {
                    orphans.removeAll(own.repairs().groups(Repairs.Kind.DELETED));
                    orphans.finish();
                }
            }
            return result(outcome, removed, consent.question(outcome).stream().toList());
        }
    }

    private static Reconciliation result(Comparison.Outcome outcome, long removed, List<Diagnostic> question) {
        Verification found = outcome.verification();
        long due = KINDS.stream().mapToLong(outcome.repairs()::count).sum();
        List<Diagnostic> diagnostics = new ArrayList<>(question);
        diagnostics.addAll(Lists.filter(
                found.diagnostics(),
                said -> OF_SURPLUS.contains(said.code())
                        && (said.code() != VerifyCode.VERIFY_DELETED || removed < due)));
        if (found.count(Tally.EXTRA) + found.count(Tally.OTHER) > 0) {
            diagnostics.add(ReconcileCode.RECONCILE_SHARED_TABLE.at(
                    found.table().toString(), Texts.count(found.count(Tally.EXTRA) + found.count(Tally.OTHER))));
        }
        long filteredOut = outcome.repairs().countFilteredOut();
        return new Reconciliation(found.table(), found.rows(), due - filteredOut, filteredOut, removed, diagnostics);
    }
}
