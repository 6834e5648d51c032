package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.state.CopyState;
import java.util.ArrayList;
import java.util.List;

/** Compares a job's tables with its source. It writes to neither. A table that cannot be compared has not passed. */
public final class Verify {
    private Verify() {}

    public static RunResult<Verification> run(RunContext context, Plan plan, Progress progress)
            throws MigrationException {
        List<Verification> tables = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            CopyState state = context.state();
            Comparison comparison = new Comparison(
                    context, state.asCopied(table), state.copied(table.name()), CopyKeys.readers(context.job()));
            Verification found;
            try {
                MigrationException.throwAny(table.diagnostics());
                found = comparison.wholeSource(progress.forTable(table.name()));
            } catch (MigrationException e) {
                if (e.is(GeneralCode.CANCELLED)) {
                    throw e;
                }
                found = Verification.failed(context.table(table.name()), e.diagnostic());
            }
            tables.add(found);
            progress.report(table.name(), found.verdict(found.passed()));
            if (context.job().isOn(JobKeys.FAIL_FAST) && !found.passed()) {
                break;
            }
        }
        // What forbids creating tables, such as too few back ends, is no obstacle to reading them.
        List<Diagnostic> diagnostics = new ArrayList<>(plan.diagnostics());
        diagnostics.removeAll(plan.blockers());
        return new RunResult<>(tables, diagnostics);
    }
}
