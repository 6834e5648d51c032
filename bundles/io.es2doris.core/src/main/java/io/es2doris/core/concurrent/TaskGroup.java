package io.es2doris.core.concurrent;

import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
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

    /** Most tasks are short, and a thread of its own would cost each more than its work. */
    private static final ExecutorService THREADS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                Thread thread = new Thread(work);
                thread.setDaemon(true);
                return thread;
            });

    private final Progress outer;
    private final Set<CountDownLatch> running = ConcurrentHashMap.newKeySet();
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

    public void start(String name, Task task) {
        launch(name, task);
    }

    /** Returns what is counted down when the task has ended. */
    private CountDownLatch launch(String name, Task task) {
        CountDownLatch ended = new CountDownLatch(1);
        running.add(ended);
        inBackground(name, () -> {
            try {
                runHere(task);
            } finally {
                running.remove(ended);
                ended.countDown();
            }
        });
        return ended;
    }

    private void runHere(Task task) {
        try {
            task.run();
        } catch (MigrationException | RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }

    /** On a thread that does not keep the program from ending. */
    public static void inBackground(String name, Runnable work) {
        THREADS.execute(() -> {
            Thread.currentThread().setName("es2doris " + name);
            work.run();
        });
    }

    /** Runs the task on another thread, and on this one the work, whose progress is shown. Waits for both. */
    public <T> T alongside(String name, Task task, Work<T> work) throws MigrationException {
        CountDownLatch other = launch(name, task);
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

    /** Whether it was counted down within that time. */
    public static boolean await(CountDownLatch latch, Duration time) throws MigrationException {
        try {
            return latch.await(time.toNanos(), TimeUnit.NANOSECONDS);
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

    /** Runs the task on so many threads at once, of which this is one, and waits for them all. */
    public void together(String name, int count, Task task) throws MigrationException {
        List<CountDownLatch> others =
                IntStream.range(1, count).mapToObj(i -> launch(name, task)).toList();
        if (count > 0) {
            runHere(task);
        }
        others.forEach(this::join);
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
    private void join(CountDownLatch ended) {
        while (ended.getCount() > 0) {
            try {
                ended.await();
            } catch (InterruptedException e) {
                failure.compareAndSet(null, GeneralCode.CANCELLED.failure("").causedBy(e));
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        List.copyOf(running).forEach(this::join);
    }
}
