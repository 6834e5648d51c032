package org.jkiss.dbeaver.tasks.ui.wizard;

public abstract class TaskConfigurationWizard<S> {}
