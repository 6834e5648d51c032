package io.es2doris.ui;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;

/** Keeps the Migrations view's record fresh, off the UI thread: often while a run is at work, seldom otherwise. */
final class RecordWatcher {
    private static final Duration WHILE_LIVE = Duration.ofSeconds(4);
    private static final Duration AT_REST = Duration.ofSeconds(30);

    private final ExecutorService reader = Replanner.daemon("es2doris migrations");
    private final Control owner;
    private final Display display;
    private volatile boolean closed;
    private int underWay;
    private OptionalLong lastRead = OptionalLong.empty();

    RecordWatcher(Control owner) {
        this.owner = owner;
        display = owner.getDisplay();
        owner.addDisposeListener(event -> {
            closed = true;
            reader.shutdown();
        });
    }

    boolean isReading() {
        return underWay > 0;
    }

    boolean isDue(boolean live) {
        return !isReading()
                && (lastRead.isEmpty() || Clock.SYSTEM.hasPassed(live ? WHILE_LIVE : AT_REST, lastRead.getAsLong()));
    }

    /** @param reading gives what is then to be done on the UI thread */
    void read(Function<Progress, Runnable> reading) {
        underWay++;
        reader.execute(() -> {
            Runnable then = attempt(reading);
            Controls.later(display, owner, () -> {
                underWay--;
                lastRead = OptionalLong.of(Clock.SYSTEM.nanos());
                then.run();
            });
        });
    }

    private Runnable attempt(Function<Progress, Runnable> reading) {
        try {
            return reading.apply(() -> closed);
        } catch (RuntimeException fault) {
            String message = DraftPage.unexpected(fault).diagnostic().message();
            return () -> Questions.tell(owner.getShell(), message, "");
        }
    }
}
