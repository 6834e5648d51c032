package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.wizard.Preview;
import java.util.Comparator;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;

/** A table's DDL beside its diagnostics. Choosing a diagnostic shows its column. */
final class DdlTab implements PreviewTab {
    private final SqlView ddl;
    private final Grid<DiagnosticGroup> diagnostics;
    private final StyledText explanation;
    private List<Column> columns = List.of();

    DdlTab(Composite parent) {
        SashForm sides = new SashForm(parent, SWT.HORIZONTAL);
        Controls.grow(sides);
        ddl = new SqlView(sides, "tab.ddl");
        SashForm right = new SashForm(sides, SWT.VERTICAL);
        diagnostics = new Grid<DiagnosticGroup>(right, "ddl.diagnostics", SWT.SINGLE)
                .column(text("ddl.diagnostics"), SWT.LEFT, 10, 1, DdlTab::headline)
                .icon(group -> Icons.of(group.first().severity()));
        explanation = Controls.prose(right, "ddl.explanation");
        sides.setWeights(62, 38);
        right.setWeights(55, 45);
        diagnostics.onSelect(() -> {
            explain();
            diagnostics.selected().ifPresent(group -> reveal(group.first().field()));
        });
    }

    private static String headline(DiagnosticGroup group) {
        Diagnostic first = group.first();
        String more = group.members().size() > 1 ? " (+" + (group.members().size() - 1) + ")" : "";
        return first.field().isEmpty() ? first.cause() : first.field() + more + ": " + first.cause();
    }

    @Override
    public void show(Preview preview, TablePlan table) {
        columns = table.columns();
        ddl.show(preview.plan().script(table));
        diagnostics.show(DiagnosticGroup.of(preview.diagnostics(table)), DdlTab::headline);
        explain();
    }

    @Override
    public void load() {
        ddl.scrollToTop();
    }

    private void explain() {
        explanation.setText(diagnostics
                .selected()
                .map(group -> text(
                                "severity." + group.first().severity(),
                                group.first().code().name()) + "\n" + group.message())
                .orElse(text("ddl.clean")));
    }

    /** A field inside an object that is stored whole is shown by that object's column. */
    private void reveal(String field) {
        columns.stream()
                .filter(column -> field.equals(column.path()) || field.startsWith(column.path() + "."))
                .max(Comparator.comparingInt(column -> column.path().length()))
                .ifPresent(column -> ddl.reveal(Sql.name(column.name())));
    }
}
