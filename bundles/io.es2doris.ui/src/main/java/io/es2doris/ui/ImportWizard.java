package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.ImportSummary;
import io.es2doris.core.wizard.Preview;
import io.es2doris.core.wizard.TableSummary;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.wizard.IWizardPage;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** Import from Elasticsearch: source, indices, preview, copy and summary. Finish hands the job to the Migrations view. */
public class ImportWizard extends Wizard {
    private static final int WIDTH_IN_CHARACTERS = 160;
    private static final int HEIGHT_IN_LINES = 36;
    private static final int STEPS_IN_CHARACTERS = 22;

    private @Nullable Draft draft;
    private @Nullable Supplier<MigrationsPanel> view;
    private boolean skipsToPreview;

    /** For a host that arrives later, through {@link #init}. */
    protected ImportWizard() {
        setWindowTitle(text("title"));
        setNeedsProgressMonitor(true);
    }

    /** @param view brings the Migrations view to the front */
    public ImportWizard(Draft draft, Supplier<MigrationsPanel> view) {
        this();
        init(draft, view);
    }

    /** To be called before the pages are added. */
    protected final void init(Draft given, Supplier<MigrationsPanel> migrations) {
        draft = given;
        view = migrations;
    }

    /** For a draft that has its source and indices: it goes on to the preview by itself, if nothing is in the way. */
    public final ImportWizard atPreview() {
        skipsToPreview = true;
        return this;
    }

    /** Opens it in a modeless window, so that an SQL console opened from it can be used. Returns at once. */
    public final WizardDialog open(@Nullable Shell parent) {
        WizardDialog dialog = new WizardWindow(parent, this);
        dialog.open();
        return dialog;
    }

    /** Large enough for DDL, yet within the screen. */
    static Point pageSize(Control page) {
        PixelConverter pixels = new PixelConverter(page);
        Rectangle screen = page.getMonitor().getClientArea();
        int frame = pixels.convertHeightInCharsToPixels(12);
        int steps = pixels.convertWidthInCharsToPixels(STEPS_IN_CHARACTERS);
        return new Point(
                Math.min(pixels.convertWidthInCharsToPixels(WIDTH_IN_CHARACTERS), screen.width - steps - frame / 4),
                Math.min(pixels.convertHeightInCharsToPixels(HEIGHT_IN_LINES), screen.height - frame));
    }

    private Draft draft() {
        return Objects.requireNonNull(draft, "init was not called");
    }

    @Override
    public void addPages() {
        Stream.of(
                        new SourcePage(draft()),
                        new IndicesPage(draft()),
                        new PreviewPage(draft()),
                        new CopyPage(draft()),
                        new SummaryPage(draft()))
                .forEach(this::addPage);
    }

    final List<DraftPage> steps() {
        return Stream.of(getPages()).map(DraftPage.class::cast).toList();
    }

    private List<DraftPage> stepsInUse() {
        return steps().stream()
                .filter(page -> !(page instanceof CopyPage) || draft().copies())
                .filter(page ->
                        !(page instanceof SummaryPage) || draft().target().isPresent())
                .toList();
    }

    @Override
    public @Nullable IWizardPage getNextPage(IWizardPage page) {
        return stepsInUse().stream()
                .filter(other -> isBefore(page, other))
                .findFirst()
                .orElse(null);
    }

    @Override
    public @Nullable IWizardPage getPreviousPage(IWizardPage page) {
        return stepsInUse().stream()
                .filter(other -> isBefore(other, page))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    private boolean isBefore(IWizardPage one, IWizardPage other) {
        List<IWizardPage> pages = List.of(getPages());
        return pages.indexOf(one) < pages.indexOf(other);
    }

    /** The defaults need no later page, so any can be reached as soon as an index is ticked. */
    final boolean canGo(DraftPage from, DraftPage to) {
        boolean onward = isBefore(from, to)
                && from.isPageComplete()
                && (!(from instanceof SourcePage) || to instanceof IndicesPage);
        return stepsInUse().contains(to) && (onward || isBefore(to, from));
    }

    final boolean goTo(DraftPage to) {
        DraftPage from = (DraftPage) getContainer().getCurrentPage();
        boolean reached = canGo(from, to) && (isBefore(to, from) || from.attempt(to::prepare));
        if (reached) {
            getContainer().showPage(to);
        }
        return reached;
    }

    /** Called once the first page is on view. */
    final void opened() {
        if (skipsToPreview && goTo(steps().get(1))) {
            goTo((DraftPage) getPage(PreviewPage.NAME));
        }
    }

    /** One who came only for the view need not close the wizard too. */
    final void showMigrations() {
        MigrationsPanel panel = Objects.requireNonNull(view).get();
        draft().target().ifPresent(panel::choose);
        if (!draft().isEdited() && getContainer().getCurrentPage() instanceof SourcePage) {
            getShell().close();
        }
    }

    final boolean canFinishFrom(DraftPage page) {
        return !(page instanceof SourcePage)
                && page.isPageComplete()
                && draft().target().isPresent();
    }

    @Override
    public boolean canFinish() {
        return getContainer().getCurrentPage() instanceof DraftPage page && canFinishFrom(page);
    }

    /** Nothing runs that the last page has not shown. */
    @Override
    public boolean performFinish() {
        if (!(getContainer().getCurrentPage() instanceof SummaryPage summary)) {
            if (goTo(steps().get(steps().size() - 1))
                    && draft().lastPreview().blocker().isPresent()) {
                goTo((DraftPage) getPage(PreviewPage.NAME));
            }
            return false;
        }
        List<TableSummary> shown = ImportSummary.of(draft().lastPreview()).tables();
        if (!summary.reloadAfter(summary::prepare) || !summary.isPageComplete()) {
            return false;
        }
        Preview preview = draft().lastPreview();
        if (!ImportSummary.of(preview).tables().equals(shown)) {
            summary.inform(text("summary.changed"));
            return false;
        }
        if (!Questions.confirm(getShell(), preview.confirmations())) {
            return false;
        }
        Objects.requireNonNull(view).get().start(preview);
        return true;
    }

    @Override
    public boolean performCancel() {
        return !draft().isEdited() || Questions.discard(getShell());
    }
}
