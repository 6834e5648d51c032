package io.es2doris.core.state;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table as the journal keeps it. Plans follow the data, which moves on; so a later run is held to the columns that the
 * copy began with, and a field that has appeared since is rescued.
 */
public final class TableShapes {
    private static final int NAMES_SHOWN = 5;

    /** Follows the zone of the columns, and is followed by that of times which documents write without one. */
    private static final String READ_IN = " from ";

    private TableShapes() {}

    public static Terms.Table of(TablePlan plan) {
        return new Terms.Table(
                plan.layout().model().name(),
                plan.layout().keys(),
                plan.zone().normalized().getId()
                        + (plan.readsLocalTimes() ? READ_IN + plan.sourceZone().normalized() : ""),
                List.copyOf(plan.skipped()),
                Lists.map(
                        plan.columns(),
                        column -> new Terms.Shape(
                                column.name(), column.type().sql(), column.nullable(), content(column.content()))),
                plan.children().stream().collect(Collectors.toMap(Child::path, child -> of(child.table()))));
    }

    /** The columns that its children are made from, and named after. */
    public static List<String> childColumns(Terms.Table table) {
        return table.columns().stream()
                .filter(column -> table.children().keySet().stream()
                        .anyMatch(path -> column.content().equals(Content.Part.WHOLE + ":" + path)))
                .map(Terms.Shape::name)
                .toList();
    }

    private static String content(Content content) {
        return content instanceof Content.Value value
                ? value.part() + ":" + value.field().path()
                : content.toString();
    }

    /** For the user; empty if they are the same. */
    public static String difference(Terms.Table before, Terms.Table now) {
        // UNIQUE tables have not always had it, and do without.
        Stream<String> columns = Stream.concat(before.columns().stream(), now.columns().stream())
                .filter(column -> !column.content().equals(content(Content.Meta.BATCH)))
                .filter(column ->
                        !before.columns().contains(column) || !now.columns().contains(column))
                .map(Terms.Shape::name);
        Stream<String> children = Stream.concat(before.children().keySet().stream(), now.children().keySet().stream())
                .filter(path -> !Objects.equals(
                        before.children().get(path), now.children().get(path)));
        List<String> changed = Stream.concat(columns, children).distinct().toList();
        return changed.isEmpty() && before.withColumns(now.columns()).equals(now)
                ? ""
                : changed.isEmpty()
                        ? Texts.beside(TableShapes.class).get("terms.layout")
                        : Texts.list(changed, NAMES_SHOWN);
    }

    /** The plan held to a table that is there already: its types count, and a field that it has no column for is rescued. */
    public static TablePlan fit(TablePlan plan, ExistingTable existing) {
        Map<String, ExistingTable.Described> found = new HashMap<>();
        existing.columns().forEach(column -> found.put(column.name(), column));
        Terms.Table planned = of(plan);
        List<Terms.Shape> columns = new ArrayList<>();
        for (Terms.Shape shape : planned.columns()) {
            ExistingTable.Described there = found.get(shape.name());
            if (there != null && there.type().isPresent()) {
                columns.add(new Terms.Shape(shape.name(), there.type().get().sql(), there.nullable(), shape.content()));
            }
        }
        boolean unique = existing.kind().equals(Model.UNIQUE.name());
        Model model = unique ? Model.UNIQUE : Model.DUPLICATE;
        for (Content.Meta meta : Content.Meta.values()) {
            ExistingTable.Described there = found.get(meta.columnName());
            if (there != null && there.type().isPresent() && !plan.has(meta)) {
                columns.add(new Terms.Shape(there.name(), there.type().get().sql(), there.nullable(), content(meta)));
            }
        }
        return pin(
                plan,
                new Terms.Table(
                        model.name(), existing.keys(), planned.zone(), planned.skipped(), columns, planned.children()));
    }

    /** The plan with today's source and that table's columns, less those whose fields have left the source. */
    public static TablePlan pin(TablePlan plan, Terms.Table table) {
        if (of(plan).equals(table)) {
            return plan;
        }
        Map<String, Content> contents = new HashMap<>();
        Stream.of(Content.Meta.values()).forEach(meta -> contents.put(content(meta), meta));
        plan.fields().stream()
                .flatMap(Field::tree)
                .flatMap(field -> Stream.of(Content.Part.values()).map(part -> new Content.Value(field, part)))
                .forEach(value -> contents.put(content(value), value));
        plan.columns().forEach(column -> contents.put(content(column.content()), column.content()));
        List<Column> columns = new ArrayList<>();
        for (Terms.Shape shape : table.columns()) {
            Content content = contents.get(shape.content());
            if (content != null) {
                String comment = plan.column(shape.name()).map(Column::comment).orElse("");
                columns.add(new Column(
                        shape.name(), DorisType.parse(shape.type()).orElseThrow(), shape.nullable(), content, comment));
            }
        }
        Set<String> names = columns.stream().map(Column::name).collect(Collectors.toSet());
        List<Child> children = new ArrayList<>();
        List<Diagnostic> diagnostics = new ArrayList<>(plan.diagnostics());
        for (Child child : plan.children()) {
            Terms.Table shape = table.children().get(child.path());
            if (shape != null
                    && columns.stream()
                            .anyMatch(column ->
                                    child.isMadeFrom(column) && column.type().isString())) {
                children.add(child.with(pin(child.table(), shape)));
            } else {
                diagnostics.add(PlanCode.CHILD_TABLE_NEEDS_REBUILD.at(child.path(), plan.name()));
            }
        }
        Layout layout = plan.layout();
        String[] zones = table.zone().split(READ_IN, 2);
        return new TablePlan(
                plan.name(),
                plan.source(),
                plan.fields(),
                columns,
                Set.copyOf(table.skipped()),
                Lists.filter(plan.indexes(), index -> names.contains(index.column())),
                new Layout(
                        Model.valueOf(table.model()),
                        table.keys(),
                        layout.cluster()
                                .filter(column -> names.contains(column)
                                        && layout.model().name().equals(table.model())
                                        && layout.keys().equals(table.keys())),
                        layout.partition(),
                        layout.hashColumns(),
                        layout.buckets()),
                plan.properties(),
                plan.comment(),
                plan.version(),
                ZoneId.of(zones[0]),
                zones.length > 1 ? ZoneId.of(zones[1]) : ZoneOffset.UTC,
                plan.needsUnicodeSwitch(),
                diagnostics,
                children);
    }
}
