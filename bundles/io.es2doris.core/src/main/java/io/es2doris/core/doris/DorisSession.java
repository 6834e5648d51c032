package io.es2doris.core.doris;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One dedicated connection to a server known to be Doris, for one thread at a time. Every statement ends when the work
 * is cancelled or its time is up, even if the driver does not return.
 */
public final class DorisSession implements AutoCloseable {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
    private static final Duration LONGEST_INSERT = Duration.ofDays(1);
    private static final long POLL_MILLIS = 100;
    private static final Duration PING_TIME = Duration.ofSeconds(10);
    private static final Duration FRESH_FOR = Duration.ofSeconds(1);
    private static final Pattern ERROR_PREFIX = Pattern.compile("errCode = \\d+, detailMessage = ");

    private final Target target;
    private Progress progress = Progress.NONE;
    private @Nullable Connection connection;
    private @Nullable Server server;
    private volatile long lastHeard;
    private long synced;

    DorisSession(Target target) {
        this.target = target;
    }

    public static DorisSession open(Target target, Progress progress) throws MigrationException {
        return new DorisSession(target).lendTo(progress, System.nanoTime());
    }

    /** To the same Doris, for the same user. */
    public DorisSession another() throws MigrationException {
        return open(target, progress);
    }

    /**
     * Makes it ready for its next user. While it lay idle, a firewall or a restart may have ended its connection.
     *
     * @param since the user must see all that was committed before this {@link System#nanoTime}
     */
    DorisSession lendTo(Progress user, long since) throws MigrationException {
        progress = user;
        if (connection != null && synced - since > 0 && System.nanoTime() - synced < FRESH_FOR.toNanos()) {
            return this;
        }
        try {
            sync(PING_TIME);
        } catch (MigrationException broken) {
            progress.stopIfCancelled();
            reconnect();
        }
        return this;
    }

    /** Drops the connection and opens another. Session variables are lost. */
    public void reconnect() throws MigrationException {
        close();
        connection = target.connect(progress);
        try {
            PacketLimit.lift(connection);
            // DBeaver's production connections start without it.
            connection.setAutoCommit(true);
            sync(TIME_LIMIT);
            leaveExternalCatalog();
            server = Server.inspect(this);
            if (variable("sql_mode").contains("NO_BACKSLASH_ESCAPES")) {
                execute("SET sql_mode = ''");
            }
        } catch (SQLException | MigrationException e) {
            close();
            throw failure(e);
        }
    }

    /** Empty for one that this server lacks. */
    String variable(String name) throws MigrationException {
        return query("SHOW VARIABLES LIKE " + Sql.literal(name)).stream()
                .map(row -> row.getOrDefault("Value", ""))
                .findFirst()
                .orElse("");
    }

    /** Lets a follower front end catch up with the master, which is where loads commit and tables change. */
    private void sync(Duration limit) throws MigrationException {
        synced = System.nanoTime();
        try {
            read("SYNC", limit, false, row -> {});
        } catch (MigrationException e) {
            // Another database, or a proxy, does not know the word.
            if (!e.is(DorisCode.DORIS_REFUSED)) {
                throw e;
            }
        }
    }

    /** A connection or a user may start in an external catalog, where our tables do not belong. */
    private void leaveExternalCatalog() throws MigrationException {
        if (shown("SHOW CATALOGS")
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
        return shown("SELECT json_valid(" + Sql.literal("{\"" + "k".repeat(200) + "\":1}") + ")")
                .anyMatch(row -> row.containsValue("0"));
    }

    public List<String> databases() throws MigrationException {
        return firstColumn("SHOW DATABASES");
    }

    /** Its tables and views; none if there is no such database. The set finds a name in any case if Doris does. */
    public Set<String> tables(String database) throws MigrationException {
        Set<String> names = new TreeSet<>(server().ignoresTableCase() ? String.CASE_INSENSITIVE_ORDER : null);
        names.addAll(tables(database, ""));
        return names;
    }

    /** Whether a table or view has this name. */
    public boolean has(TableRef table) throws MigrationException {
        return (server().ignoresTableCase()
                        ? tables(table.database())
                        : tables(table.database(), " LIKE " + Sql.literal(table.table())))
                .contains(table.table());
    }

    private List<String> tables(String database, String condition) throws MigrationException {
        try {
            return firstColumn("SHOW TABLES FROM " + Sql.name(database) + condition);
        } catch (MigrationException e) {
            if (e.is(DorisCode.DORIS_REFUSED) && !databases().contains(database)) {
                return List.of();
            }
            throw e;
        }
    }

    /** Returns the number of rows changed. */
    public long execute(String sql) throws MigrationException {
        return read(sql, TIME_LIMIT, false, row -> {});
    }

    /** For an INSERT of a whole table, during which Doris says nothing. The session keeps the longer limits. */
    public void insertAtLength(String sql) throws MigrationException {
        execute("SET enable_insert_strict = true, insert_timeout = " + LONGEST_INSERT.toSeconds() + ", query_timeout = "
                + LONGEST_INSERT.toSeconds());
        try {
            Objects.requireNonNull(connection).setNetworkTimeout(Runnable::run, 0);
        } catch (SQLException anotherDriver) {
            // Whatever limit it has then holds.
        }
        read(sql, LONGEST_INSERT, false, row -> {});
    }

    /** Each row by column label, in any case; a NULL is absent. */
    public List<Map<String, String>> query(String sql) throws MigrationException {
        List<Map<String, String>> rows = new ArrayList<>();
        read(sql, TIME_LIMIT, false, result -> {
            Map<String, String> row = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                row.put(result.getMetaData().getColumnLabel(i), result.getString(i));
            }
            row.values().removeIf(Objects::isNull);
            rows.add(row);
        });
        return rows;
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

    /** No rows if Doris refuses the query. */
    public Stream<Map<String, String>> shown(String sql) throws MigrationException {
        return queryIfAllowed(sql).orElse(List.of()).stream();
    }

    /** The frontends or the backends, if this user may list them. Versions differ in which way is open to all. */
    public Optional<List<Map<String, String>>> nodes(String kind) throws MigrationException {
        Optional<List<Map<String, String>>> nodes = queryIfAllowed("SHOW " + kind.toUpperCase(Locale.ROOT));
        return nodes.isPresent()
                ? nodes
                : queryIfAllowed("SELECT * FROM " + kind + "()").filter(rows -> !rows.isEmpty());
    }

    /** With "" for NULL. */
    public List<String> firstColumn(String sql) throws MigrationException {
        List<String> values = new ArrayList<>();
        read(sql, TIME_LIMIT, false, result -> values.add(Objects.requireNonNullElse(result.getString(1), "")));
        return values;
    }

    /**
     * Returns the number of rows changed.
     *
     * @param streamed whether the result is too large to hold
     */
    long read(String sql, Duration longestSilence, boolean streamed, RowStream.Sink sink) throws MigrationException {
        progress.stopIfCancelled();
        Connection current = connection;
        if (current == null) {
            throw DorisCode.DORIS_CONNECTION_LOST.failure("", "closed");
        }
        CompletableFuture<Statement> running = new CompletableFuture<>();
        FutureTask<Long> task = new FutureTask<>(() -> {
            try (Statement statement = current.createStatement()) {
                running.complete(statement);
                // JDBC's {…} escapes would rewrite JSON inside a statement.
                statement.setEscapeProcessing(false);
                return run(statement, sql, streamed, sink);
            }
        });
        lastHeard = System.nanoTime();
        TaskGroup.inBackground("sql", task);
        while (!progress.isCancelled() && System.nanoTime() - lastHeard < longestSilence.toNanos()) {
            try {
                return task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                continue;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            } catch (ExecutionException e) {
                progress.stopIfCancelled();
                throw failure(Objects.requireNonNull(e.getCause()));
            }
        }
        connection = null;
        TaskGroup.inBackground("sql", () -> abandon(running.getNow(null), current));
        throw System.nanoTime() - lastHeard < longestSilence.toNanos()
                ? GeneralCode.CANCELLED.failure("")
                : DorisCode.DORIS_NO_ANSWER.failure("", longestSilence.toSeconds());
    }

    private long run(Statement statement, String sql, boolean streamed, RowStream.Sink sink)
            throws SQLException, MigrationException {
        try {
            // MySQL's driver holds a whole result unless it is given this size.
            statement.setFetchSize(streamed ? Integer.MIN_VALUE : 0);
        } catch (SQLException mariaDb) {
            statement.setFetchSize(1);
        }
        if (!statement.execute(sql)) {
            return Math.max(0, statement.getUpdateCount());
        }
        try {
            for (ResultSet result = statement.getResultSet(); result.next(); lastHeard = System.nanoTime()) {
                sink.accept(result);
            }
            return 0;
        } catch (MigrationException e) {
            // Closing the statement would first read all the rest of the table.
            statement.getConnection().abort(Runnable::run);
            throw e;
        }
    }

    /** With Doris's own words. */
    private static MigrationException failure(Throwable thrown) {
        if (!(thrown instanceof SQLException cause)) {
            return MigrationException.expected(thrown);
        }
        String message = ERROR_PREFIX
                .matcher(String.valueOf(cause.getMessage()))
                .replaceAll("")
                .strip();
        if (message.contains("Packet for query is too large")) {
            return DorisCode.DORIS_PACKET_TOO_LARGE.failure("").causedBy(cause);
        } else if (String.valueOf(cause.getSQLState()).startsWith("08") || cause instanceof SQLRecoverableException) {
            return DorisCode.DORIS_CONNECTION_LOST
                    .failure("", Texts.firstLine(message))
                    .causedBy(cause);
        }
        DorisCode code =
                DorisCode.ABSENCE.matcher(message).find() ? DorisCode.DORIS_NODE_ABSENT : DorisCode.DORIS_REFUSED;
        return code.failure("", message.endsWith(".") ? message : message + ".").causedBy(cause);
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
