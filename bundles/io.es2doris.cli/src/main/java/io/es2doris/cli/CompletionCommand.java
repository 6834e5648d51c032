package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import java.util.List;
import picocli.AutoComplete;

final class CompletionCommand implements Command {
    @Override
    public String name() {
        return "completion";
    }

    @Override
    public String description() {
        return "Print the completion script for bash and zsh.";
    }

    @Override
    public List<Key<?>> flags() {
        return List.of();
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        terminal.print(AutoComplete.bash("es2doris", Arguments.commandLine(Main.COMMANDS)));
        return Severity.NOTE;
    }
}
