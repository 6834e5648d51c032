package io.es2doris.ui;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.Progress;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.Function;
import org.eclipse.swt.widgets.Control;

/** Keeps the Migrations view's record fresh, off the UI thread: often while a run is at work, seldom otherwise. */
final class RecordWatcher {
    private static final Duration WHILE_LIVE = Duration.ofSeconds(4);
    private static final Duration AT_REST = Duration.ofSeconds(30);

    private final Control owner;
    private final Worker reader;
    private final Progress untilClosed;
    private int underWay;
    private OptionalLong lastRead = OptionalLong.empty();

    RecordWatcher(Control owner) {
        this.owner = owner;
        reader = new Worker(owner, "es2doris migrations");
        untilClosed = reader.nextTurn();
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
        reader.run(
                untilClosed,
                progress -> {
                    Runnable then = reading.apply(progress);
                    reader.publish(progress, () -> ended(then));
                },
                fault -> ended(() ->
                        Questions.tell(owner.getShell(), fault.diagnostic().message(), "")));
    }

    private void ended(Runnable then) {
        underWay--;
        lastRead = OptionalLong.of(Clock.SYSTEM.nanos());
        then.run();
    }
}
