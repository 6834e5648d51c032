package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldUnion;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.Precedent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Runs the rules in order. The same arguments always give the same plan. */
public final class TablePlanner {
    private TablePlanner() {}

    /** The paths under which a user can set options for the field: its own, and those of its parts. */
    public static Stream<String> settingPaths(Field field) {
        return Stream.concat(Stream.of(""), TypeRules.parts(field).stream().map(Content.Part::suffix))
                .map(suffix -> field.path() + suffix);
    }

    /**
     * @param name already legal and unique; see {@link TableNames}
     * @param job as {@link Job#forIndex} gives it for this source
     * @param backends the live ones, known only when connected and allowed to ask
     */
    public static TablePlan plan(
            String name, Survey.Item item, Precedent precedent, Job job, DorisVersion version, OptionalInt backends) {
        Source source = item.source();
        TableDraft draft = new TableDraft(source, item.profile(), precedent, job, version);
        FieldUnion union = FieldUnion.of(source.mappings());
        source.mappings().stream()
                .flatMap(mapping -> mapping.diagnostics().stream())
                .distinct()
                .forEach(draft.diagnostics::add);
        draft.diagnostics.addAll(
                Lists.concat(union.diagnostics(), item.profile().diagnostics()));

        new ColumnRules(draft).addColumns(union.fields());
        new SourceRules(draft).check();
        new ColumnNames(draft).assign();
        Keys keys = Keys.choose(draft);
        Parsers parsers = new Parsers(draft);
        new SearchRules(draft, parsers, keys.model()).apply();
        new VariantLimit(draft).apply();
        new TimeRules(draft).check();
        Layout layout = new Buckets(draft).layOut(keys, new Partitions(draft).choose(keys));
        List<TableIndex> indexes = new IndexRules(draft, parsers, layout).indexes();
        Map<String, String> properties = new PropertyRules(draft, layout, indexes).properties(backends);

        List<String> leading = layout.keys();
        draft.columns.sort(Comparator.comparingInt(
                column -> leading.contains(column.name()) ? leading.indexOf(column.name()) : leading.size()));
        List<Child> children = new ChildRules(draft, keys, backends).children(name, union.fields());
        boolean ascii =
                Names.isAscii(name) && draft.columns.stream().map(Column::name).allMatch(Names::isAscii);
        return new TablePlan(
                name,
                source,
                union.fields(),
                draft.columns,
                draft.skipped,
                indexes,
                layout,
                properties,
                job.get(TableKeys.COMMENT).orElseGet(() -> Comments.of(source)),
                version,
                job.value(TableKeys.TIME_ZONE),
                job.value(TableKeys.SOURCE_TIME_ZONE),
                !ascii && !version.has(Feature.UNICODE_NAMES),
                draft.diagnostics,
                children);
    }
}
