package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import java.util.List;
import java.util.function.Consumer;

final class ReconcileCommand implements Command {
    @Override
    public String name() {
        return "reconcile";
    }

    @Override
    public String description() {
        return "Count the rows whose documents were deleted at the source; remove them with --deletes.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.readingAnd(CutoverKeys.DELETES, CopyKeys.ACCEPT_REMOVAL, CopyKeys.PART);
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        Consumer<Reconciliation> beforeRemoval = found -> {
            if (job.isOn(CutoverKeys.DELETES) && found.deleted() > 0) {
                terminal.tell(found.findings() + "\n");
            }
        };
        RunResult<Reconciliation> result =
                terminal.run(job, (migration, progress) -> migration.reconcile(beforeRemoval, progress));
        terminal.report("", result.allDiagnostics());
        terminal.print(result.summary());
        return result.severity();
    }
}
