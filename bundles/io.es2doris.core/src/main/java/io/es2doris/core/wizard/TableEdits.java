package io.es2doris.core.wizard;

import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Edits of one table's shape. Each becomes a setting under {@code indices}, so a saved job repeats it. */
public record TableEdits(Settings settings, TablePlan table) {

    public <T> Key<T> key(Key<T> tableKey) {
        return tableKey.forIndex(table.source().name());
    }

    public <T> Key<T> key(Key<T> columnKey, ColumnRow row) {
        return key(columnKey.of(row.path()));
    }

    public void include(ColumnRow row, boolean included) {
        if (row.field().isPresent()) {
            Key<Boolean> skip = TableKeys.COLUMN_SKIP.of(row.path());
            settings.turn(skip, key(skip), !included);
        }
    }

    /** A type chosen for the column follows, since it would contradict the flag otherwise. */
    public void array(ColumnRow row, boolean array) {
        settings.type(key(TableKeys.COLUMN_ARRAY, row), String.valueOf(array));
        Key<DorisType> type = key(TableKeys.COLUMN_TYPE, row);
        settings.job()
                .get(type)
                .ifPresent(chosen -> settings.type(type, chosen.scalar().sql()));
    }

    public void flatten(ColumnRow row, boolean flattened) {
        settings.type(key(TableKeys.COLUMN_FLATTEN, row), String.valueOf(flattened));
    }

    /** Adds to, or takes from, the key as it stands. With no column left, the rules choose again. */
    public void useAsKey(ColumnRow row, boolean isKey) {
        Key<List<String>> keyColumns = key(TableKeys.KEY_COLUMNS);
        Stream<Column> planned = table.layout().keys().stream().flatMap(name -> table.column(name).stream());
        Set<String> paths = new LinkedHashSet<>(settings.job()
                .get(keyColumns)
                .orElse(planned.map(Column::settingPath).toList()));
        if (isKey) {
            paths.add(row.path());
        } else {
            paths.remove(row.path());
            paths.remove(row.columnName());
        }
        settings.set(keyColumns, List.copyOf(paths));
    }

    public static List<String> typeSuggestions() {
        return Stream.of(DorisType.Plain.values())
                .flatMap(type -> switch (type) {
                    case DATE -> Stream.of("DECIMAL(38, 9)", "DATE", "DATETIME(3)", "DATETIME(6)", "VARCHAR(255)");
                    case TEXT -> Stream.empty();
                    default -> Stream.of(type.sql());
                })
                .toList();
    }

    public List<String> timeFields() {
        return paths(DorisType::isTime).toList();
    }

    public List<String> bucketSuggestions() {
        Stream<String> hashes = paths(DorisType::canBeKey).limit(50).map(path -> "hash(" + path + ")");
        return Stream.concat(Stream.of("random"), hashes).toList();
    }

    private Stream<String> paths(Predicate<DorisType> fitting) {
        return table.columns().stream()
                .filter(column -> fitting.test(column.type()))
                .map(Column::settingPath);
    }
}
