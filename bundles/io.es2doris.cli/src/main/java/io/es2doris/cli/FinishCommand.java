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
import java.util.stream.Stream;

final class FinishCommand implements Command {
    private static final List<Key<?>> OWN =
            List.of(CutoverKeys.DELETES, CopyKeys.ACCEPT_REMOVAL, JobKeys.FORMAT, JobKeys.TRUST);

    @Override
    public String name() {
        return "finish";
    }

    @Override
    public String description() {
        return "Catch up, compare, and hand the tables over to their own writers.";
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
        return terminal.conclude(
                job, terminal.run(job, Migration::finish), table -> table.copy().map(CopiedTable::verdict).stream());
    }
}
