package io.es2doris.dbeaver;

import io.es2doris.core.wizard.Draft;
import io.es2doris.ui.ImportWizard;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;

/** The command in the navigator's context menu and in the Database menu. */
public final class ImportHandler extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
        DBeaverHost host = new DBeaverHost(Clicked.in(HandlerUtil.getCurrentSelection(event)));
        new ImportWizard(new Draft(host), MigrationsView::show)
                .open(HandlerUtil.getActiveWorkbenchWindowChecked(event).getShell());
        return null;
    }
}
