package io.es2doris.cli;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.VerifyKeys;
import java.util.List;
import java.util.stream.Stream;

final class CutoverCommand implements Command {

    private static final List<Key<?>> OWN = List.of(
            CutoverKeys.SWAP_BACK,
            VerifyKeys.EVERYTHING,
            CutoverKeys.ACCEPT_REJECTS,
            CutoverKeys.DELETES,
            CopyKeys.ACCEPT_REMOVAL,
            CutoverKeys.ADD_COLUMNS,
            CutoverKeys.VIEWS,
            CopyKeys.RESTART,
            CopyKeys.FOLLOW);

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
        return Flags.usualAnd(Stream.of(OWN, CopyCommand.SUBSET, CopyCommand.LOADING)
                .flatMap(List::stream)
                .filter(key -> !key.equals(CopyKeys.PART))
                .toArray(Key<?>[]::new));
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        Migration migration = terminal.migration(job);
        return terminal.conclude(
                job.has(CutoverKeys.SWAP_BACK)
                        ? migration.swapBack(terminal.progress())
                        : migration.cutover(terminal.progress()));
    }
}
