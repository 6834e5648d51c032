package io.es2doris.core.copy;

import io.es2doris.core.copy.journal.Tally;
import io.es2doris.core.copy.journal.Window;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Gathers pages into batches. Readers share one open batch, so that loading starts early and small indices go together;
 * a page is in one batch whole, so that a batch in the journal means that its windows are done.
 */
final class Batcher implements AutoCloseable {
    /** A slow source still reaches the table, and the journal, this often. */
    private static final Duration LONGEST_OPEN = Duration.ofSeconds(30);
    /** What a row adds to its document, roughly. */
    private static final int ROW_OVERHEAD = 64;

    private final Round round;
    private final String slice;
    private final Set<OpenBatch> unsealed = new HashSet<>();
    private final AtomicInteger shipped = new AtomicInteger();
    private final Semaphore settled = new Semaphore(0);
    /** Readers are many to hide latency; more than this converting at once only starve the JIT compiler. */
    private final Semaphore processors = new Semaphore(Runtime.getRuntime().availableProcessors());

    private @Nullable OpenBatch current;

    /** @param slice the scroll that feeds it, whose batches must hold nothing else; or empty */
    Batcher(Round round, String slice) {
        this.round = round;
        this.slice = slice;
    }

    void add(RowSpooler spooler, Optional<Window> window, List<Document> documents, List<byte[]> rejects)
            throws MigrationException {
        round.mark(documents);
        long bytes = weight(documents);
        OpenBatch batch;
        OpenBatch full = null;
        synchronized (this) {
            if (current == null || !current.hasRoomFor(documents.size(), bytes, round.options(), LONGEST_OPEN)) {
                full = current;
                current = new OpenBatch(
                        round.journal().ledger().takeBatchNumber(),
                        round.journal().spool());
                unsealed.add(current);
            }
            batch = current;
            batch.join(documents.size(), bytes);
        }
        Tally written;
        Backoff.acquire(processors, 1, round.crew());
        try {
            written = spooler.write(batch, documents, rejects);
        } finally {
            processors.release();
        }
        synchronized (this) {
            batch.leave(window, written);
        }
        shipIfFinished(full);
        shipIfFinished(batch);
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
            round.ship(batch.seal(slice), settled::release);
        }
    }

    /** Ships the open batch, and waits until all are settled. No reader may be adding. */
    void flush(Progress progress) throws MigrationException {
        OpenBatch last;
        synchronized (this) {
            last = current;
            current = null;
        }
        shipIfFinished(last);
        Backoff.acquire(settled, shipped.getAndSet(0), progress);
    }

    /** Throws away what has not been shipped, and waits for the rest. */
    void discard(Progress progress) throws MigrationException {
        List<Long> numbers;
        synchronized (this) {
            numbers = unsealed.stream().map(batch -> batch.number).toList();
            close();
        }
        for (long number : numbers) {
            round.journal().spool().delete(number);
        }
        flush(progress);
    }

    @Override
    public synchronized void close() {
        unsealed.forEach(OpenBatch::close);
        unsealed.clear();
        current = null;
    }
}
