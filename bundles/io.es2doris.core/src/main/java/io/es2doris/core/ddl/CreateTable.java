package io.es2doris.core.ddl;

import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.plan.TablePlan;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The CREATE TABLE statement of a plan. */
public final class CreateTable {
    public static final String UNICODE_SWITCH = "SET enable_unicode_name_support = true";

    private static final String INDENT = "    ";
    private static final int MAX_PADDING = 32;

    private CreateTable() {}

    /** For the database that tables go into. It can be run twice. */
    public static String database(String name) {
        return "CREATE DATABASE IF NOT EXISTS " + Sql.name(name);
    }

    /** For people and files: it can be run twice. The database may be empty. */
    public static String script(TablePlan plan, String database) {
        return (plan.needsUnicodeSwitch() ? UNICODE_SWITCH + ";\n" : "") + "CREATE TABLE IF NOT EXISTS "
                + definition(plan, database) + ";\n";
    }

    /** What we run. It has no IF NOT EXISTS, so that success always means that the table was created. */
    public static String statement(TablePlan plan, String database) {
        return "CREATE TABLE " + definition(plan, database);
    }

    private static String definition(TablePlan plan, String database) {
        int nameWidth = width(plan, column -> Sql.name(column.name()));
        int typeWidth = width(plan, column -> column.type().sql());
        StringJoiner items = new StringJoiner(",\n" + INDENT, " (\n" + INDENT, "\n)\n");
        plan.columns().forEach(column -> items.add(column(column, nameWidth, typeWidth)));
        plan.indexes().forEach(index -> items.add(index(index)));

        Layout layout = plan.layout();
        Optional<String> partitions = layout.partition().map(by -> "AUTO PARTITION BY RANGE (date_trunc(%s, '%s')) ()\n"
                .formatted(Sql.name(by.column()), by.unit().name().toLowerCase(Locale.ROOT)));
        String spread = layout.hashColumns().isEmpty() ? "RANDOM" : "HASH(" + Sql.names(layout.hashColumns()) + ")";
        return new TableRef(database, plan.name()).sql() + items
                + (layout.keys().isEmpty() ? "" : layout.model() + " KEY(" + Sql.names(layout.keys()) + ")\n")
                + "COMMENT " + Sql.comment(plan.comment()) + "\n" + partitions.orElse("")
                + "DISTRIBUTED BY " + spread + " BUCKETS "
                + (layout.buckets().isPresent() ? layout.buckets().getAsInt() : "AUTO")
                + "\nPROPERTIES (\n" + INDENT + Sql.properties(plan.properties(), ",\n" + INDENT) + "\n)";
    }

    /** As in ADD COLUMN. */
    public static String column(Column column) {
        return column(column, 0, 0);
    }

    private static String column(Column column, int nameWidth, int typeWidth) {
        return padded(Sql.name(column.name()), nameWidth) + " "
                + padded(column.type().sql(), typeWidth) + (column.nullable() ? " NULL" : " NOT NULL") + " COMMENT "
                + Sql.comment(column.comment());
    }

    /** As in ADD INDEX. */
    public static String index(TableIndex index) {
        return "INDEX " + Sql.name(index.name()) + " (" + Sql.name(index.column()) + ") USING " + index.kind()
                + (index.properties().isEmpty() ? "" : " PROPERTIES(" + Sql.properties(index.properties(), ", ") + ")");
    }

    private static int width(TablePlan plan, Function<Column, String> part) {
        IntStream lengths = plan.columns().stream().map(part).mapToInt(String::length);
        return lengths.filter(length -> length <= MAX_PADDING).reduce(0, Math::max);
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}
