package io.es2doris.core.sink.files;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.sink.Extent;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.sink.RowSink;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.StateFiles;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A folder that takes each table's DDL, and its rows as JSON lines. */
public record FolderSink(Job job, Path folder) implements RowSink {
    @Override
    public TableRef name(String table) {
        return new TableRef("", table);
    }

    @Override
    public Path rejects(String table) {
        return folder.resolve(table + (part() == 0 ? "" : ".part" + part()) + ".rejects.jsonl");
    }

    private int part() {
        return CopyKeys.part(job).ordinal();
    }

    @Override
    public ValueLimits limits(TablePlan table, Progress progress) {
        return RowSink.limits(job, table).forFiles();
    }

    @Override
    public boolean isReadable() {
        return false;
    }

    @Override
    public boolean overwritesDefinitions() {
        return true;
    }

    @Override
    public boolean holdsRows(TablePlan table, Progress progress) throws MigrationException {
        return !files(table, (part() == 0 ? "\\d{0,3}" : part()) + "\\d{15}").isEmpty();
    }

    /** Files, unlike rows, are taken away as a matter of course; the same command then writes them again. */
    @Override
    public boolean startsOver(TablePlan table, Progress progress) throws MigrationException {
        return !holdsRows(table, progress);
    }

    @Override
    public void requireRows(TablePlan table, Ledger earlier, Progress progress) throws MigrationException {
        long rows = 0;
        for (Path file : files(table, BatchNumbers.journal(earlier.firstBatch()) + "\\d{9}")) {
            progress.stopIfCancelled();
            long size = file.toFile().length();
            rows += new Extent(file, 0, size).head(size).rows();
        }
        long loaded = earlier.tally().loaded();
        if (rows < loaded) {
            throw LoadCode.FILES_MISSING.failure(name(table.name()).toString(), Texts.count(loaded), Texts.count(rows));
        }
    }

    /** Those of the batches whose numbers match. */
    private List<Path> files(TablePlan table, String numbers) throws MigrationException {
        Predicate<String> ours = Pattern.compile(Pattern.quote(table.name()) + "-" + numbers + "\\.jsonl")
                .asMatchPredicate();
        return StateFiles.list(folder).stream()
                .filter(file -> ours.test(file.getFileName().toString()))
                .toList();
    }

    @Override
    public List<TableResult> create(Job job, Plan plan, Progress progress) throws MigrationException {
        List<TableResult> results = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            Path file = folder.resolve(table.name() + ".sql");
            TextFiles.write(file, plan.script(table));
            results.add(TableResult.of(
                    name(table.name()), TableResult.Status.CREATED, LoadCode.DDL_WRITTEN.at(file.toString())));
        }
        return results;
    }

    @Override
    public TableSink open(TablePlan table, Progress progress) throws MigrationException {
        try {
            return new TableFiles(StateFiles.createOpenFolder(folder), table.name());
        } catch (IOException e) {
            throw TextFiles.unwritable(folder.toString(), e);
        }
    }
}
