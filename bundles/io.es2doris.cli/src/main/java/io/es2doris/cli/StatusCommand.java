package io.es2doris.cli;

import io.es2doris.core.api.Resuming;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.record.Overview;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.text.Lists;
import java.util.List;

final class StatusCommand implements Command {
    @Override
    public String name() {
        return "status";
    }

    @Override
    public String description() {
        return "List a database's migrated tables, with their state and last verdict.";
    }

    @Override
    public List<Key<?>> flags() {
        return Lists.concat(Flags.DORIS, List.of(JobKeys.TABLE_NAME, JobKeys.FORMAT, CopyKeys.STATE_DIR));
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        String database = job.text(JobKeys.DATABASE);
        Overview overview = terminal.migration(job).status(terminal.progress()).of(database, Resuming.picked(job));
        terminal.report("", overview.diagnostics());
        if (job.value(JobKeys.FORMAT) == JobKeys.Format.JSON) {
            terminal.print(overview.json());
        } else if (overview.tables().isEmpty()) {
            terminal.tell("No migration is recorded in " + Texts.oneLine(database) + ".\n");
        } else {
            terminal.print(overview.text());
        }
        return overview.severity();
    }
}
