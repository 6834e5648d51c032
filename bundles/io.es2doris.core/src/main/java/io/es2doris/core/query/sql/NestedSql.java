package io.es2doris.core.query.sql;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.query.dsl.Query;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Optional;

/** Reaches the objects of a nested field: in its child table, or else in the JSON that holds them. */
record NestedSql(Rendering out, RowScope outer) {
    /** A null or another list among the objects of a list. */
    private static final String NO_OBJECT = "(^\\[|\\},) ?(null|\\[)";

    /** The nested fields from the outer scope down to this one. None if the path leads to no nested field. */
    private List<Field> steps(String path) {
        Optional<SearchField> nested = out.fields.find(path).filter(field -> field.kind() == FieldKind.NESTED);
        if (nested.isEmpty()) {
            out.remark(QueryCode.QUERY_FIELD_UNMAPPED.at(path));
            return List.of();
        } else if (!outer.path().isEmpty() && !path.startsWith(outer.path() + ".")) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(path, "clause.outside", outer.path());
        } else if (nested.get().disputed()) {
            out.remark(QueryCode.QUERY_MAPPINGS_DIFFER.at(path));
        }
        Operands operands = new Operands(out, outer);
        operands.requireStored(nested.get());
        operands.checkRescued(path);
        return Lists.filter(
                Lists.concat(nested.get().around(), List.of(nested.get().way())),
                field -> field.kind() == FieldKind.NESTED
                        && field.path().length() > outer.path().length());
    }

    private Optional<RowScope> child(Field nested) {
        return outer.table()
                .child(nested.path())
                .filter(any -> outer.path().isEmpty())
                .map(child -> out.scopeOf(child.table(), child.path()));
    }

    /** Whether some one object passes the whole query. */
    Condition any(Query.Nested query) {
        List<Field> steps = steps(query.path());
        if (steps.isEmpty()) {
            return Condition.FALSE;
        }
        Optional<RowScope> child = child(steps.get(0));
        RowScope inner = exploded(
                child.orElse(outer),
                steps.subList(child.isPresent() ? 1 : 0, steps.size()),
                matchesEmpty(query.query()));
        return outer.rowsWhere(
                inner,
                new QuerySql(out, inner, true).condition(query.query()),
                place(outer, steps.get(0)).json());
    }

    private static boolean matchesEmpty(Query query) {
        return query instanceof Query.Bool bool
                && bool.required().stream().allMatch(NestedSql::matchesEmpty)
                && bool.optional().stream().filter(NestedSql::matchesEmpty).count() >= bool.least();
    }

    /** The same buckets, with a row for each object. */
    Level join(Level level, String path) {
        List<Field> steps = steps(path);
        if (steps.isEmpty()) {
            return level.where(Condition.FALSE);
        }
        Optional<RowScope> child = child(steps.get(0)).map(this::renamed);
        if (child.isEmpty()) {
            RowScope inner = exploded(outer, steps, true);
            return level.joined(inner, inner.from().substring(outer.from().length()));
        }
        // The keys are compared in the WHERE, since no LATERAL VIEW may follow an ON.
        RowScope inner = exploded(child.get(), steps.subList(1, steps.size()), true);
        List<Condition> on =
                Lists.map(outer.identity(), name -> Condition.of(inner.column(name), "=", outer.column(name)));
        return level.joined(inner, "\nCROSS JOIN " + inner.from()).where(Condition.all(on));
    }

    /** With names of its own for its columns, some of which the parent has too. */
    private RowScope renamed(RowScope child) {
        String name = out.name(child.path());
        String prefix = name.replace("`", "") + "__";
        List<String> columns = Lists.map(
                child.table().columns(),
                column -> Select.as(Sql.name(column.name()), Sql.name(prefix + column.name())));
        String from = new Select(child.from()).columns(columns).subquery() + " " + name;
        return new RowScope(child.table(), child.tableName(), from, child.path(), "", prefix);
    }

    private JsonPlace place(RowScope scope, Field nested) {
        return scope.place(nested.path()).orElseThrow(() -> new Operands(out, scope).notStored(nested.path()));
    }

    /** @param countsEmpty whether an object without values matters, which a VARIANT cannot tell from none */
    private RowScope exploded(RowScope start, List<Field> steps, boolean countsEmpty) {
        RowScope scope = start;
        for (Field nested : steps) {
            Operands operands = new Operands(out, scope);
            JsonPlace place = place(scope, nested);
            if (scope.path().isEmpty()) {
                out.need(Need.Kind.CHILD_TABLE, nested.path());
            }
            if (place.outer().stream().anyMatch(operands::isList)) {
                throw QueryCode.QUERY_FIELD_IN_OBJECT.refusal(nested.path(), place.base());
            }

            Condition empty =
                    Condition.of("COALESCE(" + place.text() + ", '{}') = '{}'").and(Condition.isSet(place.holder()));
            if (countsEmpty && place.variant() && operands.anyRow(empty)) {
                out.borderline(nested.path(), "edge.empty");
            }
            if (operands.anyRow(Condition.of(place.json(), "REGEXP", Sql.literal(NO_OBJECT)))) {
                out.remark(QueryCode.QUERY_VALUES_MISREAD.because(nested.path(), "misread.objects"));
            }
            String object = out.name(nested.name() + "_item");
            String lone = Sql.literal(place.variant() ? "^(\\{\".*)" : "^(\\{.*)");
            String list = "regexp_replace(" + place.json() + ", " + lone + ", " + Sql.literal("[\\1]") + ")";
            String view = "\n"
                    + Select.lateralView("explode_json_array_json", list, out.name(nested.name() + "_items"), object);
            scope = new RowScope(
                    scope.table(), scope.tableName(), scope.from() + view, nested.path(), object, scope.prefix());
        }
        return scope;
    }
}
