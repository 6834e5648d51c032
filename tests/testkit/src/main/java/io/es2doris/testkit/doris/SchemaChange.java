package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V4;
import static io.es2doris.testkit.doris.SqlError.refuseIf;

import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.TableDefinition.Index;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One ALTER TABLE. A change of type runs in the background, and the table takes no other change meanwhile. */
final class SchemaChange {
    static final String JOB_COLUMNS =
            "JobId TableName CreateTime FinishTime IndexName IndexId OriginIndexId SchemaVersion TransactionId State Msg Progress Timeout";

    private static final int STATE = 9;

    private final Tokens tokens;
    private final Session session;
    private final TableParser parser;
    private final Session.Name name;
    private final Database database;
    private final Table table;
    private final TableDefinition before;
    private final List<Column> columns;
    private final List<Index> indexes;
    private boolean rewrites;

    SchemaChange(Tokens tokens, Session session) {
        this.tokens = tokens;
        this.session = session;
        this.parser = new TableParser(tokens, session);
        this.name = session.tableName(tokens);
        session.require(Privilege.ALTER, "ALTER TABLE", name);
        this.database = session.databaseOf(name);
        this.table = session.table(name);
        this.before = table.definition();
        this.columns = new ArrayList<>(before.columns());
        this.indexes = new ArrayList<>(before.indexes());
        refuseIf(
                table.changingSchema,
                "Table[%s]'s state(SCHEMA_CHANGE) is not NORMAL. Do not allow doing ALTER ops",
                name.table());
    }

    void alter() {
        if (tokens.accept("REPLACE WITH TABLE")) {
            replace();
        } else if (tokens.accept("RENAME COLUMN")) {
            renameColumn(existing(tokens.name()), tokens.name());
        } else if (tokens.accept("RENAME")) {
            rename(tokens.name());
        } else if (tokens.sees("MODIFY COMMENT")) {
            tokens.expect("MODIFY");
            finish(before.with(parser.comment(), before.properties()), before.columns());
        } else {
            tokens.list(this::clause);
            finish(before.with(columns, indexes), before.columns());
        }
    }

    /** CREATE INDEX, from its column list on. */
    void createIndex(String indexName, boolean mayExist) {
        addIndex(parser.index(indexName), mayExist);
        finish(before.with(columns, indexes), before.columns());
    }

    private String clause() {
        String clause = tokens.acceptAny("ADD COLUMN", "ADD INDEX", "MODIFY COLUMN", "DROP COLUMN");
        switch (clause) {
            case "ADD COLUMN" ->
                (tokens.sees("(") ? tokens.parenthesised(parser::column) : List.of(parser.column())).forEach(this::add);
            case "ADD INDEX" -> {
                boolean mayExist = tokens.accept("IF NOT EXISTS");
                addIndex(parser.index(tokens.name()), mayExist);
            }
            case "MODIFY COLUMN" -> modify(parser.column());
            case "DROP COLUMN" -> drop(existing(tokens.name()));
            default ->
                throw SqlError.notModelled("ALTER TABLE ... " + tokens.peek(0).text());
        }
        return clause;
    }

    private void add(Column column) {
        new NameRules(session).checkColumn(column.name());
        refuseIf(
                Column.indexOf(columns, column.name()) >= 0,
                "Can not add column which already exists in base table: %s",
                column.name());
        refuseIf(
                !column.nullable() && column.defaultValue() == null,
                "Field '%s' doesn't have a default value",
                column.name());
        columns.add(column);
    }

    private void addIndex(Index index, boolean mayExist) {
        refuseIf(
                before.column(index.columns().get(0)).isEmpty(),
                "index column does not exist in table. invalid column: %s",
                index.columns().get(0));
        ColumnType type = before.column(index.columns().get(0)).orElseThrow().type();
        refuseIf(
                session.version() == DorisVersion.V2_1
                        && (type.is(Kind.ARRAY) ? type.element() : type).is(Kind.IPV4, Kind.IPV6),
                "%s is not supported in INVERTED index. invalid index: %s",
                type,
                index.name());
        if (!mayExist || indexes.stream().noneMatch(other -> other.name().equalsIgnoreCase(index.name()))) {
            indexes.add(index);
        }
    }

    private void drop(Column column) {
        if (before.isKey(column.name())) {
            throw SqlError.notModelled("dropping a key column");
        }
        columns.remove(column);
        indexes.removeIf(index -> index.columns().get(0).equalsIgnoreCase(column.name()));
    }

    private void modify(Column changed) {
        Column old = existing(changed.name());
        ColumnType from = old.type();
        ColumnType to = changed.type();
        boolean lengthened = from.is(Kind.VARCHAR) && to.is(Kind.VARCHAR);
        refuseIf(
                before.partitioning() != null && before.partitioning().column().equalsIgnoreCase(old.name()),
                "Can not modify partition column[%s]. index[%s]",
                old.name(),
                name.table());
        refuseIf(
                !lengthened && before.hashed().stream().anyMatch(old.name()::equalsIgnoreCase),
                "Can not modify distribution column[%s]. index[%s]",
                old.name(),
                name.table());
        refuseIf(
                old.name().equalsIgnoreCase(before.properties().get(TableDefinition.SEQUENCE_COLUMN)),
                "Can not alter sequence column[%s]",
                old.name());
        refuseIf(
                lengthened && to.size() < from.size(),
                "Shorten type length is prohibited, srcType=%s, dstType=%s",
                from,
                to);
        refuseIf(
                session.version() != V4 && before.isKey(old.name()) && !parser.markedAsKey.contains(changed.name()),
                "Can not change aggregation type");
        refuseIf(!converts(from, to), "Can not change %s to %s", from.kind(), to.kind());
        refuseIf(old.nullable() && !changed.nullable(), "Can not change from nullable to non-nullable");
        refuseIf(!Objects.equals(old.defaultValue(), changed.defaultValue()), "Can not change default value");
        refuseIf(old.equals(changed), "Nothing is changed. please check your alter stmt.");
        rewrites |= !lengthened || before.isKey(old.name()) || old.nullable() != changed.nullable();
        columns.set(columns.indexOf(old), changed);
    }

    private boolean converts(ColumnType from, ColumnType to) {
        if (from.equals(to)) {
            return true;
        }
        return switch (from.kind()) {
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT ->
                to.bits() > from.bits() || to.isFloating() || to.is(Kind.VARCHAR, Kind.STRING);
            case FLOAT, DOUBLE -> to.is(Kind.DOUBLE, Kind.VARCHAR, Kind.STRING);
            case DECIMAL ->
                to.is(Kind.VARCHAR, Kind.STRING)
                        || (to.is(Kind.DECIMAL)
                                && to.scale() >= from.scale()
                                && to.size() - to.scale() >= from.size() - from.scale());
            case DATE, DATETIME -> to.is(Kind.DATE, Kind.DATETIME);
            case CHAR, VARCHAR -> to.is(Kind.VARCHAR, Kind.STRING, Kind.JSON);
            case STRING -> to.is(Kind.JSON);
            case ARRAY ->
                session.version() == V4
                        && to.is(Kind.ARRAY)
                        && from.element().is(Kind.VARCHAR)
                        && to.element().is(Kind.VARCHAR)
                        && to.element().size() > from.element().size();
            default -> false;
        };
    }

    private void renameColumn(Column column, String newName) {
        new NameRules(session).checkColumn(newName);
        columns.set(columns.indexOf(column), column.named(newName));
        finish(before.with(columns, indexes), List.copyOf(columns));
    }

    private void finish(TableDefinition changed, List<Column> oldColumns) {
        tokens.end();
        TableRules.check(changed, session);
        String now = new Timestamp(LocalDateTime.now(session.casts().zone()), 3).toString();
        Object[] job = {
            String.valueOf(session.cluster.nextId()),
            name.table(),
            now,
            null,
            name.table(),
            "",
            "",
            "",
            "-1",
            "RUNNING",
            "",
            null,
            "86400"
        };
        database.schemaChanges.add(job);
        table.changingSchema = true;
        Runnable apply = () -> {
            synchronized (session.cluster) {
                table.redefine(changed, oldColumns, session.casts());
                table.changingSchema = false;
                job[STATE] = "FINISHED";
            }
        };
        if (rewrites && !session.cluster.schemaChangeTime.isZero()) {
            Transaction.later(session.cluster.schemaChangeTime, apply);
        } else {
            apply.run();
        }
    }

    private void rename(String newName) {
        tokens.end();
        new NameRules(session).checkTable(newName);
        refuseIf(database.has(newName), "Table name[%s] is already used", newName);
        database.tables.put(session.stored(newName), database.tables.remove(name.table()));
    }

    private void replace() {
        String otherName = session.stored(tokens.name());
        Map<String, String> properties = tokens.properties();
        boolean swap = !"false".equalsIgnoreCase(properties.remove("swap"));
        tokens.end();
        refuseIf(!properties.isEmpty(), "Unknown properties: %s", properties.keySet());
        refuseIf(otherName.equals(name.table()), "New name conflicts with rollup index name: %s", otherName);
        database.tables.put(name.table(), database.table(otherName));
        if (swap) {
            database.tables.put(otherName, table);
        } else {
            database.tables.remove(otherName);
        }
    }

    private Column existing(String column) {
        int position = Column.indexOf(columns, column);
        refuseIf(position < 0, "Column[%s] does not exists", column);
        return columns.get(position);
    }
}
