package io.es2doris.core.api;

import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import java.util.HashMap;
import java.util.Map;

/** Puts events into words for a front that shows one step at a time, with a bar and a line of detail. */
public abstract class Narrator implements Progress {
    private static final Texts TEXTS = Texts.beside(Narrator.class);

    /** By table, while it is being copied. */
    private final Map<String, Rate> rates = new HashMap<>();
    /** Whether tables are at work side by side, so that their steps are details of one. */
    private boolean sideBySide;

    private String turn = "";

    /** Starts the next step, of {@code total} units or {@link #UNKNOWN}. */
    protected void showStep(String text, long total) {}

    protected void showWork(long units) {}

    /** A short line under the step. It replaces the last one. */
    protected void showDetail(String text) {}

    @Override
    public synchronized void report(String table, Event event) {
        if (event instanceof Event.Worked work) {
            worked(table, work);
        } else if (event instanceof Event.Started it) {
            sideBySide = table.isEmpty() ? it.step() == Step.COPY_SMALL : sideBySide;
            step(table, TEXTS.get("step." + it.step(), it.subject(), Texts.count(it.total())), it.total());
            if (it.step() == Step.COPY) {
                rates.put(table, new Rate(it.total()));
            }
        } else if (event instanceof Event.AwaitingRefresh it) {
            step(table, TEXTS.get("refresh", Texts.time(it.time())), UNKNOWN);
        } else if (event instanceof Event.Turn it) {
            sideBySide = false;
            turn = it.count() == 1 ? "" : " (" + it.number() + "/" + it.count() + ")";
        } else if (event instanceof Event.Detail it) {
            explain(table, "step." + it.step(), it.subject());
        } else if (event instanceof Event.Retrying it && it.fault() == Fault.ABSENT) {
            explain(table, "detail.node", it.cause().cause());
        } else if (event instanceof Event.CaughtUp it) {
            explain(table, "detail.follow", Texts.count(it.documents()), Texts.time(it.lag()));
        } else if (event instanceof Event.Compared it) {
            showDetail(TEXTS.get(
                    "detail.verdict",
                    table,
                    it.verdict().label(),
                    Texts.count(it.documents()),
                    Texts.count(it.rows())));
        } else if (event instanceof Event.Lagging it) {
            explain(table, "detail.followFailed", it.obstacle().message(), Texts.time(it.lag()));
        }
    }

    private void step(String table, String text, long total) {
        rates.remove(table);
        if (sideBySide && !table.isEmpty()) {
            showDetail(text);
        } else {
            showStep(table.isEmpty() ? text : text + turn, total);
        }
    }

    private void worked(String table, Event.Worked work) {
        Rate rate = rates.get(table);
        if (!sideBySide || table.isEmpty()) {
            showWork(rate == null ? work.units() : Math.min(work.units(), rate.unitsLeft()));
        }
        if (rate != null && rate.add(work)) {
            explain(table, "detail.rate", Texts.count(rate.documentsPerSecond()), Texts.time(rate.timeLeft()));
        }
    }

    private void explain(String table, String key, Object... arguments) {
        showDetail((sideBySide && !table.isEmpty() ? table + ": " : "") + TEXTS.get(key, arguments));
    }
}
