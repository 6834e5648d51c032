package io.es2doris.core.imports;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.imports.datax.DorisWriter;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.sink.doris.LoadProperties;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import io.es2doris.core.text.TextCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The doriswriter of a DataX job as a copy's settings. Its password is never taken, and its SQL only once confirmed. */
public final class DataxLoadSettings {
    private static final int MEGABYTE = 1 << 20;

    private final String origin;
    private final DorisWriter writer;
    private final List<Diagnostic> diagnostics;
    private Job settings = Job.EMPTY;

    private DataxLoadSettings(DataxJob job) throws MigrationException {
        origin = job.origin();
        writer = DorisWriter.of(job);
        diagnostics = new ArrayList<>(writer.diagnostics());
        set(JobKeys.DORIS_HOST, writer.host());
        set(JobKeys.DORIS_PORT, writer.port());
        set(JobKeys.DORIS_USER, writer.user());
        set(JobKeys.DATABASE, writer.database());
        set(JobKeys.TABLE_NAME, writer.table());
        set(CopyKeys.LOAD_URLS, writer.frontends().isEmpty() ? writer.backends() : writer.frontends());
        set(CopyKeys.BACKENDS, writer.backends());
        set(CopyKeys.BATCH_ROWS, writer.batchRows());
        String bytes = writer.batchBytes();
        set(
                CopyKeys.BATCH_MB,
                bytes.matches("\\d{1,18}") ? String.valueOf(Math.max(1, Long.parseLong(bytes) / MEGABYTE)) : bytes);
        set(CopyKeys.LABEL_PREFIX, writer.labelPrefix());
        for (Map.Entry<String, String> property : writer.loadProperties().entrySet()) {
            if (property.getKey().equalsIgnoreCase("timeout")) {
                set(CopyKeys.LOAD_TIMEOUT, property.getValue());
            } else if (LoadProperties.isReserved(property.getKey())
                    || property.getKey().isEmpty()) {
                diagnostics.add(DataxCode.DATAX_SETTING_IGNORED.at("loadProps." + property.getKey()));
            } else {
                set(CopyKeys.LOAD_PROPERTY.of(property.getKey()), property.getValue());
            }
        }
    }

    /** From the file or text that is this job's source. */
    public static DataxLoadSettings of(Job job) throws MigrationException {
        Optional<Path> missing = job.get(SourceKeys.FILE).filter(Files::notExists);
        if (missing.isPresent()) {
            throw TextCode.FILE_NOT_FOUND.failure(missing.get().toString());
        }
        return new DataxLoadSettings(ToolFiles.datax(job)
                .orElseThrow(() -> DataxCode.EXPORT_NEEDS_DATAX.failure(job.text(SourceKeys.FILE))));
    }

    private void set(Key<?> key, String text) throws MigrationException {
        set(key, text.isEmpty() ? List.of() : List.of(text));
    }

    private void set(Key<?> key, List<String> texts) throws MigrationException {
        if (texts.isEmpty()) {
            return;
        }
        boolean addresses = key.equals(CopyKeys.LOAD_URLS) || key.equals(CopyKeys.BACKENDS);
        List<String> safe = addresses ? texts.stream().map(Secrets::address).toList() : texts;
        // DataX fills in its variables from its own command line.
        if (safe.stream().anyMatch(text -> text.contains("$") || text.endsWith(Secrets.HIDDEN))
                || key.form().reader().apply(safe).isEmpty()) {
            diagnostics.add(DataxCode.DATAX_VALUE_SKIPPED.at(key.toString(), key.shown(String.join(", ", safe))));
        } else {
            settings = settings.with(key, safe);
        }
    }

    /** What would run on Doris before and after the copy. Show it to the user before it is taken. */
    public List<String> sql() {
        return Lists.concat(writer.sqlBefore(), writer.sqlAfter());
    }

    /** The job with these settings where it has none of its own. */
    public Job under(Job job, boolean sqlConfirmed) throws MigrationException {
        Job all = settings;
        if (sqlConfirmed && !writer.sqlBefore().isEmpty()) {
            all = all.with(CopyKeys.SQL_BEFORE, writer.sqlBefore());
        }
        if (sqlConfirmed && !writer.sqlAfter().isEmpty()) {
            all = all.with(CopyKeys.SQL_AFTER, writer.sqlAfter());
        }
        return all.overlay(job);
    }

    /** The settings that were left out. */
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    /** For a front that did not ask: each statement that was left out. */
    public List<Diagnostic> unconfirmed() {
        return sql().stream()
                .map(statement -> DataxCode.DATAX_SQL_UNCONFIRMED.at(origin, Secrets.statement(statement)))
                .toList();
    }
}
