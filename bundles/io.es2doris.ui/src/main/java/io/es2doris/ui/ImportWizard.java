package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Host;
import io.es2doris.core.wizard.Preview;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.wizard.IWizardPage;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** Import from Elasticsearch: source, indices, preview and copy. Finish hands the job to a {@link RunWindow}. */
public class ImportWizard extends Wizard {
    private static final int WIDTH_IN_CHARACTERS = 165;
    private static final int HEIGHT_IN_LINES = 36;

    private @Nullable Draft draft;

    /** For a host that arrives later, through {@link #init}. */
    protected ImportWizard() {
        setWindowTitle(text("title"));
        setNeedsProgressMonitor(true);
    }

    public ImportWizard(Host host) {
        this(new Draft(host));
    }

    /** Goes on with what was entered before. */
    ImportWizard(Draft draft) {
        this();
        this.draft = draft;
    }

    /** To be called before the pages are added. */
    protected final void init(Host host) {
        draft = new Draft(host);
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
        return new Point(
                Math.min(pixels.convertWidthInCharsToPixels(WIDTH_IN_CHARACTERS), screen.width - frame / 4),
                Math.min(pixels.convertHeightInCharsToPixels(HEIGHT_IN_LINES), screen.height - frame));
    }

    private Draft draft() {
        return Objects.requireNonNull(draft, "init was not called");
    }

    @Override
    public void addPages() {
        addPage(new SourcePage(draft()));
        addPage(new IndicesPage(draft()));
        addPage(new PreviewPage(draft()));
        addPage(new CopyPage(draft()));
    }

    @Override
    public @Nullable IWizardPage getNextPage(IWizardPage page) {
        return page instanceof PreviewPage && !draft().copies() ? null : super.getNextPage(page);
    }

    /** The defaults need no later page, so the wizard can finish as soon as an index is ticked. */
    @Override
    public boolean canFinish() {
        IWizardPage page = getContainer().getCurrentPage();
        return page != null
                && !(page instanceof SourcePage)
                && page.isPageComplete()
                && draft().target().isPresent();
    }

    @Override
    public boolean performFinish() {
        DraftPage page = (DraftPage) getContainer().getCurrentPage();
        Optional<Preview> checked = page.fetch(draft()::checkedPreview);
        if (checked.isEmpty()) {
            return false;
        }
        Preview preview = checked.get();
        if (preview.blocker().isPresent() || page instanceof IndicesPage && preview.deservesALook()) {
            getContainer().showPage(getPage(PreviewPage.NAME));
            return false;
        }
        if (!Questions.confirm(getShell(), preview.confirmations())) {
            return false;
        }
        RunWindow.inPlaceOf(getShell(), draft()).start(preview.run());
        return true;
    }
}
