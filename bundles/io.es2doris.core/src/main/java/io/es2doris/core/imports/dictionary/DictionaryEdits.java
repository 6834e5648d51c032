package io.es2doris.core.imports.dictionary;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.imports.dictionary.Dictionary.Entry;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Where a dictionary differs from a plan. What it leaves as it was stays with the rules. */
public final class DictionaryEdits {

    /** One table of the plan, with its columns and fields by the names that rows know them by. */
    private static final class Planned {
        final TablePlan table;
        final Map<String, Column> byPath = new HashMap<>();
        final Map<String, Column> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        final Map<String, String> parents = new HashMap<>();
        final Map<String, Entry> rows = new HashMap<>();
        final Set<String> names = new LinkedHashSet<>();

        Planned(TablePlan table) {
            this.table = table;
            for (Column column : table.columns()) {
                byPath.put(DictionarySheet.stripped(column.settingPath()), column);
                byName.put(column.name(), column);
            }
            table.fields().stream().flatMap(Field::tree).forEach(parent -> parent.children()
                    .forEach(child -> parents.put(child.path(), parent.path())));
        }
    }

    private final Map<String, Planned> bySource = new HashMap<>();
    private final Map<String, Planned> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Job.Builder edits = new Job.Builder();
    private final Consumer<Diagnostic> findings;

    private DictionaryEdits(List<TablePlan> tables, Consumer<Diagnostic> findings) {
        this.findings = findings;
        for (TablePlan table : tables) {
            Planned planned = new Planned(table);
            bySource.put(table.source().name(), planned);
            byName.put(table.name(), planned);
        }
    }

    /** Fails, so that nothing is half applied, on a cell that cannot be understood. */
    public static Job between(List<TablePlan> tables, Dictionary dictionary, Consumer<Diagnostic> findings)
            throws MigrationException {
        DictionaryEdits comparison = new DictionaryEdits(tables, findings);
        dictionary.diagnostics().forEach(findings);
        for (Dictionary.Table table : dictionary.tables()) {
            comparison.compare(table);
        }
        return comparison.edits.build();
    }

    private void compare(Dictionary.Table listed) throws MigrationException {
        // A row that the user added has no source of its own.
        String source = listed.entries().stream()
                .map(Entry::source)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(listed.name());
        for (Entry entry : listed.entries()) {
            String own = entry.source().isEmpty() ? source : entry.source();
            Planned planned = bySource.containsKey(own) ? bySource.get(own) : byName.get(listed.name());
            if (planned == null) {
                findings.accept(
                        DictionaryCode.ROW_MATCHES_NOTHING.at(entry.columnCell(), listed.name(), entry.column()));
                continue;
            }
            if (planned.names.add(listed.name())) {
                compareTable(planned, listed, entry);
            }
            compareColumn(planned, entry);
        }
    }

    private void compareTable(Planned planned, Dictionary.Table listed, Entry first) throws MigrationException {
        TablePlan table = planned.table;
        if (planned.names.size() > 1) {
            throw DictionaryCode.TABLE_NAMES_DIFFER.failure(
                    first.columnCell(), table.source().name(), String.join(", ", planned.names));
        }
        if (!first.source().isEmpty() && !listed.name().equals(table.name())) {
            add(planned, TableKeys.NAME, listed.name());
        }
        listed.comment()
                .filter(comment -> !comment.equals(DictionarySheet.stripped(table.comment())))
                .ifPresent(comment -> add(planned, TableKeys.COMMENT, comment));
    }

    private void compareColumn(Planned planned, Entry entry) throws MigrationException {
        if (entry.column().isEmpty() || entry.type().isEmpty()) {
            throw DictionaryCode.CELL_EMPTY.failure(entry.type().isEmpty() ? entry.typeCell() : entry.columnCell());
        }
        String key = entry.field().isEmpty() ? entry.column() : entry.field();
        boolean named = entry.field().isEmpty() && planned.byName.containsKey(key);
        Optional<Column> column = Optional.ofNullable((named ? planned.byName : planned.byPath).get(key));
        if (column.isEmpty() && !planned.parents.containsKey(key)) {
            boolean ofCopy = Stream.of(Content.Meta.values())
                    .anyMatch(meta -> meta.columnName().equals(key));
            findings.accept(
                    ofCopy
                            ? DictionaryCode.ROW_OF_COPY.at(entry.columnCell(), key)
                            : DictionaryCode.ROW_MATCHES_NOTHING.at(entry.columnCell(), planned.table.name(), key));
            return;
        }
        String path = column.map(Column::settingPath).orElse(key);
        Entry earlier = planned.rows.putIfAbsent(path, entry);
        if (earlier != null) {
            throw DictionaryCode.COLUMN_LISTED_TWICE.failure(entry.columnCell(), path, earlier.columnCell());
        }
        Map<Key<?>, String> changes = changes(column, entry);
        if (column.isPresent() && column.get().field().isEmpty()) {
            if (!changes.isEmpty()) {
                findings.accept(DictionaryCode.COLUMN_IS_FIXED.at(entry.columnCell(), path));
            }
            return;
        }
        changes.forEach((setting, value) -> add(planned, setting.of(path), value));
        // An object must be split for a field inside it to have a column.
        Map<String, String> parents = column.isEmpty() ? planned.parents : Map.of();
        for (String parent = parents.get(path); parent != null; parent = parents.get(parent)) {
            add(planned, TableKeys.COLUMN_FLATTEN.of(parent), "true");
        }
    }

    private static Map<Key<?>, String> changes(Optional<Column> column, Entry entry) throws MigrationException {
        String written = entry.type();
        DorisType type = SourceTypes.doris(written)
                .or(() -> new SourceTypes(List.of(written)).translate(written).map(SourceTypes.Translation::doris))
                .orElseThrow(() -> DictionaryCode.CELL_TYPE_UNKNOWN.failure(entry.typeCell(), written, entry.column()));
        Map<Key<?>, String> changes = new LinkedHashMap<>();
        if (column.filter(planned -> planned.name().equals(entry.column())).isEmpty()) {
            changes.put(TableKeys.COLUMN_NAME, entry.column());
        }
        if (column.filter(planned -> planned.type().equals(type)).isEmpty()) {
            changes.put(TableKeys.COLUMN_TYPE, type.sql());
        }
        // The comment that the rules write depends on the name, so a renamed column's is always set.
        Optional<String> usual = column.map(planned -> DictionarySheet.stripped(planned.comment()));
        entry.comment()
                .filter(comment -> changes.containsKey(TableKeys.COLUMN_NAME) || !usual.equals(entry.comment()))
                .ifPresent(comment -> changes.put(TableKeys.COLUMN_COMMENT, comment));
        return changes;
    }

    private void add(Planned planned, Key<?> key, String value) {
        edits.put(key.forIndex(planned.table.source().name()), value);
    }
}
