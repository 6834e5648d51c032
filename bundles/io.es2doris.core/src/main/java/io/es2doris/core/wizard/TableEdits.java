package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Edits of one table's shape. Each becomes a setting under {@code indices}, so a saved job repeats it. */
public record TableEdits(Settings settings, TablePlan table) {

    /** The settings of a copy that can be made for one table. */
    static final List<Key<?>> SUBSET = List.of(CopyKeys.QUERY, CopyKeys.TIME_FIELD, CopyKeys.FROM, CopyKeys.TO);

    private static final Texts TEXTS = Texts.beside(TableEdits.class);

    /** What an empty input for this table means: the setting of all tables, or what the rules chose. */
    public String hint(Key<?> key) {
        return settings.job().has(key)
                ? TEXTS.get("hint.inherited", settings.text(key))
                : hint(key, key(key), chosen(key));
    }

    public String hint(Key<?> key, ColumnRow row) {
        Map<Key<?>, String> chosen = Map.of(
                TableKeys.COLUMN_TYPE,
                row.dorisType(),
                TableKeys.COLUMN_INDEX,
                row.index().isEmpty() ? TEXTS.get("hint.none") : row.index());
        return key.equals(TableKeys.COLUMN_NAME)
                ? row.columnName()
                : hint(key, key(key, row), chosen.getOrDefault(key, ""));
    }

    /** While the user has a choice of their own, the plan does not tell what the rules would choose. */
    private String hint(Key<?> key, Key<?> own, String chosen) {
        return chosen.isEmpty() || settings.job().has(own) ? key.hint() : TEXTS.get("hint.chosen", chosen);
    }

    private String chosen(Key<?> key) {
        Layout layout = table.layout();
        String none = TEXTS.get("hint.none");
        Map<Key<?>, String> chosen = Map.of(
                TableKeys.MODEL, layout.model().name(),
                TableKeys.REPLICAS, table.properties().getOrDefault("replication_num", ""),
                TableKeys.PARTITION_FIELD,
                        layout.partition().map(Layout.Partition::column).orElse(none),
                TableKeys.PARTITION_UNIT,
                        layout.partition()
                                .map(partition -> partition.unit().name())
                                .orElse(none),
                TableKeys.BUCKET_STRATEGY,
                        layout.hashColumns().isEmpty()
                                ? "random"
                                : "hash(" + String.join(", ", layout.hashColumns()) + ")",
                TableKeys.BUCKETS,
                        layout.buckets().isPresent()
                                ? String.valueOf(layout.buckets().getAsInt())
                                : "AUTO",
                TableKeys.COMMENT, table.comment());
        return chosen.getOrDefault(key, "");
    }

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

    public void childTable(ColumnRow row, boolean wanted) {
        settings.type(key(TableKeys.COLUMN_CHILD_TABLE, row), String.valueOf(wanted));
    }

    public void flatten(ColumnRow row, boolean flattened) {
        settings.type(key(TableKeys.COLUMN_FLATTEN, row), String.valueOf(flattened));
    }

    /**
     * Adds to, or takes from, the key as it stands. With no column left, the rules choose again. On a UNIQUE table the first field
     * that is ticked takes the place of the documents' identity.
     */
    public void useAsKey(ColumnRow row, boolean isKey) {
        Job own = settings.job().forIndex(table.source().name());
        Set<String> paths = new LinkedHashSet<>(own.list(TableKeys.KEY_COLUMNS));
        boolean byIdentity = paths.isEmpty() && table.layout().model() == Model.UNIQUE;
        if (paths.isEmpty() && !(byIdentity && row.field().isPresent())) {
            table.layout()
                    .keys()
                    .forEach(name -> table.column(name).map(Column::settingPath).ifPresent(paths::add));
        }
        if (isKey) {
            paths.add(row.path());
        } else {
            paths.remove(row.path());
            paths.remove(row.columnName());
        }
        settings.set(key(TableKeys.KEY_COLUMNS), List.copyOf(paths));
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
