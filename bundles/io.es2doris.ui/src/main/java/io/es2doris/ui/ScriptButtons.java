package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.wizard.Host;
import org.eclipse.swt.widgets.Composite;

/** The DDL of all tables, for the clipboard, a file or the host's console. */
final class ScriptButtons {
    private final DraftPage page;

    ScriptButtons(Composite parent, DraftPage page) {
        this.page = page;
        Controls.push(parent, "export.copy", this::copy);
        Controls.push(parent, "export.sql", () -> page.save("tables.sql", file -> TextFiles.write(file, script())));
        page.draft.host().console().ifPresent(console -> Controls.push(parent, "export.console", () -> open(console)));
    }

    /** Planned anew, since the one on view may be an edit behind. */
    private String script() throws MigrationException {
        return page.draft.planner().get().script();
    }

    private void copy() {
        page.fetch(progress -> script()).ifPresent(sql -> {
            Controls.copyToClipboard(page.getControl(), sql);
            page.inform(text("export.copied"));
        });
    }

    private void open(Host.Console console) {
        page.fetch(progress -> script()).ifPresent(sql -> {
            try {
                console.open(page.draft.requireTarget(), text("title"), sql);
                page.inform(text("export.opened"));
            } catch (MigrationException e) {
                page.show(e);
            }
        });
    }
}
