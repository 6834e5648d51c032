package io.es2doris.dbeaver;

import static io.es2doris.dbeaver.Fakes.answer;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jkiss.dbeaver.model.DBPDataSource;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.DBPDataSourcePermission;
import org.jkiss.dbeaver.model.connection.DBPConnectionConfiguration;
import org.jkiss.dbeaver.model.connection.DBPConnectionType;
import org.jkiss.dbeaver.model.connection.DBPDriver;
import org.jkiss.dbeaver.model.exec.DBCExecutionContext;
import org.jkiss.dbeaver.model.exec.DBCSession;
import org.jkiss.dbeaver.model.navigator.DBNDatabaseNode;
import org.jkiss.dbeaver.model.net.DBWHandlerConfiguration;
import org.jkiss.dbeaver.model.net.DBWHandlerType;
import org.jkiss.dbeaver.model.struct.DBSEntity;
import org.jkiss.dbeaver.model.struct.DBSInstance;
import org.jkiss.dbeaver.model.struct.DBSObject;
import org.jkiss.dbeaver.model.struct.DBSObjectContainer;
import org.jkiss.dbeaver.model.struct.rdb.DBSCatalog;
import org.jkiss.dbeaver.model.struct.rdb.DBSSchema;

/** A connected DBeaver connection with its navigator nodes. It records what is done to it. */
final class FakeConnection {
    final Map<String, Object> answers = new HashMap<>();
    final DBPDataSourceContainer container = Fakes.of(DBPDataSourceContainer.class, answers);
    final DBeaverTarget target = new DBeaverTarget(container);
    final Settings saved = new Settings();
    final Settings live = new Settings();
    final Set<DBPDataSourcePermission> denied = EnumSet.noneOf(DBPDataSourcePermission.class);
    final List<String> events = new CopyOnWriteArrayList<>();

    FakeConnection(String name, String provider) {
        answers.put("getId", name + "-id");
        answers.put("getName", name);
        answers.put("getParentObject", answer(none -> null));
        answers.put("getDriver", Fakes.of(DBPDriver.class, Map.of("getProviderId", provider)));
        answers.put("isConnected", true);
        answers.put("isConnectionReadOnly", false);
        answers.put("hasModifyPermission", answer(permission -> !denied.contains(permission[0])));
        answers.put("getConnectionConfiguration", saved);
        answers.put("getActualConnectionConfiguration", live);
        answers.put("acquire", recorded("acquired"));
        answers.put("release", recorded("released"));
        answers.put("getDataSource", dataSource());
    }

    private DBPDataSource dataSource() {
        Connection driver = Fakes.of(
                Connection.class,
                Map.of(
                        "setAutoCommit", answer(on -> events.add("auto-commit " + on[0])),
                        "createStatement",
                                answer(none -> {
                                    throw new SQLException("The driver's own message", "HY000", 1105);
                                })));
        DBCSession session = Fakes.of(
                DBCSession.class, Map.of("unwrap", driver, "close", recorded("session closed")), Connection.class);
        DBCExecutionContext context = Fakes.of(
                DBCExecutionContext.class, Map.of("openSession", session, "close", recorded("context closed")));
        return Fakes.of(
                DBPDataSource.class,
                Map.of("getDefaultInstance", Fakes.of(DBSInstance.class, Map.of("openIsolatedContext", context))));
    }

    private Fakes.Answer recorded(String event) {
        return arguments -> events.add(event);
    }

    /** The node at a path such as {@code catalog:internal/schema:sales}; the connection's own for an empty one. */
    DBNDatabaseNode node(String path) {
        DBSObject object = container;
        for (String step : path.isEmpty() ? new String[0] : path.split("/")) {
            String[] kindAndName = step.split(":");
            Class<? extends DBSObject> kind =
                    switch (kindAndName[0]) {
                        case "catalog" -> DBSCatalog.class;
                        case "schema" -> DBSSchema.class;
                        default -> DBSEntity.class;
                    };
            // Only the database called "migrated" has the record's table.
            Fakes.Answer child = name -> kindAndName[1].equals("migrated") ? container : null;
            object = Fakes.of(
                    kind,
                    Map.of("getName", kindAndName[1], "getParentObject", object, "getChild", child),
                    DBSObjectContainer.class);
        }
        DBSObject shown = object;
        return new DBNDatabaseNode() {
            @Override
            public DBSObject getObject() {
                return shown;
            }

            @Override
            public DBPDataSourceContainer getDataSourceContainer() {
                return container;
            }
        };
    }

    void goThrough(String id, DBWHandlerType type, Map<String, String> properties) {
        live.handlers.add(new DBWHandlerConfiguration(null) {
            @Override
            public String getId() {
                return id;
            }

            @Override
            public boolean isEnabled() {
                return true;
            }

            @Override
            public DBWHandlerType getType() {
                return type;
            }

            @Override
            public String getStringProperty(String name) {
                return properties.get(name);
            }
        });
    }

    static final class Settings extends DBPConnectionConfiguration {
        final List<DBWHandlerConfiguration> handlers = new ArrayList<>();
        String url;
        String host;
        String port;
        String password;
        boolean confirmExecute;
        boolean confirmDataChange;

        Settings() {
            super(null);
        }

        @Override
        public String getUrl() {
            return url;
        }

        @Override
        public String getHostName() {
            return host;
        }

        @Override
        public String getHostPort() {
            return port;
        }

        @Override
        public String getUserName() {
            return "root";
        }

        @Override
        public String getUserPassword() {
            return password;
        }

        @Override
        public List<DBWHandlerConfiguration> getHandlers() {
            return handlers;
        }

        @Override
        public DBPConnectionType getConnectionType() {
            return new DBPConnectionType() {
                @Override
                public boolean isConfirmExecute() {
                    return confirmExecute;
                }

                @Override
                public boolean isConfirmDataChange() {
                    return confirmDataChange;
                }
            };
        }
    }
}
