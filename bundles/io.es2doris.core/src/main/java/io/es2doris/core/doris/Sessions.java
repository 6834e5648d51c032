package io.es2doris.core.doris;

import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Connections to Doris for several threads: each is lent to one at a time, and a broken one is replaced. */
public final class Sessions implements AutoCloseable {
    @FunctionalInterface
    public interface Work<T> {
        T on(DorisSession session) throws MigrationException;
    }

    /** A session watches one progress for life, so this one answers for whoever has borrowed it. */
    private static final class Lease implements Progress {
        private volatile Progress borrower = Progress.NONE;
        private @Nullable DorisSession session;
        private List<String> setUpWith = List.of();

        @Override
        public boolean isCancelled() {
            return borrower.isCancelled();
        }

        void close() {
            if (session != null) {
                session.close();
            }
        }
    }

    private final Connector connector;
    private final RetryPolicy retries;
    private final Deque<Lease> idle = new ConcurrentLinkedDeque<>();

    public Sessions(Connector connector, RetryPolicy retries) {
        this.connector = connector;
        this.retries = retries;
    }

    /** One attempt. */
    public <T> T once(Work<T> work, Progress progress) throws MigrationException {
        return once(List.of(), work, progress);
    }

    /** For work that may run twice: it is tried again if the connection fails or Doris lacks a node. */
    public <T> T repeatable(Work<T> work, Progress progress) throws MigrationException {
        return retries.run(() -> once(work, progress), Sessions::judge, progress);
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
        return repeatable(session -> session.databases().contains(table.database()) && session.has(table), progress);
    }

    /** @param where empty, or a clause that starts with a space */
    public long count(TableRef table, String where, Progress progress) throws MigrationException {
        String query = "SELECT COUNT(*) FROM " + table.sql() + where;
        return repeatable(session -> session.firstColumn(query), progress).stream()
                .mapToLong(Long::parseLong)
                .sum();
    }

    public void delete(String statement, Progress progress) throws MigrationException {
        repeatable(session -> session.execute(DeleteRows.IN_ANY_PARTITION) + session.execute(statement), progress);
    }

    private Lease take() {
        for (Lease lease = idle.poll(); lease != null; lease = idle.poll()) {
            if (lease.session != null && lease.session.isAlive()) {
                return lease;
            }
            lease.close();
        }
        return new Lease();
    }

    /** One attempt, on a connection that has run these statements. */
    public <T> T once(List<String> setUp, Work<T> work, Progress progress) throws MigrationException {
        Lease lease = take();
        lease.borrower = progress;
        boolean sound = false;
        try {
            if (lease.session == null) {
                lease.session = DorisSession.open(connector, lease);
            } else {
                lease.session.sync();
            }
            if (!lease.setUpWith.containsAll(setUp)) {
                for (String statement : setUp) {
                    lease.session.execute(statement);
                }
                lease.setUpWith = setUp;
            }
            T result = work.on(lease.session);
            sound = true;
            return result;
        } catch (MigrationException e) {
            sound = lease.session != null && e.is(DorisCode.DORIS_REFUSED);
            throw e;
        } finally {
            if (sound) {
                idle.push(lease);
            } else {
                lease.close();
            }
        }
    }

    @Override
    public void close() {
        for (Lease lease = idle.poll(); lease != null; lease = idle.poll()) {
            lease.close();
        }
    }
}
