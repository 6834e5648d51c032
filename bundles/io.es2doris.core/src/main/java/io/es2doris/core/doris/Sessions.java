package io.es2doris.core.doris;

import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.types.DorisVersion;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Connections to Doris for several threads: each is lent to one at a time, and a broken one is replaced. */
public final class Sessions implements AutoCloseable {
    @FunctionalInterface
    public interface Work<T> {
        T on(DorisSession session) throws MigrationException;
    }

    private final Target target;
    private final RetryPolicy retries;
    private final Deque<DorisSession> idle = new ConcurrentLinkedDeque<>();

    private volatile @Nullable DorisVersion version;

    public Sessions(Target target, RetryPolicy retries) {
        this.target = target;
        this.retries = retries;
    }

    /** One attempt. */
    public <T> T once(Work<T> work, Progress progress) throws MigrationException {
        return once(work, System.nanoTime(), progress);
    }

    /** The same for work that need not see what was committed after this {@link System#nanoTime}. */
    public <T> T once(Work<T> work, long since, Progress progress) throws MigrationException {
        DorisSession session = Objects.requireNonNullElseGet(idle.poll(), () -> new DorisSession(target));
        boolean sound = false;
        try {
            T result = work.on(session.lendTo(progress::isCancelled, since));
            version = session.server().version();
            sound = true;
            return result;
        } catch (MigrationException e) {
            sound = e.is(DorisCode.DORIS_REFUSED);
            throw e;
        } finally {
            if (sound) {
                idle.push(session);
            } else {
                session.close();
            }
        }
    }

    /** For work that may run twice: it is tried again if the connection fails or Doris lacks a node. */
    public <T> T repeatable(Work<T> work, Progress progress) throws MigrationException {
        return retries.run(() -> once(work, progress), Sessions::judge, progress);
    }

    /** As the connection that was last used found it. */
    public DorisVersion version(Progress progress) throws MigrationException {
        DorisVersion known = version;
        return known != null
                ? known
                : repeatable(DorisSession::server, progress).version();
    }

    public static Fault judge(MigrationException e) {
        if (e.is(DorisCode.DORIS_NODE_ABSENT, DorisCode.NO_LIVE_BACKEND)) {
            return Fault.ABSENT;
        }
        return e.is(DorisCode.DORIS_CONNECTION_LOST, DorisCode.DORIS_UNREACHABLE, DorisCode.DORIS_NO_ANSWER)
                ? Fault.PASSING
                : Fault.LASTING;
    }

    public RetryPolicy retries() {
        return retries;
    }

    /** Whether its database has a table or view of this name. */
    public boolean exists(TableRef table, Progress progress) throws MigrationException {
        return repeatable(session -> session.has(table), progress);
    }

    /** @param where empty, or a clause that starts with a space */
    public long count(TableRef table, String where, Progress progress) throws MigrationException {
        String query = "SELECT COUNT(*) FROM " + table.sql() + where;
        return Long.parseLong(repeatable(session -> session.firstColumn(query).get(0), progress));
    }

    public void delete(String statement, Progress progress) throws MigrationException {
        repeatable(session -> session.execute(DeleteRows.IN_ANY_PARTITION) + session.execute(statement), progress);
    }

    @Override
    public void close() {
        idle.forEach(DorisSession::close);
        idle.clear();
    }
}
