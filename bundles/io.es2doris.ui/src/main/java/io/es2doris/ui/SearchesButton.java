package io.es2doris.ui;

import org.eclipse.swt.widgets.Composite;

/** Lets a file of searches shape the tables. */
final class SearchesButton {
    private SearchesButton() {}

    static void add(Composite parent, DraftPage page) {
        Controls.push(parent, "searches.import", () -> Browse.file(page.getShell())
                        .flatMap(file -> page.fetch(progress -> page.draft.importSearches(file, progress)))
                        .ifPresent(report -> {
                            page.reload();
                            page.report(report);
                        }))
                .setToolTipText(Messages.text("searches.import.hint"));
    }
}
