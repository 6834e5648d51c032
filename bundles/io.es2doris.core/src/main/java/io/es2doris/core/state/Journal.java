package io.es2doris.core.state;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Lists;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The journal of one table's copy, in a folder that one process at a time may hold. */
public final class Journal implements AutoCloseable {
    private static final String FILE = "journal";
    private static final long COMPACT_BYTES = 4 << 20;
    /** Closing any channel to a file drops the whole process's lock on it, so this process must not try twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel lock;
    private final Spool spool;
    private final Marks marks;
    private @Nullable Ledger ledger;
    /** Null until the file has been written anew, which also rids it of a torn line. */
    private @Nullable FileOutputStream out;

    private long appended;

    private Journal(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
        spool = new Spool(folder);
        marks = new Marks(folder);
    }

    /** @param forget whether to throw away what the folder holds, unread */
    public static Journal open(Path folder, boolean forget) throws MigrationException {
        Journal journal = lock(folder);
        try {
            if (forget) {
                journal.forget();
            }
            journal.load();
            return journal;
        } catch (MigrationException | RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    private static Journal lock(Path folder) throws MigrationException {
        try {
            Path real = StateFiles.createFolder(folder).toRealPath();
            if (!HELD.add(real)) {
                throw JournalCode.COPY_RUNNING.failure(folder.toString());
            }
            FileChannel channel = null;
            boolean locked = false;
            try {
                channel = FileChannel.open(real.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                locked = channel.tryLock() != null;
                if (!locked) {
                    throw JournalCode.COPY_RUNNING.failure(folder.toString());
                }
                return new Journal(real, channel);
            } finally {
                if (!locked) {
                    StateFiles.closeQuietly(channel);
                    HELD.remove(real);
                }
            }
        } catch (IOException e) {
            throw StateFiles.unwritable(folder, e);
        }
    }

    private synchronized void load() throws MigrationException {
        ledger = peek(folder).orElse(null);
        spool.keepOnly(ledger == null ? List.of() : ledger.pending());
    }

    /** The state of a journal that may be in use. */
    public static Optional<Ledger> peek(Path folder) throws MigrationException {
        return JournalFormat.read(folder.resolve(FILE));
    }

    public synchronized boolean isNew() {
        return ledger == null;
    }

    public synchronized Ledger ledger() {
        return Objects.requireNonNull(ledger, "a journal that has begun");
    }

    public Path folder() {
        return folder;
    }

    public Spool spool() {
        return spool;
    }

    public Marks marks() {
        return marks;
    }

    /** Starts over, except that the steps that have run stay run. */
    public synchronized void begin(JournalEntry.Began began) throws MigrationException {
        closeFile();
        spool.clear();
        marks.clear();
        ledger = new Ledger(began, ledger == null ? Set.of() : ledger.snapshot().steps());
    }

    /**
     * Goes on from where another journal of the same migration once stood. That one may have gone further, so this takes
     * labels and batch numbers of its own, and loads nothing that a comparison has not found wanting.
     */
    public synchronized void takeOver(JournalEntry.Snapshot other, JournalEntry.Began began) throws MigrationException {
        Ledger before = new Ledger(other);
        RepairState repairs = before.repairs()
                .claiming(Set.of(BatchNumbers.journal(before.firstBatch())), true)
                .withAdrift(Set.of(RepairState.ALL));
        begin(began);
        ledger = new Ledger(new JournalEntry.Snapshot(
                began,
                began.firstBatch() + 1,
                Set.copyOf(Lists.concat(before.steps(), List.of(Ledger.UNMARKED))),
                before.indices(),
                before.delivered(),
                Map.of(),
                Map.of(),
                other.marks(),
                before.tally(),
                repairs));
        sync();
    }

    /** Changes what repair remembers, unless that leaves it as it is. */
    public synchronized void note(UnaryOperator<RepairState> change) throws MigrationException {
        RepairState changed = change.apply(ledger().repairs());
        if (!changed.equals(ledger().repairs())) {
            commit(new JournalEntry.Noted(changed));
        }
    }

    public synchronized void forget() throws MigrationException {
        closeFile();
        ledger = null;
        StateFiles.delete(folder.resolve(FILE));
        spool.clear();
        marks.clear();
    }

    /** Records what has happened. If a power cut takes the entry, the next run finds out again. */
    public void append(JournalEntry entry) throws MigrationException {
        write(entry, false);
    }

    /** Records what must be known after any crash, and with it all that came before. */
    public void commit(JournalEntry entry) throws MigrationException {
        write(entry, true);
    }

    /** Makes all that has been appended safe from a power cut. */
    public synchronized void sync() throws MigrationException {
        try {
            (out == null ? compact() : out).getFD().sync();
        } catch (IOException e) {
            throw StateFiles.unwritable(folder.resolve(FILE), e);
        }
    }

    private synchronized void write(JournalEntry entry, boolean sync) throws MigrationException {
        try {
            FileOutputStream file = out == null || appended > COMPACT_BYTES ? compact() : out;
            if (sync) {
                marks.sync();
            }
            byte[] line = JournalFormat.line(entry);
            file.write(line);
            if (sync) {
                file.getFD().sync();
            }
            appended += line.length;
            ledger().apply(entry);
        } catch (IOException e) {
            closeFile();
            throw StateFiles.unwritable(folder.resolve(FILE), e);
        }
    }

    private FileOutputStream compact() throws IOException {
        closeFile();
        Path file = folder.resolve(FILE);
        StateFiles.replace(file, fresh -> {
            fresh.write(JournalFormat.title());
            fresh.write(JournalFormat.line(ledger().snapshot()));
        });
        appended = 0;
        out = new FileOutputStream(file.toFile(), true);
        return out;
    }

    private void closeFile() {
        StateFiles.closeQuietly(out);
        out = null;
    }

    @Override
    public synchronized void close() {
        if (lock.isOpen()) {
            closeFile();
            marks.close();
            StateFiles.closeQuietly(lock);
            HELD.remove(folder);
        }
    }
}
