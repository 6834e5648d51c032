package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.views.ViewScript;
import java.util.List;

final class ViewsCommand implements Command {
    @Override
    public String name() {
        return "views";
    }

    @Override
    public String description() {
        return "Print a view for each alias of the source's indices; create them with --execute.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.usualAnd(JobKeys.EXECUTE, CopyKeys.STATE_DIR);
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        ViewScript script = terminal.migration(job).views(terminal.progress());
        terminal.report("", script.diagnostics());
        terminal.print(script.sql());
        return Severity.worstOf(script.diagnostics());
    }
}
