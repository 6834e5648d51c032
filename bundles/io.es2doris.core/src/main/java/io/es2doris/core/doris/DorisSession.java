package io.es2doris.core.doris;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One dedicated connection to a server known to be Doris, for one thread at a time. Every statement ends when the work
 * is cancelled or its time is up, even if the driver does not return.
 */
public final class DorisSession implements AutoCloseable {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
    private static final long POLL_MILLIS = 100;
    private static final int PING_SECONDS = 10;
    private static final Pattern ERROR_PREFIX = Pattern.compile("errCode = \\d+, detailMessage = ");

    private final Connector connector;
    private final Progress progress;
    private @Nullable Connection connection;
    private @Nullable Server server;

    @FunctionalInterface
    private interface Work<T> {
        T on(Statement statement) throws SQLException;
    }

    private DorisSession(Connector connector, Progress progress) {
        this.connector = connector;
        this.progress = progress;
    }

    public static DorisSession open(Connector connector, Progress progress) throws MigrationException {
        DorisSession session = new DorisSession(connector, progress);
        try {
            session.reconnect();
            return session;
        } catch (MigrationException e) {
            session.close();
            throw e;
        }
    }

    /** Drops the connection and opens another. Session variables are lost. */
    public void reconnect() throws MigrationException {
        close();
        connection = connector.connect(progress);
        try {
            // DBeaver's production connections start without it.
            connection.setAutoCommit(true);
        } catch (SQLException e) {
            throw failure(e);
        }
        PacketLimit.lift(connection);
        sync();
        leaveExternalCatalog();
        if (server == null) {
            server = Server.inspect(this);
        }
        if (variable("sql_mode").contains("NO_BACKSLASH_ESCAPES")) {
            execute("SET sql_mode = ''");
        }
    }

    /** Empty for one that this server lacks. */
    String variable(String name) throws MigrationException {
        return query("SHOW VARIABLES LIKE " + Sql.literal(name)).stream()
                .map(row -> row.getOrDefault("Value", ""))
                .findFirst()
                .orElse("");
    }

    /** Whether a connection that has lain idle still answers: a firewall or a restart may have ended it. */
    public boolean isAlive() {
        try {
            return connection != null && connection.isValid(PING_SECONDS);
        } catch (SQLException broken) {
            return false;
        }
    }

    /** Lets a follower front end catch up with the master, which is where loads commit and tables change. */
    public void sync() throws MigrationException {
        try {
            execute("SYNC");
        } catch (MigrationException e) {
            // Another database, or a proxy, does not know the word.
            if (!e.is(DorisCode.DORIS_REFUSED)) {
                throw e;
            }
        }
    }

    /** A connection or a user may start in an external catalog, where our tables do not belong. */
    private void leaveExternalCatalog() throws MigrationException {
        if (queryIfAllowed("SHOW CATALOGS").orElse(List.of()).stream()
                .anyMatch(row ->
                        "yes".equalsIgnoreCase(row.get("IsCurrent")) && !"internal".equals(row.get("CatalogName")))) {
            execute("SWITCH internal");
        }
    }

    public Server server() {
        return Objects.requireNonNull(server);
    }

    /** It depends on how the back ends were compiled, so one of them is asked. */
    public boolean refusesLongJsonKeys() throws MigrationException {
        return queryIfAllowed("SELECT json_valid(" + Sql.literal("{\"" + "k".repeat(200) + "\":1}") + ")")
                .orElse(List.of())
                .stream()
                .anyMatch(row -> row.containsValue("0"));
    }

    /** For results too large to hold; the caller then sees to time limits and cancelling. */
    public Connection connection() throws MigrationException {
        if (connection == null) {
            throw DorisCode.DORIS_CONNECTION_LOST.failure("", "closed");
        }
        return connection;
    }

    public List<String> databases() throws MigrationException {
        return firstColumn("SHOW DATABASES");
    }

    /** Its tables and views. The set finds a name in any case if Doris does. */
    public Set<String> tables(String database) throws MigrationException {
        Set<String> names = new TreeSet<>(server().ignoresTableCase() ? String.CASE_INSENSITIVE_ORDER : null);
        names.addAll(firstColumn("SHOW TABLES FROM " + Sql.name(database)));
        return names;
    }

    /** Whether a table or view has this name. Its database must exist. */
    public boolean has(TableRef table) throws MigrationException {
        return server().ignoresTableCase()
                ? tables(table.database()).contains(table.table())
                : firstColumn("SHOW TABLES FROM " + Sql.name(table.database()) + " LIKE " + Sql.literal(table.table()))
                        .contains(table.table());
    }

    /** Returns the number of rows changed. */
    public long execute(String sql) throws MigrationException {
        return run(statement -> {
            statement.execute(sql);
            return (long) Math.max(0, statement.getUpdateCount());
        });
    }

    /** Each row by column label, in any case; a NULL is absent. */
    public List<Map<String, String>> query(String sql) throws MigrationException {
        return rows(sql, result -> {
            Map<String, String> row = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            ResultSetMetaData columns = result.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                String value = result.getString(i);
                if (value != null) {
                    row.put(columns.getColumnLabel(i), value);
                }
            }
            return row;
        });
    }

    /** Nothing if Doris refuses the query. */
    public Optional<List<Map<String, String>>> queryIfAllowed(String sql) throws MigrationException {
        try {
            return Optional.of(query(sql));
        } catch (MigrationException e) {
            if (e.is(DorisCode.DORIS_REFUSED)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** With "" for NULL. */
    public List<String> firstColumn(String sql) throws MigrationException {
        return rows(sql, result -> Objects.requireNonNullElse(result.getString(1), ""));
    }

    @FunctionalInterface
    private interface RowReader<T> {
        T read(ResultSet result) throws SQLException;
    }

    private <T> List<T> rows(String sql, RowReader<T> reader) throws MigrationException {
        return run(statement -> {
            List<T> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(sql)) {
                while (result.next()) {
                    rows.add(reader.read(result));
                }
            }
            return rows;
        });
    }

    private <T> T run(Work<T> work) throws MigrationException {
        progress.stopIfCancelled();
        Connection current = connection();
        CompletableFuture<Statement> running = new CompletableFuture<>();
        FutureTask<T> task = new FutureTask<>(() -> {
            try (Statement statement = current.createStatement()) {
                running.complete(statement);
                // JDBC's {…} escapes would rewrite JSON inside a statement.
                statement.setEscapeProcessing(false);
                return work.on(statement);
            }
        });
        inBackground(task);
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        while (!progress.isCancelled() && System.nanoTime() - deadline < 0) {
            try {
                return task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                continue;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            } catch (ExecutionException e) {
                progress.stopIfCancelled();
                if (e.getCause() instanceof SQLException cause) {
                    throw failure(cause);
                }
                throw new IllegalStateException(e.getCause());
            }
        }
        connection = null;
        inBackground(() -> abandon(running.getNow(null), current));
        throw System.nanoTime() - deadline < 0
                ? GeneralCode.CANCELLED.failure("")
                : DorisCode.DORIS_NO_ANSWER.failure("", TIME_LIMIT.toSeconds());
    }

    /** With Doris's own words. */
    public static MigrationException failure(SQLException cause) {
        String message = ERROR_PREFIX
                .matcher(String.valueOf(cause.getMessage()))
                .replaceAll("")
                .strip();
        MigrationException failure;
        if (PacketLimit.isMetBy(cause)) {
            failure = DorisCode.DORIS_PACKET_TOO_LARGE.failure("");
        } else if (String.valueOf(cause.getSQLState()).startsWith("08") || cause instanceof SQLRecoverableException) {
            failure = DorisCode.DORIS_CONNECTION_LOST.failure(
                    "", message.lines().findFirst().orElse(""));
        } else {
            DorisCode code = Absence.isSaidIn(message) ? DorisCode.DORIS_NODE_ABSENT : DorisCode.DORIS_REFUSED;
            failure = code.failure("", message.endsWith(".") ? message : message + ".");
        }
        return failure.causedBy(cause);
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "es2doris-sql");
        thread.setDaemon(true);
        thread.start();
    }

    private static void abandon(@Nullable Statement statement, Connection abandoned) {
        try (abandoned) {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException | RuntimeException alreadyBroken) {
            // Nothing more can be done with it, and the caller has its own error.
        }
    }

    @Override
    public void close() {
        if (connection != null) {
            abandon(null, connection);
            connection = null;
        }
    }
}
