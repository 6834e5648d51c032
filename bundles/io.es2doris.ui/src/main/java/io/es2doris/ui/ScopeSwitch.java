package io.es2doris.ui;

import io.es2doris.core.settings.Key;
import io.es2doris.core.wizard.Settings;
import io.es2doris.core.wizard.TableEdits;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** Says whether the inputs under it are for the selected table or for all. Each setting thus has one control. */
final class ScopeSwitch {
    private final Button one;
    private Optional<TableEdits> table = Optional.empty();

    ScopeSwitch(Composite parent, Runnable switched) {
        Composite row = Controls.row(parent, 3);
        Controls.label(row, "scope");
        one = Controls.button(row, SWT.RADIO, "scope.one", () -> {});
        one.setSelection(true);
        Button all = Controls.button(row, SWT.RADIO, "scope.all", () -> {});
        Stream.of(one, all)
                .forEach(radio -> radio.addListener(SWT.Selection, event -> {
                    if (radio.getSelection()) {
                        one.setSelection(radio.equals(one));
                        all.setSelection(radio.equals(all));
                        switched.run();
                    }
                }));
    }

    void select(TableEdits selected) {
        table = Optional.of(selected);
    }

    /** None while it is switched to all tables. */
    Optional<TableEdits> table() {
        return table.filter(selected -> one.getSelection());
    }

    /** Inputs that follow the switch. */
    Fields fields(Settings settings, Runnable changed) {
        return new Fields(
                settings,
                changed,
                key -> table().<Key<?>>map(edits -> edits.key(key)).orElse(key),
                key -> table().map(edits -> edits.hint(key)).orElseGet(key::hint));
    }
}
