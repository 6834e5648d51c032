package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.wizard.CommandText;
import io.es2doris.core.wizard.Confirmation;
import io.es2doris.core.wizard.Draft;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/** The job and its plan in the forms of other tools. */
final class ExportMenu {
    private final DraftPage page;
    private final Draft draft;
    private final Map<ExportKeys.Kind, MenuItem> kinds = new LinkedHashMap<>();

    ExportMenu(Composite parent, DraftPage page) {
        this.page = page;
        draft = page.draft;
        Menu menu = Controls.menuButton(parent, "export.menu");
        menu.addListener(
                SWT.Show,
                event -> kinds.forEach(
                        (kind, item) -> item.setEnabled(draft.exports().contains(kind))));

        Controls.item(menu, text("export.job"), this::saveJob);
        Controls.item(menu, text("export.command"), this::showCommand);

        new MenuItem(menu, SWT.SEPARATOR);
        Controls.item(menu, text("export.report"), () -> saveReport(false));
        Controls.item(menu, text("export.reportWithExamples"), () -> saveReport(true));
        new MenuItem(menu, SWT.SEPARATOR);
        for (ExportKeys.Kind kind : ExportKeys.Kind.values()) {
            kinds.put(kind, Controls.item(menu, kind.label() + "…", () -> export(kind)));
        }
        new MenuItem(menu, SWT.SEPARATOR);
        Controls.item(menu, text("export.importDictionary"), () -> page.importFile(page.files::importDictionary));
    }

    private Optional<Path> saveJob() {
        return page.save("job.yaml", page.files::saveJob);
    }

    private void saveReport(boolean withExamples) {
        page.save("assessment.html", file -> draft.planner().get().saveReport(file, withExamples));
    }

    private void showCommand() {
        Job job = draft.job();
        CommandText shell = CommandText.ofThisSystem();
        shell.withOptions(job)
                .or(() -> offer(text("export.command.needsFile"), "", "export.command.save")
                        ? saveJob().map(shell::withFile)
                        : Optional.empty())
                .filter(command -> offer(CommandText.instructions(job), command, "export.command.copy"))
                .ifPresent(command -> Controls.copyToClipboard(page.getControl(), command));
    }

    private boolean offer(String message, String details, String actionKey) {
        return Questions.offer(page.getShell(), new Confirmation(message, details, text(actionKey)));
    }

    private void export(ExportKeys.Kind kind) {
        Optional<Path> pipeline =
                kind == ExportKeys.Kind.LOGSTASH && offer(text("export.logstash"), "", "export.logstash.choose")
                        ? Browse.file(page.getShell())
                        : Optional.empty();
        page.fetch(progress -> page.files.export(kind, pipeline, progress))
                .filter(export -> Questions.confirm(page.getShell(), export.confirmations()))
                .ifPresent(export -> Browse.newFile(
                                page.getShell(), export.export().fileName())
                        .flatMap(file -> page.fetch(progress -> export.save(file)))
                        .ifPresent(page::report));
    }
}
