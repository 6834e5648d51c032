package io.es2doris.cli;

import io.es2doris.core.compare.Verification;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.VerifyKeys;
import java.util.List;
import java.util.stream.Stream;

final class VerifyCommand implements Command {
    private static final List<Key<?>> OWN = List.of(VerifyKeys.SAMPLE, VerifyKeys.EVERYTHING, VerifyKeys.OTHER_ROWS);

    @Override
    public String name() {
        return "verify";
    }

    @Override
    public String description() {
        return "Compare Doris with the source: every document, value by value.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.usualAnd(
                Stream.concat(OWN.stream(), CopyCommand.SUBSET.stream()).toArray(Key<?>[]::new));
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        RunResult<Verification> result = terminal.migration(job).verify(terminal.progress());
        terminal.report("", result.diagnostics());
        result.tables().forEach(table -> terminal.report("", table.diagnostics()));
        terminal.print(result.summary());
        return result.severity();
    }
}
