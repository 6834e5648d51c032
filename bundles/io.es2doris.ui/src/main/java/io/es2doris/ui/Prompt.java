package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import java.util.Optional;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;

/** Asks for one line of text, which must not be blank. */
final class Prompt extends InputDialog {
    private int style;
    private Optional<String> option = Optional.empty();
    private boolean optionChosen;

    Prompt(Shell parent, String label, String initial) {
        super(parent, Questions.TITLE, label, initial, typed -> typed.isBlank() ? "" : null);
    }

    Prompt masked() {
        style = SWT.PASSWORD;
        return this;
    }

    /** Adds a check box, which starts off. */
    void withOption(String label) {
        option = Optional.of(label);
    }

    Optional<String> ask() {
        return open() == OK ? Optional.of(getValue()) : Optional.empty();
    }

    boolean isOptionChosen() {
        return optionChosen;
    }

    @Override
    protected int getInputTextStyle() {
        return super.getInputTextStyle() | style;
    }

    @Override
    protected void createButtonsForButtonBar(Composite parent) {
        super.createButtonsForButtonBar(parent);
        getButton(IDialogConstants.OK_ID).setText(text("ok"));
        getButton(IDialogConstants.CANCEL_ID).setText(text("cancel"));
    }

    @Override
    protected Control createDialogArea(Composite parent) {
        Composite area = (Composite) super.createDialogArea(parent);
        option.ifPresent(label -> {
            Button box = new Button(area, SWT.CHECK);
            box.setText(label);
            box.moveBelow(getText());
            box.addListener(SWT.Selection, event -> optionChosen = box.getSelection());
        });
        return area;
    }
}
