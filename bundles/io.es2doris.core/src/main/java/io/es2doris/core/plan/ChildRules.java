package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import io.es2doris.core.types.Precedent;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Plans a table's children by the usual rules, each as if its objects were the documents of an index. */
record ChildRules(TableDraft parent, Keys keys, OptionalInt backends) {
    private static final Field POSITION =
            new Field(Child.POSITION, Child.POSITION, "integer", Map.of("index", "false"), List.of(), List.of());

    /** The settings that are about fields and storage. The others name the parent's keys, partitions and columns. */
    private static final Pattern INHERITED = Pattern.compile("(?s)(?!table\\.).*"
            + "|table\\.(?!(model|child_tables|key_columns|partition_\\w+|bucket\\w+|comment|columns\\..*\\.child_table"
            + "|properties\\.(?!replication_|storage_(medium|vault)).*)$).*");

    List<Child> children(String parentName, List<Field> fields) {
        List<Child> children = new ArrayList<>();
        for (Column column : parent.columns) {
            if (column.field().filter(parent::hasChildTable).isPresent()) {
                children.add(plan(column.path(), Child.name(parentName, column.name())));
            }
        }
        fields.stream()
                .flatMap(Field::tree)
                .map(Field::path)
                .filter(path -> parent.job
                        .get(TableKeys.COLUMN_CHILD_TABLE.of(path))
                        .orElse(parent.job.list(TableKeys.CHILD_TABLES).contains(path)))
                .filter(path -> !parent.skipped.contains(path)
                        && children.stream().noneMatch(child -> child.path().equals(path)))
                .forEach(path -> parent.report(PlanCode.CHILD_TABLE_REFUSED, path));
        return children;
    }

    private Child plan(String path, String name) {
        Source whole = parent.source;
        // A file's table does without _batch, which a child needs.
        Source source = new Source(
                whole.name(),
                whole.kind() == Source.Kind.FILE ? Source.Kind.INDEX : whole.kind(),
                Lists.map(
                        whole.members(),
                        member -> new Source.Member(narrowed(member.mapping(), path), member.aliases(), false)));
        TablePlan table = TablePlanner.plan(
                name, new Survey.Item(source, parent.profile), Precedent.NONE, job(path), parent.version, backends);
        parent.report(PlanCode.CHILD_TABLE_PLANNED, path, name);
        parent.diagnostics.addAll(Lists.filter(
                table.diagnostics(),
                found -> found.field().startsWith(path + ".") && !parent.diagnostics.contains(found)));
        return new Child(
                path,
                table.withColumns(Lists.map(
                        table.columns(), column -> column.path().equals(Child.POSITION) ? column.required() : column)));
    }

    private static IndexMapping narrowed(IndexMapping mapping, String path) {
        List<Field> inside = mapping.allFields()
                .filter(field -> field.path().equals(path))
                .flatMap(field -> field.children().stream())
                .toList();
        return new IndexMapping(
                mapping.name(),
                Lists.concat(List.of(POSITION), inside),
                Map.of(),
                mapping.settings(),
                mapping.types(),
                List.of());
    }

    /** The child is UNIQUE only where the parent has one row for each identity. */
    private Job job(String path) {
        List<String> identity = EnumSet.range(Content.Meta.ID, Content.Meta.TYPE).stream()
                .filter(parent::has)
                .map(Content.Meta::columnName)
                .toList();
        boolean unique = keys.model() == Model.UNIQUE && identity.containsAll(keys.columns());
        Job.Builder own = new Job.Builder();
        own.put(TableKeys.MODEL, (unique ? Model.UNIQUE : Model.DUPLICATE).name());
        own.put(TableKeys.KEY_COLUMNS, Lists.concat(identity, List.of(Child.POSITION)));
        own.put(TableKeys.PARTITION_UNIT, PartitionUnit.NONE.name());
        own.put(TableKeys.BUCKET_STRATEGY, "hash(" + Content.Meta.ID.columnName() + ")");
        own.put(TableKeys.COMMENT, Comments.of(parent.source) + ", objects of " + path);
        own.put(TableKeys.COLUMN_COMMENT.of(Child.POSITION), "place among the objects of its document, from 0");
        return parent.job
                .only(key -> INHERITED.matcher(key.general()).matches())
                .overlay(own.build());
    }
}
