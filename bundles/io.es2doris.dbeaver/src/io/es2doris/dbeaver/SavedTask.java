package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.wizard.Actions;
import io.es2doris.core.wizard.UserSession;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.app.DBPProject;
import org.jkiss.dbeaver.model.task.DBTTask;
import org.jkiss.dbeaver.model.task.DBTTaskManager;

/**
 * A migration as it is stored among a project's tasks. Teams share that file, so it holds no secret.
 * It holds the text of a job file, which carries its own format version.
 */
record SavedTask(DBeaverTarget target, Job job) {
    private static final String TYPE = "io.es2doris.migration";
    private static final String CONNECTION = "connection";
    private static final String JOB = "job";

    /** @param edited the task to change; none for a new one */
    static void save(Optional<DBTTask> edited, Target target, String label, Job job) throws MigrationException {
        Map<String, Object> properties = new LinkedHashMap<>();
        properties.put(CONNECTION, target.id());
        properties.put(JOB, JobFile.text(job));
        BridgeCode.DBEAVER_TASK_NOT_SAVED.attempt(label, () -> {
            DBPProject project = edited.isPresent()
                    ? edited.get().getProject()
                    : ((DBeaverTarget) target).container().getProject();
            DBTTaskManager tasks = project.getTaskManager();
            edited.ifPresent(task -> task.setProperties(properties));
            DBTTask task = edited.isPresent()
                    ? edited.get()
                    : tasks.createTask(tasks.getRegistry().getTaskType(TYPE), label, null, null, properties);
            tasks.updateTaskConfiguration(task);
            return task;
        });
    }

    static SavedTask read(DBTTask task) throws MigrationException {
        Map<String, Object> properties = task.getProperties();
        if (!(properties.get(CONNECTION) instanceof String id && properties.get(JOB) instanceof String jobFile)) {
            throw BridgeCode.DBEAVER_TASK_UNREADABLE.failure(task.getName());
        }
        DBPDataSourceContainer container =
                task.getProject().getDataSourceRegistry().getDataSource(id);
        if (container == null) {
            throw BridgeCode.DBEAVER_TASK_CONNECTION_GONE.failure(task.getName());
        }
        // A task may come from a team-mate's file, so it is not given this machine's environment to read.
        return new SavedTask(new DBeaverTarget(container), JobFile.parse(task.getName(), jobFile, Map.of()));
    }

    Actions actions() {
        UserSession session = MigrationsView.SESSION;
        return session.actions(session.list(target, job.text(JobKeys.DATABASE)), MigrationsView.dialogs());
    }
}
