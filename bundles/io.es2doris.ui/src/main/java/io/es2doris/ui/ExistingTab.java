package io.es2doris.ui;

import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Preview;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** How the table that is already in Doris compares with the plan, and what may be done about it. */
final class ExistingTab implements PreviewTab {
    private final Fields fields;
    private final NoticeText verdict;
    private final SqlView statements;
    private final Button alter;
    private final Button replace;
    private Optional<TablePlan> shown = Optional.empty();

    ExistingTab(Composite parent, Draft draft, Runnable changed) {
        fields = new Fields(draft.settings(), changed);
        verdict = NoticeText.boxed(parent, "tab.existing");
        Controls.grow(verdict.control());
        statements = new SqlView(parent, "existing.statements");
        Controls.grow(statements.control());
        alter = fields.check(parent, JobKeys.ALTER);
        replace = new Button(parent, SWT.CHECK);
        replace.setText(CutoverKeys.ENABLED.label());
        replace.setToolTipText(CutoverKeys.ENABLED.hint());
        replace.addListener(SWT.Selection, event -> {
            shown.ifPresent(table -> draft.replace(table, replace.getSelection()));
            changed.run();
        });
    }

    @Override
    public void show(Preview preview, TablePlan table) {
        shown = Optional.of(table);
        verdict.show(preview.verdict(table));
        String sql = preview.alterScript(table);
        statements.show(sql);
        Controls.show(statements.control(), !sql.isEmpty());
        Controls.show(alter, !sql.isEmpty());
        Controls.show(replace, preview.offersReplacing(table));
        replace.setSelection(preview.replaces(table));
    }

    @Override
    public void load() {
        fields.load();
    }
}
