package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.export.Export;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.RunReport;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.util.Policy;
import org.eclipse.jface.wizard.IWizardPage;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;

/** What the pages share: the draft, a body that scrolls rather than clips, and slow work off the UI thread. */
abstract class DraftPage extends WizardPage {
    /** Slow work on the draft. */
    @FunctionalInterface
    interface Work {
        void run(Progress progress) throws MigrationException;
    }

    @FunctionalInterface
    interface Query<T> {
        T run(Progress progress) throws MigrationException;
    }

    @FunctionalInterface
    interface Writer {
        void write(Path file) throws MigrationException;
    }

    protected final Draft draft;

    DraftPage(String name, Draft draft) {
        super(name, text(name + ".title"), Icons.BANNER);
        this.draft = draft;
        setDescription(text(name + ".description"));
    }

    /** A page's controls are made when it is first shown, and show the draft anew each time that it is. */
    interface View {
        /** Shows the draft. */
        void load();

        /** What keeps the user on this page. */
        Optional<Diagnostic> problem();

        /** What the user should know, though it does not keep them here. */
        default Optional<Diagnostic> warning() {
            return Optional.empty();
        }

        /** A failure in the words of this page. */
        default Diagnostic reworded(Diagnostic failure) {
            return failure;
        }

        /** Puts the cursor where typing starts; false to leave that to the first control. */
        default boolean focus() {
            return false;
        }
    }

    private @Nullable View view;

    abstract View createView(Composite body);

    /** Whether enough has been entered to go on. A gap is no error: the page's description says what to enter. */
    boolean isFilledIn() {
        return true;
    }

    /** Does what the next page needs; false to stay. */
    boolean leave() {
        return true;
    }

    @Override
    public void createControl(Composite parent) {
        Scroller scroller = new Scroller(parent, 8);
        scroller.prefer(ImportWizard.pageSize(scroller));
        setControl(scroller);
    }

    @Override
    public void setVisible(boolean visible) {
        if (visible) {
            reload();
            Controls.later(getShell().getDisplay(), getControl(), this::focus);
        }
        super.setVisible(visible);
    }

    final void focus() {
        if (view != null && !view.focus()) {
            getControl().setFocus();
        }
    }

    /** Shows the draft again, after something other than typing has changed it. */
    final void reload() {
        Scroller scroller = (Scroller) getControl();
        if (view == null) {
            view = createView(scroller.body());
        }
        view.load();
        scroller.reflow();
        changed();
    }

    /** Runs work that may change the draft even if it then fails. */
    final boolean reloadAfter(Work work) {
        Optional<MigrationException> failure = failureOf(work);
        reload();
        failure.ifPresent(this::show);
        return failure.isEmpty();
    }

    final void changed() {
        setErrorMessage(problem().map(Diagnostic::message).orElse(null));
        Optional<Diagnostic> warning = view == null ? Optional.empty() : view.warning();
        setMessage(warning.map(Diagnostic::message).orElse(null), warning.isPresent() ? WARNING : NONE);
        if (isCurrentPage()) {
            getContainer().updateButtons();
        }
    }

    private Optional<Diagnostic> problem() {
        return view == null ? Optional.empty() : view.problem();
    }

    @Override
    public boolean isPageComplete() {
        return isFilledIn() && problem().isEmpty();
    }

    /** JFace's own test would call {@link #getNextPage}, and so start its work. */
    @Override
    public boolean canFlipToNextPage() {
        return isPageComplete() && super.getNextPage() != null;
    }

    @Override
    public @Nullable IWizardPage getNextPage() {
        return leave() ? super.getNextPage() : null;
    }

    final void inform(String message) {
        setErrorMessage(null);
        setMessage(message, INFORMATION);
    }

    final void report(RunReport report) {
        inform(report.headline());
        if (!report.remark().isEmpty()) {
            Questions.tell(getShell(), report.headline(), report.remark());
        }
    }

    /** Asks where, and writes there. Gives the file if it was written. */
    final Optional<Path> save(String suggestedName, Writer writer) {
        Optional<Path> saved = Browse.newFile(getShell(), suggestedName)
                .filter(file -> attempt(progress -> {
                    Export.refuseOverwritingInput(draft.job(), file);
                    writer.write(file);
                }));
        saved.ifPresent(file -> inform(text("export.saved", file)));
        return saved;
    }

    /** Runs work with a progress bar and a cancel button, and shows why it failed, if it did. */
    final boolean attempt(Work work) {
        Optional<MigrationException> failure = failureOf(work);
        failure.ifPresent(this::show);
        return failure.isEmpty();
    }

    /** The same for work with an answer, which is missing if it failed. */
    final <T> Optional<T> fetch(Query<T> query) {
        AtomicReference<@Nullable T> answer = new AtomicReference<>();
        attempt(progress -> answer.set(query.run(progress)));
        return Optional.ofNullable(answer.get());
    }

    final void show(MigrationException failure) {
        Diagnostic shown = view == null ? failure.diagnostic() : view.reworded(failure.diagnostic());
        setErrorMessage(failure.is(GeneralCode.CANCELLED) ? null : Texts.oneLine(shown.message()));
    }

    final Optional<MigrationException> failureOf(Work work) {
        Display display = getShell().getDisplay();
        try {
            getContainer().run(true, true, monitor -> {
                try {
                    work.run(new MonitorProgress(monitor));
                } catch (MigrationException e) {
                    throw new InvocationTargetException(e);
                }
            });
            return Optional.empty();
        } catch (InvocationTargetException e) {
            return Optional.of(
                    e.getCause() instanceof MigrationException failure ? failure : unexpected(e.getTargetException()));
        } catch (InterruptedException e) {
            return Optional.of(GeneralCode.CANCELLED.failure(""));
        } finally {
            Controls.later(display, getControl(), this::regainFocus);
        }
    }

    /** After a file dialog JFace has no focus to restore. The keyboard would be dead, except that Enter would press Finish. */
    private void regainFocus() {
        Control focused = getShell().getDisplay().getFocusControl();
        if (isCurrentPage() && (focused == null || focused.equals(getShell()) || !focused.isVisible())) {
            focus();
        }
    }

    /** A fault of ours: logged with its stack, and told to the user like any other failure. */
    static MigrationException unexpected(Throwable fault) {
        Policy.getLog().log(new Status(IStatus.ERROR, DraftPage.class.getPackageName(), fault.toString(), fault));
        return GeneralCode.INTERNAL_ERROR.failure("", fault).causedBy(fault);
    }

    /** Enter in an input would press the default button, which on later pages is Finish. */
    static void ignoreEnter(Composite body) {
        body.addTraverseListener(event -> {
            if (event.detail == SWT.TRAVERSE_RETURN) {
                event.detail = SWT.TRAVERSE_NONE;
                event.doit = true;
            }
        });
    }
}
