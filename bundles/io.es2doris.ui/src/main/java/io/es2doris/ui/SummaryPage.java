package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.ImportSummary;
import io.es2doris.core.wizard.TableSummary;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** What Finish will do, with sizes, before it does. */
final class SummaryPage extends DraftPage {
    SummaryPage(Draft draft) {
        super("summary", draft);
    }

    @Override
    void prepare(Progress progress) throws MigrationException {
        reader.check(progress);
    }

    @Override
    View createView(Composite body) {
        Label headline = Controls.note(body, "");
        SashForm sides = new SashForm(body, SWT.VERTICAL);
        Controls.grow(sides);
        Grid<TableSummary> tables = new Grid<TableSummary>(sides, "summary.title", SWT.SINGLE)
                .column(text("summary.table"), SWT.LEFT, 14, 2, TableSummary::table)
                .column(text("summary.fate"), SWT.LEFT, 22, 1, TableSummary::fate)
                .column(text("summary.source"), SWT.LEFT, 14, 3, TableSummary::source)
                .column(text("summary.key"), SWT.LEFT, 14, 3, TableSummary::key)
                .column(text("copy.which"), SWT.LEFT, 14, 3, TableSummary::subset)
                .column(text("indices.documents"), SWT.RIGHT, 17, 0, TableSummary::documents)
                .column(text("indices.size"), SWT.RIGHT, 14, 0, TableSummary::size);
        NoticeText notices = NoticeText.boxed(sides, "summary.notices");
        sides.setWeights(58, 42);
        return new View() {
            @Override
            public void load() {
                ImportSummary summary = ImportSummary.of(draft.lastPreview());
                Controls.say(headline, summary.headline());
                tables.show(summary.tables());
                notices.show(summary.notices());
            }

            @Override
            public Optional<Diagnostic> problem() {
                return draft.lastPreview().blocker().or(() -> draft.copies() ? draft.copyProblem() : Optional.empty());
            }
        };
    }
}
