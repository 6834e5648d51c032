package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.wizard.Notice;
import java.util.Optional;
import org.jkiss.dbeaver.model.task.DBTTask;
import org.jkiss.dbeaver.tasks.ui.DBTTaskConfigurator;
import org.jkiss.dbeaver.tasks.ui.wizard.TaskConfigurationWizard;
import org.jspecify.annotations.Nullable;

/** Edit Task opens the import wizard on the task's job. */
public final class TaskEditor implements DBTTaskConfigurator {
    /** DBeaver's own kind of wizard differs from release to release, and it takes null for an editor that opens itself. */
    @Override
    public @Nullable TaskConfigurationWizard<?> createTaskConfigWizard(DBTTask task) {
        try {
            SavedTask saved = SavedTask.read(task);
            saved.actions().editTask(saved.job(), new DBeaverHost(Optional.empty(), Optional.of(task)));
        } catch (MigrationException e) {
            MigrationsView.dialogs().tell(Notice.of(e.diagnostic()).text(), "");
        }
        return null;
    }
}
