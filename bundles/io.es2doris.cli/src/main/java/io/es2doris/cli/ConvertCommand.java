package io.es2doris.cli;

import io.es2doris.core.convert.Conversion;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code convert} and {@code batch}, which differ only in what -o names. */
record ConvertCommand(String name, String description, Key<Path> output) implements Command {
    static final ConvertCommand CONVERT = new ConvertCommand(
            "convert", "Print the DDL for a mapping. This is what runs when no command is named.", JobKeys.OUTPUT_FILE);
    static final ConvertCommand BATCH = new ConvertCommand(
            "batch", "Write a .sql file for each index of a cluster or folder, and a report.", JobKeys.OUTPUT_DIR);

    @Override
    public List<Key<?>> flags() {
        List<Key<?>> flags = new ArrayList<>(Flags.usualAnd(
                output,
                JobKeys.FORMAT,
                JobKeys.DIALECT,
                JobKeys.REPORT,
                JobKeys.REPORT_EXAMPLES,
                JobKeys.WARNINGS_ONLY,
                JobKeys.EXECUTE,
                JobKeys.ALTER));
        if (!output.equals(JobKeys.OUTPUT_DIR)) {
            flags.add(JobKeys.OUTPUT_DIR);
        }
        return flags;
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        Conversion conversion = terminal.migration(job).convert(terminal.progress());
        terminal.print(conversion.output());
        if (conversion.report().isEmpty() || terminal.isVerbose() || terminal.isQuiet()) {
            boolean several = conversion.plan().tables().size() > 1;
            conversion
                    .sections()
                    .forEach(section -> terminal.report(several ? section.source() : "", section.diagnostics()));
        }
        terminal.tell(conversion.report());
        return conversion.severity();
    }
}
