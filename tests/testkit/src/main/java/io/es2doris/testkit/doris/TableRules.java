package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V4;
import static io.es2doris.testkit.doris.SqlError.refuseIf;

import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.TableDefinition.Model;
import io.es2doris.testkit.doris.TableDefinition.Partitioning;
import java.math.BigDecimal;
import java.util.Set;
import java.util.TreeSet;

/** Judges a table's columns, keys and layout. */
final class TableRules {
    private final TableDefinition table;
    private final Session session;
    private final DorisVersion version;

    private TableRules(TableDefinition table, Session session) {
        this.table = table;
        this.session = session;
        this.version = session.version();
    }

    static void check(TableDefinition table, Session session) {
        TableRules rules = new TableRules(table, session);
        rules.checkColumns();
        if (table.partitioning() != null) {
            rules.checkPartitioning(table.partitioning());
        }
        rules.checkKeys();
        rules.checkClustering();
        rules.checkDistribution();
        new IndexRules(table, session).check();
        new PropertyRules(table, session.version()).check();
    }

    private void checkColumns() {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Column column : table.columns()) {
            refuseIf(!seen.add(column.name()), "Duplicate column name '%s'", column.name());
            if (column.defaultValue() != null) {
                checkDefault(column.type(), column.defaultValue());
            }
        }
    }

    private void checkDefault(ColumnType type, String text) {
        refuseIf(type.isDocument(), "Json or Variant type column default value just support null");
        refuseIf(type.isComplex() && !text.equals("[]"), "Array type column default value only support null or []");
        refuseIf(version == V2_1 && type.is(Kind.IPV4, Kind.IPV6), "Unsupported type: %s", type);
        refuseIf(
                type.is(Kind.CHAR, Kind.VARCHAR) && text.length() > type.size(), "Default value is too long: %s", text);
        if (type.is(Kind.DATETIME) && text.startsWith(Column.NOW)) {
            int scale = Integer.parseInt("0" + text.replaceAll("\\D", ""));
            refuseIf(
                    scale > type.scale(),
                    "default value precision: %s can not be greater than type precision: %s",
                    text,
                    type);
            return;
        }
        refuseIf(type.isTime() && !text.matches("\\d+-\\d+-\\d+( [\\d:.]+)?"), "date literal [%s] is invalid", text);
        Object value = session.casts().parse(text, type);
        refuseIf(value == null, "Invalid %s format: %s", type, text);
        if (value instanceof BigDecimal number) {
            refuseIf(number.compareTo(new BigDecimal(text.strip())) != 0, "Invalid number format: %s", text);
        } else if (value instanceof Float number) {
            refuseIf(number.doubleValue() != Double.parseDouble(text), "Default value will loose precision: %s", text);
        }
    }

    private void checkKeys() {
        for (int i = 0; i < table.keys().size(); i++) {
            String name = table.keys().get(i);
            ColumnType type = existing(name, "Key column[%s] doesn't exist.").type();
            refuseIf(type.isFloating(), "Float or double can not used as a key, use decimal instead.");
            refuseIf(type.is(Kind.STRING), "String Type should not be used in key column[%s]", name);
            refuseIf(
                    type.isDocument() || type.isComplex(),
                    "%s type should not be used in key column[%s].",
                    type.kind(),
                    name);
            refuseIf(
                    Column.indexOf(table.columns(), name) != i,
                    "Key columns should be a ordered prefix of the schema. KeyColumns[%d] (starts from zero) is %s",
                    i,
                    name);
        }
    }

    private void checkClustering() {
        for (String name : table.clustered()) {
            refuseIf(version != V4, "Cluster key is not supported");
            refuseIf(!table.isMergeOnWrite(), "Cluster keys only support unique keys table");
            refuseIf(
                    table.keys().get(0).equalsIgnoreCase(table.clustered().get(0)),
                    "Unique keys and cluster keys should be different.");
            ColumnType type =
                    existing(name, "Cluster key column[%s] doesn't exist.").type();
            refuseIf(
                    type.isFloating() || type.is(Kind.STRING) || type.isDocument() || type.isComplex(),
                    "%s type should not be used in key column[%s].",
                    type.kind(),
                    name);
        }
    }

    private void checkPartitioning(Partitioning partitioning) {
        String name = partitioning.column();
        // 2.1 takes a dotted name only by falling back to its old planner, which cannot be relied on.
        refuseIf(name.contains("."), "partition key `%s` is not exists", name);
        Column column = existing(name, "partition key %s is not exists");
        ColumnType type = column.type();
        refuseIf(
                table.model() == Model.UNIQUE && !table.isKey(name),
                "Merge-on-Write table's partition column must be KEY column");
        boolean listable = !partitioning.range() && type.is(Kind.BOOLEAN, Kind.CHAR, Kind.VARCHAR);
        refuseIf(
                !type.isInteger() && !type.isTime() && !listable,
                "Column[%s] type[%s] cannot be a %s partition key.",
                name,
                type.kind(),
                partitioning.range() ? "range" : "list");
        if (partitioning.auto() && partitioning.range()) {
            refuseIf(
                    partitioning.unit().isEmpty(),
                    "auto create partition only support date_trunc function of RANGE partition. `%s`",
                    name);
            refuseIf(!type.isTime(), "partition expr date_trunc(%s, '%s') is illegal!", name, partitioning.unit());
            refuseIf(column.nullable(), "AUTO RANGE PARTITION doesn't support NULL column");
        }
    }

    private void checkDistribution() {
        boolean unique = table.model() == Model.UNIQUE;
        refuseIf(
                unique && table.hashed().isEmpty(),
                "Create unique keys table should not contain random distribution desc");
        refuseIf(table.buckets().equals("0"), "Number of hash distribution should be greater than zero.");
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : table.hashed()) {
            ColumnType type =
                    existing(name, "Distribution column(%s) doesn't exist").type();
            refuseIf(!seen.add(name), "Duplicate key in distribution desc is not allowed");
            refuseIf(unique && !table.isKey(name), "Distribution column[%s] is not key column", name);
            refuseIf(
                    type.isFloating()
                            || type.isComplex()
                            || type.is(Kind.VARIANT)
                            || (type.is(Kind.STRING) && version != V4),
                    "%s Type should not be used in distribution column[%s].",
                    type.kind(),
                    name);
        }
    }

    private Column existing(String name, String refusal) {
        return table.column(name).orElseThrow(() -> new SqlError(refusal.formatted(name)));
    }
}
