package io.es2doris.ui;

import io.es2doris.core.diagnostic.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnPixelData;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;

/** A table of values that makes only the rows in view, so that ten thousand cost no more than ten. */
final class Grid<T> {
    private final Table table;
    private final TableColumnLayout layout = new TableColumnLayout();
    private final List<Function<T, String>> cells = new ArrayList<>();
    private BiConsumer<T, TableItem> decoration = (row, item) -> {};
    private List<T> rows = List.of();

    Grid(Composite parent, String key, int style) {
        Composite frame = new Composite(parent, SWT.NONE);
        frame.setLayout(layout);
        table = new Table(frame, style | SWT.VIRTUAL | SWT.BORDER | SWT.FULL_SELECTION);
        table.setHeaderVisible(true);
        table.addListener(SWT.SetData, event -> fill((TableItem) event.item, event.index));
        Controls.name(table, key);
    }

    /** What the parent lays out. */
    Control control() {
        return table.getParent();
    }

    Table table() {
        return table;
    }

    /** @param weight its share of the spare width; 0 for none */
    Grid<T> column(String title, int style, int characters, int weight, Function<T, String> cell) {
        TableColumn column = new TableColumn(table, style);
        column.setText(title);
        int least = Math.max(Controls.width(table, characters), headerWidth(title));
        layout.setColumnData(column, weight == 0 ? new ColumnPixelData(least) : new ColumnWeightData(weight, least));
        cells.add(cell);
        return this;
    }

    /** Some themes set a header in bold. */
    private int headerWidth(String title) {
        GC measure = new GC(table);
        try {
            return measure.stringExtent(title).x * 6 / 5 + Controls.width(table, 2);
        } finally {
            measure.dispose();
        }
    }

    void removeColumns() {
        show(List.of());
        Stream.of(table.getColumns()).forEach(TableColumn::dispose);
        cells.clear();
    }

    Grid<T> icon(Function<T, Image> icon) {
        decoration = decoration.andThen((row, item) -> item.setImage(icon.apply(row)));
        return this;
    }

    /** For a grid made with {@code SWT.CHECK}. The space bar ticks the selected rows. */
    void ticks(Predicate<T> isTicked, BiConsumer<List<T>, Boolean> tick) {
        decoration = decoration.andThen((row, item) -> item.setChecked(isTicked.test(row)));
        table.addListener(SWT.Selection, event -> {
            if (event.detail == SWT.CHECK && event.item instanceof TableItem item) {
                tick.accept(List.of(rows.get(table.indexOf(item))), item.getChecked());
            }
        });
        table.addListener(SWT.KeyDown, event -> {
            if (event.character == ' ' && !selection().isEmpty()) {
                event.doit = false;
                tick.accept(selection(), !selection().stream().allMatch(isTicked));
            }
        });
    }

    /** The down arrow in the filter goes on into the rows. */
    void enterFrom(Text filter) {
        filter.addListener(SWT.KeyDown, event -> {
            if (event.keyCode == SWT.ARROW_DOWN) {
                event.doit = false;
                table.setFocus();
                if (selected().isEmpty()) {
                    select(row -> true);
                }
            }
        });
    }

    void onSelect(Runnable action) {
        table.addListener(SWT.Selection, event -> action.run());
    }

    void show(List<T> newRows) {
        rows = newRows;
        if (table.getItemCount() != rows.size()) {
            table.setItemCount(rows.size());
        }
        table.clearAll();
    }

    /** Shows the rows, and keeps the selection on the one that stands for the same thing, else on the first. */
    void show(List<T> newRows, Function<T, ?> identity) {
        Optional<?> before = selected().map(identity);
        show(newRows);
        if (!select(row -> before.equals(Optional.of(identity.apply(row))))) {
            select(row -> true);
        }
    }

    /** Selects all the rows that pass, and no other. */
    void selectAll(Predicate<T> wanted) {
        int[] found = IntStream.range(0, rows.size())
                .filter(at -> wanted.test(rows.get(at)))
                .toArray();
        if (!Arrays.equals(
                found, IntStream.of(table.getSelectionIndices()).sorted().toArray())) {
            table.setSelection(found);
        }
    }

    boolean select(Predicate<T> wanted) {
        OptionalInt found = IntStream.range(0, rows.size())
                .filter(at -> wanted.test(rows.get(at)))
                .findFirst();
        if (found.isPresent() && found.getAsInt() != table.getSelectionIndex()) {
            table.setSelection(found.getAsInt());
        }
        return found.isPresent();
    }

    List<T> rows() {
        return rows;
    }

    Optional<T> selected() {
        return selection().stream().findFirst();
    }

    List<T> selection() {
        return IntStream.of(table.getSelectionIndices())
                .filter(at -> at < rows.size())
                .mapToObj(rows::get)
                .toList();
    }

    private void fill(TableItem item, int index) {
        if (index >= 0 && index < rows.size()) {
            T row = rows.get(index);
            item.setText(
                    cells.stream().map(cell -> Texts.oneLine(cell.apply(row))).toArray(String[]::new));
            decoration.accept(row, item);
        }
    }
}
