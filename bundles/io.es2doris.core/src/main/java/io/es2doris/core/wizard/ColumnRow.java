package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.plan.TablePlanner;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.types.DorisType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One line of the column grid: a column, or a field that has none because it is flattened or left out.
 *
 * @param path what the job file calls it under {@code columns}
 * @param field none for {@code _id} and its like, which cannot be edited
 */
public record ColumnRow(
        String path,
        Optional<Field> field,
        Optional<Column> column,
        State state,
        boolean key,
        String index,
        List<String> examples) {
    public enum State {
        STORED,
        FLATTENED,
        LEFT_OUT
    }

    private static final Texts TEXTS = Texts.beside(ColumnRow.class);

    /** The fields in the mapping's order, then our own columns, so that no edit makes a row jump. */
    public static List<ColumnRow> of(TablePlan table, Profile profile) {
        return new Rows(table, profile).all();
    }

    public boolean matches(String filter) {
        String wanted = filter.strip().toLowerCase(Locale.ROOT);
        return Stream.of(path, sourceType(), columnName(), dorisType())
                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(wanted));
    }

    public String sourceType() {
        return field.map(Field::type).orElse("");
    }

    public String columnName() {
        return column.map(Column::name).orElseGet(() -> TEXTS.get("row." + state));
    }

    public String dorisType() {
        return column.map(stored -> stored.type().sql()).orElse("");
    }

    public boolean isIncluded() {
        return state != State.LEFT_OUT;
    }

    public boolean isArray() {
        return column.filter(stored -> stored.type() instanceof DorisType.Array).isPresent();
    }

    public boolean isEditable() {
        return field.isPresent() && column.isPresent();
    }

    public boolean canBeArray() {
        return isEditable()
                && column.filter(stored -> !stored.type().isDocument()).isPresent();
    }

    public boolean canFlatten() {
        return isIncluded()
                && field.filter(mapped -> mapped.kind() == FieldKind.OBJECT
                                && !mapped.has("enabled", "false")
                                && !mapped.children().isEmpty())
                        .isPresent();
    }

    private static final class Rows {
        private final TablePlan table;
        private final Profile profile;
        private final Map<String, List<Column>> columns;
        private final Map<String, String> indexes;
        private final List<ColumnRow> rows = new ArrayList<>();

        Rows(TablePlan table, Profile profile) {
            this.table = table;
            this.profile = profile;
            columns = table.columns().stream()
                    .filter(column -> column.field().isPresent())
                    .collect(Collectors.groupingBy(Column::path));
            indexes = table.indexes().stream()
                    .collect(Collectors.groupingBy(
                            TableIndex::column, Collectors.mapping(Rows::describe, Collectors.joining(", "))));
        }

        private static String describe(TableIndex index) {
            return index.properties()
                    .getOrDefault("parser", index.kind().name())
                    .toLowerCase(Locale.ROOT);
        }

        List<ColumnRow> all() {
            table.fields().forEach(this::add);
            table.columns().stream().filter(column -> column.field().isEmpty()).forEach(this::stored);
            return List.copyOf(rows);
        }

        private void add(Field field) {
            List<Column> own = columns.getOrDefault(field.path(), List.of());
            if (table.skipped().contains(field.path())) {
                columnless(field.path(), field, State.LEFT_OUT);
            } else if (own.isEmpty() && !field.children().isEmpty()) {
                columnless(field.path(), field, State.FLATTENED);
                field.children().forEach(this::add);
            } else if (field.kind() != FieldKind.COMPUTED) {
                // The field's own path comes first, then that of each column that it can have.
                TablePlanner.settingPaths(field).skip(1).forEach(path -> own.stream()
                        .filter(column -> column.settingPath().equals(path))
                        .findFirst()
                        .ifPresentOrElse(this::stored, () -> columnless(path, field, State.LEFT_OUT)));
            }
        }

        private void stored(Column column) {
            rows.add(new ColumnRow(
                    column.settingPath(),
                    column.field(),
                    Optional.of(column),
                    State.STORED,
                    table.layout().keys().contains(column.name()),
                    indexes.getOrDefault(column.name(), ""),
                    profile.field(column.path()).examples()));
        }

        private void columnless(String path, Field field, State state) {
            List<String> examples =
                    state == State.LEFT_OUT ? profile.field(field.path()).examples() : List.of();
            rows.add(new ColumnRow(path, Optional.of(field), Optional.empty(), state, false, "", examples));
        }
    }
}
