package io.es2doris.core.copy;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.Window;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers pages into batches. Readers share one open batch, so that loading starts early and small indices go together;
 * a page is in one batch whole, so that a batch in the journal means that its windows are done.
 */
final class Batcher implements Intake.Pages {
    /** The most that a batch takes, and what turns documents into its rows. */
    record Rules(int rows, long bytes, Supplier<RowSpooler> spoolers, Clock clock) {
        static Rules of(RunContext context, Supplier<RowSpooler> spoolers) {
            Job job = context.job();
            return new Rules(
                    job.value(CopyKeys.BATCH_ROWS),
                    (long) job.value(CopyKeys.BATCH_MB) << 20,
                    spoolers,
                    context.clock());
        }
    }

    /** A slow source still reaches the table, and the journal, this often. */
    private static final Duration LONGEST_OPEN = Duration.ofSeconds(30);
    /** What a row adds to its document, roughly. */
    private static final int ROW_OVERHEAD = 64;

    private final Journal journal;
    private final Loader loader;
    private final Rules rules;
    private final String slice;
    private final Progress progress;
    private final Queue<RowSpooler> idle = new ConcurrentLinkedQueue<>();
    private final Set<OpenBatch> unsealed = new HashSet<>();
    private final AtomicInteger shipped = new AtomicInteger();
    private final Semaphore settled = new Semaphore(0);
    /** Readers are many to hide latency; more than this converting at once only starve the JIT compiler. */
    private final Semaphore processors = new Semaphore(Runtime.getRuntime().availableProcessors());

    private @Nullable OpenBatch current;

    Batcher(Journal journal, Loader loader, Rules rules, String slice, Progress progress) {
        this.journal = journal;
        this.loader = loader;
        this.rules = rules;
        this.slice = slice;
        this.progress = progress;
    }

    @Override
    public void add(Optional<Window> window, List<Document> documents, List<DumpReader.Line.Bad> unreadable)
            throws MigrationException {
        long bytes = weight(documents);
        OpenBatch batch;
        OpenBatch full = null;
        synchronized (this) {
            if (current == null || !hasRoom(current, documents.size(), bytes)) {
                full = current;
                current = new OpenBatch(journal.ledger().takeBatchNumber(), journal.spool(), rules.clock.nanos());
                unsealed.add(current);
            }
            batch = current;
            batch.join(documents.size(), bytes);
        }
        Counts written;
        TaskGroup.acquire(processors, 1, progress);
        try {
            RowSpooler spooler = Objects.requireNonNullElseGet(idle.poll(), rules.spoolers);
            written = spooler.write(batch, window.map(Window::shard).orElse(""), documents, unreadable);
            idle.add(spooler);
        } finally {
            processors.release();
        }
        synchronized (this) {
            batch.leave(window, written);
        }
        shipIfFinished(full);
        shipIfFinished(batch);
    }

    private boolean hasRoom(OpenBatch batch, long rows, long bytes) {
        return batch.promisedRows == 0
                || (batch.promisedRows + rows <= rules.rows
                        && batch.promisedBytes + bytes <= rules.bytes
                        && !rules.clock.hasPassed(LONGEST_OPEN, batch.openedAt));
    }

    private static long weight(List<Document> documents) {
        long bytes = 0;
        for (Document document : documents) {
            bytes += document.length() + ROW_OVERHEAD;
        }
        return bytes;
    }

    @SuppressWarnings("ReferenceEquality") // batches have no other identity
    private void shipIfFinished(@Nullable OpenBatch batch) throws MigrationException {
        synchronized (this) {
            if (batch == null || batch == current || batch.hasWriters() || !unsealed.remove(batch)) {
                return;
            }
        }
        try (batch) {
            shipped.incrementAndGet();
            loader.ship(batch.seal(slice), settled::release);
        }
    }

    @Override
    public void flush() throws MigrationException {
        OpenBatch last;
        synchronized (this) {
            last = current;
            current = null;
        }
        shipIfFinished(last);
        TaskGroup.acquire(settled, shipped.getAndSet(0), progress);
    }

    @Override
    public void discard() throws MigrationException {
        List<Long> numbers;
        synchronized (this) {
            numbers = Lists.map(unsealed, batch -> batch.number);
            close();
        }
        for (long number : numbers) {
            journal.spool().delete(number);
        }
        flush();
    }

    @Override
    public synchronized void close() {
        unsealed.forEach(OpenBatch::close);
        unsealed.clear();
        current = null;
    }
}
