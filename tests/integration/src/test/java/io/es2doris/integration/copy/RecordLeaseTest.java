package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.record.RecordTable;
import io.es2doris.core.record.StatusColumn;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.TableKeys;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs that want the same table at the same time. */
@Timeout(120)
class RecordLeaseTest extends RecordCase {
    /** A follower that stands still between two rounds, as a laptop does when its lid is closed. */
    private final class Laptop implements Clock, AutoCloseable {
        final Semaphore asleep = new Semaphore(0);
        final Semaphore awake = new Semaphore(0);
        final AtomicBoolean stopped = new AtomicBoolean();
        final FutureTask<RunResult<CopiedTable>> run;
        volatile long slept;

        Laptop(Job job) throws InterruptedException {
            run = new FutureTask<>(() -> new Migration(
                            job.with(CopyKeys.FOLLOW, true),
                            JdbcTarget.of(job),
                            folder.resolve("laptop"),
                            Optional.empty(),
                            this)
                    .copy(stopped::get));
            new Thread(run).start();
            assertTrue(asleep.tryAcquire(60, TimeUnit.SECONDS));
        }

        @Override
        public long millis() {
            return System.currentTimeMillis() + slept;
        }

        @Override
        public void sleep(Duration time, Progress progress) throws MigrationException {
            if (time.equals(Duration.ofSeconds(1))) {
                asleep.release();
                TaskGroup.acquire(awake, 1, progress);
            } else {
                Clock.super.sleep(time, progress);
            }
        }

        /** Doris's clock cannot be moved, so the lease is made older. */
        void oversleep() {
            slept += Duration.ofHours(1).toMillis();
            rig.doris.execute("INSERT INTO %1$s SELECT kind, name, `format`, 1, body FROM %1$s WHERE kind = 'lease'"
                    .formatted(RecordTable.NAME));
        }

        @Override
        public void close() throws ExecutionException, InterruptedException {
            stopped.set(true);
            run.get();
        }
    }

    @Test
    void aSecondRunIsToldWhoHoldsTheTable() throws Exception {
        try (Laptop laptop = new Laptop(rig.job)) {
            fails("b", "copy", RecordCode.TABLE_HELD);
            assertTrue(err.contains("(" + ProcessHandle.current().pid() + ")"), err);
            fails(
                    "b",
                    "copy --part 1/2 --table-name copied --es-url " + rig.es.url() + " --es-index " + index,
                    RecordCode.TABLE_HELD);
            succeeds("b", "verify");
            assertTrue(status().state().isRunning());

            laptop.oversleep();
            Rig.write(rig.es, index, 31, 31);
            laptop.awake.release();
            assertTrue(laptop.asleep.tryAcquire(60, TimeUnit.SECONDS));
            assertEquals(Rig.upTo(31), rig.numbers());
            fails("b", "copy", RecordCode.TABLE_HELD);
        }
        assertEquals("was following", StatusColumn.STATE.text(status()));
        assertTrue(status().lag().isPresent());
        succeeds("b", "copy");
    }

    @Test
    void aHolderThatSleptPastItsLeaseLoadsNothingMore() throws Exception {
        try (Laptop laptop = new Laptop(rig.set(TableKeys.APPEND_ONLY, true).job)) {
            laptop.oversleep();
            Rig.write(rig.es, index, 31, 40);
            succeeds("b", "copy");
            laptop.awake.release(100);

            assertTrue(Diagnostic.any(laptop.run.get().allDiagnostics(), RecordCode.TABLE_TAKEN_OVER));
        }
        assertEquals(Rig.upTo(40), rig.numbers());
        assertEquals(MigrationStatus.State.COPIED, status().state());
        succeeds("laptop", "copy");
        assertEquals(Rig.upTo(40), rig.numbers());
    }

    @Test
    void ofRunsThatStartTogetherOneLoads() throws Exception {
        rig.set(TableKeys.APPEND_ONLY, true).copy();
        Rig.write(rig.es, index, 31, 60);
        List<FutureTask<RunResult<CopiedTable>>> runs = Stream.of("a", "b", "c")
                .map(machine -> new FutureTask<>(() -> on(machine, rig.job).copy(Progress.NONE)))
                .toList();
        runs.forEach(run -> new Thread(run).start());

        long loaded = 0;
        for (FutureTask<RunResult<CopiedTable>> run : runs) {
            loaded += run.get().tables().get(0).loadedNow();
        }
        assertEquals(30, loaded);
        assertEquals(Rig.upTo(60), rig.numbers());
    }

    @Test
    void partsGoSideBySideAndAddUp() throws Exception {
        try (Laptop laptop = new Laptop(rig.job.with(CopyKeys.PART, "1/2"))) {
            rig.set(CopyKeys.PART, "2/2").copy();
            assertFalse(laptop.run.isDone());
        }
        Rig.write(rig.es, index, 31, 40);
        succeeds("b", "copy");

        assertEquals(Rig.upTo(40), rig.numbers());
        assertEquals("40", StatusColumn.DOCUMENTS.text(status()));
    }
}
