package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertFalse;

import io.es2doris.core.api.Migration;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;

/** A copy that follows in the background until it is stopped. */
final class Following implements AutoCloseable {
    private final List<Event> events = new CopyOnWriteArrayList<>();
    private final FutureTask<RunResult<CopiedTable>> run;
    private volatile boolean stopped;

    /** Returns once it has had a whole round. */
    Following(Rig<?> rig) throws InterruptedException {
        Job job = rig.set(CopyKeys.FOLLOW_INTERVAL, 1).job.with(CopyKeys.FOLLOW, true);
        run = new FutureTask<>(() -> Migration.of(job, JdbcTarget.of(job), rig.state)
                .copy(Progress.of(() -> stopped, (table, event) -> events.add(event))));
        new Thread(run).start();
        next(Event.CaughtUp.class, any -> true);
    }

    /** Waits for such an event, from now on. */
    <E extends Event> E next(Class<E> kind, Predicate<E> wanted) throws InterruptedException {
        for (int at = events.size(); ; Thread.sleep(20)) {
            for (; at < events.size(); at++) {
                if (kind.isInstance(events.get(at)) && wanted.test(kind.cast(events.get(at)))) {
                    return kind.cast(events.get(at));
                }
            }
            assertFalse(run.isDone(), events::toString);
        }
    }

    /** Waits for a round that began after this call. */
    Event.CaughtUp wholeRound() throws InterruptedException {
        next(Event.CaughtUp.class, any -> true);
        return next(Event.CaughtUp.class, any -> true);
    }

    RunResult<CopiedTable> stop() throws InterruptedException, ExecutionException {
        stopped = true;
        return run.get();
    }

    @Override
    public void close() throws InterruptedException, ExecutionException {
        stop();
    }
}
