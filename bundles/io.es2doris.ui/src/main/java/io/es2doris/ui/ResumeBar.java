package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.Key;
import io.es2doris.core.wizard.Recollection;
import io.es2doris.core.wizard.Settings;
import io.es2doris.core.wizard.UnfinishedCopy;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;

/** Offers the copies that were stopped. It is there only if there are some. */
final class ResumeBar {
    private final DraftPage page;
    private final Recollection recollection;
    private final Composite bar;
    private final Combo copies;

    ResumeBar(Composite parent, DraftPage page) {
        this.page = page;
        recollection = page.draft.recollection();
        bar = Controls.row(parent, 5);
        new Label(bar, SWT.NONE).setImage(Icons.of(Severity.NOTE));
        Controls.label(bar, "resume.copies");
        copies = new Combo(bar, SWT.READ_ONLY);
        Controls.stretch(copies, 20);
        Controls.push(bar, "resume.resume", () -> resume(selected()));
        Controls.push(bar, "resume.forget", () -> forget(selected()));
        Controls.wide(bar).applyTo(new Label(bar, SWT.SEPARATOR | SWT.HORIZONTAL));
    }

    void load() {
        copies.setItems(recollection.unfinished().stream()
                .map(UnfinishedCopy::description)
                .toArray(String[]::new));
        copies.select(0);
        Controls.show(bar, copies.getItemCount() > 0);
    }

    private UnfinishedCopy selected() {
        return recollection.unfinished().get(copies.getSelectionIndex());
    }

    private void resume(UnfinishedCopy copy) {
        page.fetch(progress -> recollection.jobOf(copy))
                .filter(settings -> copy.missingSecrets(settings.job()).stream().allMatch(key -> askFor(key, settings)))
                .filter(settings -> Questions.confirm(page.getShell(), copy.confirmations()))
                .ifPresent(settings -> {
                    Shell wizard = page.getShell();
                    RunWindow.inPlaceOf(wizard, page.draft).start(copy.resume(settings.job(), page.draft.host()));
                    wizard.close();
                });
    }

    private boolean askFor(Key<?> secret, Settings settings) {
        String label = secret.path().get(0).equals("source")
                ? text("resume.secret", settings.address()) + "\n\n" + secret.label()
                : secret.toString();
        Optional<String> typed = new Prompt(page.getShell(), label, "").masked().ask();
        typed.ifPresent(value -> settings.type(secret, value));
        return typed.isPresent();
    }

    private void forget(UnfinishedCopy copy) {
        if (Questions.confirm(page.getShell(), copy.forgetting())) {
            page.reloadAfter(progress -> recollection.forget(copy));
        }
    }
}
