package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.wizard.Confirmation;
import io.es2doris.core.wizard.UserSession;
import java.util.Objects;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** The Migrations view in a window of its own, for a program that has no workbench. */
final class MigrationsWindow implements Supplier<MigrationsPanel> {
    private final UserSession session;
    private @Nullable Shell shell;
    private @Nullable MigrationsPanel panel;

    MigrationsWindow(UserSession session) {
        this.session = session;
    }

    @Override
    public MigrationsPanel get() {
        Shell window = shell();
        window.open();
        return Objects.requireNonNull(panel);
    }

    private Shell shell() {
        if (shell == null || shell.isDisposed()) {
            Shell made = new Shell(Display.getCurrent(), SWT.SHELL_TRIM);
            made.setText(text("view.title"));
            made.setImage(Icons.application());
            made.setLayout(new FillLayout());
            Point page = ImportWizard.pageSize(made);
            made.setSize(page.x + Controls.width(made, 22), page.y);
            panel = new MigrationsPanel(made, session, new UserDialogs(made.getDisplay(), this::shell, this), this);
            // The program ends with its last window, and its runs with it.
            made.addListener(
                    SWT.Close,
                    event -> event.doit = !session.isBusy()
                            || Questions.confirm(made, new Confirmation(text("view.quit"), "", text("view.quit.yes"))));
            shell = made;
        }
        return shell;
    }
}
