package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V4;

import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.Expression.Row;
import io.es2doris.testkit.doris.Expression.Scope;
import io.es2doris.testkit.doris.Expression.Term;
import io.es2doris.testkit.doris.TableDefinition.Model;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** INSERT and DELETE. */
final class RowStatements {
    private final Tokens tokens;
    private final Session session;
    private final Session.Name name;
    private final Table table;
    private final List<Column> columns;
    private final Casts casts;
    private final ExpressionParser expressions;

    RowStatements(Tokens tokens, Session session) {
        this.tokens = tokens;
        this.session = session;
        this.name = session.tableName(tokens);
        session.require(Privilege.LOAD, "LOAD", name);
        this.table = session.table(name);
        this.columns = table.definition().columns();
        this.casts = session.casts();
        this.expressions = new ExpressionParser(tokens, session);
    }

    Result insert() {
        String label = tokens.accept("WITH LABEL") ? tokens.name() : "label_" + UUID.randomUUID();
        List<String> targets = tokens.sees("(")
                ? tokens.parenthesised(tokens::name)
                : columns.stream().map(Column::name).toList();
        List<Object[]> rows = tokens.accept("VALUES")
                ? tokens.list(this::tuple)
                : new QueryParser(tokens, session).query().run(session).rows();
        tokens.end();
        int[] positions = positions(targets);
        List<Table.Write> writes =
                rows.stream().map(row -> converted(row, positions)).toList();
        Batch batch = new Batch(session.cluster, table, casts);
        Transaction transaction = begin(label, batch);
        try {
            writes.forEach(write -> batch.add(write.values(), write.deleted(), ""));
            batch.checkVariantPaths();
            if (!batch.filtered.isEmpty() && session.isOn("enable_insert_strict")) {
                throw new SqlError("Insert has filtered data in strict mode. " + batch.filtered.get(0));
            }
            session.fault.beforeCommit.accept(transaction);
            if (!transaction.leftOpen) {
                transaction.commit();
            }
            session.lastInsert = List.<Object[]>of(Result.Rows.row(
                    String.valueOf(transaction.id),
                    label,
                    name.database(),
                    name.table(),
                    transaction.state().name(),
                    String.valueOf(batch.loaded()),
                    String.valueOf(batch.filtered.size())));
            return new Result.Done(
                    batch.loaded(),
                    "{'label':'%s', 'status':'%s', 'txnId':'%d'}"
                            .formatted(label, transaction.state(), transaction.id));
        } finally {
            if (!transaction.leftOpen) {
                transaction.abort();
            }
        }
    }

    Result delete() {
        tokens.expect("WHERE");
        Scope scope = new Scope(session, columns);
        Term condition = expressions.expression().bind(scope);
        tokens.end();
        SqlError.refuseIf(
                needsPartition(scope.reads),
                "This is a range or list partitioned table. You should specify partition in delete stmt, or set delete_without_partition to true");
        int deleted = table.delete(values -> condition.holdsFor(Row.of(values)));
        // A DUPLICATE table only notes the condition, so Doris cannot say how many rows it hits.
        return new Result.Done(table.definition().isMergeOnWrite() ? deleted : 0, "");
    }

    /** An empty table is let through, because the planner then has nothing to do. */
    private boolean needsPartition(Set<String> tested) {
        TableDefinition definition = table.definition();
        return session.version() != V4
                && !session.isOn("delete_without_partition")
                && !definition.isMergeOnWrite()
                && definition.partitioning() != null
                && !tested.contains(definition.partitioning().column())
                && !table.rows().isEmpty();
    }

    private Transaction begin(String label, Batch batch) {
        session.cluster.requireQuorum();
        try {
            return session.cluster.begin(session.databaseOf(name), label, batch);
        } catch (Cluster.LabelTaken e) {
            throw new SqlError(e.getMessage());
        }
    }

    private Object[] tuple() {
        Scope scope = new Scope(session, List.of());
        return tokens.parenthesised(() -> expressions.expression().bind(scope).at(Row.NONE))
                .toArray();
    }

    /** Where each target goes in a row; the delete sign goes one past its end. */
    private int[] positions(List<String> targets) {
        String sequence = table.definition().properties().get(TableDefinition.SEQUENCE_COLUMN);
        SqlError.refuseIf(
                sequence != null && targets.stream().noneMatch(sequence::equalsIgnoreCase),
                "Table %s has sequence column, need to specify the sequence column",
                name.table());
        for (Column column : columns) {
            SqlError.refuseIf(
                    !column.nullable()
                            && column.defaultValue() == null
                            && targets.stream().noneMatch(column.name()::equalsIgnoreCase),
                    "Column has no default value, column=%s",
                    column.name());
        }
        return targets.stream()
                .mapToInt(target -> {
                    if (target.equals(JsonRows.DELETE_SIGN)
                            && table.definition().model() == Model.UNIQUE) {
                        return columns.size();
                    }
                    int position = Column.indexOf(columns, target);
                    SqlError.refuseIf(position < 0, "Unknown column '%s' in target table.", target);
                    return position;
                })
                .toArray();
    }

    private Table.Write converted(Object[] given, int[] positions) {
        SqlError.refuseIf(given.length != positions.length, "Column count doesn't match value count");
        Object[] values =
                columns.stream().map(column -> column.valueIfMissing(casts)).toArray();
        boolean deleted = false;
        for (int i = 0; i < given.length; i++) {
            if (positions[i] == columns.size()) {
                deleted = Boolean.TRUE.equals(Comparisons.truth(given[i]));
            } else {
                values[positions[i]] =
                        converted(given[i], columns.get(positions[i]).type());
            }
        }
        return new Table.Write(values, deleted);
    }

    /** Before 4 even a strict INSERT cuts long strings and turns a failed cast into NULL. */
    private @Nullable Object converted(@Nullable Object given, ColumnType type) {
        if (given instanceof List<?> elements && type.is(Kind.ARRAY)) {
            return elements.stream()
                    .map(element -> element instanceof String && type.element().isText()
                            ? element
                            : converted(element, type.element()))
                    .toList();
        }
        if (given instanceof List || given instanceof Number) {
            casts.checkPossible(
                    given instanceof List ? ColumnType.arrayOf(ColumnType.STRING) : ColumnType.DOUBLE, type);
        }
        Object value = casts.cast(given, type);
        SqlError.refuseIf(
                type.is(Kind.JSON) && given != null && value == null, "Insert has filtered data in strict mode.");
        SqlError.refuseIf(
                session.version() == DorisVersion.V3_0 && type.isTime() && given != null && value == null,
                "date/datetime literal [%s] is invalid",
                given);
        if (session.version() != V4 || !session.isOn("enable_insert_strict")) {
            return Batch.cut(value, type);
        }
        boolean fractionLost = type.isInteger() && given instanceof String text && text.contains(".");
        SqlError.refuseIf(
                (given != null && value == null) || fractionLost, "%s can't cast to %s in strict mode.", given, type);
        return value;
    }
}
