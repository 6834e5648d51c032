package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.IndexChoice;
import io.es2doris.core.wizard.ColumnRow;
import io.es2doris.core.wizard.Preview;
import io.es2doris.core.wizard.Settings;
import io.es2doris.core.wizard.TableEdits;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;

/** The column grid, and under it the inputs that edit the selected row. */
final class ColumnsTab implements PreviewTab {
    private static final String YES = "\u2713";

    private final Settings settings;
    private final Runnable changed;
    private final Text filter;
    private final Grid<ColumnRow> grid;
    private final Fields fields;
    private final Text name;
    private final List<Control> inputs;
    private final Button array;
    private final Button key;
    private final Button flatten;
    private final Button childTable;
    private final SqlView definition;
    private Optional<TableEdits> edits = Optional.empty();
    private List<ColumnRow> rows = List.of();
    private Optional<Key<?>> editing = Optional.empty();

    ColumnsTab(Composite parent, Settings settings, Runnable changed) {
        this.settings = settings;
        this.changed = changed;
        fields = new Fields(settings, changed, this::forSelectedColumn, this::hint);
        Composite top = Controls.row(parent, 6);
        filter = Controls.filter(top, "columns.filter", typed -> showRows());
        array = flag(top, "columns.isArray", TableEdits::array);
        key = flag(top, "columns.isKey", TableEdits::useAsKey);
        flatten = flag(top, "columns.flatten", TableEdits::flatten);
        childTable = flag(top, "columns.childTable", TableEdits::childTable);
        grid = new Grid<ColumnRow>(parent, "tab.columns", SWT.CHECK | SWT.SINGLE)
                .column(text("columns.field"), SWT.LEFT, 20, 3, ColumnRow::path)
                .column(text("columns.sourceType"), SWT.LEFT, 12, 0, ColumnRow::sourceType)
                .column(text("columns.examples"), SWT.LEFT, 12, 3, row -> String.join(", ", row.examples()))
                .column(text("columns.name"), SWT.LEFT, 14, 2, ColumnRow::place)
                .column(text("columns.type"), SWT.LEFT, 25, 2, ColumnRow::dorisType)
                .column(text("columns.array"), SWT.CENTER, 6, 0, row -> row.isArray() ? YES : "")
                .column(text("columns.key"), SWT.CENTER, 6, 0, row -> row.key() ? YES : "")
                .column(text("columns.index"), SWT.LEFT, 10, 0, ColumnRow::index);
        Controls.grow(grid.control());
        grid.enterFrom(filter);
        Composite editor = Controls.row(parent, 8);
        name = fields.line(editor, TableKeys.COLUMN_NAME);
        inputs = List.of(
                name,
                fields.suggesting(editor, TableKeys.COLUMN_TYPE, TableEdits::typeSuggestions),
                fields.choice(editor, TableKeys.COLUMN_INDEX, List.of(IndexChoice.values())),
                fields.line(editor, TableKeys.COLUMN_COMMENT));
        Controls.stretch(inputs.get(1), 26);
        Controls.stretch(inputs.get(2), 18);
        definition = new SqlView(parent, "columns.definition");
        Controls.wide(parent).hint(200, SWT.DEFAULT).applyTo(definition.control());
        grid.onSelect(this::showSelection);
        grid.table().addListener(SWT.DefaultSelection, event -> name.setFocus());
        grid.ticks(ColumnRow::isIncluded, (ticked, on) -> {
            edits.ifPresent(table -> ticked.forEach(row -> table.include(row, on)));
            changed.run();
        });
    }

    private interface Flag {
        void set(TableEdits table, ColumnRow row, boolean on);
    }

    private Button flag(Composite parent, String label, Flag flag) {
        Button box = new Button(parent, SWT.CHECK);
        box.setText(text(label));
        box.addListener(SWT.Selection, event -> {
            edits.ifPresent(table -> grid.selected().ifPresent(row -> flag.set(table, row, box.getSelection())));
            fields.load();
            changed.run();
        });
        return box;
    }

    private Key<?> forSelectedColumn(Key<?> columnKey) {
        return edits.<Key<?>>flatMap(table -> grid.selected().map(row -> table.key(columnKey, row)))
                .orElse(columnKey);
    }

    private String hint(Key<?> columnKey) {
        return edits.flatMap(table -> grid.selected().map(row -> table.hint(columnKey, row)))
                .orElseGet(columnKey::hint);
    }

    @Override
    public void show(Preview preview, TablePlan table) {
        edits = Optional.of(new TableEdits(settings, table));
        rows = ColumnRow.of(table, preview.plan().profile(table));
        showRows();
    }

    @Override
    public Optional<Diagnostic> problem() {
        return fields.problem();
    }

    @Override
    public int leastHeight() {
        return 19;
    }

    private void showRows() {
        String wanted = filter.getText();
        grid.show(rows.stream().filter(row -> row.matches(wanted)).toList(), ColumnRow::path);
        showSelection();
    }

    private void showSelection() {
        Optional<ColumnRow> row = grid.selected();
        Optional<Key<?>> selected = Optional.of(forSelectedColumn(TableKeys.COLUMN_NAME));
        // Loading the row that is being edited would overwrite what is half typed.
        if (!selected.equals(editing)) {
            editing = selected;
            boolean hadProblem = problem().isPresent();
            fields.load();
            if (hadProblem) {
                changed.run();
            }
        }
        inputs.forEach(
                input -> input.setEnabled(row.filter(ColumnRow::isEditable).isPresent()));
        fields.showHints();
        showFlag(array, ColumnRow::canBeArray, ColumnRow::isArray);
        showFlag(key, shown -> shown.column().isPresent() && shown.childTable().isEmpty(), ColumnRow::key);
        showFlag(flatten, ColumnRow::canFlatten, ColumnRow::flattened);
        showFlag(childTable, ColumnRow::canHaveChildTable, ColumnRow::hasChildTable);
        definition.show(row.flatMap(ColumnRow::column).map(CreateTable::column).orElse(""));
    }

    private void showFlag(Button box, Predicate<ColumnRow> applies, Predicate<ColumnRow> isOn) {
        box.setEnabled(grid.selected().filter(applies).isPresent());
        box.setSelection(grid.selected().filter(isOn).isPresent());
    }
}
