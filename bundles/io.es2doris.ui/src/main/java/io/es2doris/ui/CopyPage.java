package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.TableSummary;
import java.util.List;
import java.util.Optional;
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

    private final class Form implements View {
        private final Fields fields = new Fields(draft.settings(), CopyPage.this::changed);
        private final Label summary;
        private final Grid<TableSummary> tables;

        Form(Composite body) {
            summary = Controls.note(body, "");
            tables = new Grid<TableSummary>(body, "preview.tables", SWT.SINGLE)
                    .column(text("run.table"), SWT.LEFT, 20, 2, TableSummary::table)
                    .column(text("copy.source"), SWT.LEFT, 20, 3, TableSummary::source)
                    .column(text("copy.key"), SWT.LEFT, 20, 2, TableSummary::key)
                    .column(text("indices.documents"), SWT.RIGHT, 18, 0, TableSummary::documents)
                    .column(text("indices.size"), SWT.RIGHT, 14, 0, TableSummary::size);
            Controls.grow(tables.control());
            Composite usual = Controls.halves(body);
            Composite which = Controls.section(usual, "copy.which");
            fields.line(which, CopyKeys.QUERY);
            fields.suggesting(which, CopyKeys.TIME_FIELD, draft::timeFields);
            fields.line(which, CopyKeys.FROM);
            fields.line(which, CopyKeys.TO);
            Composite after = Controls.section(usual, "copy.after");
            fields.check(after, CopyKeys.VERIFY);
            fields.check(after, VerifyKeys.EVERYTHING);
            fields.check(after, CopyKeys.FOLLOW);
            fields.check(after, CutoverKeys.ADD_COLUMNS);

            Composite more = new Fold(body, "copy.more").body();
            Composite route = Controls.section(more, "copy.reaching");
            fields.choice(route, CopyKeys.ROUTE, List.of(CopyKeys.LoadRoute.values()));
            Stream.of(CopyKeys.LOAD_URLS, CopyKeys.BACKENDS, CopyKeys.LABEL_PREFIX, CopyKeys.LOAD_TIMEOUT)
                    .forEach(key -> fields.line(route, key));
            fields.pairs(route, CopyKeys.LOAD_PROPERTY);
            new Label(route, SWT.NONE);
            Controls.push(route, "copy.fromDatax", this::importLoadSettings);
            Composite pace = Controls.section(more, "copy.pace");
            Stream.of(
                            CopyKeys.RATE_LIMIT,
                            CopyKeys.BATCH_ROWS,
                            CopyKeys.BATCH_MB,
                            CopyKeys.READERS,
                            CopyKeys.LOADERS,
                            CopyKeys.RETRY_FOR)
                    .forEach(key -> fields.line(pace, key));
            Composite sql = Controls.section(more, "copy.sql");
            fields.statements(sql, CopyKeys.SQL_BEFORE);
            fields.statements(sql, CopyKeys.SQL_AFTER);
            Composite rounds = Controls.section(more, "copy.rounds");
            Stream.of(CopyKeys.FOLLOW_INTERVAL, CopyKeys.CATCH_UP_FIELD, CopyKeys.CATCH_UP_OVERLAP)
                    .forEach(key -> fields.line(rounds, key));
        }

        private void importLoadSettings() {
            Browse.file(getShell())
                    .flatMap(file -> fetch(progress -> draft.settings().importLoadSettings(file)))
                    .ifPresent(report -> {
                        reload();
                        report(report);
                    });
        }

        @Override
        public void load() {
            Controls.say(summary, draft.summary());
            tables.show(TableSummary.of(draft.lastPreview().plan()));
            fields.load();
        }

        @Override
        public Optional<Diagnostic> problem() {
            return fields.problem().or(() -> draft.copyProblem().map(fields::reworded));
        }
    }
}
