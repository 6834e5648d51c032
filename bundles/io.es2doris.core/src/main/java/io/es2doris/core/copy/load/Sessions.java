package io.es2doris.core.copy.load;

import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Connector;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import java.time.Duration;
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
        private boolean readyToLoad;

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

    @FunctionalInterface
    private interface LeasedWork<T> {
        T on(Lease lease, DorisSession session) throws MigrationException;
    }

    private static final Duration GRACE = Duration.ofSeconds(20);

    private final Connector connector;
    private final Duration loadTimeout;
    private final Deque<Lease> idle = new ConcurrentLinkedDeque<>();

    public Sessions(Connector connector, Duration loadTimeout) {
        this.connector = connector;
        this.loadTimeout = loadTimeout;
    }

    /** One attempt. */
    public <T> T once(Work<T> work, Progress progress) throws MigrationException {
        return lend((lease, session) -> work.on(session), progress);
    }

    /** For work that may run twice: it is tried again if the connection fails or Doris lacks a node. */
    public <T> T repeatable(Work<T> work, Duration patience, Progress progress) throws MigrationException {
        return Retries.of(() -> once(work, progress), patience, progress);
    }

    Outcome load(String insert, String label, Progress progress) throws MigrationException {
        long deadline = System.nanoTime() + loadTimeout.plus(GRACE).toNanos();
        try {
            return lend(
                    (lease, session) -> {
                        if (!lease.readyToLoad) {
                            session.execute("SET enable_insert_strict = true");
                            session.execute("SET insert_timeout = " + loadTimeout.toSeconds());
                            lease.readyToLoad = true;
                        }
                        session.execute(insert);
                        return Outcome.ofState(isUnpublished(session, label) ? "COMMITTED" : "VISIBLE");
                    },
                    () -> progress.isCancelled() || System.nanoTime() - deadline > 0);
        } catch (MigrationException e) {
            progress.stopIfCancelled();
            if (e.is(DorisCode.DORIS_PACKET_TOO_LARGE)) {
                return new Outcome(Outcome.Kind.DIVISIBLE, e.diagnostic().message());
            } else if ((e.is(DorisCode.DORIS_REFUSED) || e.is(DorisCode.DORIS_NODE_ABSENT)) && e.getCause() != null) {
                return Outcome.ofError(String.valueOf(e.getCause().getMessage()));
            } else if (e.is(GeneralCode.CANCELLED)) {
                return new Outcome(
                        Outcome.Kind.UNKNOWN, Texts.beside(Sessions.class).get("noAnswer", loadTimeout.toSeconds()));
            } else if (Retries.isConnectionFault(e)) {
                return new Outcome(Outcome.Kind.UNKNOWN, e.diagnostic().cause());
            }
            throw e;
        }
    }

    /** An INSERT succeeds even if its rows are not yet published, and says so only in a text that JDBC does not pass on. */
    private static boolean isUnpublished(DorisSession session, String label) throws MigrationException {
        return session.queryIfAllowed("SHOW LAST INSERT").orElse(List.of()).stream()
                .anyMatch(row -> label.equals(row.get("Label")) && "COMMITTED".equals(row.get("TransactionStatus")));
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

    private <T> T lend(LeasedWork<T> work, Progress progress) throws MigrationException {
        Lease lease = take();
        lease.borrower = progress;
        boolean sound = false;
        try {
            if (lease.session == null) {
                lease.session = DorisSession.open(connector, lease);
            } else {
                lease.session.sync();
            }
            T result = work.on(lease, lease.session);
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
