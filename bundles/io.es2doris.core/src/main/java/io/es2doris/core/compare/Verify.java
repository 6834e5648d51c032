package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.state.Proofs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compares a job's tables with its source, value by value. It writes to neither. */
public final class Verify {
    private Verify() {}

    public static RunResult<Verification> run(RunContext context, Plan plan, Progress progress)
            throws MigrationException {
        List<Verification> tables = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            Verification found;
            try {
                MigrationException.throwAny(table.diagnostics());
                found = verify(context, table, progress.forTable(table.name()));
            } catch (MigrationException e) {
                if (e.is(GeneralCode.CANCELLED)) {
                    throw e;
                }
                found = Verification.notChecked(
                        context.table(table.name()),
                        table.source().name(),
                        Instant.ofEpochMilli(context.clock().millis()),
                        List.of(e.diagnostic(), VerifyCode.NOT_VERIFIED.at(table.name())));
            }
            tables.add(found);
            progress.report(table.name(), found.event());
            if (context.job().isOn(JobKeys.FAIL_FAST) && !found.isDone()) {
                break;
            }
        }
        // What forbids creating tables, such as too few back ends, is no obstacle to reading them.
        List<Diagnostic> diagnostics = new ArrayList<>(plan.diagnostics());
        diagnostics.removeAll(plan.blockers());
        return new RunResult<>(tables, diagnostics);
    }

    private static Verification verify(RunContext context, TablePlan table, Progress progress)
            throws MigrationException {
        Comparison comparison = Comparison.reading(context, table, progress);
        Optional<Integer> size = VerifyKeys.sample(context.job());
        Optional<Verification> sampled = size.isPresent() ? comparison.sample(size.get(), progress) : Optional.empty();
        if (sampled.isPresent()) {
            return sampled.get();
        }
        try (Comparison.Outcome outcome = comparison.run(progress)) {
            if (outcome.repairs().count(Repairs.Kind.MEND) > 0) {
                // In case a copy had taken the wrong row for proven.
                Proofs.distrust(comparison.folder());
            }
            Verification found = outcome.verification();
            for (Child child : comparison.table().children()) {
                ChildComparison ofChild = new ChildComparison(comparison, child);
                try (Comparison.Outcome own = ofChild.run(Optional.empty(), progress)) {
                    if (own.verification().differing() > 0
                            && comparison.ledger().isPresent()) {
                        Proofs.distrust(ofChild.folder());
                    }
                    found = found.plus(own.verification());
                }
            }
            return found;
        }
    }
}
