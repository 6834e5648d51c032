package io.es2doris.cli;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.VerifyKeys;
import java.util.List;
import java.util.stream.Stream;

final class VerifyCommand implements Command {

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
        return Flags.readingAnd(
                VerifyKeys.SAMPLE, VerifyKeys.EVERYTHING, VerifyKeys.OTHER_ROWS, JobKeys.FORMAT, CopyKeys.PART);
    }

    @Override
    public List<String> examples() {
        return List.of(
                "", "Compare all that the database records:", "  es2doris verify --doris-host doris1 --doris-db shop");
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        return terminal.conclude(job, terminal.run(job, Migration::verify), Stream::of);
    }
}
