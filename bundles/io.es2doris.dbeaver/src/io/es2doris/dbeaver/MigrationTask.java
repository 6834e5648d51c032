package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.wizard.RunReport;
import io.es2doris.ui.MonitorProgress;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jkiss.dbeaver.DBException;
import org.jkiss.dbeaver.Log;
import org.jkiss.dbeaver.model.runtime.DBRRunnableContext;
import org.jkiss.dbeaver.model.task.DBTTask;
import org.jkiss.dbeaver.model.task.DBTTaskExecutionListener;
import org.jkiss.dbeaver.model.task.DBTTaskHandler;
import org.jkiss.dbeaver.model.task.DBTTaskRunStatus;

/** Runs a saved migration from DBeaver's list of tasks. Its warnings, as they arise, and its report go to the task's log. */
public final class MigrationTask implements DBTTaskHandler {
    @Override
    public DBTTaskRunStatus executeTask(
            DBRRunnableContext context,
            DBTTask task,
            Locale locale,
            Log log,
            PrintStream report,
            DBTTaskExecutionListener listener) {
        DBTTaskRunStatus status = new DBTTaskRunStatus();
        Throwable failure = null;
        listener.taskStarted(task);
        try {
            context.run(true, true, monitor -> {
                try {
                    SavedTask saved = SavedTask.read(task);
                    Consumer<String> warn = warning -> {
                        report.println(warning);
                        report.flush();
                    };
                    RunReport outcome = saved.actions()
                            .runTask(
                                    task.getName(), saved.job(), warn, new MonitorProgress(monitor.getNestedMonitor()));
                    report.print(outcome.text());
                    status.setResultMessage(outcome.headline());
                    if (outcome.severity() == Severity.ERROR) {
                        throw new InvocationTargetException(new DBException(outcome.text(), null));
                    }
                } catch (MigrationException e) {
                    report.println(e.getMessage());
                    throw new InvocationTargetException(e);
                }
            });
        } catch (InvocationTargetException | InterruptedException | RuntimeException e) {
            failure = e instanceof InvocationTargetException ? Objects.requireNonNullElse(e.getCause(), e) : e;
        }
        listener.taskFinished(task, null, failure, null);
        return status;
    }
}
