package io.es2doris.ui;

import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.wizard.Preview;
import io.es2doris.core.wizard.Settings;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** How the table that is already in Doris compares with the plan, and what may be done about it. */
final class ExistingTab implements PreviewTab {
    private final Fields fields;
    private final StyledText verdict;
    private final SqlView statements;
    private final Button alter;
    private final Button replace;

    ExistingTab(Composite parent, Settings settings, Runnable changed) {
        fields = new Fields(settings, changed);
        verdict = Controls.prose(parent, "tab.existing");
        Controls.grow(verdict);
        statements = new SqlView(parent, "existing.statements");
        Controls.grow(statements.control());
        alter = fields.check(parent, JobKeys.ALTER);
        replace = fields.check(parent, CutoverKeys.ENABLED);
    }

    @Override
    public void show(Preview preview, TablePlan table) {
        verdict.setText(preview.verdict(table));
        String sql = preview.alterScript(table);
        statements.show(sql);
        Controls.show(statements.control(), !sql.isEmpty());
        Controls.show(alter, !sql.isEmpty());
        Controls.show(replace, preview.offersReplacing(table));
    }

    @Override
    public void load() {
        fields.load();
    }
}
