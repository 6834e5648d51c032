package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.Progress;
import io.es2doris.ui.MonitorProgress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.jkiss.dbeaver.model.DBPDataSourceAcquirer;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.runtime.AbstractJob;
import org.jkiss.dbeaver.model.runtime.DBRProgressMonitor;
import org.jkiss.dbeaver.runtime.OperationSystemState;

/** Work that the user can watch and cancel among DBeaver's background tasks. */
final class BackgroundJob extends AbstractJob {
    /** Following ends with one last round and verdict. */
    private static final long MILLIS_TO_END = 15_000;
    /** A run connects from threads of its own, too. */
    private static final ThreadLocal<BackgroundJob> CURRENT = new InheritableThreadLocal<>();

    private final Consumer<Progress> work;
    private final Map<DBPDataSourceContainer, Disconnection> connections = new ConcurrentHashMap<>();
    private volatile boolean disconnected;

    BackgroundJob(String title, Consumer<Progress> work) {
        super(title);
        this.work = work;
    }

    /** Makes Disconnect cancel the calling job, which would otherwise take it for a fault and connect again. */
    static void cancelOnDisconnect(DBPDataSourceContainer container) {
        BackgroundJob job = CURRENT.get();
        if (job != null && job.getState() == RUNNING) {
            Disconnection watch = job.new Disconnection(container);
            if (job.connections.putIfAbsent(container, watch) == null) {
                container.acquire(watch);
            }
        }
    }

    /** What such a job still does on its way out must not open the connection again. */
    static boolean isEndedByDisconnect() {
        BackgroundJob job = CURRENT.get();
        return job != null && job.disconnected;
    }

    @Override
    protected IStatus run(DBRProgressMonitor monitor) {
        CURRENT.set(this);
        try {
            work.accept(new MonitorProgress(monitor.getNestedMonitor()));
            return monitor.isCanceled() ? Status.CANCEL_STATUS : Status.OK_STATUS;
        } finally {
            CURRENT.remove();
            connections.forEach(DBPDataSourceContainer::release);
        }
    }

    /** DBeaver also disconnects when a laptop goes to sleep. The job outlasts that, and connects again on waking. */
    private final class Disconnection implements DBPDataSourceAcquirer {
        private final DBPDataSourceContainer container;

        Disconnection(DBPDataSourceContainer container) {
            this.container = container;
        }

        @Override
        public void beforeConnect() {}

        @Override
        public void beforeDisconnect() {
            if (OperationSystemState.isInSleepMode()) {
                PortForwards.of(container).release();
                return;
            }
            disconnected = true;
            cancel();
            try {
                join(MILLIS_TO_END, null);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public boolean isActiveTask() {
            return getState() == RUNNING;
        }
    }
}
