package io.es2doris.core.diagnostic;

import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** How long work tells what it is doing and learns that it should stop. Any thread may call it. */
public interface Progress {
    long UNKNOWN = -1;
    Progress NONE = () -> false;

    boolean isCancelled();

    /** @param table empty for the job as a whole */
    default void report(String table, Event event) {}

    /** Of the table that this is {@link #forTable for}, if any. */
    default void report(Event event) {
        report("", event);
    }

    default void begin(Step step, String subject, long total) {
        report(new Event.Started(step, subject, total));
    }

    default void advance(long units) {
        report(new Event.Worked(units, 0));
    }

    default void detail(Step step, String subject) {
        report(new Event.Detail(step, subject));
    }

    static Progress of(BooleanSupplier cancelled, BiConsumer<String, Event> listener) {
        return new Progress() {
            @Override
            public boolean isCancelled() {
                return cancelled.getAsBoolean();
            }

            @Override
            public void report(String table, Event event) {
                listener.accept(table, event);
            }
        };
    }

    default Progress forTable(String name) {
        return of(this::isCancelled, (table, event) -> report(name, event));
    }

    /** For work within a step, whose own steps are not worth showing. What happens in it is still told. */
    default Progress withoutSteps() {
        return of(this::isCancelled, (table, event) -> {
            if (!(event instanceof Event.Activity)) {
                report(table, event);
            }
        });
    }

    default void stopIfCancelled() throws MigrationException {
        if (isCancelled()) {
            throw GeneralCode.CANCELLED.failure("");
        }
    }
}
