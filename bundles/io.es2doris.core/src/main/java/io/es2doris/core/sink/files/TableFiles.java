package io.es2doris.core.sink.files;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.state.Batch;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Pending;
import io.es2doris.core.state.StateFiles;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes each batch as a file of its own, which appears whole or not at all. */
record TableFiles(Path folder, String table) implements TableSink {
    @Override
    public Format format() {
        return Format.FILE_LINES;
    }

    @Override
    public void deliver(long number, Journal journal, Progress progress) throws MigrationException {
        Pending pending = journal.ledger().pending(number);
        Batch.Lane lines = pending.batch().lines();
        if (pending.offset() < lines.bytes()) {
            journal.commit(new JournalEntry.Sending(number, lines.bytes(), lines.rows(), "", 0));
            try {
                StateFiles.replace(
                        file(number), out -> Files.copy(journal.spool().lines(number), out));
            } catch (IOException e) {
                throw TextFiles.unwritable(file(number).toString(), e);
            }
            journal.append(new JournalEntry.Advanced(number, lines.bytes(), lines.rows(), 0));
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
