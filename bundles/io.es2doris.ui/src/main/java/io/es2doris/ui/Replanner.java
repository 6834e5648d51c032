package io.es2doris.ui;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.wizard.Preview;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;

/** Plans off the UI thread after each edit, then compares with the existing tables. Only the latest answer is shown. */
final class Replanner {
    private final ExecutorService planning = daemon("es2doris preview");
    private final ExecutorService comparing = daemon("es2doris comparison");
    private final AtomicLong latest = new AtomicLong();
    private final Control owner;
    private final Display display;
    private final Consumer<Preview> show;
    private final Consumer<MigrationException> fail;

    Replanner(Control owner, Consumer<Preview> show, Consumer<MigrationException> fail) {
        this.owner = owner;
        this.show = show;
        this.fail = fail;
        display = owner.getDisplay();
        owner.addDisposeListener(event -> {
            latest.incrementAndGet();
            planning.shutdown();
            comparing.shutdown();
        });
    }

    static ExecutorService daemon(String name) {
        return Executors.newSingleThreadExecutor(work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        });
    }

    void replan(Supplier<Preview> planner) {
        long turn = latest.incrementAndGet();
        Progress untilNextEdit = () -> latest.get() != turn;
        submit(planning, untilNextEdit, () -> {
            Preview planned = planner.get();
            publish(untilNextEdit, () -> show.accept(planned));
            if (!planned.isCompared()) {
                submit(comparing, untilNextEdit, () -> {
                    Preview compared = planned.compared(untilNextEdit);
                    publish(untilNextEdit, () -> show.accept(compared));
                });
            }
        });
    }

    private void submit(ExecutorService thread, Progress turn, Runnable work) {
        if (!turn.isCancelled()) {
            thread.execute(() -> {
                try {
                    if (!turn.isCancelled()) {
                        work.run();
                    }
                } catch (RuntimeException fault) {
                    publish(turn, () -> fail.accept(DraftPage.unexpected(fault)));
                }
            });
        }
    }

    private void publish(Progress turn, Runnable action) {
        Controls.later(display, owner, () -> {
            if (!turn.isCancelled()) {
                action.run();
            }
        });
    }
}
