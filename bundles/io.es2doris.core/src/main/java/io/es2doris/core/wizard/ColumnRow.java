package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.plan.TablePlanner;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.types.DorisType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One line of the column grid: a column, or a field that has none because it is flattened or left out.
 *
 * @param path what the job file calls it
 * @param field none for {@code _id} and its like, which cannot be edited
 * @param childTable that the field has, or else that it is in; empty for neither
 */
public record ColumnRow(
        String path,
        Optional<Field> field,
        Optional<Column> column,
        boolean flattened,
        boolean key,
        String index,
        List<String> examples,
        String childTable,
        boolean inChild) {
    private static final Texts TEXTS = Texts.beside(ColumnRow.class);

    /** The fields in the mapping's order, then our own columns, so that no edit makes a row jump. */
    public static List<ColumnRow> of(TablePlan table, Profile profile) {
        Rows rows = new Rows(
                table,
                profile,
                table.columns().stream().collect(Collectors.groupingBy(ColumnRow::fieldPath)),
                table.indexes().stream()
                        .collect(Collectors.toMap(TableIndex::column, ColumnRow::describe, "%s, %s"::formatted)));
        return Stream.concat(
                        table.fields().stream().flatMap(rows::of),
                        rows.columnsOf("").map(rows::stored))
                .toList();
    }

    private static String fieldPath(Column column) {
        return ownField(column).map(Field::path).orElse("");
    }

    /** None for one of our own columns, also if it is worked out from a field for searching. */
    private static Optional<Field> ownField(Column column) {
        return column.field()
                .filter(field -> !(column.content() instanceof Content.Value value
                        && value.part().isDerived()));
    }

    private static String describe(TableIndex index) {
        return index.properties().getOrDefault("parser", index.kind().name()).toLowerCase(Locale.ROOT);
    }

    private ColumnRow with(Child child) {
        return new ColumnRow(
                path,
                field,
                column,
                flattened,
                key,
                index,
                examples,
                child.table().name(),
                !path.equals(child.path()));
    }

    public boolean hasChildTable() {
        return !childTable.isEmpty() && !inChild;
    }

    public boolean canHaveChildTable() {
        return isEditable() && !inChild && field.filter(Child::isPossible).isPresent();
    }

    /** Its column, which in a child table goes with that table's name. */
    public String place() {
        return (inChild && column.isPresent() ? childTable + "." : "") + columnName();
    }

    public boolean matches(String filter) {
        String wanted = filter.strip().toLowerCase(Locale.ROOT);
        return Stream.of(path, sourceType(), place(), dorisType())
                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(wanted));
    }

    public String sourceType() {
        return field.map(Field::type).orElse("");
    }

    public String columnName() {
        return column.map(Column::name).orElseGet(() -> TEXTS.get(flattened ? "row.FLATTENED" : "row.LEFT_OUT"));
    }

    public String dorisType() {
        return column.map(stored -> stored.type().sql()).orElse("");
    }

    public boolean isIncluded() {
        return flattened || column.isPresent();
    }

    public boolean isArray() {
        return column.filter(stored -> stored.type() instanceof DorisType.Array).isPresent();
    }

    public boolean isEditable() {
        return field.isPresent() && column.isPresent();
    }

    public boolean canBeArray() {
        return isEditable()
                && !hasChildTable()
                && column.filter(stored -> !stored.type().isDocument()).isPresent();
    }

    public boolean canFlatten() {
        return isIncluded() && field.filter(Field::canBeFlattened).isPresent();
    }

    private record Rows(
            TablePlan table, Profile profile, Map<String, List<Column>> byField, Map<String, String> indexes) {
        Stream<Column> columnsOf(String path) {
            return byField.getOrDefault(path, List.of()).stream();
        }

        Stream<ColumnRow> of(Field field) {
            if (table.skipped().contains(field.path())) {
                return Stream.of(columnless(field.path(), field, false));
            } else if (table.child(field.path()).isPresent()) {
                Child child = table.child(field.path()).orElseThrow();
                Stream<ColumnRow> inside = ColumnRow.of(child.table(), profile).stream()
                        .filter(row -> row.path.startsWith(field.path() + "."));
                return Stream.concat(columnsOf(field.path()).map(this::stored), inside)
                        .map(row -> row.with(child));
            } else if (!byField.containsKey(field.path()) && !field.children().isEmpty()) {
                return Stream.concat(
                        Stream.of(columnless(field.path(), field, true)),
                        field.children().stream().flatMap(this::of));
            }
            // The field's own path comes first, then that of each column that it can have.
            return TablePlanner.settingPaths(field)
                    .skip(1)
                    .filter(path -> field.kind() != FieldKind.COMPUTED)
                    .map(path -> columnsOf(field.path())
                            .filter(column -> column.settingPath().equals(path))
                            .findFirst()
                            .map(this::stored)
                            .orElseGet(() -> columnless(path, field, false)));
        }

        ColumnRow stored(Column column) {
            boolean key = table.layout().keys().contains(column.name());
            String index = indexes.getOrDefault(column.name(), "");
            List<String> examples = profile.field(column.path()).examples();
            return new ColumnRow(
                    column.settingPath(),
                    ownField(column),
                    Optional.of(column),
                    false,
                    key,
                    index,
                    examples,
                    "",
                    false);
        }

        ColumnRow columnless(String path, Field field, boolean flattened) {
            List<String> examples =
                    flattened ? List.of() : profile.field(field.path()).examples();
            return new ColumnRow(path, Optional.of(field), Optional.empty(), flattened, false, "", examples, "", false);
        }
    }
}
