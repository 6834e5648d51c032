package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldUnion;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.types.Feature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the rules in order. The same request always gives the same plan. */
public final class TablePlanner {
    private TablePlanner() {}

    /** The paths under which a user can set options for the field: its own, and those of its parts. */
    public static Stream<String> settingPaths(Field field) {
        return Stream.concat(Stream.of(""), TypeRules.parts(field).stream().map(Content.Part::suffix))
                .map(suffix -> field.path() + suffix);
    }

    public static TablePlan plan(PlanRequest request) {
        TableDraft draft = new TableDraft(request);
        Source source = request.source();
        FieldUnion union = FieldUnion.of(source.mappings());
        source.mappings().stream()
                .flatMap(mapping -> mapping.diagnostics().stream())
                .distinct()
                .forEach(draft.diagnostics::add);
        draft.diagnostics.addAll(union.diagnostics());
        draft.diagnostics.addAll(request.profile().diagnostics());

        new ColumnRules(draft).addColumns(union.fields());
        SourceRules.check(draft);
        ColumnNames.assign(draft);
        Keys keys = Keys.choose(draft);
        VariantLimit.apply(draft);
        Optional<Layout.Partition> partition = new Partitions(draft).choose(keys);
        Layout layout = new Buckets(draft).layOut(keys, partition);
        List<TableIndex> indexes = new IndexRules(draft, layout.model()).indexes();
        Map<String, String> properties = PropertyRules.properties(draft, layout, indexes);

        List<Column> keysFirst = new ArrayList<>();
        Map<String, Column> rest = new LinkedHashMap<>();
        draft.columns.forEach(column -> rest.put(column.name(), column));
        layout.keys().forEach(key -> keysFirst.add(rest.remove(key)));
        keysFirst.addAll(rest.values());
        boolean needsSwitch = !request.version().has(Feature.UNICODE_NAMES)
                && !(Names.isAscii(request.tableName())
                        && keysFirst.stream().map(Column::name).allMatch(Names::isAscii));
        return new TablePlan(
                request.tableName(),
                source,
                union.fields(),
                keysFirst,
                draft.skipped,
                indexes,
                layout,
                properties,
                request.options().comment().orElseGet(() -> Comments.of(source)),
                request.version(),
                request.options().zone(),
                needsSwitch,
                draft.diagnostics);
    }
}
