package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Doris of one test, with an empty database of its own: a double or, when {@code DORIS_URL} is set, that cluster. */
public abstract sealed class Doris implements AutoCloseable permits DorisDouble, RealDoris {
    static final String URL_VARIABLE = "DORIS_URL";

    /** For tests that hold on any Doris. The double plays 2.1. */
    public static Doris open() {
        return open(V2_1);
    }

    /** A real cluster is of whatever version it is. */
    public static Doris open(DorisVersion version) {
        return realUrl().isEmpty() ? DorisDouble.start(version) : new RealDoris(realUrl());
    }

    /** For tests that inject faults or look inside. They skip when the run is meant for a real cluster. */
    public static DorisDouble openDouble(DorisVersion version) {
        assumeTrue(
                realUrl().isEmpty(),
                "This test needs the Doris double's faults, and " + URL_VARIABLE + " names a real cluster.");
        return DorisDouble.start(version);
    }

    public static DorisDouble openDouble() {
        return openDouble(V2_1);
    }

    private static String realUrl() {
        return System.getenv().getOrDefault(URL_VARIABLE, "");
    }

    public abstract String host();

    /** The MySQL port. */
    public abstract int port();

    /** The front end's HTTP port. */
    public abstract int httpPort();

    /** An administrator. */
    public abstract String user();

    public abstract String password();

    public abstract String database();

    @Override
    public abstract void close();

    /** Without a database or a user. */
    public String jdbcUrl() {
        return "jdbc:mysql://" + host() + ":" + port() + "/";
    }

    /** A new connection that has no database selected. */
    public Connection connect() throws SQLException {
        return connect(user(), password());
    }

    public Connection connect(String user, String password) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(), user, password);
    }

    /** Runs statements in the test's database. */
    public void execute(String... statements) {
        Stream.of(statements).forEach(this::select);
    }

    /** The rows of a query in the test's database, by column name, as the text that Doris sends; NULL is null. */
    public abstract List<Map<String, @Nullable String>> select(String sql);

    /** The first column of a query. */
    public List<@Nullable String> column(String sql) {
        return select(sql).stream().map(row -> row.values().iterator().next()).toList();
    }

    /** The first value of a query. */
    public @Nullable String value(String sql) {
        return column(sql).get(0);
    }

    /** Every row, sorted as text. */
    public List<Map<String, @Nullable String>> rows(String table) {
        return select("SELECT * FROM " + quoted(table)).stream()
                .sorted(Comparator.comparing(Object::toString))
                .toList();
    }

    public long count(String table) {
        return Long.parseLong(value("SELECT count(*) FROM " + quoted(table)));
    }

    /** The tables and views of the test's database, apart from the record of its migrations. */
    public List<String> tables() {
        return column("SHOW TABLES").stream()
                .filter(name -> !"es2doris_migrations".equals(name))
                .toList();
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
