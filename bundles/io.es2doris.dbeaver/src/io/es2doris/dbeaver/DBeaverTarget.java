package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.Target;
import io.es2doris.core.net.Route;
import java.sql.Connection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.jkiss.dbeaver.DBException;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.DBPDataSourcePermission;
import org.jkiss.dbeaver.model.DBUtils;
import org.jkiss.dbeaver.model.connection.DBPConnectionConfiguration;
import org.jkiss.dbeaver.model.connection.DBPConnectionType;
import org.jkiss.dbeaver.model.navigator.DBNDatabaseNode;
import org.jkiss.dbeaver.model.navigator.DBNUtils;
import org.jkiss.dbeaver.model.net.DBWHandlerConfiguration;
import org.jkiss.dbeaver.model.net.DBWHandlerType;
import org.jkiss.dbeaver.runtime.OperationSystemState;

/** One of the user's connections. It keeps only the container: all that is below it is replaced on a reconnect. */
record DBeaverTarget(DBPDataSourceContainer container) implements Target {
    private static final String NATIVE_PROVIDER = "doris";
    private static final String MYSQL_PROVIDER = "mysql";

    /** By the driver's family, so that a user's own copy of a driver counts. Only connecting can tell for sure. */
    static boolean mayBeDoris(DBPDataSourceContainer container) {
        return List.of(NATIVE_PROVIDER, MYSQL_PROVIDER)
                .contains(container.getDriver().getProviderId());
    }

    boolean hasNativeDriver() {
        return NATIVE_PROVIDER.equals(container.getDriver().getProviderId());
    }

    @Override
    public String id() {
        return container.getId();
    }

    @Override
    public String name() {
        return container.getName();
    }

    @Override
    public Connection connect(Progress progress) throws MigrationException {
        logIn(progress);
        BackgroundJob.cancelOnDisconnect(container);
        PortForwards forwards = PortForwards.of(container);
        int renewals = forwards.renewals();
        try {
            return open(forwards, progress);
        } catch (MigrationException e) {
            if (!e.is(DorisCode.DORIS_UNREACHABLE)
                    || handler(DBWHandlerType.TUNNEL).isEmpty()) {
                throw e;
            }
            // After a sleep or a dropped VPN the SSH session is dead, though DBeaver still counts it as open.
            return BridgeCode.DBEAVER_NOT_CONNECTED.attempt(name(), () -> {
                forwards.renew(container.getDataSource(), renewals, progress);
                return open(forwards, progress);
            });
        }
    }

    private Connection open(PortForwards forwards, Progress progress) throws MigrationException {
        return BridgeCode.DBEAVER_NOT_CONNECTED.attempt(name(), () -> {
            Connection connection = DedicatedConnection.open(container.getDataSource(), Monitors.of(progress));
            try {
                forwards.restore();
                return connection;
            } catch (MigrationException e) {
                connection.close();
                throw e;
            }
        });
    }

    /** Opens the user's own connection if it is closed. DBeaver shows its prompts, and opens its tunnel. */
    void logIn(Progress progress) throws MigrationException {
        progress.stopIfCancelled();
        if (OperationSystemState.isInSleepMode()) {
            throw DorisCode.DORIS_UNREACHABLE.failure(
                    name(), Texts.beside(DBeaverTarget.class).get("asleep"));
        } else if (!container.isConnected() && BackgroundJob.isEndedByDisconnect()) {
            throw GeneralCode.CANCELLED.failure("");
        }
        AtomicReference<IStatus> outcome = new AtomicReference<>(Status.CANCEL_STATUS);
        boolean connected = BridgeCode.DBEAVER_NOT_CONNECTED.attempt(
                name(),
                () -> container.isConnected()
                        || DBUtils.initDataSource(Monitors.of(progress), container, outcome::set));
        if (!connected) {
            IStatus status = Objects.requireNonNull(outcome.get());
            throw status.matches(IStatus.ERROR)
                    ? BridgeCode.DBEAVER_NOT_CONNECTED.because(name(), status)
                    : GeneralCode.CANCELLED.failure("");
        }
    }

    @Override
    public Login login() {
        DBPConnectionConfiguration live = container.getActualConnectionConfiguration();
        // Behind a tunnel the live address is its local end; the saved one is what the SSH server connects to.
        SqlAddress address = detour().map(handler ->
                        SqlAddress.of(container.getConnectionConfiguration()).redirectedBy(handler))
                .orElseGet(() -> SqlAddress.of(live));
        return new Login(
                address.host(),
                address.port(),
                Objects.requireNonNullElse(live.getUserName(), ""),
                Objects.requireNonNullElse(live.getUserPassword(), ""));
    }

    /** DBeaver enforces none of this on a plug-in's statements, and Doris ignores JDBC's read-only flag. */
    @Override
    public boolean permits(Access access) {
        List<DBPDataSourcePermission> needed =
                switch (access) {
                    case CREATE_TABLES ->
                        List.of(
                                DBPDataSourcePermission.PERMISSION_EDIT_METADATA,
                                DBPDataSourcePermission.PERMISSION_EXECUTE_SCRIPTS);
                    case LOAD_DATA ->
                        List.of(
                                DBPDataSourcePermission.PERMISSION_EDIT_DATA,
                                DBPDataSourcePermission.PERMISSION_IMPORT_DATA);
                };
        return !container.isConnectionReadOnly() && needed.stream().allMatch(container::hasModifyPermission);
    }

    /** By the type's flags, not its name: users define types of their own. */
    @Override
    public boolean needsConfirmation() {
        DBPConnectionType type = container.getConnectionConfiguration().getConnectionType();
        return type.isConfirmExecute() || type.isConfirmDataChange();
    }

    @Override
    public Route route() {
        return detour().isPresent() ? new TunnelRoute(this) : Route.DIRECT;
    }

    /** The tunnel or proxy that the connection goes through; the tunnel, if it has both. */
    Optional<DBWHandlerConfiguration> detour() {
        return handler(DBWHandlerType.TUNNEL).or(() -> handler(DBWHandlerType.PROXY));
    }

    private Optional<DBWHandlerConfiguration> handler(DBWHandlerType type) {
        return container.getActualConnectionConfiguration().getHandlers().stream()
                .filter(handler -> handler.isEnabled() && handler.getType() == type)
                .findFirst();
    }

    /** A stale navigator is no reason to report work that was done as failed. */
    @Override
    public void refresh(Progress progress) {
        try {
            DBNDatabaseNode node = DBNUtils.getNodeByObject(container);
            if (node != null) {
                node.refreshNode(Monitors.of(progress), this);
            }
        } catch (DBException | RuntimeException | LinkageError e) {
            ILog.get().warn("Could not refresh the navigator for " + name(), e);
        }
    }
}
