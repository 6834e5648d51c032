package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.wizard.Notice;
import io.es2doris.core.wizard.Preview;
import java.util.Comparator;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** A table's DDL beside its diagnostics. Choosing a diagnostic shows its column. */
final class DdlTab implements PreviewTab {
    private final SqlView ddl;
    private final NoticeText diagnostics;
    private List<Column> columns = List.of();

    DdlTab(Composite parent) {
        SashForm sides = new SashForm(parent, SWT.HORIZONTAL);
        Controls.grow(sides);
        ddl = new SqlView(sides, "tab.ddl");
        diagnostics = NoticeText.boxed(sides, "ddl.diagnostics");
        sides.setWeights(62, 38);
        diagnostics.onChoose(notice -> reveal(notice.field()));
    }

    @Override
    public void show(Preview preview, TablePlan table) {
        columns = table.columns();
        ddl.show(preview.plan().script(table));
        List<Notice> notices = preview.notices(table);
        diagnostics.show(notices.isEmpty() ? List.of(Notice.note(text("ddl.clean"))) : notices);
    }

    @Override
    public void load() {
        ddl.scrollToTop();
    }

    /** A field inside an object that is stored whole is shown by that object's column. */
    private void reveal(String field) {
        columns.stream()
                .filter(column -> Field.isWithin(field, column.path()))
                .max(Comparator.comparingInt(column -> column.path().length()))
                .ifPresent(column -> ddl.reveal(Sql.name(column.name())));
    }
}
