package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.eclipse.core.runtime.ILog;
import org.jkiss.dbeaver.DBException;
import org.jkiss.dbeaver.model.DBPDataSource;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.net.DBWTunnel;
import org.jkiss.dbeaver.runtime.jobs.InvalidateJob;

/**
 * The forwards that runs hold over one connection's SSH session. DBeaver reopens a dead session only once nobody holds
 * it, so they can be let go of together, and taken again at the same local ports.
 */
final class PortForwards {
    private static final Map<DBPDataSourceContainer, PortForwards> OF_CONNECTIONS =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** Opens one forward, always at the same local port. */
    @FunctionalInterface
    interface Opener {
        DBWTunnel open() throws MigrationException;
    }

    /** None for one that has been let go of. */
    private final Map<Opener, Optional<DBWTunnel>> held = new LinkedHashMap<>();

    private volatile int renewals;

    static PortForwards of(DBPDataSourceContainer container) {
        return OF_CONNECTIONS.computeIfAbsent(container, first -> new PortForwards());
    }

    /** Returns what closes it for good. */
    synchronized Runnable hold(Opener opener) throws MigrationException {
        held.put(opener, Optional.of(opener.open()));
        return () -> drop(opener);
    }

    private synchronized void drop(Opener opener) {
        held.getOrDefault(opener, Optional.empty()).ifPresent(PortForwards::close);
        held.remove(opener);
    }

    synchronized void release() {
        held.values().forEach(tunnel -> tunnel.ifPresent(PortForwards::close));
        held.replaceAll((opener, tunnel) -> Optional.empty());
    }

    /** Opens again those that were let go of. */
    synchronized void restore() throws MigrationException {
        for (Map.Entry<Opener, Optional<DBWTunnel>> forward : held.entrySet()) {
            if (forward.getValue().isEmpty()) {
                forward.setValue(Optional.of(forward.getKey().open()));
            }
        }
    }

    int renewals() {
        return renewals;
    }

    /**
     * Has DBeaver open the session anew, as its Invalidate/Reconnect does.
     *
     * @param seen the count of renewals before the attempt that failed; another thread may have renewed it since
     */
    synchronized void renew(DBPDataSource source, int seen, Progress progress) {
        if (seen == renewals) {
            release();
            InvalidateJob.invalidateDataSource(Monitors.of(progress), source, false, false, new OnlyIfAlone());
            renewals = seen + 1;
        }
    }

    private static void close(DBWTunnel tunnel) {
        try {
            tunnel.closeTunnel(Monitors.of(Progress.NONE));
        } catch (DBException | IOException e) {
            ILog.get().warn("Could not close a port forward", e);
        }
    }

    /** Perhaps only Doris is down, and other connections over that session have transactions open. Then the user decides. */
    private static final class OnlyIfAlone implements InvalidateJob.InvalidationFeedbackHandler {
        @Override
        public boolean confirmInvalidate(Set<DBPDataSourceContainer> containers) {
            return containers.size() == 1;
        }

        @Override
        public void onInvalidateSuccess(
                DBPDataSourceContainer container, Collection<InvalidateJob.ContextInvalidateResult> results) {}

        @Override
        public void onInvalidateFailure(
                DBPDataSourceContainer container, Collection<InvalidateJob.ContextInvalidateResult> results) {}
    }
}
