package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.wizard.Host;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;

/** The wizard's pages beside the current one, as links to those that can be reached; and Save as Task under them. */
final class StepList {
    private final DraftPage page;
    private final Map<DraftPage, Link> links = new LinkedHashMap<>();
    private final Optional<Button> saveTask;

    StepList(Composite parent, DraftPage page) {
        this.page = page;
        Composite column = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().margins(8, 12).spacing(0, 12).applyTo(column);
        GridDataFactory.fillDefaults().applyTo(column);
        for (DraftPage step : page.wizard().steps()) {
            Link link = new Link(column, SWT.NONE);
            GridDataFactory.fillDefaults()
                    .hint(Controls.width(link, 14), SWT.DEFAULT)
                    .applyTo(link);
            link.addListener(SWT.Selection, event -> page.wizard().goTo(step));
            if (step.equals(page)) {
                link.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
            }
            links.put(step, link);
        }
        Button migrations =
                Controls.push(column, "view.title", () -> page.wizard().showMigrations());
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.END)
                .grab(false, true)
                .applyTo(migrations);
        saveTask = page.draft
                .host()
                .tasks()
                .map(tasks -> Controls.push(
                        column, tasks.edited().isPresent() ? "task.update" : "task.save", () -> saveTask(tasks)));
        saveTask.ifPresent(GridDataFactory.fillDefaults()::applyTo);
    }

    void update() {
        List<DraftPage> steps = List.copyOf(links.keySet());
        links.forEach((step, link) -> {
            boolean open = page.wizard().canGo(page, step);
            String title =
                    (steps.indexOf(step) + 1) + ". " + (open ? "<a>" + step.getTitle() + "</a>" : step.getTitle());
            if (!title.equals(link.getText())) {
                link.setText(title);
            }
            link.setEnabled(open || step.equals(page));
        });
        saveTask.ifPresent(button -> button.setEnabled(page.wizard().canFinishFrom(page)));
    }

    private void saveTask(Host.Tasks tasks) {
        tasks.edited()
                .or(() -> new Prompt(page.getShell(), text("task.name"), text("title")).ask())
                .map(String::strip)
                .filter(name -> page.attempt(progress -> page.files.saveTask(name, progress)))
                .ifPresent(name -> page.inform(text("task.saved", name)));
    }
}
