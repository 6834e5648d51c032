package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.ui.Standalone;
import java.util.List;

/** Opens the wizard without DBeaver, filled in from the flags and the job file. */
final class WizardCommand implements Command {
    @Override
    public String name() {
        return "wizard";
    }

    @Override
    public String description() {
        return "Open the import wizard: on the Doris that the --doris options name, or without one for a preview.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.usualAnd();
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        try (JdbcHost host = new JdbcHost(job, job.get(CopyKeys.STATE_DIR).orElse(terminal.stateDirectory()))) {
            Standalone.run(host, job, terminal.progress());
        }
        return Severity.NOTE;
    }
}
