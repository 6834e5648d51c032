package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import java.util.Map;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.wizard.IWizard;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** A modeless, resizable window whose pages also get the room of the progress bar while nothing runs. */
final class WizardWindow extends WizardDialog {
    WizardWindow(@Nullable Shell parent, IWizard wizard) {
        super(parent, wizard);
        setShellStyle(SWT.SHELL_TRIM);
        setHelpAvailable(false);
        setBlockOnOpen(false);
    }

    @Override
    protected void configureShell(Shell shell) {
        super.configureShell(shell);
        shell.setImage(Icons.application());
    }

    /** JFace's own labels are translated only where its language packs are installed. */
    @Override
    protected void createButtonsForButtonBar(Composite parent) {
        super.createButtonsForButtonBar(parent);
        Map.of(
                        IDialogConstants.BACK_ID,
                        "back",
                        IDialogConstants.NEXT_ID,
                        "next",
                        IDialogConstants.FINISH_ID,
                        "finish",
                        IDialogConstants.CANCEL_ID,
                        "cancel")
                .forEach((id, key) -> getButton(id).setText(text(key)));
    }

    /** Before the last page, Finish only leads there. */
    @Override
    public void updateButtons() {
        super.updateButtons();
        getButton(IDialogConstants.FINISH_ID)
                .setText(text(getCurrentPage() instanceof SummaryPage ? "finish" : "finish.later"));
    }

    @Override
    protected Control createDialogArea(Composite parent) {
        Control area = super.createDialogArea(parent);
        if (getProgressMonitor() instanceof Control bar && bar.getLayoutData() instanceof GridData room) {
            room.exclude = true;
            Listener giveRoom = event -> {
                room.exclude = event.type == SWT.Hide;
                bar.requestLayout();
            };
            bar.addListener(SWT.Show, giveRoom);
            bar.addListener(SWT.Hide, giveRoom);
        }
        return area;
    }
}
