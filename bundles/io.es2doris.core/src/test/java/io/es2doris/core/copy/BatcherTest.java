package io.es2doris.core.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.concurrent.FakeClock;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Window;
import io.es2doris.core.state.Batch;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Pending;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.state.Terms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class BatcherTest {
    private static final TablePlan PLAN = Plans.table("'n': {'type': 'long'}", "{copy: {enabled: true}}");

    private final FakeClock clock = new FakeClock();
    private final Map<Long, Batch> delivered = new ConcurrentHashMap<>();
    private final AtomicBoolean failing = new AtomicBoolean();

    @AutoClose
    private Journal journal;

    private final TaskGroup tasks = new TaskGroup(Progress.NONE);
    private long nextNumber;

    private final class Table implements TableSink {
        @Override
        public Format format() {
            return Format.LOAD_LINES;
        }

        @Override
        public void deliver(long number, Journal held, Progress progress) throws MigrationException {
            if (failing.get()) {
                throw LoadCode.LOAD_REFUSED.failure("t", "no");
            }
            Batch batch = held.ledger().pending(number).batch();
            held.append(new JournalEntry.Advanced(
                    number, batch.bytes(), batch.lines().rows(), 0));
            delivered.put(number, batch);
        }

        @Override
        public void withdraw(Pending batch, Progress progress) {}

        @Override
        public void remove(List<Long> batches, Progress progress) {}
    }

    @BeforeEach
    void begin(@TempDir Path folder) throws MigrationException {
        journal = Journal.open(folder, false);
        journal.begin(new JournalEntry.Began("run", 0, new Terms("t", "", "", "", TableShapes.of(PLAN))));
    }

    @AfterEach
    void stop() {
        tasks.close();
    }

    private Batcher batcher(int rows, long bytes) {
        Supplier<RowSpooler> spoolers = () -> new RowSpooler(
                PLAN,
                ValueLimits.of(PLAN.version()),
                TableSink.Format.LOAD_LINES,
                journal,
                Optional.empty(),
                rescued -> {});
        Loader loader = new Loader(journal, new Table(), 2, tasks, counts -> {});
        return new Batcher(journal, loader, new Batcher.Rules(rows, bytes, spoolers, clock), "", tasks);
    }

    private void add(Batcher batcher, int... pages) throws MigrationException {
        for (int size : pages) {
            Window window = new Window("t/0", nextNumber, nextNumber + size, size, Ranges.NONE, true);
            List<Document> documents = LongStream.range(nextNumber, nextNumber + size)
                    .mapToObj(n -> Document.of("t", "id" + n, "{\"n\":1}"))
                    .toList();
            nextNumber += size;
            batcher.add(Optional.of(window), documents, List.of());
        }
    }

    private List<Long> sizes() {
        return new TreeMap<>(delivered)
                .values().stream().map(batch -> batch.lines().rows()).toList();
    }

    @Test
    void pagesShareABatchUpToItsRowsAndAreNeverSplit() throws MigrationException {
        try (Batcher batcher = batcher(10, Long.MAX_VALUE)) {
            add(batcher, 4, 6, 1, 25, 3);
            batcher.flush();
        }

        assertEquals(List.of(10L, 1L, 25L, 3L), sizes());
        assertEquals(Ranges.of(0, 39), journal.ledger().checkpoint("t/0").covered());
        assertEquals(39, journal.ledger().tally().loaded());
        assertEquals(List.of(), journal.ledger().pending());
    }

    @Test
    void aBatchClosesAtItsBytes() throws MigrationException {
        try (Batcher batcher = batcher(1000, 300)) {
            add(batcher, 2, 2, 2);
            batcher.flush();
        }

        assertEquals(List.of(4L, 2L), sizes());
    }

    @Test
    void aSlowSourceStillReachesTheTableEveryHalfMinute() throws MigrationException {
        try (Batcher batcher = batcher(1000, Long.MAX_VALUE)) {
            for (int page = 0; page < 5; page++) {
                add(batcher, 1);
                clock.pass(Duration.ofSeconds(10));
            }
            batcher.flush();
        }

        assertEquals(List.of(3L, 2L), sizes());
    }

    @Test
    void whatIsDiscardedReachesNeitherTheTableNorTheJournal() throws MigrationException {
        try (Batcher batcher = batcher(5, Long.MAX_VALUE)) {
            add(batcher, 5, 2);
            batcher.discard();
        }

        assertEquals(List.of(5L), sizes());
        assertEquals(Ranges.of(0, 5), journal.ledger().checkpoint("t/0").covered());
        assertFalse(Files.exists(journal.spool().lines(1)));
    }

    @Test
    void aLoadThatFailsStopsTheReaderAndLeavesItsBatchPending() throws MigrationException {
        failing.set(true);
        try (Batcher batcher = batcher(5, Long.MAX_VALUE)) {
            add(batcher, 5);
            assertTrue(assertThrows(MigrationException.class, batcher::flush).is(LoadCode.LOAD_REFUSED));
        }

        assertTrue(journal.spool().isIntact(journal.ledger().pending(0).batch()));
    }
}
