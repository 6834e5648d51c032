package io.es2doris.dbeaver;

import io.es2doris.core.wizard.Dialogs;
import io.es2doris.core.wizard.UserSession;
import io.es2doris.ui.MigrationsPanel;
import io.es2doris.ui.UserDialogs;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** The Migrations view in the workbench. Its runs belong to the session, and go on when it is closed. */
public final class MigrationsView extends ViewPart {
    static final UserSession SESSION = new UserSession(new DBeaverHost(Optional.empty()));

    private static final String ID = "io.es2doris.migrations";

    private @Nullable MigrationsPanel panel;

    /** On the UI thread. */
    static MigrationsPanel show() {
        IWorkbench workbench = PlatformUI.getWorkbench();
        IWorkbenchWindow window = Objects.requireNonNullElse(
                workbench.getActiveWorkbenchWindow(), workbench.getWorkbenchWindows()[0]);
        try {
            return Objects.requireNonNull(
                    ((MigrationsView) window.getActivePage().showView(ID)).panel);
        } catch (PartInitException e) {
            throw new IllegalStateException(e);
        }
    }

    static Dialogs dialogs() {
        IWorkbench workbench = PlatformUI.getWorkbench();
        return new UserDialogs(
                workbench.getDisplay(),
                () -> workbench.getModalDialogShellProvider().getShell(),
                MigrationsView::show);
    }

    @Override
    public void createPartControl(Composite parent) {
        panel = new MigrationsPanel(parent, SESSION, dialogs(), MigrationsView::show);
    }

    @Override
    public void setFocus() {
        Objects.requireNonNull(panel).setFocus();
    }
}
