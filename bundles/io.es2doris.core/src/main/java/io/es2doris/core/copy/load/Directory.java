package io.es2doris.core.copy.load;

import io.es2doris.core.copy.journal.Batch;
import io.es2doris.core.copy.journal.Entry;
import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.Pending;
import io.es2doris.core.copy.journal.StateFiles;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.job.Form;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Writes each batch as a file of its own, which appears whole or not at all. */
public record Directory(Path folder, String table) implements Destination {
    @Override
    public Form form() {
        return Form.FILE_LINES;
    }

    @Override
    public void check(Progress progress) throws MigrationException {
        try {
            StateFiles.createOpenFolder(folder);
        } catch (IOException e) {
            throw TextFiles.unwritable(folder.toString(), e);
        }
    }

    @Override
    public boolean isEmpty(int part, Progress progress) throws MigrationException {
        Pattern ours =
                Pattern.compile(Pattern.quote(table) + "-" + (part == 0 ? "\\d{0,3}" : part) + "\\d{15}\\.jsonl");
        return StateFiles.list(folder).stream()
                .noneMatch(file -> ours.matcher(file.getFileName().toString()).matches());
    }

    /** The rows that the files of one journal's batches hold now. */
    public long rows(long firstBatch, Progress progress) throws MigrationException {
        Pattern ours =
                Pattern.compile(Pattern.quote(table) + "-" + BatchNumbers.journal(firstBatch) + "\\d{9}\\.jsonl");
        long rows = 0;
        for (Path file : StateFiles.list(folder)) {
            progress.stopIfCancelled();
            if (ours.matcher(file.getFileName().toString()).matches()) {
                long size = file.toFile().length();
                rows += new Extent(file, 0, size).head(size).rows();
            }
        }
        return rows;
    }

    /** Files cannot be searched by id, so any document may be in them. */
    @Override
    public boolean mayHoldAny(List<Document> documents, Progress progress) {
        return true;
    }

    @Override
    public void deliver(long number, Journal journal, Progress progress) throws MigrationException {
        Pending pending = journal.ledger().pending(number);
        Batch.Lane lines = pending.batch().lines();
        if (pending.offset() < lines.bytes()) {
            journal.commit(new Entry.Sending(number, lines.bytes(), lines.rows(), "", 0));
            try {
                StateFiles.replace(
                        file(number), out -> Files.copy(journal.spool().lines(number), out));
            } catch (IOException e) {
                throw TextFiles.unwritable(file(number).toString(), e);
            }
            journal.append(new Entry.Advanced(number, lines.bytes(), lines.rows(), 0));
        }
    }

    @Override
    public void withdraw(Pending batch, Progress progress) throws MigrationException {
        remove(List.of(batch.batch().number()), progress);
    }

    @Override
    public void remove(List<Long> batches, Progress progress) throws MigrationException {
        for (long batch : batches) {
            StateFiles.delete(file(batch));
        }
    }

    private Path file(long batch) {
        return folder.resolve(table + "-" + batch + ".jsonl");
    }
}
