package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.Result.Rows.row;

import io.es2doris.testkit.doris.ColumnType.Kind;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of servers, and the part of {@code information_schema} that describes tables. */
final class SystemTables {
    static final String SCHEMA = "information_schema";

    private static final String HOST = Listener.HOST;
    private static final String CATALOG = "internal";

    private SystemTables() {}

    static Result.Rows backends(Cluster cluster) {
        return Result.Rows.of(
                "BackendId Host HeartbeatPort BePort HttpPort BrpcPort ArrowFlightSqlPort LastStartTime LastHeartbeat Alive SystemDecommissioned Tag NodeRole",
                cluster.backends.stream()
                        .map(backend -> row(
                                String.valueOf(10_001 + cluster.backends.indexOf(backend)),
                                HOST,
                                "-1",
                                "-1",
                                String.valueOf(cluster.advertisedPort(backend)),
                                "-1",
                                "-1",
                                null,
                                null,
                                String.valueOf(backend.isAlive()),
                                "false",
                                "{\"location\" : \"" + backend.tag + "\"}",
                                backend.role)));
    }

    static Result.Rows frontends(Cluster cluster) {
        return Result.Rows.of(
                "Name Host EditLogPort HttpPort QueryPort RpcPort ArrowFlightSqlPort Role IsMaster Join Alive Version CurrentConnected",
                Stream.<Object[]>of(row(
                        "fe_double",
                        HOST,
                        "-1",
                        String.valueOf(cluster.httpPort),
                        String.valueOf(cluster.queryPort),
                        "-1",
                        "-1",
                        "FOLLOWER",
                        "true",
                        "true",
                        "true",
                        cluster.version.comment.replaceFirst(".* ", ""),
                        "Yes")));
    }

    static Result.Rows informationSchema(String table, Cluster cluster) {
        Stream<Database> databases = cluster.databases.values().stream();
        return switch (table.toLowerCase(Locale.ROOT)) {
            case "schemata" ->
                Result.Rows.of("CATALOG_NAME SCHEMA_NAME", databases.map(database -> row(CATALOG, database.name)));
            case "metadata_name_ids" ->
                Result.Rows.of(
                        "CATALOG_NAME DATABASE_NAME TABLE_ID TABLE_NAME",
                        databases.flatMap(database -> database.tables.entrySet().stream()
                                .map(named -> row(
                                        CATALOG, database.name, String.valueOf(named.getValue().id), named.getKey()))));
            case "tables" ->
                Result.Rows.of(
                        "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME TABLE_TYPE TABLE_COMMENT",
                        databases.flatMap(SystemTables::tables));
            case "columns" ->
                Result.Rows.of(
                        "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME COLUMN_NAME ORDINAL_POSITION COLUMN_DEFAULT IS_NULLABLE DATA_TYPE"
                                + " CHARACTER_MAXIMUM_LENGTH NUMERIC_PRECISION NUMERIC_SCALE DATETIME_PRECISION COLUMN_TYPE COLUMN_KEY COLUMN_COMMENT",
                        databases.flatMap(database ->
                                database.tables.keySet().stream().flatMap(name -> columns(database, name))));
            default -> throw SqlError.notModelled(SCHEMA + "." + table);
        };
    }

    private static Stream<Object[]> tables(Database database) {
        return database.names().stream()
                .map(name -> database.views.containsKey(name)
                        ? row(CATALOG, database.name, name, "VIEW", "")
                        : row(
                                CATALOG,
                                database.name,
                                name,
                                "BASE TABLE",
                                database.table(name).definition().comment()));
    }

    private static Stream<Object[]> columns(Database database, String name) {
        TableDefinition table = database.table(name).definition();
        return IntStream.range(0, table.columns().size()).mapToObj(i -> {
            Column column = table.columns().get(i);
            ColumnType type = column.type();
            boolean decimal = type.is(Kind.DECIMAL);
            return row(
                    CATALOG,
                    database.name,
                    name,
                    column.name(),
                    BigDecimal.valueOf(i + 1L),
                    column.defaultValue(),
                    column.nullable() ? "YES" : "NO",
                    dataType(type),
                    numberIf(type.isText(), type.size() == 0 ? Integer.MAX_VALUE - 4 : type.size()),
                    numberIf(decimal, type.size()),
                    numberIf(decimal, type.scale()),
                    numberIf(type.is(Kind.DATETIME), type.scale()),
                    columnType(type),
                    table.isKey(column.name()) ? table.model().name().substring(0, 3) : "",
                    column.comment());
        });
    }

    private static @Nullable BigDecimal numberIf(boolean applies, int number) {
        return applies ? BigDecimal.valueOf(number) : null;
    }

    /** This table speaks in MySQL's type names. */
    private static String dataType(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "tinyint";
            case LARGEINT -> "bigint unsigned";
            case STRING -> "varchar";
            default -> type.kind().name().toLowerCase(Locale.ROOT);
        };
    }

    private static String columnType(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "tinyint(1)";
            case TINYINT -> "tinyint(4)";
            case SMALLINT -> "smallint(6)";
            case INT -> "int(11)";
            case BIGINT -> "bigint(20)";
            case STRING -> "string";
            case DECIMAL -> "decimalv3(" + type.size() + ", " + type.scale() + ")";
            default -> type.toString();
        };
    }
}
