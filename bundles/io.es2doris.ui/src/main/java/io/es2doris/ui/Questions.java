package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.wizard.Confirmation;
import java.util.List;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** Asks before anything that the user may not expect. Enter answers no. */
final class Questions {
    static final String TITLE = "es2doris";

    private static final int MOST_LINES = 14;
    private static final int CHARACTERS = 100;

    private Questions() {}

    static boolean confirm(Shell shell, List<Confirmation> confirmations) {
        return confirmations.stream().allMatch(confirmation -> confirm(shell, confirmation));
    }

    static boolean confirm(Shell shell, Confirmation asked) {
        return new Box(shell, MessageDialog.WARNING, asked.question(), asked.details(), asked.action(), text("cancel"))
                        .open()
                == 0;
    }

    static boolean discard(Shell shell) {
        return new Box(
                                shell,
                                MessageDialog.QUESTION,
                                text("discard.question"),
                                "",
                                text("discard.yes"),
                                text("discard.no"))
                        .open()
                == 0;
    }

    /** Shows something, and offers a harmless action on it. */
    static boolean offer(Shell shell, Confirmation offer) {
        return new Box(
                                shell,
                                MessageDialog.INFORMATION,
                                offer.question(),
                                offer.details(),
                                offer.action(),
                                text("close"))
                        .open()
                == 0;
    }

    static void tell(Shell shell, String message, String details) {
        new Box(shell, MessageDialog.INFORMATION, message, details, text("close")).open();
    }

    private static final class Box extends MessageDialog {
        private final String details;

        Box(Shell parent, int icon, String message, String details, String... answers) {
            super(parent, TITLE, null, Messages.literal(message), icon, answers.length - 1, answers);
            this.details = details;
        }

        @Override
        protected boolean isResizable() {
            return true;
        }

        @Override
        protected boolean customShouldTakeFocus() {
            return false;
        }

        @Override
        protected @Nullable Control createCustomArea(Composite parent) {
            if (details.isEmpty()) {
                return null;
            }
            StyledText view = Controls.prose(parent, "question.details");
            view.setText(details);
            int lines = details.lines()
                    .mapToInt(line -> line.length() / CHARACTERS + 1)
                    .sum();
            GridDataFactory.fillDefaults()
                    .grab(true, true)
                    .hint(
                            convertWidthInCharsToPixels(CHARACTERS),
                            convertHeightInCharsToPixels(Math.min(MOST_LINES, lines + 2)))
                    .applyTo(view);
            return view;
        }
    }
}
