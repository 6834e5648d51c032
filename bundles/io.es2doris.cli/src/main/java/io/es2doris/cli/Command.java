package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import java.util.List;

/** One command. */
interface Command {
    String name();

    String description();

    /** Beside -f, -c, -v, -q and --help, which every command has. */
    List<Key<?>> flags();

    /** The few of them that a first run needs. */
    default List<Key<?>> firstFlags() {
        return List.of();
    }

    /** Lines for the top of its help. */
    default List<String> examples() {
        return List.of();
    }

    /** Returns the worst that happened, which is the exit code. */
    Severity run(Job job, Terminal terminal) throws MigrationException;
}
