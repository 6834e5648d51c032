package io.es2doris.testkit.doris;

import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.Expression.Row;
import io.es2doris.testkit.doris.Expression.Scope;
import io.es2doris.testkit.doris.Expression.Term;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Doris inside the test JVM, on loopback ports of its own. It starts in milliseconds, with one live back end. */
public final class DorisDouble extends Doris {
    private static final String USER = "migrator";
    private static final String PASSWORD = "d0ris-Secret";
    private static final String DATABASE = "es2doris_test";

    private final Cluster cluster;
    private final Listener queries;
    private final Listener frontend;
    private final Listener unreachable = new Listener(socket -> {});

    private DorisDouble(DorisVersion version) {
        cluster = new Cluster(version);
        queries = new Listener(socket -> new MySqlConnection(cluster, socket).serve()).start();
        frontend = HttpCall.listener(new Frontend(cluster)::answer).start();
        cluster.queryPort = queries.port();
        cluster.httpPort = frontend.port();
        cluster.databases.put(DATABASE, new Database(DATABASE));
        addUser("root", "", Privilege.ADMIN);
        addUser(USER, PASSWORD, Privilege.ADMIN);
        setLiveBackends(1);
    }

    /** A double whatever {@code DORIS_URL} says. Tests of the product use {@link Doris#open} or {@link Doris#openDouble}. */
    public static DorisDouble start(DorisVersion version) {
        return new DorisDouble(version);
    }

    @Override
    public String host() {
        return Listener.HOST;
    }

    @Override
    public int port() {
        return cluster.queryPort;
    }

    @Override
    public int httpPort() {
        return cluster.httpPort;
    }

    @Override
    public String user() {
        return USER;
    }

    @Override
    public String password() {
        return PASSWORD;
    }

    @Override
    public String database() {
        return DATABASE;
    }

    /** Goes straight to the tables: it is not recorded and meets no fault. */
    @Override
    public List<Map<String, @Nullable String>> select(String sql) {
        try {
            return Statements.execute(sql, session()) instanceof Result.Rows result
                    ? result.rows().stream()
                            .map(values -> new ValueText(cluster.version).row(result.columns(), values))
                            .toList()
                    : List.of();
        } catch (SqlError e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    public void addUser(String name, String password, Privilege... privileges) {
        cluster.users.put(name, new User(name, password, Set.of(privileges)));
    }

    /** Sets a global variable for later connections, even one that SQL cannot set, such as {@code version_comment}. */
    public void setVariable(String name, String value) {
        synchronized (cluster) {
            cluster.variables.put(name, value);
        }
    }

    /** Starts or revives that many back ends. Any others stay listed as dead. */
    public void setLiveBackends(int count) {
        while (cluster.backends.size() < count) {
            cluster.backends.add(new Backend(cluster));
        }
        for (int i = 0; i < cluster.backends.size(); i++) {
            cluster.backends.get(i).setAlive(i < count);
        }
    }

    /** The ports that the back ends really listen on. */
    public List<Integer> backendPorts() {
        return cluster.backends.stream().map(Backend::port).toList();
    }

    /** The back ends' {@code string_type_length_soft_limit_bytes}. */
    public void setValueLimit(int bytes) {
        cluster.valueLimit = bytes;
    }

    public void setMaxAutoPartitions(int limit) {
        cluster.maxAutoPartitions = limit;
    }

    /** How long a change of a column's type runs in the background. */
    public void setSchemaChangeTime(Duration time) {
        cluster.schemaChangeTime = time;
    }

    /** Every statement that clients sent, the driver's own included. */
    public List<String> statements() {
        return List.copyOf(cluster.statements);
    }

    /** The statements in which the regular expression is found, in any case. */
    public List<String> statements(String regex) {
        return statements().stream().filter(finder(regex)).toList();
    }

    /** Every Stream Load that reached a back end, whatever became of it. */
    public List<LoadRequest> loads() {
        return List.copyOf(cluster.loads);
    }

    /** The state of each label that is still known, oldest first, as {@code get_load_state} names it. */
    public Map<String, String> labels() {
        Map<String, String> states = new LinkedHashMap<>();
        cluster.transactions()
                .forEach(transaction ->
                        states.put(transaction.label, transaction.state().name()));
        return states;
    }

    /** How many good rows the load of that label carried. */
    public long rowsOf(String label) {
        return cluster.transactions().stream()
                .filter(transaction -> transaction.label.equals(label))
                .findFirst()
                .orElseThrow()
                .batch
                .loaded();
    }

    public int openConnections() {
        return cluster.connections.size();
    }

    /** Injects a fault into statements in which the regular expression is found, in any case. */
    public Rule onStatement(String regex, SqlFault fault) {
        return cluster.sqlFaults.add(finder(regex), fault);
    }

    /** Injects a fault into Stream Loads that carry data, so that a client's empty probe does not use it up. */
    public Rule onLoad(LoadFault fault) {
        return onLoad(load -> !"0".equals(load.headers().get("Content-Length")), fault);
    }

    public Rule onLoad(Predicate<LoadRequest> matches, LoadFault fault) {
        return cluster.loadFaults.add(matches, fault);
    }

    /** Filters each matching row, on either route, as Doris filters one that the client took for good. */
    public void refuseRows(Predicate<Map<String, String>> matches) {
        cluster.refusedRows.add(matches);
    }

    /** Fails the whole load of each matching row, on either route, with a message that names no row. */
    public void failOnRows(Predicate<Map<String, String>> matches, String message) {
        cluster.failingRows.put(matches, message);
    }

    /** While it is lost, loads fail with an analysis error, though the back ends answer. */
    public void setQuorumLost(boolean lost) {
        cluster.lacksQuorum = lost;
    }

    /** Gives a back end, counted from 0, a resource tag and a role: {@code mix} or {@code computation}. */
    public void describeBackend(int position, String tag, String role) {
        cluster.backends.get(position).tag = tag;
        cluster.backends.get(position).role = role;
    }

    public void clearFaults() {
        cluster.failingRows.clear();
        cluster.refusedRows.clear();
        cluster.sqlFaults.clear();
        cluster.loadFaults.clear();
    }

    /** Refuses SHOW BACKENDS, SHOW FRONTENDS and the table functions of the same names to everyone. */
    public Rule refuseServerLists() {
        return onStatement("\\b(back|front)ends\\b", SqlFault.accessDenied()).always();
    }

    /** Ends every MySQL connection, as a restart of the front end does. */
    public void dropConnections() {
        queries.dropConnections();
    }

    /** The front end names a closed port for every back end, as when their addresses are internal to the cluster. */
    public void redirectToClosedPort() {
        cluster.advertisedPort = unreachable.stop().port();
    }

    /** Every HTTP port refuses connections, as behind a firewall. SQL still sees live back ends. */
    public void stopHttp() {
        frontend.stop();
        cluster.backends.forEach(backend -> backend.listener.stop());
    }

    public void startHttp() {
        frontend.start();
        cluster.liveBackends().forEach(backend -> backend.listener.start());
    }

    /** Forgets the labels of finished loads, as Doris does within hours. */
    public void forgetLabels() {
        synchronized (cluster) {
            cluster.databases.values().forEach(database -> database.labels
                    .values()
                    .removeIf(transaction ->
                            !transaction.isOpen() && transaction.state() != Transaction.State.COMMITTED));
        }
    }

    /** Commits the loads that a fault left open. */
    public void commitOpenLoads() {
        cluster.transactions().stream()
                .filter(transaction -> transaction.leftOpen)
                .forEach(Transaction::commit);
    }

    public void abortOpenLoads() {
        cluster.transactions().stream()
                .filter(transaction -> transaction.leftOpen)
                .forEach(Transaction::abort);
    }

    /** Makes the rows of every Publish Timeout visible now. */
    public void publish() {
        cluster.transactions().forEach(Transaction::publish);
    }

    /** Removes the rows that meet an SQL condition, without trace, and says how many. */
    public int removeRows(String table, String condition) {
        return rewriteRows(table, condition, values -> Stream.empty());
    }

    /** Stores matching rows a second time. A UNIQUE table cannot hold them twice, and stays as it is. */
    public int doubleRows(String table, String condition) {
        return rewriteRows(table, condition, values -> Stream.of(values, values));
    }

    /** Sets a column of matching rows to an SQL expression, in any table model. */
    public int changeRows(String table, String condition, String column, String expression) {
        synchronized (cluster) {
            List<Column> columns = cluster.database(DATABASE).columns(table);
            int position = Column.indexOf(columns, column);
            Term value = term(expression, columns);
            return rewriteRows(table, condition, values -> {
                Object[] changed = values.clone();
                changed[position] = session()
                        .casts()
                        .cast(value.at(Row.of(values)), columns.get(position).type());
                return Stream.<Object[]>of(changed);
            });
        }
    }

    @Override
    public void close() {
        Stream.of(queries, frontend, unreachable).forEach(Listener::close);
        cluster.backends.forEach(backend -> backend.listener.close());
    }

    private int rewriteRows(String name, String condition, Function<Object[], Stream<Object[]>> rewrite) {
        synchronized (cluster) {
            Table table = cluster.database(DATABASE).table(name);
            List<Column> columns = table.definition().columns();
            Term matches = term(condition, columns);
            List<Object[]> taken = table.take(values -> matches.holdsFor(Row.of(values)));
            table.write(
                    columns,
                    taken.stream()
                            .flatMap(rewrite)
                            .map(values -> new Table.Write(values, false))
                            .toList(),
                    session().casts());
            return taken.size();
        }
    }

    private Term term(String expression, List<Column> columns) {
        Session session = session();
        Tokens tokens = session.tokens(expression);
        Term term = new ExpressionParser(tokens, session).expression().bind(new Scope(session, columns));
        tokens.end();
        return term;
    }

    private Session session() {
        Session session = new Session(cluster, cluster.users.get("root"), 0);
        session.database = DATABASE;
        return session;
    }

    private static Predicate<String> finder(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL).asPredicate();
    }
}
