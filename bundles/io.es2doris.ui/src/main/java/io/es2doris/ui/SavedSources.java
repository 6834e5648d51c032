package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.wizard.RememberedChoices;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;

/** The row of the source page in which a source is saved under a name, and chosen again. */
final class SavedSources {
    private final DraftPage page;
    private final RememberedChoices remembered;
    private final Combo names;
    private final Button forget;

    /** @param parent a grid of two columns */
    SavedSources(Composite parent, DraftPage page) {
        this.page = page;
        remembered = page.draft.remembered();
        Controls.label(parent, "saved.sources");
        Composite row = Controls.cell(parent, 3);
        names = new Combo(row, SWT.READ_ONLY);
        Controls.name(names, "saved.sources");
        Controls.stretch(names, 20);
        names.addListener(SWT.Selection, event -> {
            String name = names.getText();
            page.reloadAfter(progress -> remembered.useSource(name));
        });
        Controls.push(row, "saved.save", this::save);
        forget = Controls.push(row, "saved.forget", () -> page.reloadAfter(progress -> remembered.forgetSource()));
    }

    void load() {
        names.setItems(remembered.sourceNames().toArray(String[]::new));
        remembered.sourceName().ifPresent(name -> names.select(names.indexOf(name)));
        names.setEnabled(names.getItemCount() > 0);
        forget.setEnabled(remembered.sourceName().isPresent());
    }

    private void save() {
        Prompt prompt = new Prompt(
                page.getShell(), text("saved.name"), remembered.sourceName().orElse(""));
        if (remembered.canKeepSecrets()) {
            prompt.withOption(text("saved.withSecrets"));
        }
        prompt.ask()
                .ifPresent(name ->
                        page.reloadAfter(progress -> remembered.saveSource(name.strip(), prompt.isOptionChosen())));
    }
}
