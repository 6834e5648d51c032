package io.es2doris.cli;

import io.es2doris.core.api.Migration;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import java.util.List;

final class FinishCommand implements Command {

    @Override
    public String name() {
        return "finish";
    }

    @Override
    public String description() {
        return "End a migration: catch up, compare, and hand the tables over to your application.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.loadingAnd(CutoverKeys.DELETES, CopyKeys.ACCEPT_REMOVAL, JobKeys.FORMAT);
    }

    @Override
    public List<String> examples() {
        return List.of(
                "",
                "Stop whatever writes to the index, then end one table's migration:",
                "  es2doris finish --doris-host doris1 --doris-db shop --table-name orders");
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        return terminal.conclude(
                job, terminal.run(job, Migration::finish), table -> table.copy().map(CopiedTable::verdict).stream());
    }
}
