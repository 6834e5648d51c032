package io.es2doris.ui;

import io.es2doris.core.wizard.MigrationRow;
import io.es2doris.core.wizard.TableAction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/** The actions on the selected rows of the Migrations view: the usual ones as buttons, and all of them in a menu. */
final class ActionBar {
    private static final List<TableAction> USUAL =
            List.of(TableAction.CATCH_UP, TableAction.FOLLOW, TableAction.STOP, TableAction.VERIFY);
    /** Each begins a group in the menu. */
    private static final Set<TableAction> SET_APART = Set.of(
            TableAction.VERIFY, TableAction.SHOW_DIFFERENCES, TableAction.EDIT_AND_REBUILD, TableAction.HAND_OVER);

    private final Map<TableAction, Button> buttons = new LinkedHashMap<>();
    private final Map<TableAction, MenuItem> items = new LinkedHashMap<>();
    private final Menu menu;

    ActionBar(Composite parent, Consumer<TableAction> perform) {
        for (TableAction action : USUAL) {
            Button button = new Button(parent, SWT.PUSH);
            button.setText(action.label());
            button.setToolTipText(action.hint());
            button.addListener(SWT.Selection, event -> perform.accept(action));
            buttons.put(action, button);
        }
        menu = Controls.menuButton(parent, "view.more");
        items.putAll(fill(menu, perform));
    }

    /** Adds an item for each action. */
    static Map<TableAction, MenuItem> fill(Menu menu, Consumer<TableAction> perform) {
        Map<TableAction, MenuItem> items = new LinkedHashMap<>();
        for (TableAction action : TableAction.values()) {
            if (SET_APART.contains(action)) {
                new MenuItem(menu, SWT.SEPARATOR);
            }
            items.put(action, Controls.item(menu, action.label(), () -> perform.accept(action)));
        }
        return items;
    }

    Menu menu() {
        return menu;
    }

    void enableFor(List<MigrationRow> selected) {
        buttons.forEach(
                (action, button) -> button.setEnabled(!action.among(selected).isEmpty()));
        items.forEach((action, item) -> item.setEnabled(!action.among(selected).isEmpty()));
    }
}
