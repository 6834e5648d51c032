package io.es2doris.core.copy;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.state.Batch;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Pending;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Takes spooled batches to the sink, several at once, and notes in the journal what became of each. */
final class Loader {
    /** Spooled beyond those being loaded; readers then wait, which bounds the disk. */
    private static final int BATCHES_WAITING = 2;

    private final Journal journal;
    private final TableSink sink;
    private final int threads;
    private final TaskGroup tasks;
    private final TaskGroup.ItemTask<Counts> afterBatch;
    private final Semaphore loading;
    private final Semaphore spooled;

    Loader(Journal journal, TableSink sink, int threads, TaskGroup tasks, TaskGroup.ItemTask<Counts> afterBatch) {
        this.journal = journal;
        this.sink = sink;
        this.threads = threads;
        this.tasks = tasks;
        this.afterBatch = afterBatch;
        loading = new Semaphore(threads, true);
        spooled = new Semaphore(threads + BATCHES_WAITING, true);
    }

    /** Finishes what an earlier run left: before anything is read, so that no old row lands on a newer one. */
    void finishPending(String table) throws MigrationException {
        List<Pending> pending = journal.ledger().pending();
        if (!pending.isEmpty()) {
            tasks.begin(Step.FINISH_PENDING, table, pending.size());
        }
        tasks.forEach("loader", threads, pending, batch -> {
            long number = batch.batch().number();
            if (canDeliver(batch)) {
                deliver(number);
            } else {
                sink.withdraw(batch, tasks);
                journal.spool().dropRejects(List.of(number));
                journal.commit(new JournalEntry.Dropped(number));
                journal.spool().delete(number);
            }
            tasks.advance(1);
        });
    }

    /** Not if a power cut took its files, or if it needs a Stream Load that can no longer be reached. */
    private boolean canDeliver(Pending pending) {
        Batch batch = pending.batch();
        boolean stranded = sink.format() == TableSink.Format.TUPLES
                && pending.start() < batch.lines().bytes();
        return pending.start() == batch.bytes() || (!stranded && journal.spool().isIntact(batch));
    }

    /** Returns once the batch is in the journal and has its turn in sight. */
    void ship(Batch batch, Runnable whenSettled) throws MigrationException {
        journal.append(new JournalEntry.Spooled(batch));
        TaskGroup.acquire(spooled, 1, tasks);
        tasks.start("loader", () -> {
            TaskGroup.acquire(loading, 1, tasks);
            deliver(batch.number());
            loading.release();
            spooled.release();
            whenSettled.run();
        });
    }

    private void deliver(long batch) throws MigrationException {
        sink.deliver(batch, journal, tasks);
        Pending delivered = journal.ledger().pending(batch);
        if (delivered.batch().tally().rejected() > 0) {
            // Kept rejects outlive a crash, so the journal must know their batch by then.
            journal.sync();
            journal.spool().keepRejects(batch);
        }
        journal.append(new JournalEntry.Settled(batch));
        journal.spool().delete(batch);
        afterBatch.run(delivered.tally());
    }

    /** Takes back the settled batches of a scroll that did not reach its end. */
    void rewind(String slice) throws MigrationException {
        List<Long> batches = journal.ledger().batchesOf(slice);
        if (!batches.isEmpty()) {
            journal.sync();
            sink.remove(batches, tasks);
            journal.spool().dropRejects(batches);
            journal.commit(new JournalEntry.Rewound(slice));
        }
    }
}
