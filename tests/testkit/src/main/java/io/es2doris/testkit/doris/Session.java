package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V3_0;
import static io.es2doris.testkit.doris.DorisVersion.V4;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** One connection's user, database and variables. */
final class Session {
    /** A table's name together with its database's. */
    record Name(String database, String table) {}

    final Cluster cluster;
    final User user;
    final int id;
    final Map<String, String> variables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String database = "";
    List<Object[]> lastInsert = List.of();

    /** The fault of the statement that is running. */
    SqlFault fault = SqlFault.NONE;

    Session(Cluster cluster, User user, int id) {
        this.cluster = cluster;
        this.user = user;
        this.id = id;
        synchronized (cluster) {
            variables.putAll(cluster.variables);
        }
    }

    DorisVersion version() {
        return cluster.version;
    }

    String variable(String name) {
        if (!variables.containsKey(name)) {
            throw new SqlError(1193, "HY000", V3_0, "Unknown system variable '" + name + "'");
        }
        return variables.get(name);
    }

    boolean isOn(String name) {
        return "true".equals(variables.get(name));
    }

    Casts casts() {
        return new Casts(version(), ZoneId.of(variable("time_zone")));
    }

    Tokens tokens(String sql) {
        return new Tokens(sql, version(), !variable("sql_mode").contains("NO_BACKSLASH_ESCAPES"));
    }

    void use(String name) {
        if (!name.equals(SystemTables.SCHEMA) && !cluster.databases.containsKey(name)) {
            throw new SqlError(1049, "42000", V4, "Unknown database '" + name + "'");
        }
        database = name;
    }

    String selectedDatabase() {
        if (database.isEmpty()) {
            throw new SqlError(
                    1046, "3D000", V2_1, version() == V2_1 ? "No database selected" : "database name is null or empty");
        }
        return database;
    }

    Name tableName(Tokens tokens) {
        List<String> parts = new ArrayList<>();
        do {
            parts.add(tokens.name());
        } while (tokens.accept("."));
        SqlError.refuseIf(parts.size() > 2 && !parts.get(0).equals("internal"), "Unknown catalog '%s'", parts.get(0));
        return new Name(
                parts.size() == 1 ? selectedDatabase() : parts.get(parts.size() - 2),
                stored(parts.get(parts.size() - 1)));
    }

    String stored(String table) {
        return variable("lower_case_table_names").equals("1") ? table.toLowerCase(Locale.ROOT) : table;
    }

    Database databaseOf(Name name) {
        return cluster.database(name.database());
    }

    Table table(Name name) {
        return databaseOf(name).table(name.table());
    }

    void require(Privilege privilege) {
        if (!user.may(privilege)) {
            throw SqlError.denied(privilege.name(), privilege == Privilege.DROP ? V3_0 : V2_1);
        }
    }

    void require(Privilege privilege, String command, Name name) {
        if (!user.may(privilege)) {
            throw new SqlError(
                    1142,
                    "42000",
                    V3_0,
                    "%s command denied to user '%s'@'127.0.0.1' for table '%s: %s'"
                            .formatted(command, user.name(), name.database(), name.table()));
        }
    }
}
