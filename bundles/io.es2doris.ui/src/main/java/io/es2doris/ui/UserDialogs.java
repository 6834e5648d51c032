package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.wizard.Confirmation;
import io.es2doris.core.wizard.Dialogs;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.QueryEditor;
import io.es2doris.core.wizard.SampleView;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;

/** The core's questions and read-outs as windows. */
public final class UserDialogs implements Dialogs {
    private final Display display;
    private final Supplier<Shell> parent;
    private final Supplier<MigrationsPanel> view;

    /** Both suppliers are called on the UI thread. The parent is asked for each time, since a run outlives windows. */
    public UserDialogs(Display display, Supplier<Shell> parent, Supplier<MigrationsPanel> view) {
        this.display = display;
        this.parent = parent;
        this.view = view;
    }

    /** A program that is closing declines. */
    private <T> Optional<T> ask(Function<Shell, Optional<T>> question) {
        return display.isDisposed()
                ? Optional.empty()
                : Objects.requireNonNullElse(display.syncCall(() -> question.apply(parent.get())), Optional.empty());
    }

    private void open(Consumer<Shell> window) {
        if (!display.isDisposed()) {
            display.asyncExec(() -> window.accept(parent.get()));
        }
    }

    @Override
    public boolean confirm(Confirmation question) {
        return ask(shell -> Optional.of(Questions.confirm(shell, question))).orElse(false);
    }

    @Override
    public Optional<Secret> secret(String question, boolean canKeep) {
        return ask(shell -> {
            Prompt prompt = new Prompt(shell, Messages.literal(question), "").masked();
            if (canKeep) {
                prompt.withOption(text("secret.keep"));
            }
            return prompt.ask().map(typed -> new Secret(typed, prompt.isOptionChosen()));
        });
    }

    @Override
    public Optional<Path> newFile(String suggestedName) {
        return ask(shell -> Browse.newFile(shell, suggestedName));
    }

    @Override
    public void tell(String message, String details) {
        open(shell -> Questions.tell(shell, message, details));
    }

    @Override
    public void show(String title, SampleView rows) {
        open(owner -> {
            Shell shell = new Shell(owner, SWT.SHELL_TRIM);
            shell.setText(title);
            shell.setImage(Icons.application());
            GridLayoutFactory.fillDefaults().margins(10, 10).applyTo(shell);
            new SampleTab(shell).show(rows);
            Button close = Controls.push(shell, "close", shell::close);
            GridDataFactory.swtDefaults().align(SWT.END, SWT.CENTER).applyTo(close);
            shell.setDefaultButton(close);
            Controls.openCentred(shell);
        });
    }

    @Override
    public void edit(Draft draft) {
        open(shell -> new ImportWizard(draft, view).atPreview().open(shell));
    }

    @Override
    public void translate(QueryEditor editor) {
        open(shell -> new QueryWindow(shell, editor).open());
    }

    @Override
    public MigrationException unexpected(Throwable fault) {
        return DraftPage.unexpected(fault);
    }
}
