package io.es2doris.ui;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.wizard.Preview;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Control;

/** Plans off the UI thread after each edit, then compares with the existing tables. Only the latest answer is shown. */
final class Replanner {
    private final Worker planning;
    private final Worker comparing;
    private final Consumer<Preview> show;
    private final Consumer<MigrationException> fail;

    Replanner(Control owner, Consumer<Preview> show, Consumer<MigrationException> fail) {
        planning = new Worker(owner, "es2doris preview");
        comparing = new Worker(owner, "es2doris comparison");
        this.show = show;
        this.fail = fail;
    }

    void replan(Supplier<Preview> planner) {
        planning.run(planning.nextTurn(), turn -> answer(planner.get(), turn), fail);
    }

    private void answer(Preview planned, Progress turn) {
        publish(planned, turn);
        if (!planned.isCompared()) {
            comparing.run(turn, same -> publish(planned.compared(turn), turn), fail);
        }
    }

    private void publish(Preview preview, Progress turn) {
        planning.publish(turn, () -> show.accept(preview));
    }
}
