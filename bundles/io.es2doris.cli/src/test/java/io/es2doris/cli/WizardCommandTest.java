package io.es2doris.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.wizard.ColumnRow;
import io.es2doris.core.wizard.CommandText;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.DraftReader;
import io.es2doris.core.wizard.TableEdits;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.DorisVersion;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stand-alone host, and that the command line repeats what the wizard set up. */
class WizardCommandTest {
    @TempDir
    Path folder;

    private static Console console(StringWriter out, Map<String, String> environment) {
        return new Console(
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintWriter(out),
                environment,
                false,
                new AtomicBoolean());
    }

    private static Job job(String yaml) throws MigrationException {
        return JobFile.parse("job", yaml, Map.of());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"doris: {password: x} | 0", "doris: {host: fe} | 1", "doris: {database: shop} | 1"})
    void thereIsAConnectionOnlyIfOneIsNamed(String yaml, int connections) throws MigrationException {
        try (JdbcHost host = new JdbcHost(job(yaml), folder)) {
            assertEquals(connections, host.targets().size());
        }
    }

    @Test
    void closingTheHostCancelsItsWorkAndWaitsForIt() {
        AtomicBoolean ended = new AtomicBoolean();
        try (JdbcHost host = new JdbcHost(Job.EMPTY, folder)) {
            host.runInBackground("work", progress -> {
                while (!progress.isCancelled()) {
                    Thread.onSpinWait();
                }
                ended.set(true);
            });
        }
        assertTrue(ended.get());
    }

    @Test
    void theSavedJobCreatesTheTableThatTheWizardShowed() throws Exception {
        try (DorisDouble doris = DorisDouble.start(DorisVersion.V4)) {
            Job given = job("doris: {host: %s, port: %d, user: %s, database: shop}"
                            .formatted(doris.host(), doris.port(), doris.user()))
                    .with(JobKeys.DORIS_PASSWORD, doris.password())
                    .with(
                            SourceKeys.FILE,
                            SharedFiles.checkout().resolve("examples/logs.json").toString());
            Draft draft = new Draft(new JdbcHost(given, folder));
            draft.start(given);
            new DraftReader(draft).list(Progress.NONE);
            new DraftReader(draft).survey(Progress.NONE);
            TablePlan table = draft.lastPreview().plan().tables().get(0);
            TableEdits edits = new TableEdits(draft.settings(), table);
            List<ColumnRow> rows = ColumnRow.of(table, Profile.NONE);
            rows.stream().filter(ColumnRow::canFlatten).forEach(row -> edits.flatten(row, true));
            draft.settings().type(edits.key(TableKeys.COLUMN_NAME, rows.get(0)), "renamed");
            draft.settings().type(edits.key(TableKeys.NAME), "events");
            JobFile.save(draft.job(), folder.resolve("job.yaml"));

            StringWriter said = new StringWriter();
            Main.run(
                    console(said, Map.of("DORIS_PASSWORD", doris.password())),
                    "-f",
                    folder.resolve("job.yaml").toString());

            String shown =
                    CreateTable.statement(draft.planner().get().plan().tables().get(0), "shop");
            assertTrue(shown.contains("`shop`.`events`") && shown.contains("`renamed`"), shown);
            assertEquals(List.of(shown), doris.statements("^CREATE TABLE"), said.toString());
        }
    }

    /** Together the jobs use every option that the wizard writes. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{source: {url: u, index: [a], user: u, ca_cert: c, ca_fingerprint: f}, merge: true, output: {table_prefix: p}}",
                "{source: {file: f}, table: {model: unique, include_id: true}, doris: {execute: true, host: h, port: 1}}",
                "{source: {dir: d, docs: d}, doris: {user: u, database: d}}",
                "{source: {cloud_id: c}, copy: {enabled: true, query: q, time_field: t, from: 2024-01-01, to: 2024-02-01, follow: true}}"
            })
    void theCommandThatTheWizardShowsMeansItsJob(String yaml) throws MigrationException {
        String[] words = CommandText.POSIX
                .withOptions(job(yaml))
                .orElseThrow()
                .replace("es2doris ", "")
                .split(" ");

        Job read = new Arguments(Arguments.commandLine(Main.COMMANDS).parseArgs(words))
                .job(console(new StringWriter(), Map.of()));

        assertEquals(job(yaml).without(CopyKeys.ENABLED), read);
    }
}
