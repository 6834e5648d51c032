package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.TableEdits;
import io.es2doris.core.wizard.TableSummary;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Which documents are copied, and how. */
final class CopyPage extends DraftPage {
    CopyPage(Draft draft) {
        super("copy", draft);
    }

    @Override
    View createView(Composite body) {
        ignoreEnter(body);
        return new Form(body);
    }

    @Override
    void prepare(Progress progress) throws MigrationException {
        reader.survey(progress);
    }

    private final class Form implements View {
        private final Fields fields = new Fields(draft.settings(), CopyPage.this::changed);
        private final Grid<TablePlan> tables;
        private final ScopeSwitch scope;
        private final Fields subset;

        Form(Composite body) {
            tables = new Grid<TablePlan>(body, "preview.tables", SWT.SINGLE)
                    .column(text("summary.table"), SWT.LEFT, 16, 2, TablePlan::name)
                    .column(text("summary.source"), SWT.LEFT, 16, 2, cell(TableSummary::source))
                    .column(text("copy.which"), SWT.LEFT, 20, 4, cell(TableSummary::subset))
                    .column(text("indices.documents"), SWT.RIGHT, 18, 0, cell(TableSummary::documents))
                    .column(text("indices.size"), SWT.RIGHT, 16, 0, cell(TableSummary::size));
            Controls.grow(tables.control());
            tables.onSelect(this::showSubset);
            Composite usual = Controls.halves(body);
            Composite which = Controls.section(usual, "copy.which");
            scope = new ScopeSwitch(which, this::showSubset);
            subset = scope.fields(draft.settings(), this::narrowed);
            subset.line(which, CopyKeys.QUERY);
            subset.suggesting(which, CopyKeys.TIME_FIELD, () -> scope.table()
                    .map(TableEdits::timeFields)
                    .orElseGet(draft::timeFields));
            subset.line(which, CopyKeys.FROM);
            subset.line(which, CopyKeys.TO);
            Composite after = Controls.section(usual, "copy.after");
            fields.check(after, CopyKeys.VERIFY);

            fields.check(after, CopyKeys.FOLLOW);
            fields.check(after, CopyKeys.MIRROR_DELETES);
            fields.check(after, CutoverKeys.ADD_COLUMNS);

            Composite more = new Fold(body, "copy.more").body();
            Composite route = Controls.section(more, "copy.reaching");
            fields.choice(route, CopyKeys.ROUTE, List.of(CopyKeys.LoadRoute.values()));
            Stream.of(CopyKeys.LOAD_URLS, CopyKeys.BACKENDS, CopyKeys.LABEL_PREFIX, CopyKeys.LOAD_TIMEOUT)
                    .forEach(key -> fields.line(route, key));
            fields.pairs(route, CopyKeys.LOAD_PROPERTY);
            new Label(route, SWT.NONE);
            Controls.push(
                    route,
                    "copy.fromDatax",
                    () -> importFile((file, progress) -> draft.settings().importLoadSettings(file)));
            Composite pace = Controls.section(more, "copy.pace");
            Stream.of(
                            CopyKeys.RATE_LIMIT,
                            CopyKeys.BATCH_ROWS,
                            CopyKeys.BATCH_MB,
                            CopyKeys.READERS,
                            CopyKeys.LOADERS,
                            CopyKeys.VALUE_LIMIT_MB,
                            CopyKeys.RETRY_FOR)
                    .forEach(key -> fields.line(pace, key));
            Composite sql = Controls.section(more, "copy.sql");
            fields.statements(sql, CopyKeys.SQL_BEFORE);
            fields.statements(sql, CopyKeys.SQL_AFTER);
            Composite rounds = Controls.section(more, "copy.rounds");
            Stream.of(VerifyKeys.SAMPLE, CopyKeys.FOLLOW_INTERVAL, CopyKeys.CATCH_UP_FIELD, CopyKeys.CATCH_UP_OVERLAP)
                    .forEach(key -> fields.line(rounds, key));
        }

        private Function<TablePlan, String> cell(Function<TableSummary, String> part) {
            return table -> part.apply(
                    TableSummary.of(draft.lastPreview(), draft.settings().job(), table));
        }

        private void narrowed() {
            tables.show(tables.rows());
            changed();
        }

        private void showSubset() {
            tables.selected().ifPresent(table -> scope.select(new TableEdits(draft.settings(), table)));
            subset.load();
            changed();
        }

        @Override
        public void load() {
            tables.show(draft.lastPreview().plan().tables(), TablePlan::name);
            fields.load();
            showSubset();
        }

        @Override
        public Optional<Diagnostic> problem() {
            return subset.problem().or(fields::problem).or(draft::copyProblem);
        }
    }
}
