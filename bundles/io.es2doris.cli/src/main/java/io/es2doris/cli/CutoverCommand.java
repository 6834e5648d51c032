package io.es2doris.cli;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.VerifyKeys;
import java.util.List;

final class CutoverCommand implements Command {

    @Override
    public String name() {
        return "cutover";
    }

    @Override
    public String description() {
        return "Rebuild a table and swap it in without downtime.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.loadingAnd(
                CutoverKeys.SWAP_BACK,
                VerifyKeys.EVERYTHING,
                CutoverKeys.ACCEPT_REJECTS,
                CutoverKeys.DELETES,
                CopyKeys.ACCEPT_REMOVAL,
                CutoverKeys.ADD_COLUMNS,
                CutoverKeys.VIEWS,
                CopyKeys.RESTART,
                CopyKeys.FOLLOW,
                JobKeys.REOPEN);
    }

    @Override
    public List<String> examples() {
        return List.of(
                "",
                "Rebuild a recorded table with another model:",
                "  es2doris cutover --doris-host doris1 --doris-db shop --table-name logs --model unique");
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        if (job.has(CutoverKeys.SWAP_BACK)) {
            return terminal.conclude(terminal.migration(job).swapBack(terminal.progress()));
        }
        // Rebuilding every recorded table is too much to start by leaving options out.
        return terminal.conclude(
                job.has(JobKeys.TABLE_NAME)
                        ? terminal.run(job.with(CutoverKeys.ENABLED, true), Migration::cutover)
                        : terminal.migration(job).cutover(terminal.progress()));
    }
}
