package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.export.Export;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.DraftFiles;
import io.es2doris.core.wizard.DraftReader;
import io.es2doris.core.wizard.FileReport;
import io.es2doris.core.wizard.Notice;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.util.Policy;
import org.eclipse.jface.wizard.IWizardPage;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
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
    interface Importer {
        FileReport read(Path file, Progress progress) throws MigrationException;
    }

    @FunctionalInterface
    interface Writer {
        void write(Path file) throws MigrationException;
    }

    final Draft draft;
    final DraftReader reader;
    final DraftFiles files;

    DraftPage(String name, Draft draft) {
        super(name, text(name + ".title"), Icons.BANNER);
        this.draft = draft;
        reader = new DraftReader(draft);
        files = new DraftFiles(draft);
        setDescription(text(name + ".description"));
    }

    /** A page's controls are made when it is first shown, and show the draft anew each time that it is. */
    interface View {
        /** Shows the draft. */
        void load();

        /** What keeps the user on this page. */
        Optional<Diagnostic> problem();

        /** What the user should know, though it does not keep them here. */
        default List<Notice> notices() {
            return List.of();
        }

        /** Puts the cursor where typing starts; false to leave that to the first control. */
        default boolean focus() {
            return false;
        }
    }

    /** The page's fixed parts. JFace's own message area has two lines, and cuts what is longer. */
    private record Frame(StepList steps, Scroller scroller, NoticeText messages) {}

    private @Nullable Frame frame;
    private @Nullable View view;

    abstract View createView(Composite body);

    /** Whether enough has been entered to go on. A gap is no error: the page's description says what to enter. */
    boolean isFilledIn() {
        return true;
    }

    /** Reads what this page shows, before the user arrives from an earlier one. */
    void prepare(Progress progress) throws MigrationException {}

    final ImportWizard wizard() {
        return (ImportWizard) getWizard();
    }

    private Frame frame() {
        return Objects.requireNonNull(frame);
    }

    @Override
    public void createControl(Composite parent) {
        Composite whole = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(3).spacing(0, 0).applyTo(whole);
        StepList steps = new StepList(whole, this);
        GridDataFactory.fillDefaults().applyTo(new Label(whole, SWT.SEPARATOR | SWT.VERTICAL));
        Composite main = new Composite(whole, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(main);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(main);
        Scroller scroller = new Scroller(main, 8);
        scroller.prefer(ImportWizard.pageSize(scroller));
        GridDataFactory.fillDefaults().grab(true, true).applyTo(scroller);
        NoticeText messages = NoticeText.inline(main);
        ((GridData) messages.control().getLayoutData()).horizontalIndent = 8;
        Controls.show(messages.control(), false);
        // The page's own inputs come before the steps in the order of the Tab key.
        whole.setTabList(new Control[] {main, whole.getChildren()[0]});
        frame = new Frame(steps, scroller, messages);
        setControl(whole);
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
            frame().scroller().setFocus();
        }
    }

    /** Shows the draft again, after something other than typing has changed it. */
    final void reload() {
        Scroller scroller = frame().scroller();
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
        say(Stream.concat(problem().map(Notice::of).stream(), view == null ? Stream.empty() : view.notices().stream())
                .distinct()
                .toList());
        frame().steps().update();
        if (isCurrentPage()) {
            getContainer().updateButtons();
        }
    }

    private void say(List<Notice> notices) {
        if (frame().messages().show(notices)) {
            Controls.show(frame().messages().control(), !notices.isEmpty());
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
        return super.getNextPage() instanceof DraftPage next && attempt(next::prepare) ? next : null;
    }

    /** Back leads to the step before, also after a jump. */
    @Override
    public @Nullable IWizardPage getPreviousPage() {
        return wizard().getPreviousPage(this);
    }

    final void inform(String message) {
        say(List.of(Notice.note(message)));
    }

    /** Asks for a file, reads it into the draft, and says what that changed. */
    final void importFile(Importer importer) {
        Browse.file(getShell())
                .flatMap(file -> fetch(progress -> importer.read(file, progress)))
                .ifPresent(report -> {
                    reload();
                    report(report);
                });
    }

    final void report(FileReport report) {
        inform(report.summary());
        if (!report.findings().isEmpty()) {
            Questions.tell(getShell(), report.summary(), report.findings());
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
    boolean attempt(Work work) {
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
        say(failure.is(GeneralCode.CANCELLED) ? List.of() : List.of(Notice.of(failure.diagnostic())));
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
