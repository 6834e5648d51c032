package io.es2doris.core.ddl;

import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.text.Lists;
import java.util.List;

/** The statements that bring an existing table up to a plan. */
public final class AlterTable {
    private AlterTable() {}

    /** In one statement, or none. Doris does not take their indexes with them. */
    public static List<String> addColumns(TableRef table, List<Column> columns) {
        String added = Lists.join(columns, CreateTable::column, ", ");
        return columns.isEmpty() ? List.of() : List.of(start(table) + "ADD COLUMN (" + added + ")");
    }

    /** With a built-in parser, since Doris may not have the analyzer. */
    public static String addIndex(TableRef table, TableIndex index) {
        return start(table) + "ADD " + CreateTable.index(index.withBuiltInParser());
    }

    public static String modifyColumn(TableRef table, Column column) {
        return start(table) + "MODIFY COLUMN " + CreateTable.column(column);
    }

    private static String start(TableRef table) {
        return "ALTER TABLE " + table.sql() + " ";
    }
}
