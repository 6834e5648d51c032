package io.es2doris.ui;

import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.wizard.Preview;
import io.es2doris.core.wizard.SampleView;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Sampled documents as they would be stored. */
final class SampleTab implements PreviewTab {
    private final Label remark;
    private final Grid<SampleView.Line> grid;
    private final StyledText details;
    private List<String> columns = List.of();

    SampleTab(Composite parent) {
        remark = Controls.note(parent, "");
        SashForm sides = new SashForm(parent, SWT.HORIZONTAL);
        Controls.grow(sides);
        grid = new Grid<SampleView.Line>(sides, "tab.sample", SWT.SINGLE)
                .icon(row -> Icons.ofTable(row.reject().isPresent() ? Severity.ERROR : Severity.NOTE));
        details = Controls.prose(sides, "sample.details");
        sides.setWeights(70, 30);
        grid.onSelect(this::explain);
    }

    @Override
    public void show(Preview preview, TablePlan table) {
        show(SampleView.of(table, preview.plan().profile(table)));
    }

    void show(SampleView sample) {
        Controls.say(remark, sample.remark());
        if (!sample.columns().equals(columns) || grid.table().getColumnCount() == 0) {
            columns = sample.columns();
            grid.removeColumns();
            grid.column("_id", SWT.LEFT, 14, 0, SampleView.Line::id);
            columns.forEach(name -> grid.column(name, SWT.LEFT, sample.width(name), 0, row -> row.cell(name)));
            grid.table().requestLayout();
        }
        grid.show(sample.rows(), SampleView.Line::id);
        explain();
    }

    private void explain() {
        details.setText(grid.selected().map(SampleView.Line::details).orElse(""));
    }
}
