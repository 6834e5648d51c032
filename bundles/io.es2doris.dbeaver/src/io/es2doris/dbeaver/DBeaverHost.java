package io.es2doris.dbeaver;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.text.Lists;
import io.es2doris.core.wizard.Host;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.jkiss.dbeaver.DBException;
import org.jkiss.dbeaver.model.navigator.DBNDatabaseNode;
import org.jkiss.dbeaver.model.navigator.DBNUtils;
import org.jkiss.dbeaver.model.runtime.DBRProgressMonitor;
import org.jkiss.dbeaver.model.struct.DBSObject;
import org.jkiss.dbeaver.model.struct.DBSObjectContainer;
import org.jkiss.dbeaver.model.task.DBTTask;
import org.jkiss.dbeaver.runtime.DBWorkbench;
import org.jkiss.dbeaver.runtime.ui.UIServiceSQL;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;

/**
 * DBeaver as the wizard and the core see it.
 *
 * @param task the one that the wizard was opened on
 */
record DBeaverHost(Optional<Clicked> clicked, Optional<DBTTask> task) implements Host {
    private static final String DATA_PAGE = "org.jkiss.dbeaver.ui.editors.data.DatabaseDataEditor";

    DBeaverHost(Optional<Clicked> clicked) {
        this(clicked, Optional.empty());
    }

    @Override
    public boolean isOpen(Target target) {
        return ((DBeaverTarget) target).container().isConnected();
    }

    @Override
    public Optional<DataEditor> dataEditor() {
        return Optional.of(DBeaverHost::openData);
    }

    private static void openData(Target target, TableRef table, Progress progress) throws MigrationException {
        DBeaverTarget doris = (DBeaverTarget) target;
        doris.logIn(progress);
        BridgeCode.DBEAVER_TABLE_NOT_SHOWN.attempt(table.toString(), () -> {
            DBNDatabaseNode node = find(doris, table, progress);
            if (node == null) {
                // It may have been made since the navigator last looked.
                doris.refresh(progress);
                node = find(doris, table, progress);
            }
            if (node == null) {
                throw BridgeCode.DBEAVER_TABLE_NOT_LISTED.failure(table.toString());
            }
            DBWorkbench.getPlatformUI().openEntityEditor(node, DATA_PAGE);
            return node;
        });
    }

    private static @Nullable DBNDatabaseNode find(DBeaverTarget doris, TableRef table, Progress progress)
            throws DBException {
        DBRProgressMonitor monitor = Monitors.of(progress);
        List<String> catalog = doris.hasNativeDriver() ? List.of(Clicked.INTERNAL_CATALOG) : List.of();
        DBSObject found = doris.container().getDataSource();
        for (String name : Lists.concat(catalog, List.of(table.database(), table.table()))) {
            found = found instanceof DBSObjectContainer parent ? parent.getChild(monitor, name) : null;
        }
        return found == null ? null : DBNUtils.getNodeByObject(monitor, found, true);
    }

    @Override
    public List<Target> targets() {
        return Stream.concat(
                        chosenTarget().stream(),
                        DBWorkbench.getPlatform().getWorkspace().getProjects().stream()
                                .flatMap(project -> project.getDataSourceRegistry().getDataSources().stream())
                                .filter(DBeaverTarget::mayBeDoris)
                                .map(DBeaverTarget::new))
                .distinct()
                .sorted(Comparator.comparing(Target::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    @Override
    public Optional<Target> chosenTarget() {
        return clicked.map(Clicked::target);
    }

    @Override
    public Optional<String> chosenDatabase() {
        return clicked.flatMap(Clicked::database).map(DBSObject::getName);
    }

    @Override
    public void runInBackground(String title, Consumer<Progress> work) {
        new BackgroundJob(title, work).schedule();
    }

    /** In the workspace, which outlives upgrades of DBeaver and of the plug-in. */
    @Override
    public Path stateDirectory() {
        return Platform.getStateLocation(FrameworkUtil.getBundle(DBeaverHost.class))
                .toFile()
                .toPath();
    }

    @Override
    public Optional<Console> console() {
        return Optional.of(this::openConsole);
    }

    private void openConsole(Target target, String title, String sql) throws MigrationException {
        DBSObject database = clicked.filter(place -> place.target().equals(target))
                .flatMap(Clicked::database)
                .orElse(null);
        BridgeCode.DBEAVER_CONSOLE_FAILED.attempt(target.name(), () -> DBWorkbench.getService(UIServiceSQL.class)
                .openSQLConsole(((DBeaverTarget) target).container(), null, database, title, sql));
    }

    @Override
    public Optional<SecretStore> secrets() {
        return Optional.of(new SecureStorage());
    }

    @Override
    public Optional<Tasks> tasks() {
        return Optional.of(new Tasks() {
            @Override
            public void save(Target target, String label, Job job) throws MigrationException {
                SavedTask.save(task, target, label, job);
            }

            @Override
            public Optional<String> edited() {
                return task.map(DBTTask::getName);
            }
        });
    }
}
