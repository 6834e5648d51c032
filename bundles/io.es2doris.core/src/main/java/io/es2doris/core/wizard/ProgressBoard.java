package io.es2doris.core.wizard;

import io.es2doris.core.api.Narrator;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;

/** The latest progress of a job, for a window to read at its own pace, and the window's way to cancel it. */
public final class ProgressBoard extends Narrator {
    private static final Texts TEXTS = Texts.beside(ProgressBoard.class);

    private final AtomicLong done = new AtomicLong();
    private final Map<List<Object>, Diagnostic> warnings = new LinkedHashMap<>();
    private volatile String step = TEXTS.get("run.starting");
    private volatile String detail = "";
    private volatile long total = Progress.UNKNOWN;
    private volatile boolean cancelled;

    public void cancel() {
        cancelled = true;
    }

    public String step() {
        return cancelled ? TEXTS.get("run.stopping") : step;
    }

    public String detail() {
        return detail;
    }

    /** How much of the step is done, out of {@code scale}; nothing if its size is unknown. */
    public OptionalInt done(int scale) {
        long size = total;
        return size > 0 ? OptionalInt.of((int) Math.min(scale, done.get() * scale / size)) : OptionalInt.empty();
    }

    /** Those that have arisen so far; may be empty. */
    public synchronized String warnings() {
        return RunReport.paragraphs(List.copyOf(warnings.values()));
    }

    /** Reports here and to the host; either can cancel. */
    public Progress alongside(Progress host) {
        return Progress.of(() -> cancelled || host.isCancelled(), (table, event) -> {
            report(table, event);
            host.report(table, event);
        });
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public synchronized void report(String table, Event event) {
        super.report(table, event);
        if (event instanceof Event.Found found) {
            for (Diagnostic warning : Severity.WARNING.among(found.diagnostics())) {
                // A newer count takes the place of the last.
                warnings.put(List.of(table, warning.code(), warning.field()), warning);
            }
        }
    }

    @Override
    protected void showStep(String text, long newTotal) {
        done.set(0);
        total = newTotal;
        step = text;
        detail = "";
    }

    @Override
    protected void showWork(long units) {
        done.addAndGet(units);
    }

    @Override
    protected void showDetail(String text) {
        detail = text;
    }
}
