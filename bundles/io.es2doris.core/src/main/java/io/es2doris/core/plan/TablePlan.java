package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One table. The DDL, the copy, the report and the exports all come from this value.
 *
 * @param fields the union of the source's fields
 * @param skipped paths that the user left out: neither stored nor rescued
 * @param zone the zone in which DATETIME columns hold their values
 * @param sourceZone the zone of a time that a document writes without one
 * @param needsUnicodeSwitch whether a name is legal only with {@code enable_unicode_name_support} set
 */
public record TablePlan(
        String name,
        Source source,
        List<Field> fields,
        List<Column> columns,
        Set<String> skipped,
        List<TableIndex> indexes,
        Layout layout,
        Map<String, String> properties,
        String comment,
        DorisVersion version,
        ZoneId zone,
        ZoneId sourceZone,
        boolean needsUnicodeSwitch,
        List<Diagnostic> diagnostics,
        List<Child> children) {

    public TablePlan {
        children = List.copyOf(children);
        fields = List.copyOf(fields);
        columns = List.copyOf(columns);
        skipped = Collections.unmodifiableSet(new TreeSet<>(skipped));
        indexes = List.copyOf(indexes);
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
        diagnostics = List.copyOf(diagnostics);
    }

    /** How many of a VARIANT's paths are stored as columns, if its keys are open-ended. The rest share one. */
    public OptionalInt subcolumnLimit(Column column) {
        boolean limited = column.type().isVariant()
                && version.has(Feature.SUBCOLUMN_LIMIT)
                && column.field().stream()
                        .flatMap(Field::tree)
                        .anyMatch(field -> VariantLimit.isOpen(field)
                                || (field.kind() == FieldKind.OBJECT
                                        && field.children().isEmpty()));
        return limited ? OptionalInt.of(VariantLimit.LIMIT) : OptionalInt.empty();
    }

    public boolean readsLocalTimes() {
        return !sourceZone.normalized().equals(ZoneOffset.UTC);
    }

    /** The custom analyzers that Doris must have before the table is created. */
    public List<Analyzer> analyzers() {
        return indexes.stream()
                .flatMap(index -> index.analyzer().stream())
                .distinct()
                .toList();
    }

    /** A plan with an error is shown, but never written or run. */
    public boolean hasErrors() {
        return Severity.worstOf(diagnostics) == Severity.ERROR;
    }

    public boolean has(Content.Meta meta) {
        return columns.stream().anyMatch(column -> column.content() == meta);
    }

    public Optional<Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(columnName))
                .findFirst();
    }

    public Optional<Child> child(String path) {
        return children.stream().filter(child -> child.path().equals(path)).findFirst();
    }

    public Stream<TablePlan> withItsChildren() {
        return Stream.concat(Stream.of(this), children.stream().map(Child::table));
    }

    /** The same table under another legal name, which its children's names follow. */
    public TablePlan named(String newName) {
        List<Child> renamed = children.stream()
                .flatMap(child -> columns.stream()
                        .filter(child::isMadeFrom)
                        .map(column -> child.with(child.table().named(Child.name(newName, column.name())))))
                .toList();
        return changed(newName, source, columns, indexes, properties, diagnostics, renamed);
    }

    public TablePlan withChildren(List<Child> others) {
        return changed(name, source, columns, indexes, properties, diagnostics, others);
    }

    public TablePlan withSource(Source other) {
        return changed(name, other, columns, indexes, properties, diagnostics, children);
    }

    public TablePlan withColumns(List<Column> others) {
        return changed(name, source, others, indexes, properties, diagnostics, children);
    }

    public TablePlan withIndexes(List<TableIndex> others) {
        return changed(name, source, columns, others, properties, diagnostics, children);
    }

    public TablePlan withBuiltInParsers() {
        return withIndexes(Lists.map(indexes, TableIndex::withBuiltInParser));
    }

    public TablePlan withReplicas(int replicas) {
        Map<String, String> others = new LinkedHashMap<>(properties);
        others.put("replication_num", String.valueOf(replicas));
        return changed(name, source, columns, indexes, others, diagnostics, children);
    }

    public TablePlan with(List<Diagnostic> more) {
        return changed(name, source, columns, indexes, properties, Lists.concat(diagnostics, more), children);
    }

    private TablePlan changed(
            String newName,
            Source newSource,
            List<Column> newColumns,
            List<TableIndex> newIndexes,
            Map<String, String> newProperties,
            List<Diagnostic> newDiagnostics,
            List<Child> newChildren) {
        return new TablePlan(
                newName,
                newSource,
                fields,
                newColumns,
                skipped,
                newIndexes,
                layout,
                newProperties,
                comment,
                version,
                zone,
                sourceZone,
                needsUnicodeSwitch,
                newDiagnostics,
                newChildren);
    }
}
