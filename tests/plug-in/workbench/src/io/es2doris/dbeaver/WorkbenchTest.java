package io.es2doris.dbeaver;

import static io.es2doris.dbeaver.Fakes.answer;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.eclipse.core.commands.ParameterizedCommand;
import org.eclipse.core.expressions.IEvaluationContext;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.ISources;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWizard;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.IHandlerService;
import org.jkiss.dbeaver.DBException;
import org.jkiss.dbeaver.model.app.DBPDataSourceRegistry;
import org.jkiss.dbeaver.model.app.DBPPlatform;
import org.jkiss.dbeaver.model.app.DBPProject;
import org.jkiss.dbeaver.model.app.DBPWorkspace;
import org.jkiss.dbeaver.model.runtime.DefaultProgressMonitor;
import org.jkiss.dbeaver.model.task.DBTTask;
import org.jkiss.dbeaver.model.task.DBTTaskExecutionListener;
import org.jkiss.dbeaver.model.task.DBTTaskManager;
import org.jkiss.dbeaver.model.task.DBTTaskRegistry;
import org.jkiss.dbeaver.model.task.DBTTaskType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.osgi.framework.ServiceRegistration;

/** The bridge's entry points and prompts, in a running workbench. macOS allows one only on the first thread. */
@EnabledOnOs({OS.LINUX, OS.WINDOWS})
class WorkbenchTest {
    private static Workbench workbench;

    private final FakeConnection warehouse = new FakeConnection("Warehouse", "mysql");
    private final FakeConnection analytics = new FakeConnection("Analytics", "doris");
    private final FakeConnection billing = new FakeConnection("Billing", "postgresql");
    private final Map<Object, Object> stored = new HashMap<>();
    private DBTTask task;
    private ServiceRegistration<?> platform;

    @BeforeAll
    static void startWorkbench() throws Exception {
        workbench = Workbench.start();
    }

    @AfterAll
    static void stopWorkbench() {
        workbench.stop();
    }

    @BeforeEach
    void openAProject() {
        DBPDataSourceRegistry connections = Fakes.of(
                DBPDataSourceRegistry.class,
                Map.of(
                        "getDataSources", List.of(warehouse.container, analytics.container, billing.container),
                        "getDataSource",
                                answer(id -> id[0].equals(warehouse.target.id()) ? warehouse.container : null)));
        DBTTaskManager tasks = Fakes.of(
                DBTTaskManager.class,
                Map.of(
                        "getRegistry",
                                Fakes.of(
                                        DBTTaskRegistry.class,
                                        Map.of("getTaskType", Fakes.of(DBTTaskType.class, Map.of()))),
                        "createTask",
                                answer(arguments -> {
                                    stored.putAll((Map<?, ?>) arguments[4]);
                                    return task;
                                }),
                        "updateTaskConfiguration", true));
        DBPProject project =
                Fakes.of(DBPProject.class, Map.of("getDataSourceRegistry", connections, "getTaskManager", tasks));
        task = Fakes.of(
                DBTTask.class,
                Map.of(
                        "getName",
                        "Nightly",
                        "getProject",
                        project,
                        "getProperties",
                        stored,
                        "setProperties",
                        answer(properties -> {
                            stored.putAll((Map<?, ?>) properties[0]);
                            return true;
                        })));
        warehouse.answers.put("getProject", project);
        platform = Fakes.service(
                DBPPlatform.class,
                Map.of("getWorkspace", Fakes.of(DBPWorkspace.class, Map.of("getProjects", List.of(project)))));
    }

    @AfterEach
    void closeTheProject() {
        platform.unregister();
    }

    @Test
    void theCommandOpensTheWizardOnTheClickedConnection() throws Exception {
        workbench.display().syncCall(() -> {
            IWorkbench eclipse = PlatformUI.getWorkbench();
            IHandlerService handlers = eclipse.getService(IHandlerService.class);
            IEvaluationContext context = handlers.createContextSnapshot(false);
            context.addVariable(
                    ISources.ACTIVE_CURRENT_SELECTION_NAME, new StructuredSelection(warehouse.node("catalog:sales")));
            context.addVariable(ISources.ACTIVE_WORKBENCH_WINDOW_NAME, eclipse.getWorkbenchWindows()[0]);
            return handlers.executeCommandInContext(
                    new ParameterizedCommand(
                            eclipse.getService(ICommandService.class).getCommand("io.es2doris.import"), null),
                    null,
                    context);
        });
        workbench.await(Combo.class, combo -> combo.getText().equals("Warehouse"));
        workbench.press("Cancel");
    }

    @Test
    void fileImportOffersTheConnectionsThatMayBeDoris() throws Exception {
        workbench.display().syncCall(() -> {
            IWorkbench eclipse = PlatformUI.getWorkbench();
            IWorkbenchWizard wizard = eclipse.getImportWizardRegistry()
                    .findWizard("io.es2doris.importWizard")
                    .createWizard();
            wizard.init(eclipse, StructuredSelection.EMPTY);
            WizardDialog dialog = new WizardDialog(null, wizard);
            dialog.setBlockOnOpen(false);
            return dialog.open();
        });
        Combo connections = workbench.await(Combo.class, combo -> combo.indexOf("Warehouse") >= 0);
        List<String> offered = workbench.ask(() -> List.of(connections.getItems()));
        workbench.press("Cancel");
        assertTrue(offered.contains("Analytics"), offered.toString());
        assertFalse(offered.contains("Billing"), offered.toString());
    }

    @Test
    void aTaskIsStoredWithoutItsPasswordAndAsksForIt() throws Exception {
        answerNoSql();
        SavedTask.save(
                Optional.empty(),
                warehouse.target,
                "Nightly",
                Job.EMPTY
                        .with(SourceKeys.URL, "https://search.example.com:9200")
                        .with(SourceKeys.PASSWORD, "hunter2"));
        assertFalse(stored.toString().contains("hunter2"), stored.toString());

        Future<Object> failure = runTask();
        workbench.await(Label.class, label -> label.getText().contains("https://search.example.com:9200"));
        workbench.press("Cancel");

        assertTrue(failure.get(30, TimeUnit.SECONDS) instanceof DBException);
    }

    @Test
    void editingATaskOpensTheWizardOnItsJobAndSavesIntoIt() throws Exception {
        answerNoSql();
        SavedTask.save(
                Optional.empty(),
                warehouse.target,
                "Nightly",
                Job.EMPTY.with(
                        SourceKeys.TEXT, "PUT /orders\n{\"mappings\":{\"properties\":{\"n\":{\"type\":\"long\"}}}}"));

        workbench.ask(() -> new TaskEditor().createTaskConfigWizard(task));
        workbench.await(StyledText.class, ddl -> ddl.getText().contains("`orders`"));
        workbench.press("< Back");
        workbench.press("Save Task");

        workbench.await(StyledText.class, note -> note.getText().startsWith("Saved the task Nightly"));
        workbench.press("Cancel");
        assertTrue(SavedTask.read(task).job().has(JobKeys.DATABASE), stored.toString());
    }

    @Test
    void theViewOpensWithoutConnecting() throws Exception {
        warehouse.answers.put("isConnected", false);
        analytics.answers.put("isConnected", false);

        workbench.ask(MigrationsView::show);

        workbench.await(Combo.class, combo -> List.of(combo.getItems()).equals(List.of("Analytics", "Warehouse")));
        workbench.display().syncExec(() -> {
            IWorkbenchPage page =
                    PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
            page.hideView(page.findView("io.es2doris.migrations"));
        });
        assertEquals(List.of(), warehouse.events);
    }

    @Test
    void aTaskOnProductionDoesNothingUnlessConfirmed() throws Exception {
        warehouse.saved.confirmExecute = true;
        SavedTask.save(
                Optional.empty(), warehouse.target, "Nightly", Job.EMPTY.with(SourceKeys.TEXT, "{\"properties\":{}}"));
        Future<Object> failure = runTask();
        workbench.press("Cancel");
        assertTrue(failure.get(30, TimeUnit.SECONDS) instanceof DBException);
        assertEquals(List.of(), warehouse.events);
    }

    @Test
    void aTaskWhoseConnectionWasDeletedSaysSo() throws Exception {
        SavedTask.save(Optional.empty(), warehouse.target, "Nightly", Job.EMPTY);
        warehouse.answers.put("getId", "another");
        assertTrue(
                ((MigrationException) runTask().get(30, TimeUnit.SECONDS)).is(BridgeCode.DBEAVER_TASK_CONNECTION_GONE));
    }

    private void answerNoSql() {
        warehouse.answers.put("getDataSource", answer(none -> {
            throw new IllegalStateException("No Doris here");
        }));
    }

    /** Completes with the error that the task reports to DBeaver. */
    private Future<Object> runTask() {
        CompletableFuture<Object> failure = new CompletableFuture<>();
        DBTTaskExecutionListener listener = Fakes.of(
                DBTTaskExecutionListener.class,
                Map.of("taskStarted", true, "taskFinished", answer(arguments -> failure.complete(arguments[2]))));
        inBackground(() -> new MigrationTask()
                .executeTask(
                        (fork, cancelable, work) -> work.run(new DefaultProgressMonitor(new NullProgressMonitor())),
                        task,
                        Locale.ROOT,
                        null,
                        new PrintStream(OutputStream.nullOutputStream()),
                        listener));
        return failure;
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> result = new FutureTask<>(work);
        new Thread(result).start();
        return result;
    }
}
