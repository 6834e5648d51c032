package io.es2doris.ui;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;

/** A thread for a control's slow work, which ends with the control. What a turn finds is shown unless it is cancelled. */
final class Worker {
    private final ExecutorService thread;
    private final AtomicLong latest = new AtomicLong();
    private final Control owner;
    private final Display display;

    Worker(Control owner, String name) {
        this.owner = owner;
        display = owner.getDisplay();
        thread = Executors.newSingleThreadExecutor(work -> {
            Thread made = new Thread(work, name);
            made.setDaemon(true);
            return made;
        });
        owner.addDisposeListener(event -> {
            nextTurn();
            thread.shutdown();
        });
    }

    /** Cancels the turn before. */
    Progress nextTurn() {
        long turn = latest.incrementAndGet();
        return () -> latest.get() != turn;
    }

    /** @param failed is called on the UI thread */
    void run(Progress turn, DraftPage.Work work, Consumer<MigrationException> failed) {
        if (!turn.isCancelled()) {
            thread.execute(() -> {
                try {
                    turn.stopIfCancelled();
                    work.run(turn);
                } catch (MigrationException failure) {
                    publish(turn, () -> failed.accept(failure));
                } catch (RuntimeException | OutOfMemoryError fault) {
                    publish(turn, () -> failed.accept(DraftPage.unexpected(fault)));
                }
            });
        }
    }

    /** Runs on the UI thread. */
    void publish(Progress turn, Runnable action) {
        Controls.later(display, owner, () -> {
            if (!turn.isCancelled()) {
                action.run();
            }
        });
    }
}
