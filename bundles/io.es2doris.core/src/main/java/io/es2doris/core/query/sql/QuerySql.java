package io.es2doris.core.query.sql;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.query.dsl.Query;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.Refusal;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a query as a condition on the rows of a scope. */
public final class QuerySql {
    private final Rendering out;
    private final RowScope scope;
    private final Operands operands;

    private final boolean atScan;
    /** Whether a condition that must hold as well needs a join. */
    private final boolean besideJoin;

    /** @param atScan whether Doris will test the condition as it reads the table, and not after a join or in an aggregate */
    QuerySql(Rendering out, RowScope scope, boolean atScan) {
        this(out, scope, atScan, false);
    }

    private QuerySql(Rendering out, RowScope scope, boolean atScan, boolean besideJoin) {
        this.atScan = atScan;
        this.besideJoin = besideJoin;
        this.out = out;
        this.scope = scope;
        operands = new Operands(out, scope);
    }

    /** On the table's own rows. */
    public QuerySql(Rendering out) {
        this(out, out.root, true);
    }

    public Condition condition(Query query) {
        if (query instanceof Query.Bool bool) {
            return beside(bool).bool(bool);
        } else if (query instanceof Query.Lenient lenient) {
            return lenient(lenient.query());
        }
        out.countCondition();
        if (query instanceof Query.OfValue test) {
            return operands.field(test.field())
                    .map(field -> ofValue(field, test))
                    .orElse(Condition.FALSE);
        } else if (query instanceof Query.Exists exists) {
            return exists(exists.field());
        } else if (query instanceof Query.Nested nested) {
            return new NestedSql(out, scope).any(nested);
        } else if (query instanceof Query.InBox box) {
            return operands.point(box.field()).map(point -> inBox(point, box)).orElse(Condition.FALSE);
        } else if (query instanceof Query.InCircle circle) {
            return operands.point(circle.field())
                    .map(point -> inCircle(point, circle))
                    .orElse(Condition.FALSE);
        }
        return amongNearest((Query.Nearest) query);
    }

    /** For conditions that share a WHERE with that one. */
    QuerySql beside(Query other) {
        return new QuerySql(out, scope, atScan, besideJoin || needsJoin(other));
    }

    private Condition bool(Query.Bool bool) {
        boolean joins = Stream.concat(bool.optional().stream(), bool.excluded().stream())
                .anyMatch(QuerySql::needsJoin);
        QuerySql afterScan = new QuerySql(out, scope, false);
        Condition rest = (joins ? afterScan : this).unrequired(bool);
        // Doris 2.1 tests a condition with a lambda only after the joins.
        boolean stranded =
                besideJoin && rest.sql().contains(Lambda.START) && rest.sql().contains(" MATCH_");
        return Condition.all(each(bool.required()))
                .and(atScan && !joins && stranded ? afterScan.unrequired(bool) : rest);
    }

    /** Optional clauses that need not match only rank. */
    private Condition unrequired(Query.Bool bool) {
        Condition enough = bool.least() == 0 ? Condition.TRUE : Condition.atLeast(bool.least(), each(bool.optional()));
        return enough.and(Condition.any(each(bool.excluded())).not());
    }

    private static boolean needsJoin(Query query) {
        return query instanceof Query.Bool bool
                ? Stream.of(bool.required(), bool.optional(), bool.excluded())
                        .flatMap(List::stream)
                        .anyMatch(QuerySql::needsJoin)
                : query instanceof Query.Nested || query instanceof Query.Nearest;
    }

    private List<Condition> each(List<Query> queries) {
        return Lists.map(queries, this::condition);
    }

    /** A search of all fields is not refused for one of them. */
    private Condition lenient(Query query) {
        try {
            return condition(query);
        } catch (Refusal refusal) {
            Diagnostic found = refusal.diagnostic();
            if (found.code() == QueryCode.QUERY_TOO_LARGE) {
                throw refusal;
            } else if (found.code() != QueryCode.QUERY_VALUE_REFUSED) {
                out.remark(QueryCode.QUERY_FIELD_LEFT_OUT.at(found.field(), found.cause(), found.fix()));
            }
            return Condition.FALSE;
        }
    }

    private Condition ofValue(SearchField field, Query.OfValue test) {
        if (field.hasWords()) {
            return new WordSql(out, scope, field).test(test, atScan);
        }
        if (field.kind().isScalar() && !field.kind().isString()) {
            // A value that the type cannot read is refused before the field is looked for, so that a lenient search
            // passes over it.
            new ValueSql(out, Operand.absent(field)).test(test);
        }
        ValueSql values = new ValueSql(out, operands.of(field));
        Optional<String> standIn = field.way().parameter("null_value").map(values::literal);
        if (standIn.filter(literal -> values.mayMatch(test, literal)).isPresent()) {
            Operands.refuseNullValue(field);
        }
        if (test instanceof Query.AnyOf || test instanceof Query.Range) {
            scope.find(field.stored().path())
                    .filter(this::wantsIndex)
                    .ifPresent(column -> out.need(Need.Kind.INDEX, column.path()));
        }
        if (operands.anyRow(values.negativeZero(test))) {
            operands.misread(field, "misread.zero");
        }
        return values.test(test);
    }

    private boolean wantsIndex(Column column) {
        DorisType type = column.type().scalar();
        return column.field().isPresent()
                && type != DorisType.Plain.BOOLEAN
                && !type.isFloating()
                && !scope.table().layout().keys().contains(column.name())
                && scope.table().indexes().stream()
                        .noneMatch(index -> index.column().equals(column.name()));
    }

    /** An object exists where any field inside it does. */
    private Condition exists(String path) {
        Optional<SearchField> found = operands.field(path);
        if (found.isEmpty()) {
            return Condition.FALSE;
        }
        SearchField field = found.get();
        if (field.kind() == FieldKind.OBJECT || field.kind() == FieldKind.NESTED) {
            return Condition.any(
                    Lists.map(out.fields.matching(field.path() + ".*"), inner -> condition(new Query.Exists(inner))));
        } else if (field.kind() == FieldKind.GEO_POINT) {
            return operands.point(path).orElseThrow().exists();
        }
        Operands.refuseNullValue(field);
        return field.kind() == FieldKind.VECTOR
                ? Condition.isSet(vector(field))
                : operands.of(field).exists();
    }

    /** The index rounds each coordinate down to one of 2^32 steps, and the box inwards. */
    private static Condition inBox(Operands.Coordinates point, Query.InBox box) {
        if (Math.max(Math.abs(box.top()), Math.abs(box.bottom())) > 90
                || Math.max(Math.abs(box.left()), Math.abs(box.right())) > 180) {
            throw QueryCode.QUERY_MALFORMED.refusalBecause(box.field(), "expected.degrees");
        }
        Condition east = beyond(point.longitude(), box.left(), 180, true);
        Condition west = beyond(point.longitude(), box.right(), 180, false);
        Condition inside = beyond(point.latitude(), box.bottom(), 90, true)
                .and(beyond(point.latitude(), box.top(), 90, false))
                .and(box.left() <= box.right() ? east.and(west) : east.or(west));
        return point.exists().and(inside);
    }

    private static Condition beyond(String coordinate, double edge, int most, boolean lower) {
        if (edge == (lower ? -most : most)) {
            return Condition.TRUE;
        }
        double step = most / (double) (1L << 31);
        double steps = lower ? Math.ceil(edge / step) : Math.floor(edge / step) + 1;
        return Condition.of(coordinate, lower ? ">=" : "<", ValueSql.ofDouble(steps * step));
    }

    private Condition inCircle(Operands.Coordinates point, Query.InCircle circle) {
        out.borderline(circle.field(), "edge.distance");
        String centre = ValueSql.ofDouble(circle.longitude()) + ", " + ValueSql.ofDouble(circle.latitude());
        String distance = "st_distance_sphere(" + point.longitude() + ", " + point.latitude() + ", " + centre + ")";
        return Condition.of(distance, "<=", ValueSql.ofDouble(circle.metres()));
    }

    private String vector(SearchField field) {
        operands.requireStored(field);
        operands.checkRescued(field.path());
        return scope.find(field.path())
                .filter(column -> column.type() instanceof DorisType.Array)
                .map(column -> scope.column(column.name()))
                .orElseThrow(() -> operands.notStored(field.path()));
    }

    private SearchField vectorField(Query.Nearest nearest) {
        return operands.field(nearest.field())
                .filter(field -> field.kind() == FieldKind.VECTOR)
                .orElseThrow(() -> QueryCode.QUERY_FIELD_REFUSED.refusalBecause(nearest.field(), "field.vector"));
    }

    /** The sort key that puts the nearest first. Only the functions named approximate use an ANN index. */
    String distance(Query.Nearest nearest, boolean byIndex) {
        SearchField field = vectorField(nearest);
        String similarity = field.way().similarity();
        String dimensions =
                field.way().dimensions().orElse(String.valueOf(nearest.vector().size()));
        if (!dimensions.equals(String.valueOf(nearest.vector().size()))) {
            throw QueryCode.QUERY_MALFORMED.refusalBecause(field.path(), "expected.dimensions", dimensions);
        }
        Optional<String> indexed = scope.table().indexes().stream()
                .filter(index -> byIndex && index.kind() == TableIndex.Kind.ANN)
                .flatMap(index -> scope.table().column(index.column()).stream())
                .filter(column -> column.path().equals(field.path()))
                .map(Column::name)
                .findFirst();
        String function =
                switch (similarity) {
                    case "l2_norm", "l2" -> "l2_distance";
                    case "l1" -> "l1_distance";
                    case "dot_product", "max_inner_product", "innerproduct" -> "inner_product";
                    case "cosine", "cosinesimil" -> indexed.isPresent() ? "inner_product" : "cosine_distance";
                    default ->
                        throw QueryCode.QUERY_FIELD_REFUSED.refusalBecause(
                                field.path(), "field.similarity", similarity);
                };
        String sought = "[" + Lists.join(nearest.vector(), number -> Numbers.text(number.floatValue()), ", ") + "]";
        return function
                + indexed.map(name -> "_approximate(" + scope.column(name)).orElseGet(() -> "(" + vector(field)) + ", "
                + sought + ")" + (function.equals("inner_product") ? " DESC" : "");
    }

    private Condition amongNearest(Query.Nearest nearest) {
        if (!scope.path().isEmpty()) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(nearest.field(), "clause.inNested", "knn");
        } else if (scope.identity().isEmpty()) {
            throw operands.notStored("_id");
        }
        Select best = new Select(scope.from())
                .columns(List.of(scope.identityValue()))
                .where(Condition.isSet(vector(vectorField(nearest))).and(condition(nearest.filter())))
                .orderBy(List.of(distance(nearest, true)))
                .limit(0, nearest.count());
        return Condition.of(scope.identityValue(), "IN", best.subquery());
    }
}
