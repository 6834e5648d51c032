package io.es2doris.cli;

import io.es2doris.core.api.Narrator;
import io.es2doris.core.diagnostic.Texts;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Shows progress on standard error. Work that ends quickly shows nothing. */
final class ProgressBar extends Narrator {
    enum Style {
        SILENT(Long.MAX_VALUE),
        BAR(250),
        LINES(10_000);

        private final long millisBetween;

        Style(long millisBetween) {
            this.millisBetween = millisBetween;
        }
    }

    private static final int BAR_WIDTH = 20;
    /** A line that wraps cannot be drawn over. */
    private static final int LINE_WIDTH = 79;

    private final PrintWriter err;
    private final Style style;
    private final AtomicBoolean cancelled;
    private long drawnAt = System.nanoTime();
    private int drawnWidth;
    private String step = "";
    private String detail = "";
    private long total;
    private long done;

    ProgressBar(PrintWriter err, Style style, AtomicBoolean cancelled) {
        this.err = err;
        this.style = style;
        this.cancelled = cancelled;
    }

    @Override
    public boolean isCancelled() {
        return cancelled.get();
    }

    @Override
    protected synchronized void showStep(String newStep, long newTotal) {
        step = newStep;
        total = newTotal;
        done = 0;
        showDetail("");
    }

    @Override
    protected synchronized void showWork(long units) {
        done += units;
        draw();
    }

    @Override
    protected synchronized void showDetail(String text) {
        detail = text;
        draw();
    }

    synchronized void clear() {
        if (drawnWidth > 0) {
            err.print("\r" + " ".repeat(drawnWidth) + "\r");
            err.flush();
            drawnWidth = 0;
        }
    }

    private void draw() {
        if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - drawnAt) < style.millisBetween) {
            return;
        }
        drawnAt = System.nanoTime();
        int percent = total > 0 ? (int) Math.min(100, 100 * done / total) : -1;
        String amount = percent >= 0 ? percent + "% " : done > 0 ? Texts.count(done) + " " : "";
        if (style == Style.BAR) {
            int filled = percent * BAR_WIDTH / 100;
            String bar = percent < 0 ? "" : "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] ";
            String line = Texts.oneLine(bar + amount + (detail.isEmpty() ? "" : detail + "  ") + step);
            clear();
            drawnWidth = Math.min(LINE_WIDTH, line.length());
            err.print(line.substring(0, drawnWidth));
        } else {
            String more = (amount + detail).strip();
            err.println(Texts.oneLine(more.isEmpty() ? step : step + ": " + more));
        }
        err.flush();
    }
}
