package io.es2doris.core.ddl;

import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Comments;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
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

    /** For people and files, with its children: it can be run twice. The database may be empty. */
    public static String script(TablePlan plan, String database) {
        List<String> statements = new ArrayList<>(plan.needsUnicodeSwitch() ? List.of(UNICODE_SWITCH) : List.of());
        statements.addAll(CreateAnalyzer.statements(plan.analyzers()));
        statements.add("CREATE TABLE IF NOT EXISTS " + definition(plan, database));
        return String.join(";\n", statements) + ";\n"
                + Lists.join(plan.children(), child -> "\n" + script(child.table(), database), "");
    }

    /** What we run. It has no IF NOT EXISTS, so that success always means that the table was created. */
    public static String statement(TablePlan plan, String database) {
        return "CREATE TABLE " + definition(plan, database);
    }

    private static String definition(TablePlan plan, String database) {
        int nameWidth = width(plan, column -> Sql.name(column.name()));
        int typeWidth = width(plan, column -> type(plan, column));
        StringJoiner items = new StringJoiner(",\n" + INDENT, " (\n" + INDENT, "\n)\n");
        boolean appended = plan.layout().model() == Model.DUPLICATE && plan.has(Content.Meta.RESCUED);
        for (Column column : plan.columns()) {
            // So that the table's own writers need not name the columns that identify a document.
            boolean optional = appended && column.field().isEmpty() && !column.nullable();
            String type = padded(type(plan, column), typeWidth);
            items.add(column(Comments.withZone(column, plan.zone()), nameWidth, type, optional ? " DEFAULT \"\"" : ""));
        }
        plan.indexes().forEach(index -> items.add(index(index)));

        Layout layout = plan.layout();
        Optional<String> partitions = layout.partition().map(by -> "AUTO PARTITION BY RANGE (date_trunc(%s, '%s')) ()\n"
                .formatted(Sql.name(by.column()), by.unit().name().toLowerCase(Locale.ROOT)));
        String spread = layout.hashColumns().isEmpty() ? "RANDOM" : "HASH(" + Sql.names(layout.hashColumns()) + ")";
        return new TableRef(database, plan.name()).sql() + items
                + (layout.keys().isEmpty() ? "" : layout.model() + " KEY(" + Sql.names(layout.keys()) + ")\n")
                + layout.cluster()
                        .map(column -> "CLUSTER BY (" + Sql.name(column) + ")\n")
                        .orElse("")
                + "COMMENT " + Sql.comment(plan.comment()) + "\n" + partitions.orElse("")
                + "DISTRIBUTED BY " + spread + " BUCKETS "
                + (layout.buckets().isPresent() ? layout.buckets().getAsInt() : "AUTO")
                + "\nPROPERTIES (\n" + INDENT + Sql.properties(plan.properties(), ",\n" + INDENT) + "\n)";
    }

    private static String type(TablePlan plan, Column column) {
        String type = column.type().sql();
        OptionalInt limit = plan.subcolumnLimit(column);
        if (limit.isEmpty()) {
            return type;
        }
        String opened = type.endsWith(">") ? type.substring(0, type.length() - 1) + ", " : type + "<";
        return opened + "PROPERTIES ("
                + Sql.properties(Map.of("variant_max_subcolumns_count", "" + limit.getAsInt()), "") + ")>";
    }

    /** As in ADD COLUMN. */
    public static String column(Column column) {
        return column(column, 0, column.type().sql(), "");
    }

    private static String column(Column column, int nameWidth, String type, String usual) {
        return padded(Sql.name(column.name()), nameWidth) + " "
                + type + (column.nullable() ? " NULL" : " NOT NULL") + usual + " COMMENT "
                + Sql.comment(column.comment());
    }

    /** As in ADD INDEX. */
    public static String index(TableIndex index) {
        return "INDEX " + Sql.name(index.name()) + " (" + Sql.name(index.column()) + ") USING " + index.kind()
                + (index.properties().isEmpty() ? "" : " PROPERTIES(" + Sql.properties(index.written(), ", ") + ")");
    }

    private static int width(TablePlan plan, Function<Column, String> part) {
        IntStream lengths = plan.columns().stream().map(part).mapToInt(String::length);
        return lengths.filter(length -> length <= MAX_PADDING).reduce(0, Math::max);
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}
