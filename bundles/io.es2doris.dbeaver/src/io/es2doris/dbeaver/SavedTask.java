package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.task.DBTTask;
import org.jkiss.dbeaver.model.task.DBTTaskManager;

/**
 * A migration as it is stored among a project's tasks. Teams share that file, so it holds no secret.
 *
 * @param jobFile the text of a job file, which carries its own format version
 */
record SavedTask(String label, DBeaverTarget target, String jobFile) {
    private static final String TYPE = "io.es2doris.migration";
    private static final String CONNECTION = "connection";
    private static final String JOB = "job";

    static void save(Target target, String label, Job job) throws MigrationException {
        Map<String, Object> properties = new LinkedHashMap<>();
        properties.put(CONNECTION, target.id());
        properties.put(JOB, JobFile.text(job));
        BridgeCode.DBEAVER_TASK_NOT_SAVED.attempt(label, () -> {
            DBTTaskManager tasks =
                    ((DBeaverTarget) target).container().getProject().getTaskManager();
            DBTTask task = tasks.createTask(tasks.getRegistry().getTaskType(TYPE), label, null, null, properties);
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
        return new SavedTask(task.getName(), new DBeaverTarget(container), jobFile);
    }
}
