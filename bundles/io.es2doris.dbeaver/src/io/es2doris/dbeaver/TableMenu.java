package io.es2doris.dbeaver;

import io.es2doris.ui.MigrationsPanel;
import org.eclipse.jface.action.ContributionItem;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.ui.PlatformUI;
import org.jkiss.dbeaver.model.navigator.DBNDatabaseNode;

/** The Migrations view's actions on a migrated table's context menu. */
public final class TableMenu extends ContributionItem {
    @Override
    public boolean isDynamic() {
        return true;
    }

    @Override
    public void fill(Menu menu, int index) {
        Object selection = PlatformUI.getWorkbench()
                .getActiveWorkbenchWindow()
                .getSelectionService()
                .getSelection();
        if (selection instanceof IStructuredSelection items
                && items.getFirstElement() instanceof DBNDatabaseNode node) {
            Clicked.at(node)
                    .flatMap(Clicked::migrations)
                    .ifPresent(list ->
                            MigrationsPanel.fill(menu, list, node.getObject().getName(), MigrationsView::show));
        }
    }
}
