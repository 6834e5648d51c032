package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.Progress;
import io.es2doris.ui.MonitorProgress;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.jkiss.dbeaver.model.DBPDataSourceAcquirer;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.runtime.AbstractJob;
import org.jkiss.dbeaver.model.runtime.DBRProgressMonitor;
import org.jkiss.dbeaver.runtime.OperationSystemState;

/** Work that the user can watch and cancel among DBeaver's background tasks. */
final class BackgroundJob extends AbstractJob {
    private static final long MILLIS_TO_END = 5_000;

    private final Consumer<Progress> work;
    private final Map<DBPDataSourceContainer, Disconnection> connections = new HashMap<>();

    BackgroundJob(String title, Consumer<Progress> work) {
        super(title);
        this.work = work;
    }

    /** Makes Disconnect cancel the calling job, which would otherwise take it for a fault and connect again. */
    static void cancelOnDisconnect(DBPDataSourceContainer container) {
        if (Job.getJobManager().currentJob() instanceof BackgroundJob job && !job.connections.containsKey(container)) {
            Disconnection watch = job.new Disconnection(container);
            job.connections.put(container, watch);
            container.acquire(watch);
        }
    }

    @Override
    protected IStatus run(DBRProgressMonitor monitor) {
        try {
            work.accept(new MonitorProgress(monitor.getNestedMonitor()));
            return monitor.isCanceled() ? Status.CANCEL_STATUS : Status.OK_STATUS;
        } finally {
            connections.forEach(DBPDataSourceContainer::release);
        }
    }

    /** DBeaver also disconnects when a laptop goes to sleep. The job outlasts that, and connects again on waking. */
    private final class Disconnection implements DBPDataSourceAcquirer {
        private final DBPDataSourceContainer container;

        Disconnection(DBPDataSourceContainer container) { this.container = container; }

        @Override
        public void beforeConnect() {}

        @Override
        public void beforeDisconnect() {
            if (OperationSystemState.isInSleepMode()) {
                PortForwards.of(container).release();
                return;
            }
            cancel();
            try {
                join(MILLIS_TO_END, null);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public boolean isActiveTask() { return getState() == RUNNING; }
    }
}
