package io.es2doris.cli;

import io.es2doris.core.api.Exporting;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.export.Export;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.imports.DataxLoadSettings;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.ExportKeys.Kind;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the plan for another tool, or another tool's load settings as a job file. */
final class ExportCommand implements Command {
    private static final String LOAD_SETTINGS = "load-settings";

    @Override
    public String name() {
        return "export";
    }

    @Override
    public String description() {
        return "Write the plan for another tool, a feed for its tables, or their retention.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.usualAnd(
                ExportKeys.KIND,
                ExportKeys.FILE,
                ExportKeys.ACCEPT_LOSS,
                ExportKeys.ACCEPT_SQL,
                CopyKeys.LOAD_URLS,
                CopyKeys.QUERY,
                CopyKeys.APPEND,
                CopyKeys.STATE_DIR,
                JobKeys.TRUST,
                ExportKeys.SLICE_DOCUMENTS,
                ExportKeys.LOGSTASH_FILE,
                ExportKeys.INGEST_PIPELINE,
                ExportKeys.ID_FIELD,
                ExportKeys.KAFKA_BROKERS,
                ExportKeys.KAFKA_TOPIC,
                ExportKeys.KAFKA_START,
                ExportKeys.POLICY_FILE,
                ExportKeys.STORAGE_RESOURCE);
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        String word = job.text(ExportKeys.KIND);
        if (word.equalsIgnoreCase(LOAD_SETTINGS)) {
            return loadSettings(job, terminal);
        }
        Kind kind = Stream.of(Kind.values())
                .filter(known -> known.word().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> ExportCode.EXPORT_NEEDS_KIND.failure(
                        "", ExportKeys.KIND.help(name()).replaceFirst("\\.$", "")));
        Optional<Path> file = job.get(ExportKeys.FILE);
        if (file.isEmpty() && (kind == Kind.DICTIONARY || kind == Kind.SEATUNNEL)) {
            throw ExportCode.EXPORT_NEEDS_FILE.failure("", word + "." + kind.extension());
        }
        Export export =
                new Exporting(terminal.migration(job), terminal.environment()).export(kind, terminal.progress());
        if (file.isEmpty() && export.hasFileForEachTable()) {
            throw ExportCode.EXPORT_NEEDS_FILE.failure("", word + "." + kind.extension());
        }
        List<Diagnostic> all = Lists.concat(export.diagnostics(), export.losses());
        terminal.report("", export.diagnostics());
        // One by one: the user is asked to accept each of them.
        export.losses().forEach(loss -> terminal.report("", List.of(loss)));
        export.requireLossesAccepted();
        if (file.isEmpty()) {
            terminal.print(export.text().orElseThrow());
        } else {
            export.save(file.get()).forEach(written -> terminal.tell("Wrote " + written + "\n"));
        }
        return Severity.worstOf(all);
    }

    private static Severity loadSettings(Job job, Terminal terminal) throws MigrationException {
        DataxLoadSettings settings = terminal.migration(job).loadSettings();
        boolean confirmed = job.isOn(ExportKeys.ACCEPT_SQL);
        List<Diagnostic> all = new ArrayList<>(settings.diagnostics());
        terminal.report("", all);
        if (!confirmed) {
            settings.unconfirmed().forEach(statement -> terminal.report("", List.of(statement)));
            all.addAll(settings.unconfirmed());
        }
        Job taken = settings.under(Job.EMPTY, confirmed);
        Optional<Path> file = job.get(ExportKeys.FILE);
        if (file.isEmpty()) {
            terminal.print(JobFile.text(taken));
        } else {
            Export.refuseOverwritingInput(job, file.get());
            JobFile.save(taken, file.get());
        }
        return Severity.worstOf(all);
    }
}
