package io.es2doris.core.query.sql;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Optional;

/**
 * The rows that a part of a request looks at: documents, or the objects of a nested field.
 *
 * @param tableName of the table, quoted
 * @param from gives just these rows
 * @param path of the nested field; empty for documents
 * @param object names each object's JSON, where the objects have no table of their own; else empty
 * @param prefix of each column's name, where a child table is joined to its parent
 */
record RowScope(TablePlan table, String tableName, String from, String path, String object, String prefix) {
    private static final List<Content.Meta> IDENTITY =
            List.of(Content.Meta.INDEX, Content.Meta.TYPE, Content.Meta.ROUTING, Content.Meta.ID);

    String column(String name) {
        return Sql.name(prefix + name);
    }

    Optional<Column> find(String fieldPath) {
        return table.columns().stream()
                .filter(column -> object.isEmpty()
                        && column.part() == Content.Part.WHOLE
                        && column.path().equals(fieldPath))
                .findFirst();
    }

    /** The columns that tell one document from every other; none if the table has no {@code _id}. */
    List<String> identity() {
        return IDENTITY.stream()
                .filter(meta -> table.has(meta) && table.has(Content.Meta.ID))
                .map(Content.Meta::columnName)
                .toList();
    }

    /** The same as one value, since Doris has no IN for several columns. */
    String identityValue() {
        String columns = Lists.join(identity(), this::column, ", ");
        return identity().size() == 1 ? columns : "concat_ws('\\n', " + columns + ")";
    }

    /**
     * Picks the rows of this scope that have a row in the other which passes the test.
     *
     * @param tested all that the test depends on, which tells the rows where they have no identity
     */
    Condition rowsWhere(RowScope other, Condition test, String tested) {
        boolean identified = path.isEmpty() && !identity().isEmpty();
        String key = identified ? identityValue() : tested;
        String rows = new Select(other.from)
                .columns(List.of(key))
                .where(identified ? test : Condition.isSet(key).and(test))
                .subquery();
        return test.equals(Condition.FALSE)
                ? test
                : new Condition.Test(key + " IN " + rows, key + " NOT IN " + rows, identified ? "" : key);
    }

    /** The JSON in which a field without a column lies. */
    Optional<JsonPlace> place(String fieldPath) {
        if (!object.isEmpty()) {
            return fieldPath.startsWith(path + ".")
                    ? Optional.of(JsonPlace.of(object, false, path, fieldPath))
                    : Optional.empty();
        }
        return table.columns().stream()
                .filter(column ->
                        column.part() == Content.Part.WHOLE && column.field().isPresent())
                .filter(column -> Field.isWithin(fieldPath, column.path()))
                .filter(column -> column.type().isDocument() || column.type().isString())
                .findFirst()
                .map(column ->
                        JsonPlace.of(column(column.name()), column.type().isVariant(), column.path(), fieldPath));
    }
}
