package io.es2doris.dbeaver;

import io.es2doris.core.wizard.Draft;
import io.es2doris.ui.ImportWizard;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.IImportWizard;
import org.eclipse.ui.IWorkbench;

/** The wizard as File > Import opens it. */
public final class FileImportWizard extends ImportWizard implements IImportWizard {
    @Override
    public void init(IWorkbench workbench, IStructuredSelection selection) {
        init(new Draft(new DBeaverHost(Clicked.in(selection))), MigrationsView::show);
    }
}
