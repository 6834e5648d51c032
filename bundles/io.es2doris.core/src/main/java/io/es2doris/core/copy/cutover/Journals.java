package io.es2doris.core.copy.cutover;

import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.JournalCode;
import io.es2doris.core.copy.journal.StateFiles;
import io.es2doris.core.diagnostic.MigrationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;

/** Lets each table's journal follow it from name to name. */
public final class Journals {
    private final Function<String, Path> folders;

    /** @param folders of the journals, by table name */
    public Journals(Function<String, Path> folders) {
        this.folders = folders;
    }

    boolean has(String table) {
        return Files.isDirectory(folders.apply(table));
    }

    /** In one step, and only while no copy holds it. Does nothing if there is none. */
    void move(String from, String to) throws MigrationException {
        Path source = folders.apply(from);
        Path target = folders.apply(to);
        if (!has(from)) {
            return;
        }
        try {
            Journal.open(source, false).close();
        } catch (MigrationException e) {
            // One that cannot be read is no reason to keep its table live.
            if (e.is(JournalCode.COPY_RUNNING)) {
                throw CutoverCode.LIVE_TABLE_BEING_COPIED.failure(from);
            }
        }
        try {
            StateFiles.createFolder(Objects.requireNonNull(target.getParent()));
            if (!Files.exists(target)) {
                StateFiles.move(source, target);
            } else {
                // The name has the journal of its table already. This one is of a copy that was tried in mid-swap.
                StateFiles.move(
                        source, Files.createTempDirectory(target, "stray").resolve("journal"));
            }
        } catch (IOException e) {
            throw StateFiles.unwritable(target, e);
        }
    }
}
