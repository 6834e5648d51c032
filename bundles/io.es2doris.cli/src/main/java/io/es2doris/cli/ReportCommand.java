package io.es2doris.cli;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Resuming;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

final class ReportCommand implements Command {
    @Override
    public String name() {
        return "report";
    }

    @Override
    public String description() {
        return "Write the sign-off report of a database's migrations, as one HTML file.";
    }

    @Override
    public List<Key<?>> flags() {
        List<Key<?>> own = List.of(
                JobKeys.OUTPUT_FILE,
                JobKeys.TABLE_NAME,
                JobKeys.REPORT_EXAMPLES,
                JobKeys.FORMAT,
                JobKeys.TRUST,
                CopyKeys.STATE_DIR);
        return Lists.concat(
                Lists.concat(own, Flags.DORIS),
                Flags.CLUSTER.stream().filter(Key::isSecret).toList());
    }

    @Override
    public Optional<Key<?>> required() {
        return Optional.of(JobKeys.OUTPUT_FILE);
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        Path file = job.value(JobKeys.OUTPUT_FILE);
        Migration migration = terminal.migration(job);
        List<Diagnostic> gaps =
                migration.report(file, Resuming.picked(job), terminal.environment(), terminal.progress());
        terminal.report("", gaps);
        terminal.tell("Wrote " + file + "\n");
        if (job.value(JobKeys.FORMAT) == JobKeys.Format.JSON) {
            terminal.print(migration
                    .status(terminal.progress())
                    .of(job.text(JobKeys.DATABASE), Resuming.picked(job))
                    .json());
        }
        return Severity.worstOf(gaps);
    }
}
