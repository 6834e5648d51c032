package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.wizard.Checklist;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Notice;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** The checklist of what becomes a table. */
final class IndicesPage extends DraftPage {
    IndicesPage(Draft draft) {
        super("indices", draft);
    }

    @Override
    View createView(Composite body) {
        ignoreEnter(body);
        return new Form(body);
    }

    @Override
    boolean isFilledIn() {
        return draft.indices().anyTicked();
    }

    @Override
    void prepare(Progress progress) throws MigrationException {
        reader.list(progress);
    }

    private final class Form implements View {
        private final Fields fields = new Fields(draft.settings(), this::summarize);
        private final Text filter;
        private final Button hidden;
        private final Button families;
        private final Grid<Checklist.Item> grid;
        private final Label summary;

        Form(Composite body) {
            Composite top = Controls.row(body, 4);
            filter = Controls.filter(top, "indices.filter", typed -> showRows());
            families = Controls.button(top, SWT.CHECK, "indices.families", this::joinFamilies);
            families.setToolTipText(text("indices.families.hint"));
            hidden = Controls.button(top, SWT.CHECK, "indices.hidden", this::showRows);
            grid = new Grid<Checklist.Item>(body, "indices.title", SWT.CHECK | SWT.MULTI)
                    .column(text("indices.name"), SWT.LEFT, 24, 3, Checklist.Item::name)
                    .column(text("indices.kind"), SWT.LEFT, 20, 1, choice -> draft.indices()
                            .describe(choice))
                    .column(text("indices.mark"), SWT.LEFT, 24, 3, item -> draft.indices()
                            .mark(item))
                    .column(text("indices.documents"), SWT.RIGHT, 18, 0, Checklist.Item::documentsText)
                    .column(text("indices.size"), SWT.RIGHT, 14, 0, Checklist.Item::sizeText);
            Controls.grow(grid.control());
            grid.enterFrom(filter);
            grid.ticks(choice -> draft.indices().isTicked(choice), this::tick);

            Composite under = Controls.row(body, 3);
            Controls.push(under, "indices.all", () -> tick(grid.rows(), true));
            Controls.push(under, "indices.none", () -> tick(grid.rows(), false));
            summary = Controls.status(under);

            Composite more = new Fold(body, "indices.more").body();
            Composite tables = Controls.section(more, "indices.tables");
            fields.check(tables, JobKeys.MERGE);
            fields.line(tables, JobKeys.EXCLUDE);
            Composite profile = Controls.section(more, "indices.profile");
            fields.check(profile, SourceKeys.PROFILE);
            fields.line(profile, SourceKeys.SAMPLE_SIZE);
        }

        private void joinFamilies() {
            draft.indices().joinFamilies(families.getSelection());
            showRows();
        }

        private void tick(List<Checklist.Item> choices, boolean on) {
            draft.indices().tick(choices, on);
            grid.show(grid.rows());
            summarize();
        }

        private void showRows() {
            grid.table().deselectAll();
            grid.show(draft.indices().choices(filter.getText(), hidden.getSelection()));
            summarize();
        }

        private void summarize() {
            Controls.say(summary, draft.summary());
            changed();
        }

        @Override
        public List<Notice> notices() {
            return draft.warnings();
        }

        @Override
        public void load() {
            fields.load();
            families.setSelection(draft.indices().joinsFamilies());
            families.setEnabled(draft.indices().hasFamilies());
            // A filter left from another source would make this one look empty.
            if (draft.indices().choices(filter.getText(), hidden.getSelection()).isEmpty()) {
                filter.setText("");
            }
            showRows();
        }

        @Override
        public Optional<Diagnostic> problem() {
            return fields.problem();
        }
    }
}
