package io.es2doris.core.export.hive;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Hints;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The CREATE TABLE statement of a table that {@link HiveTables} has adapted. */
final class HiveDdl {
    static final String PARTITION = "dt";

    /** Hive refuses a partition that repeats a column, so a text column of that name becomes the partition. */
    record Partition(String name, Optional<Column> column) {}

    private HiveDdl() {}

    static String script(TablePlan table, String database, boolean dropsFirst) {
        String name = new TableRef(database, table.name()).sql();
        Partition partition = partition(table.columns());
        List<Column> columns =
                Lists.filter(table.columns(), column -> !column.name().equals(partition.name));
        return (dropsFirst ? "DROP TABLE IF EXISTS " + name + ";\n" : "") + "CREATE TABLE IF NOT EXISTS " + name
                + " (\n    " + Lists.join(columns, HiveDdl::column, ",\n    ") + "\n)\n"
                + comment("", table.comment(), "\n")
                + "PARTITIONED BY ("
                + partition.column.map(HiveDdl::column).orElse(Sql.name(partition.name) + " STRING")
                + ")\nSTORED AS PARQUET;\n";
    }

    static Partition partition(List<Column> columns) {
        Map<String, Column> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        columns.forEach(column -> byName.put(column.name(), column));
        Column namesake = byName.get(PARTITION);
        if (namesake != null && namesake.type().isString() && columns.size() > 1) {
            return new Partition(namesake.name(), Optional.of(namesake));
        }
        String name = PARTITION;
        for (int number = 2; byName.containsKey(name); number++) {
            name = PARTITION + "_" + number;
        }
        return new Partition(name, Optional.empty());
    }

    private static String column(Column column) {
        return Sql.name(column.name()) + " " + listedType(column).orElseGet(() -> type(column.type()))
                + comment(" ", column.comment(), "");
    }

    /** What a dictionary's type stands for in Hive, unless the user has chosen another type since. */
    static Optional<String> listedType(Column column) {
        return column.field()
                .filter(field -> field.has(Hints.DORIS_TYPE, column.type().sql()))
                .flatMap(field -> field.parameter(Hints.HIVE_TYPE))
                .filter(type -> !type.isEmpty());
    }

    private static String type(DorisType type) {
        if (type instanceof DorisType.Array array) {
            return "ARRAY<" + type(array.element()) + ">";
        }
        if (type instanceof DorisType.Plain plain) {
            return switch (plain) {
                case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DATE -> plain.sql();
                case LARGEINT -> "DECIMAL(38,0)";
                case STRING, TEXT, IPV4, IPV6, JSON, VARIANT -> "STRING";
            };
        }
        return type.isTime()
                ? "TIMESTAMP"
                : type.isString() ? "STRING" : type.sql().replace(" ", "");
    }

    /** Clients split statements at a semicolon and fill in variables even inside quotes; octal escapes hide both. */
    private static String comment(String before, String text, String after) {
        String escaped = Texts.oneLine(text)
                .replaceAll("[\\\\']", "\\\\$0")
                .replace(";", "\\073")
                .replace("${", "\\044{");
        return text.isEmpty() ? "" : before + "COMMENT '" + escaped + "'" + after;
    }
}
