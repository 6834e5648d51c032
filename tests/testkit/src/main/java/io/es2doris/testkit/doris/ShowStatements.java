package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V3_0;
import static io.es2doris.testkit.doris.DorisVersion.V4;
import static io.es2doris.testkit.doris.Result.Rows.row;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** SHOW and DESC. */
final class ShowStatements {
    private final Tokens tokens;
    private final Session session;
    private final Cluster cluster;

    ShowStatements(Tokens tokens, Session session) {
        this.tokens = tokens;
        this.session = session;
        this.cluster = session.cluster;
    }

    Result show() {
        if (tokens.accept("TRANSACTION")) {
            return transaction();
        }
        Result.Rows all = unfiltered();
        Select select = new Select();
        select.source = reader -> all;
        if (tokens.accept("LIKE")) {
            select.where =
                    Operators.like(scope -> scope.lookUp(all.columns().get(0).name()), tokens.string());
        } else {
            new QueryParser(tokens, session).clauses(select);
        }
        tokens.end();
        return select.run(session);
    }

    Result describe() {
        Session.Name name = session.tableName(tokens);
        tokens.end();
        return Result.Rows.of(
                "Field Type Null Key Default Extra",
                session.databaseOf(name).columns(name.table()).stream()
                        .map(column -> row(
                                column.name(),
                                column.type().toString(),
                                column.nullable() ? "Yes" : "No",
                                String.valueOf(isKey(name, column)),
                                column.defaultValue(),
                                isKey(name, column) ? "" : "NONE")));
    }

    private Result.Rows transaction() {
        Database database = database();
        tokens.expect("WHERE label =");
        String label = tokens.string();
        tokens.end();
        session.require(cluster.version == V4 ? Privilege.LOAD : Privilege.ADMIN);
        Transaction transaction = database.labels.get(label);
        SqlError.refuseIf(transaction == null, "transaction with label %s does not exist", label);
        return Result.Rows.of(
                "TransactionId Label TransactionStatus",
                Stream.<Object[]>of(row(
                        String.valueOf(transaction.id),
                        label,
                        transaction.state().name())));
    }

    private Result.Rows unfiltered() {
        tokens.acceptAny("SESSION", "GLOBAL");
        boolean full = tokens.accept("FULL");
        String subject = tokens.acceptAny(
                "VARIABLES",
                "DATABASES",
                "SCHEMAS",
                "TABLES",
                "COLUMNS",
                "INDEX",
                "INDEXES",
                "KEYS",
                "CREATE TABLE",
                "CREATE VIEW",
                "WARNINGS");
        return switch (subject) {
            case "VARIABLES" ->
                Result.Rows.of(
                        "Variable_name Value Default_Value Changed",
                        session.variables.keySet().stream().map(this::variable));
            case "DATABASES", "SCHEMAS" ->
                Result.Rows.of(
                        "Database",
                        Stream.concat(
                                        Stream.of("__internal_schema", SystemTables.SCHEMA, "mysql"),
                                        cluster.databases.keySet().stream())
                                .sorted()
                                .map(name -> row(name)));
            case "TABLES" -> tables(database(), full);
            case "COLUMNS" -> columns(tableFrom(), full);
            case "INDEX", "INDEXES", "KEYS" -> indexes(tableFrom());
            case "CREATE TABLE", "CREATE VIEW" -> create(session.tableName(tokens), subject.endsWith("VIEW"));
            case "WARNINGS" -> Result.Rows.of("Level Code Message", Stream.empty());
            default -> dorisOnly();
        };
    }

    private Result.Rows dorisOnly() {
        if (cluster.version == DorisVersion.MYSQL) {
            throw tokens.syntaxError();
        }
        return switch (tokens.acceptAny(
                "BACKENDS",
                "FRONTENDS",
                "FRONTEND CONFIG",
                "GRANTS",
                "LAST INSERT",
                "CATALOGS",
                "ALTER TABLE COLUMN")) {
            case "BACKENDS" -> forOperators(SystemTables.backends(cluster));
            case "FRONTENDS" -> forOperators(SystemTables.frontends(cluster));
            case "FRONTEND CONFIG" -> configuration();
            case "LAST INSERT" ->
                Result.Rows.of(
                        "TransactionId Label Database Table TransactionStatus LoadedRows FilteredRows",
                        session.lastInsert.stream());
            case "GRANTS" -> grants();
            case "CATALOGS" ->
                Result.Rows.of(
                        "CatalogId CatalogName Type IsCurrent",
                        Stream.<Object[]>of(row("0", "internal", "internal", "Yes")));
            case "ALTER TABLE COLUMN" -> Result.Rows.of(SchemaChange.JOB_COLUMNS, database().schemaChanges.stream());
            default -> throw SqlError.notModelled("SHOW " + tokens.peek(0).text());
        };
    }

    private Object[] variable(String name) {
        String value = session.variable(name);
        String usual = cluster.variables.get(name);
        return row(name, value, usual, value.equals(usual) ? "0" : "1");
    }

    private Result.Rows forOperators(Result.Rows servers) {
        if (cluster.version != V4 && !session.user.may(Privilege.ADMIN)) {
            throw SqlError.denied("ADMIN/OPERATOR", V3_0);
        }
        return servers;
    }

    private Result.Rows grants() {
        String privileges = session.user.privileges().stream()
                .sorted()
                .map(privilege -> privilege.name().charAt(0)
                        + privilege.name().substring(1).toLowerCase(Locale.ROOT) + "_priv")
                .collect(Collectors.joining(","));
        return Result.Rows.of(
                "UserIdentity Roles GlobalPrivs CatalogPrivs DatabasePrivs TablePrivs",
                Stream.<Object[]>of(row("'" + session.user.name() + "'@'%'", "", privileges, null, null, null)));
    }

    private Result.Rows configuration() {
        session.require(Privilege.ADMIN);
        Map<String, Integer> settings = Map.of(
                "table_name_length_limit",
                64,
                "max_auto_partition_num",
                cluster.maxAutoPartitions,
                "label_keep_max_second",
                259_200,
                "streaming_label_keep_max_second",
                43_200,
                "http_port",
                cluster.httpPort);
        return Result.Rows.of(
                "Key Value Type IsMutable MasterOnly Comment",
                settings.entrySet().stream()
                        .map(setting ->
                                row(setting.getKey(), setting.getValue().toString(), "int", "true", "true", "")));
    }

    private Database database() {
        return cluster.database(tokens.acceptAny("FROM", "IN").isEmpty() ? session.selectedDatabase() : tokens.name());
    }

    private Session.Name tableFrom() {
        tokens.expect(tokens.sees("IN") ? "IN" : "FROM");
        if (!tokens.peek(1).text().matches("(?i)FROM|IN")) {
            return session.tableName(tokens);
        }
        String table = tokens.name();
        return new Session.Name(database().name, table);
    }

    private Result.Rows tables(Database database, boolean full) {
        return Result.Rows.of(
                "Tables_in_" + database.name + (full ? " Table_type Storage_format Inverted_index_storage_format" : ""),
                database.names().stream()
                        .map(name -> database.views.containsKey(name)
                                ? row(name, "VIEW", "NONE", "NONE")
                                : row(
                                        name,
                                        "BASE TABLE",
                                        "V2",
                                        new TableText(database.table(name).definition(), cluster.version)
                                                .indexFormat())));
    }

    private Result.Rows columns(Session.Name name, boolean full) {
        return Result.Rows.of(
                full
                        ? "Field Type Collation Null Key Default Extra Privileges Comment"
                        : "Field Type Null Key Default Extra",
                session.databaseOf(name).columns(name.table()).stream().map(column -> {
                    String type = column.type().spelling(true);
                    String nullable = column.nullable() ? "YES" : "NO";
                    String key = isKey(name, column) ? "YES" : "NO";
                    String extra = isKey(name, column) ? "" : "NONE";
                    return full
                            ? row(
                                    column.name(),
                                    type,
                                    "",
                                    nullable,
                                    key,
                                    column.defaultValue(),
                                    extra,
                                    "",
                                    column.comment())
                            : row(column.name(), type, nullable, key, column.defaultValue(), extra);
                }));
    }

    private boolean isKey(Session.Name name, Column column) {
        Table table = session.databaseOf(name).tables.get(name.table());
        return table != null && table.definition().isKey(column.name());
    }

    private Result.Rows indexes(Session.Name name) {
        TableDefinition table = session.table(name).definition();
        String shown = cluster.version == V4 ? name.table() : name.database() + "." + name.table();
        return Result.Rows.of(
                "Table Non_unique Key_name Seq_in_index Column_name Collation Cardinality Sub_part Packed Null Index_type Comment Properties",
                table.indexes().stream()
                        .map(index -> row(
                                shown,
                                "",
                                index.name(),
                                "",
                                table.column(index.columns().get(0))
                                        .orElseThrow()
                                        .name(),
                                "",
                                "",
                                "",
                                "",
                                "",
                                index.method(),
                                index.comment(),
                                new TableText(table, cluster.version).indexProperties(index))));
    }

    private Result.Rows create(Session.Name name, boolean mustBeView) {
        Database.View view = session.databaseOf(name).views.get(name.table());
        SqlError.refuseIf(mustBeView && view == null, "'%s.%s' is not VIEW.", name.database(), name.table());
        String kind = view == null ? "Table" : "View";
        String sql = view == null
                ? new TableText(session.table(name).definition(), cluster.version).create(name.table())
                : "CREATE VIEW `" + name.table() + "` AS " + view.sql() + ";";
        return new Result.Rows(
                List.of(Column.of(kind, ColumnType.VARCHAR), Column.of("Create " + kind, ColumnType.VARCHAR)),
                List.<Object[]>of(row(name.table(), sql)));
    }
}
