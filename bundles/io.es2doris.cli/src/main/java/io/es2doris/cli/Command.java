package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import java.util.List;
import java.util.Optional;

/** One command. */
interface Command {
    String name();

    String description();

    /** Beside -f, -c, -v, -q and --help, which every command has. */
    List<Key<?>> flags();

    /** The one that it cannot run without. */
    default Optional<Key<?>> required() {
        return Optional.empty();
    }

    /** Lines for the top of its help. The options that they name are listed first. */
    default List<String> examples() {
        return List.of();
    }

    /** Returns the worst that happened, which is the exit code. */
    Severity run(Job job, Terminal terminal) throws MigrationException;
}
