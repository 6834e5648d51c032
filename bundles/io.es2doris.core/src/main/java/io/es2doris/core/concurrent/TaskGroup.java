package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Threads that stand or fall together: as their {@link Progress}, it is cancelled once one of them fails. */
public final class TaskGroup implements Progress, AutoCloseable {
    @FunctionalInterface
    public interface Task {
        void run() throws MigrationException;
    }

    @FunctionalInterface
    public interface ItemTask<T> {
        void run(T item) throws MigrationException;
    }

    @FunctionalInterface
    public interface Work<T> {
        T run(Progress progress) throws MigrationException;
    }

    static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final int TABLES_PER_THREAD = 8;
    private static final int MOST_THREADS = 4;

    private final Progress outer;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean closed;

    public TaskGroup(Progress outer) {
        this.outer = outer;
    }

    @Override
    public boolean isCancelled() {
        return closed || failure.get() != null || outer.isCancelled();
    }

    @Override
    public void report(String table, Event event) {
        outer.report(table, event);
    }

    /** Throws the failure that stopped the group, so that no thread reports a mere cancellation in its place. */
    @Override
    public void stopIfCancelled() throws MigrationException {
        Throwable first = failure.get();
        if (first != null) {
            throw MigrationException.expected(first);
        }
        Progress.super.stopIfCancelled();
    }

    public Thread start(String name, Task task) {
        Thread thread = daemon(name, () -> attempt(task));
        threads.add(thread);
        thread.start();
        return thread;
    }

    /** Not yet started. It does not keep the program from ending. */
    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, "es2doris " + name);
        thread.setDaemon(true);
        return thread;
    }

    private void attempt(Task task) {
        try {
            task.run();
        } catch (MigrationException | RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        } finally {
            threads.remove(Thread.currentThread());
        }
    }

    /** Runs the task on another thread, and on this one the work, whose progress is shown. Waits for both. */
    public <T> T alongside(String name, Task task, Work<T> work) throws MigrationException {
        Thread other = start(name, task);
        try {
            T result = work.run(Progress.of(this::isCancelled, this::report));
            join(other);
            stopIfCancelled();
            return result;
        } catch (MigrationException e) {
            // The work may only have been cancelled by the task's failure.
            stopIfCancelled();
            throw e;
        }
    }

    /** Waits for the permits, or until the work is cancelled. */
    public static void acquire(Semaphore semaphore, int permits, Progress progress) throws MigrationException {
        try {
            while (!semaphore.tryAcquire(permits, POLL_NANOS, TimeUnit.NANOSECONDS)) {
                progress.stopIfCancelled();
            }
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /** Whoever interrupts the caller wants the work to stop. */
    public static MigrationException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return GeneralCode.CANCELLED.failure("").causedBy(cause);
    }

    /** For a step whose time goes on a few replies for each table. A short job keeps to one connection, and to its order. */
    public static int threadsFor(int tables) {
        return Math.min(MOST_THREADS, 1 + tables / TABLES_PER_THREAD);
    }

    /** Runs the task on several threads at once, and waits for them all. */
    public void together(String name, int count, Task task) throws MigrationException {
        IntStream.range(0, count).mapToObj(i -> start(name, task)).toList().forEach(this::join);
        stopIfCancelled();
    }

    public <T> void forEach(String name, int count, Collection<T> items, ItemTask<T> step) throws MigrationException {
        Queue<T> left = new ConcurrentLinkedQueue<>(items);
        together(name, Math.min(count, items.size()), () -> {
            for (T item = left.poll(); item != null; item = left.poll()) {
                stopIfCancelled();
                step.run(item);
            }
        });
    }

    /** Every task watches for cancellation and has time-outs, so this ends. */
    private void join(Thread thread) {
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                failure.compareAndSet(null, GeneralCode.CANCELLED.failure("").causedBy(e));
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        List.copyOf(threads).forEach(this::join);
    }
}
