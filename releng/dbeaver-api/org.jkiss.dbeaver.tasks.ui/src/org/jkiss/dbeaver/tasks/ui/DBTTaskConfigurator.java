package org.jkiss.dbeaver.tasks.ui;

import org.jkiss.dbeaver.model.task.DBTTask;
import org.jkiss.dbeaver.tasks.ui.wizard.TaskConfigurationWizard;

public interface DBTTaskConfigurator {
    TaskConfigurationWizard<?> createTaskConfigWizard(DBTTask task);
}
