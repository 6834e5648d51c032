package io.es2doris.ui;

import io.es2doris.core.api.Narrator;
import org.eclipse.core.runtime.IProgressMonitor;

/** The core's progress, shown on a JFace monitor. */
public final class MonitorProgress extends Narrator {
    private static final int TICKS = 1000;

    private final IProgressMonitor monitor;
    private long total = UNKNOWN;
    private long done;
    private int ticked;

    public MonitorProgress(IProgressMonitor monitor) {
        this.monitor = monitor;
    }

    @Override
    public boolean isCancelled() {
        return monitor.isCanceled();
    }

    @Override
    protected void showStep(String step, long newTotal) {
        total = newTotal;
        done = 0;
        ticked = 0;
        monitor.beginTask(step, total > 0 ? TICKS : IProgressMonitor.UNKNOWN);
        monitor.subTask("");
    }

    @Override
    protected void showWork(long units) {
        done += units;
        int ticks = total > 0 ? (int) Math.min(TICKS, done * TICKS / total) : 0;
        if (ticks > ticked) {
            monitor.worked(ticks - ticked);
            ticked = ticks;
        }
    }

    @Override
    protected void showDetail(String text) {
        monitor.subTask(text);
    }
}
