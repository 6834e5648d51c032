package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V3_0;

import io.es2doris.testkit.doris.ColumnType.Kind;
import java.util.List;
import java.util.Map;

/** Statements that create, drop or empty something. */
final class SchemaStatements {
    private final Tokens tokens;
    private final Session session;
    private final Cluster cluster;
    private final NameRules names;

    SchemaStatements(Tokens tokens, Session session) {
        this.tokens = tokens;
        this.session = session;
        this.cluster = session.cluster;
        this.names = new NameRules(session);
    }

    void createDatabase() {
        boolean mayExist = tokens.accept("IF NOT EXISTS");
        String name = tokens.name();
        tokens.end();
        names.checkDatabase(name);
        requireOnDatabase(Privilege.CREATE, name);
        if (cluster.databases.putIfAbsent(name, new Database(name)) != null && !mayExist) {
            throw new SqlError(1007, "HY000", V3_0, "Can't create database '" + name + "'; database exists");
        }
    }

    void dropDatabase() {
        boolean mayBeAbsent = tokens.accept("IF EXISTS");
        String name = tokens.name();
        tokens.accept("FORCE");
        tokens.end();
        requireOnDatabase(Privilege.DROP, name);
        if (cluster.databases.remove(name) == null && !mayBeAbsent) {
            throw new SqlError(1008, "HY000", V3_0, "Can't drop database '" + name + "'; database doesn't exist");
        }
    }

    void createTable() {
        boolean mayExist = tokens.accept("IF NOT EXISTS");
        Session.Name name = session.tableName(tokens);
        TableDefinition table = tokens.accept("LIKE")
                ? session.table(session.tableName(tokens)).definition()
                : new TableParser(tokens, session).table();
        tokens.end();
        names.checkTable(name.table());
        session.require(Privilege.CREATE);
        table.columns().forEach(column -> names.checkColumn(column.name()));
        table.columns()
                .forEach(column -> SqlError.refuseIf(
                        cluster.version != V2_1
                                && column.type().is(Kind.VARIANT)
                                && column.name().contains("."),
                        "Disable to create table of `VARIANT` type column named with a `.` character: %s",
                        column.name()));
        TableRules.check(table, session);
        SqlError.refuseIf(
                cluster.version != V2_1 && !cluster.databases.containsKey(name.database()),
                "Unknown database '%s'",
                name.database());
        if (isFree(name, mayExist)) {
            // A table with no partition yet places no replica, so too many show only at its first load.
            if (table.partitioning() == null || !table.partitioning().listed().isEmpty()) {
                cluster.checkReplicas(table);
            }
            session.databaseOf(name).tables.put(name.table(), new Table(table));
        }
    }

    /** A custom analyzer, or a tokenizer for one. */
    void createIndexPolicy() {
        String kind = tokens.acceptAny("ANALYZER", "TOKENIZER");
        if (cluster.version != DorisVersion.V4 || kind.isEmpty()) {
            throw tokens.syntaxError();
        }
        boolean mayExist = tokens.accept("IF NOT EXISTS");
        String name = tokens.name();
        Map<String, String> properties = tokens.properties();
        tokens.end();
        session.require(Privilege.ADMIN);
        SqlError.refuseIf(!name.matches("[a-zA-Z][\\w-]{0,63}"), "Incorrect index policy name '%s'", name);
        boolean analyzer = kind.equals("ANALYZER");
        if (analyzer) {
            String tokenizer = properties.getOrDefault("tokenizer", "");
            SqlError.refuseIf(
                    !cluster.tokenizers.contains(tokenizer),
                    "Referenced TOKENIZER policy '%s' does not exist",
                    tokenizer);
        }
        String steps = properties.getOrDefault(analyzer ? "token_filter" : "tokenize_on_chars", "lowercase");
        if (!steps.matches(
                analyzer ? "((lowercase|asciifolding)(, )?)+" : "(\\[(whitespace|digit|punctuation|symbol)](, )?)+")) {
            throw SqlError.notModelled("the step " + steps);
        }
        boolean added = (analyzer ? cluster.analyzers : cluster.tokenizers).add(name);
        SqlError.refuseIf(!added && !mayExist, "Index policy %s already exists", name);
    }

    void createView(boolean replace) {
        boolean mayExist = tokens.accept("IF NOT EXISTS");
        SqlError.refuseIf(replace && mayExist, "[OR REPLACE] and [IF NOT EXISTS] cannot used at the same time");
        Session.Name name = session.tableName(tokens);
        new TableParser(tokens, session).comment();
        Database.View view = view();
        names.checkTable(name.table());
        session.require(Privilege.CREATE);
        Database database = session.databaseOf(name);
        if ((replace && database.views.containsKey(name.table())) || isFree(name, mayExist)) {
            database.views.put(name.table(), view);
        }
    }

    void alterView() {
        Session.Name name = session.tableName(tokens);
        Database.View view = view();
        session.require(Privilege.ALTER, "ALTER VIEW", name);
        SqlError.refuseIf(
                session.databaseOf(name).views.replace(name.table(), view) == null,
                "ALTER VIEW not allowed on a table or nothing: %s",
                name.table());
    }

    void drop(boolean view) {
        boolean mayBeAbsent = tokens.accept("IF EXISTS");
        Session.Name name = session.tableName(tokens);
        if (!view) {
            tokens.accept("FORCE");
        }
        tokens.end();
        session.require(Privilege.DROP);
        Database database = session.databaseOf(name);
        if ((view ? database.views : database.tables).remove(name.table()) == null) {
            SqlError.refuseIf(
                    database.has(name.table()),
                    "'%s.%s' is not %s",
                    name.database(),
                    name.table(),
                    view ? "VIEW" : "TABLE");
            if (!mayBeAbsent) {
                throw new SqlError(1109, "42S02", V3_0, "Unknown table '" + name.table() + "' in " + name.database());
            }
        }
    }

    void truncate() {
        Session.Name name = session.tableName(tokens);
        tokens.end();
        session.require(Privilege.LOAD);
        session.table(name).truncate();
    }

    private Database.View view() {
        tokens.expect("AS");
        int start = tokens.position();
        Query query = new QueryParser(tokens, session).query();
        String sql = tokens.textFrom(start);
        tokens.end();
        List<Column> columns = query.run(session).columns();
        for (int i = 0; i < columns.size(); i++) {
            SqlError.refuseIf(
                    Column.indexOf(columns, columns.get(i).name()) != i,
                    "Duplicate column name '%s'",
                    columns.get(i).name());
        }
        return new Database.View(sql, query, columns);
    }

    private boolean isFree(Session.Name name, boolean mayExist) {
        boolean taken = session.databaseOf(name).has(name.table());
        if (taken && !mayExist) {
            throw new SqlError(1050, "42S01", V2_1, "Table '" + name.table() + "' already exists");
        }
        return !taken;
    }

    private void requireOnDatabase(Privilege privilege, String name) {
        if (!session.user.may(privilege)) {
            throw new SqlError(
                    1044,
                    "42000",
                    V3_0,
                    "Access denied for user '" + session.user.name() + "' to database '" + name + "'");
        }
    }
}
