package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.ProgressBoard;
import io.es2doris.core.wizard.Run;
import io.es2doris.core.wizard.RunReport;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.RowData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** Runs a job in the host's background, and shows its progress and then each table's result. It blocks no other window. */
final class RunWindow {
    private static final int REFRESH_MILLIS = 200;
    private static final int TICKS = 1000;

    private final @Nullable Shell owner;
    private final Draft draft;
    private final Shell shell;
    private final Label headline;
    private final Label detail;
    private final ProgressBar measured;
    private final ProgressBar endless;
    private final Grid<RunReport.Line> results;
    private final StyledText explanation;
    private final Composite buttons;
    private Optional<ProgressBoard> running = Optional.empty();
    private String warned = "";

    /** It belongs to the window that stays when the wizard's closes. */
    static RunWindow inPlaceOf(Shell wizard, Draft draft) {
        return new RunWindow(wizard.getParent() instanceof Shell parent ? parent : null, draft);
    }

    private RunWindow(@Nullable Shell owner, Draft draft) {
        this.owner = owner;
        this.draft = draft;
        shell = new Shell(owner, SWT.SHELL_TRIM);
        shell.setText(text("title"));
        shell.setImage(Icons.application());
        GridLayoutFactory.fillDefaults().margins(14, 12).spacing(8, 8).applyTo(shell);
        headline = Controls.note(shell, "");
        headline.setFont(JFaceResources.getBannerFont());
        measured = new ProgressBar(shell, SWT.SMOOTH);
        measured.setMaximum(TICKS);
        endless = new ProgressBar(shell, SWT.INDETERMINATE);
        Stream.of(measured, endless).forEach(Controls.wide(shell)::applyTo);
        detail = Controls.note(shell, "");
        results =
                new Grid<RunReport.Line>(shell, "run.results", SWT.SINGLE).icon(line -> Icons.ofTable(line.severity()));
        Controls.grow(results.control());
        explanation = Controls.prose(shell, "run.explanation");
        Controls.grow(explanation);
        results.onSelect(this::explain);
        buttons = new Composite(shell, SWT.NONE);
        RowLayoutFactory.fillDefaults().wrap(true).spacing(8).applyTo(buttons);
        GridDataFactory.swtDefaults().align(SWT.END, SWT.END).grab(true, false).applyTo(buttons);
        shell.addListener(SWT.Close, this::closing);
        place();
    }

    private void place() {
        Point page = ImportWizard.pageSize(shell);
        Rectangle screen = (owner == null ? shell : owner).getMonitor().getClientArea();
        int width = Math.min(page.x, Controls.width(shell, 135));
        shell.setBounds(screen.x + (screen.width - width) / 2, screen.y + (screen.height - page.y) / 3, width, page.y);
    }

    /** A bar and a few lines need less of the screen than a table of results. */
    private void fit(boolean withResults) {
        layOutButtons();
        Controls.show(results.control(), withResults);
        boolean withText = withResults || (running.isPresent() && !warned.isEmpty());
        Controls.show(explanation, withText);
        int width = shell.getSize().x;
        int tall = Math.min(ImportWizard.pageSize(shell).y, Controls.width(shell, 75));
        shell.setSize(width, withText ? tall : shell.computeSize(width, SWT.DEFAULT).y);
        shell.layout(true, true);
    }

    void start(Run run) {
        ProgressBoard board = new ProgressBoard();
        running = Optional.of(board);
        warned = "";
        clearButtons();
        if (owner != null) {
            Controls.push(buttons, "run.background", shell::close);
        }
        Controls.push(buttons, "run.stop", board::cancel);
        Controls.show(detail, true);
        watch(board);
        fit(false);
        shell.open();
        Display display = shell.getDisplay();
        draft.host().runInBackground(text("title"), progress -> {
            RunReport outcome = outcomeOf(run, board.alongside(progress));
            Controls.later(display, shell, () -> show(outcome));
        });
    }

    private static RunReport outcomeOf(Run run, Progress progress) {
        try {
            return run.execute(progress);
        } catch (MigrationException failure) {
            return RunReport.of(failure, run);
        } catch (RuntimeException | OutOfMemoryError fault) {
            return RunReport.of(DraftPage.unexpected(fault), run);
        }
    }

    private void watch(ProgressBoard board) {
        if (!shell.isDisposed() && running.equals(Optional.of(board))) {
            Controls.say(headline, board.step());
            Controls.say(detail, board.detail());
            warn(board.warnings());
            OptionalInt ticks = board.done(TICKS);
            measured.setSelection(ticks.orElse(0));
            Controls.show(measured, ticks.isPresent());
            Controls.show(endless, ticks.isEmpty());
            shell.getDisplay().timerExec(REFRESH_MILLIS, () -> watch(board));
        }
    }

    private void warn(String warnings) {
        if (!warnings.equals(warned)) {
            warned = warnings;
            explanation.setText(warnings);
            if (!explanation.getVisible()) {
                fit(false);
            }
        }
    }

    /** Within a host, the job goes on and the window returns with the result. On its own, closing stops the job. */
    private void closing(Event event) {
        running.ifPresent(board -> {
            event.doit = false;
            if (owner == null) {
                board.cancel();
            } else {
                shell.setVisible(false);
            }
        });
    }

    private void show(RunReport outcome) {
        running = Optional.empty();
        Controls.show(measured, false);
        Controls.show(endless, false);
        Controls.say(headline, outcome.headline());
        Controls.say(detail, outcome.remark());
        Controls.show(detail, !outcome.remark().isEmpty());
        results.removeColumns();
        results.column(text("run.table"), SWT.LEFT, 20, 2, RunReport.Line::table)
                .column(text("run.result"), SWT.LEFT, 20, 2, RunReport.Line::result);
        if (outcome.lines().stream().anyMatch(line -> !line.documents().isEmpty())) {
            results.column(text("run.documents"), SWT.RIGHT, 14, 0, RunReport.Line::documents)
                    .column(text("run.verification"), SWT.LEFT, 16, 3, RunReport.Line::verification);
        }
        results.show(outcome.lines());
        results.select(line -> line.severity() == outcome.severity());
        explain();
        clearButtons();
        for (RunReport.Offer offer : outcome.offers()) {
            Button button = new Button(buttons, SWT.PUSH);
            button.setText(offer.label());
            button.addListener(SWT.Selection, event -> {
                if (Questions.confirm(shell, offer.confirmations())) {
                    start(offer.run());
                }
            });
        }
        Controls.push(buttons, "run.copy", () -> Controls.copyToClipboard(shell, outcome.text()));
        Controls.push(buttons, "run.back", () -> {
            new ImportWizard(draft).open(owner);
            shell.close();
        });
        shell.setDefaultButton(Controls.push(buttons, "run.close", shell::close));
        fit(!outcome.lines().isEmpty());
        shell.setVisible(true);
    }

    private void explain() {
        explanation.setText(results.selected().map(RunReport.Line::details).orElse(""));
    }

    private void layOutButtons() {
        for (Control button : buttons.getChildren()) {
            int width = Math.max(Controls.width(button, 14), button.computeSize(SWT.DEFAULT, SWT.DEFAULT).x);
            button.setLayoutData(new RowData(width, SWT.DEFAULT));
        }
    }

    private void clearButtons() {
        Stream.of(buttons.getChildren()).forEach(Control::dispose);
    }
}
