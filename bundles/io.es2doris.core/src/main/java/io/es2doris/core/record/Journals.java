package io.es2doris.core.record;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.Ledger;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Brings a table's journal to where this run looks for it. */
final class Journals {
    private Journals() {}

    /** One that cannot be read counts as none here, and says why when its copy runs. */
    static Optional<Ledger> readable(Path folder) {
        try {
            return Journal.peek(folder);
        } catch (MigrationException unreadable) {
            return Optional.empty();
        }
    }

    static Optional<Ledger> ofWrittenTable(Path folder) {
        return readable(folder).filter(ledger -> ledger.hasBatches() || ledger.isComplete());
    }

    static Optional<RecordRow> row(TableEntry entry, Path folder) throws MigrationException {
        return Optional.empty();
    }

    static void recall(RecordTable table, CopyState state, List<TableEntry> entries, Progress progress) throws MigrationException {}
}
