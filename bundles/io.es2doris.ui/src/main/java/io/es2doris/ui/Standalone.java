package io.es2doris.ui;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.Job;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Host;
import io.es2doris.core.wizard.UserSession;
import io.es2doris.core.wizard.WizardCode;
import java.util.stream.Stream;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWTError;
import org.eclipse.swt.SWTException;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;

/** The wizard as a program of its own. */
public final class Standalone {
    private static final int GLANCE_MILLIS = 250;

    private Standalone() {}

    /** Returns when its last window has closed, or on an interruption. On macOS, call it on the main thread. */
    public static void run(Host host, Job given, Progress interruption) throws MigrationException {
        Draft draft = new Draft(host);
        draft.start(given);
        UserSession session = new UserSession(host);
        session.remember(given);
        Display display = openDisplay();
        try {
            Window.setDefaultImage(Icons.application());
            new ImportWizard(draft, new MigrationsWindow(session)).open(null);
            Runnable wakeUp = () -> {};
            while (!interruption.isCancelled() && Stream.of(display.getShells()).anyMatch(Shell::isVisible)) {
                if (!display.readAndDispatch()) {
                    display.timerExec(GLANCE_MILLIS, wakeUp);
                    display.sleep();
                }
            }
        } finally {
            display.dispose();
        }
    }

    private static Display openDisplay() throws MigrationException {
        try {
            Display.setAppName("es2doris");
            return Display.getDefault();
        } catch (SWTError | SWTException | LinkageError e) {
            throw WizardCode.NO_DISPLAY
                    .failure("", Texts.firstLine(String.valueOf(e.getMessage())))
                    .causedBy(e);
        }
    }
}
