package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.wizard.Notice;
import io.es2doris.core.wizard.QueryEditor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Translate Elasticsearch Query: the request on the left, and its SQL on the right. Only the latest answer is shown. */
final class QueryWindow {
    private static final int TYPING_MILLIS = 200;

    @FunctionalInterface
    private interface Action {
        void run() throws MigrationException;
    }

    private final QueryEditor editor;
    private final Shell shell;
    private final Text request;
    private final Combo language;
    private final CLabel label;
    private final SqlView sql;
    private final NoticeText reasons;
    private final List<Button> needingSql = new ArrayList<>();
    private final Worker worker;
    private final Runnable translation = this::translate;
    private QueryEditor.View shown = QueryEditor.View.EMPTY;

    QueryWindow(Shell owner, QueryEditor editor) {
        this.editor = editor;
        shell = new Shell(owner, SWT.SHELL_TRIM);
        shell.setText(text("query.title", editor.table()));
        shell.setImage(Icons.application());
        GridLayoutFactory.fillDefaults().margins(10, 10).spacing(8, 8).applyTo(shell);
        SashForm rows = new SashForm(shell, SWT.VERTICAL);
        Controls.grow(rows);
        SashForm sides = new SashForm(rows, SWT.HORIZONTAL);
        sides.setSashWidth(8);
        rows.setSashWidth(8);

        Composite left = side(sides);
        Controls.say(Controls.status(left), text("query.request"));
        language = new Combo(left, SWT.READ_ONLY);
        language.setItems(text("query.language.any"), "Lucene", "KQL");
        language.select(0);
        language.setToolTipText(text("query.language"));
        Controls.name(language, "query.language");
        language.addListener(SWT.Selection, event -> edited());
        request = Controls.codeBox(left);
        request.addModifyListener(event -> edited());
        Controls.name(request, "query.request");
        Controls.grow(request);

        Composite right = side(sides);
        Controls.label(right, "query.sql");
        label = new CLabel(right, SWT.NONE);
        label.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
        Controls.name(label, "query.label");
        GridDataFactory.fillDefaults()
                .grab(true, false)
                .hint(100, language.computeSize(SWT.DEFAULT, SWT.DEFAULT).y)
                .applyTo(label);
        sql = new SqlView(right, "query.sql");
        Controls.grow(sql.control());
        sides.setWeights(42, 58);

        reasons = NoticeText.boxed(rows, "query.reasons");
        rows.setWeights(76, 24);
        buttons(Controls.row(shell, editor.hasConsole() ? 6 : 5));
        worker = new Worker(shell, "es2doris query");
        show(shown);
    }

    private static Composite side(Composite parent) {
        Composite side = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(8, 6).applyTo(side);
        return side;
    }

    private void buttons(Composite row) {
        Controls.push(row, "query.open", this::openFile);
        Controls.status(row);
        needingSql.add(Controls.push(row, "query.compare", this::compare));
        needingSql.add(Controls.push(row, "query.copy", () -> Controls.copyToClipboard(shell, shown.sql())));
        if (editor.hasConsole()) {
            needingSql.add(Controls.push(row, "export.console", () -> attempt(() -> editor.openConsole(shown.sql()))));
        }
        Controls.push(row, "close", shell::close);
    }

    /** It is modeless, so that a console which it opens can be used. */
    void open() {
        Controls.openCentred(shell);
        request.setFocus();
    }

    /** Until the new SQL is there, the old one is not to be taken away. */
    private void edited() {
        worker.nextTurn();
        needingSql.forEach(button -> button.setEnabled(false));
        shell.getDisplay().timerExec(TYPING_MILLIS, translation);
    }

    private Optional<QueryKeys.Language> chosenLanguage() {
        return Stream.of(QueryKeys.Language.values())
                .filter(one -> one.name().equalsIgnoreCase(language.getText()))
                .findFirst();
    }

    private void translate() {
        if (!shell.isDisposed()) {
            String text = request.getText();
            Optional<QueryKeys.Language> chosen = chosenLanguage();
            shown = QueryEditor.View.EMPTY;
            start(turn -> editor.translate(text, chosen, view -> publish(view, turn), turn));
        }
    }

    private void compare() {
        String text = request.getText();
        Optional<QueryKeys.Language> chosen = chosenLanguage();
        show(shown.comparing());
        start(turn -> publish(editor.compare(text, chosen, turn), turn));
    }

    private void openFile() {
        Browse.file(shell).ifPresent(file -> attempt(() -> request.setText(QueryEditor.read(file))));
    }

    private void attempt(Action action) {
        try {
            action.run();
        } catch (MigrationException failure) {
            Questions.tell(shell, Notice.of(failure.diagnostic()).text(), "");
        }
    }

    private void start(DraftPage.Work work) {
        worker.run(worker.nextTurn(), work, failure -> show(shown.failed(failure)));
    }

    private void publish(QueryEditor.View view, Progress turn) {
        worker.publish(turn, () -> show(view));
    }

    private void show(QueryEditor.View view) {
        shown = view;
        sql.show(view.sql());
        label.setText(Messages.literal(view.label()));
        label.setImage(view.severity().map(Icons::ofTable).orElse(null));
        reasons.show(view.notices());
        needingSql.forEach(button -> button.setEnabled(!view.sql().isEmpty()));
    }
}
