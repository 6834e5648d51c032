package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Content;
import io.es2doris.core.settings.Part;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.JournalEntry.Snapshot;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.RepairState;
import io.es2doris.core.state.StateFiles;
import io.es2doris.core.state.Terms;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.io.file.PathUtils;

/** Carries a table's plan and positions between its journal and the record. */
final class Journals {
    private static final int READ_AT_ONCE = 100;

    private Journals() {}

    /** One that cannot be read counts as none here, and says why when its copy runs. */
    private static Optional<Ledger> readable(Path folder) {
        try {
            return Journal.peek(folder);
        } catch (MigrationException unreadable) {
            return Optional.empty();
        }
    }

    static Optional<Ledger> ofWrittenTable(Path folder) {
        return readable(folder).filter(ledger -> ledger.hasBatches() || ledger.isComplete());
    }

    /** Positions only save time, so they are left out if they do not fit. */
    static RecordRow row(TableEntry entry, Ledger ledger, UnaryOperator<Set<String>> sharedSteps) {
        Snapshot all = ledger.snapshot();
        Set<String> steps = sharedSteps.apply(all.steps());
        RecordRow whole =
                RecordRow.Kind.JOURNAL.row(entry.key(), portable(all, steps, ledger.delivered(), ledger.repairs()));
        return whole.fits()
                ? whole
                : RecordRow.Kind.JOURNAL.row(entry.key(), portable(all, steps, Map.of(), ledger.repairs()));
    }

    /** Without unfinished batches, whose files are on one machine, and which a run would take back out of the table. */
    private static Snapshot portable(
            Snapshot all, Set<String> steps, Map<String, Checkpoint> checkpoints, RepairState repairs) {
        return new Snapshot(
                all.began(),
                all.nextBatch(),
                steps,
                all.indices(),
                checkpoints,
                Map.of(),
                Map.of(),
                all.marks(),
                all.tally(),
                repairs);
    }

    /** Gives each table the journal that last loaded it: the very one if this state directory has it, else its heir. */
    static List<Diagnostic> recall(RecordTable table, CopyState state, List<TableEntry> entries, Progress progress)
            throws MigrationException {
        Map<String, TableEntry> absent = new HashMap<>();
        for (TableEntry entry : entries) {
            Path own = state.journal(entry.table());
            boolean settled = entry.tally().journal().isEmpty()
                    || Files.exists(state.swapFlag(entry.table()))
                    || isRecorded(own, entry)
                    || isGuests(own, entry);
            if (!settled && !fetchFromOtherConnection(own, entry)) {
                absent.put(entry.key(), entry);
            }
        }
        List<Diagnostic> damaged = new ArrayList<>();
        for (List<String> keys : Lists.slices(absent.keySet(), READ_AT_ONCE)) {
            for (RecordRow row : table.read(RecordRow.Kind.JOURNAL, keys, progress)) {
                TableEntry entry = Objects.requireNonNull(absent.get(row.name()));
                Optional<Snapshot> recorded = row.read(Snapshot.class).flatMap(Journals::harmless);
                if (recorded.isPresent()) {
                    restore(state.journal(entry.table()), recorded.get(), entry.part());
                } else {
                    damaged.add(RecordCode.RECORD_DAMAGED.at(
                            table.name().toString(), row.kind().word(), row.name()));
                }
            }
        }
        return damaged;
    }

    /** Another job adds to the table from this state directory, and has no other journal. */
    private static boolean isGuests(Path folder, TableEntry entry) {
        return readable(folder)
                .filter(ledger ->
                        ledger.hasRun(Ledger.APPENDED) && !entry.origin().isOf(ledger.terms()))
                .isPresent();
    }

    private static boolean isRecorded(Path folder, TableEntry entry) {
        return readable(folder)
                .filter(ledger -> ledger.run().equals(entry.tally().journal()))
                .isPresent();
    }

    /** A journal's folder is named after the connection, and one Doris can have many. */
    private static boolean fetchFromOtherConnection(Path own, TableEntry entry) throws MigrationException {
        Optional<Path> other = StateFiles.list(Objects.requireNonNull(own.getParent())).stream()
                .filter(folder -> isRecorded(folder, entry))
                .findFirst();
        if (other.isEmpty() || !isIdle(other.get()) || !isIdle(own)) {
            return false;
        }
        try {
            PathUtils.deleteDirectory(own);
            StateFiles.move(other.get(), own);
            return true;
        } catch (IOException e) {
            throw StateFiles.unwritable(own, e);
        }
    }

    /** A damaged journal is no obstacle, since another is about to take its place. */
    private static boolean isIdle(Path folder) throws MigrationException {
        try {
            Journal.open(folder, false).close();
            return true;
        } catch (MigrationException e) {
            if (e.is(JournalCode.COPY_RUNNING, JournalCode.JOURNAL_DAMAGED)) {
                return e.is(JournalCode.JOURNAL_DAMAGED);
            }
            throw e;
        }
    }

    private static void restore(Path folder, Snapshot recorded, Part part) throws MigrationException {
        if (isIdle(folder)) {
            try (Journal journal = Journal.open(folder, true)) {
                journal.takeOver(
                        recorded, JournalEntry.Began.of(part, recorded.began().terms()));
            }
        }
    }

    /** Nothing unless a copy could have written it. That one index went on in another removes rows, so it is found out anew. */
    private static Optional<Snapshot> harmless(Snapshot recorded) {
        Terms.Table table = recorded.began().terms().table();
        RepairState repairs = Objects.requireNonNullElse(recorded.repairs(), RepairState.NONE);
        try {
            Model.valueOf(table.model());
            ZoneId.of(table.zone());
            recorded.tally().rescued();
        } catch (IllegalArgumentException | DateTimeException malformed) {
            return Optional.empty();
        }
        boolean sound = table.columns().stream()
                        .allMatch(column -> DorisType.parse(column.type()).isPresent())
                && table.columns().stream().anyMatch(column -> column.content().equals(Content.Meta.ID.name()))
                && Lists.map(table.columns(), Terms.Shape::name).containsAll(table.keys())
                && repairs.versionBase() >= 0
                && recorded.checkpoints().values().stream()
                        .allMatch(read -> isOrdered(read.covered()) && isOrdered(read.holes()));
        Map<String, RepairState.Departure> history = new HashMap<>(repairs.departures());
        history.values().removeIf(departure -> !departure.successor().isEmpty());
        return Optional.of(
                        portable(recorded, recorded.steps(), recorded.checkpoints(), repairs.withDepartures(history)))
                .filter(any -> sound);
    }

    private static boolean isOrdered(Ranges ranges) {
        long[] bounds = IntStream.range(0, ranges.size())
                .boxed()
                .flatMapToLong(i -> LongStream.of(ranges.from(i), ranges.to(i)))
                .toArray();
        return IntStream.range(0, bounds.length).allMatch(i -> bounds[i] > (i == 0 ? -1 : bounds[i - 1]))
                && ranges.end() == (bounds.length == 0 ? 0 : bounds[bounds.length - 1]);
    }
}
