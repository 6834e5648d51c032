package io.es2doris.core.query.sql;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.document.DateReader;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.Refusal;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.query.dsl.SearchFields;
import io.es2doris.core.query.dsl.TermPattern;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where a scope holds a field, and says in what ways that differs from the index. */
record Operands(Rendering out, RowScope scope) {
    private static final String UTC_TIME = "^\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?Z?)?$";
    private static final String YEAR_FIRST = "[a-z]+(_[a-z]+)+|date|iso8601|(yyyy|uuuu)-MM-dd.*";
    private static final Set<String> OWN_ORDER =
            Set.of("version", "icu_collation_keyword", "rank_feature", "semantic_text");

    /** None if the scope's searches find nothing under this name. */
    Optional<SearchField> field(String path) {
        Optional<SearchField> found = out.fields.find(path).or(() -> unmapped(path));
        found.filter(SearchField::disputed).ifPresent(field -> out.remark(QueryCode.QUERY_MAPPINGS_DIFFER, path));
        return found.filter(field -> field.isSeenFrom(scope.path()));
    }

    /** The index may have mapped it since, and a template leaves that to the documents. */
    private Optional<SearchField> unmapped(String path) {
        Source source = out.fields.source();
        IndexMapping index = source.newest();
        List<Field> around = SearchFields.around(path, index);
        if (SearchFields.isDynamic(path, index)) {
            Optional<JsonPlace> place = scope.place(path).filter(any -> !path.contains("*"));
            boolean template = source.kind() == Source.Kind.FILE
                    && !around.isEmpty()
                    && around.get(around.size() - 1).children().isEmpty();
            Optional<Condition> held = place.map(json -> Condition.of(json.text(), "IN", "('{}')")
                    .not()
                    .and(Condition.isNull(json.text()).not()));
            if (held.isPresent() && out.anyRow(scope.from(), held.get()).orElse(template)) {
                out.remark(QueryCode.QUERY_FIELD_GUESSED, path);
                return Optional.of(SearchField.of(path, "keyword", around, index));
            }
            checkRescued(path);
        }
        out.remark(QueryCode.QUERY_FIELD_UNMAPPED, path);
        return Optional.empty();
    }

    /** Refuses a field whose index holds other values than {@code _source} does. */
    void requireStored(SearchField field) {
        Field way = field.way();
        String path = field.stored().path();
        if (way.kind() == FieldKind.COMPUTED) {
            throw QueryCode.QUERY_SCRIPT_REFUSED.refusal(field.path());
        } else if (out.fields.isCopyTarget(path)) {
            throw QueryCode.QUERY_FIELD_REFUSED.refusal(field.path(), "copy_to");
        } else if (!way.isIndexed() && (way.kind() == FieldKind.TEXT || way.has("doc_values", "false"))) {
            throw QueryCode.QUERY_FIELD_REFUSED.refusal(field.path(), "index: false");
        } else if (out.root.table().skipped().stream().anyMatch(skipped -> (path + ".").startsWith(skipped + "."))) {
            throw notStored(path);
        }
    }

    Refusal notStored(String path) {
        out.need(path.equals("_id") ? Need.Kind.ID : Need.Kind.COLUMN, path.equals("_id") ? "" : path);
        return QueryCode.QUERY_FIELD_NOT_STORED.refusal(path);
    }

    void checkRescued(String path) {
        if (scope.table().has(Content.Meta.RESCUED) && !path.matches("_(id|index|routing|type)")) {
            List<String> steps = List.of(path.split("\\.", -1));
            // A child table may name a value by its path within the object.
            Stream<String> ways =
                    IntStream.rangeClosed(1, steps.size()).mapToObj(count -> String.join(".", steps.subList(0, count)));
            String paths = ways.flatMap(way -> Stream.of(
                            way,
                            way.startsWith(scope.path() + ".")
                                    ? way.substring(scope.path().length() + 1)
                                    : way))
                    .distinct()
                    .map(TermPattern::quoted)
                    .collect(Collectors.joining("|"));
            String rescued = "CAST(" + Sql.name(Content.Meta.RESCUED.columnName()) + " AS STRING)";
            Condition breach = Condition.of(rescued, "REGEXP", Sql.literal("\"(" + paths + ")\\\\?\":"));
            if (out.anyRow(scope.tableName(), breach).orElse(false)) {
                out.remark(QueryCode.QUERY_VALUES_RESCUED, path);
            }
        }
    }

    /** For sorting and aggregating, which see every value. */
    Optional<Operand> ofValues(String path) {
        return field(path).map(field -> {
            if (field.kind() == FieldKind.TEXT) {
                throw QueryCode.QUERY_FIELD_REFUSED.refusal(path, "text");
            }
            refuseNullValue(field);
            field.way()
                    .parameter("normalizer")
                    .ifPresent(name -> out.remark(QueryCode.QUERY_CASE_DIFFERS, path, "normalizer " + name));
            return of(field);
        });
    }

    static void refuseNullValue(SearchField field) {
        if (field.way().parameter("null_value").isPresent()) {
            throw QueryCode.QUERY_NULL_VALUE.refusal(field.path());
        }
    }

    Operand of(SearchField field) {
        requireStored(field);
        Field way = field.way();
        String path = field.stored().path();
        if (!way.kind().isScalar()
                || way.kind() == FieldKind.DIGESTED
                || way.kind() == FieldKind.BINARY
                || OWN_ORDER.contains(way.type())) {
            throw QueryCode.QUERY_FIELD_REFUSED.refusal(field.path(), way.type());
        }
        checkRescued(path);
        Optional<Column> column = scope.find(path, Content.Part.WHOLE)
                .filter(found -> !found.type().isDocument());
        if (column.isEmpty()
                && path.equals("_index")
                && out.fields.source().members().size() == 1) {
            return operand(field, Sql.literal(field.index().name()), DorisType.Plain.STRING, false, ZoneOffset.UTC);
        }
        Operand operand = column.map(own -> ofColumn(field, own))
                .orElseGet(() -> ofJson(field, scope.place(path).orElseThrow(() -> notStored(path))));
        if (way.type().equals("constant_keyword")
                && out.anyRow(scope.from(), operand.exists().not()).orElse(false)) {
            out.remark(QueryCode.QUERY_VALUES_MISREAD, field.path(), Rendering.text("misread.constant"));
        }
        operand.longest().ifPresent(limit -> {
            Condition wide = operand.plainly(false)
                    .any(text -> Condition.of("char_length(" + text + ")", ">", String.valueOf(limit / 2))
                            .and(Condition.of("char_length(" + text + ")", "<=", String.valueOf(limit)))
                            .and(Condition.of(text, "REGEXP", Sql.literal("[\\x{10000}-\\x{10FFFF}]"))));
            if (out.anyRow(scope.from(), wide).orElse(false)) {
                out.remark(QueryCode.QUERY_VALUES_MISREAD, field.path(), Rendering.text("misread.length"));
            }
        });
        return operand;
    }

    private Operand ofColumn(SearchField field, Column column) {
        DorisType type = column.type().scalar();
        FieldKind kind = field.kind();
        boolean alike = kind.isString()
                ? type.isString()
                : kind.isDate()
                        ? type.isTime()
                        : kind == FieldKind.IP
                                ? type.isAddress()
                                : kind == FieldKind.BOOLEAN
                                        ? type == DorisType.Plain.BOOLEAN
                                        : type.isInteger()
                                                || (!kind.isInteger()
                                                        && (type.isFloating() || type instanceof DorisType.Decimal));
        if (!alike) {
            throw QueryCode.QUERY_FIELD_REFUSED.refusal(
                    field.path(), field.way().type() + " / " + type.sql());
        } else if (type instanceof DorisType.DateTime && scope.table().readsLocalTimes()) {
            out.remark(QueryCode.QUERY_VALUES_MISREAD, field.path(), Rendering.text("misread.localTimes"));
        } else if (type == DorisType.Plain.FLOAT && field.way().type().equals("double")) {
            out.remark(QueryCode.QUERY_EDGE_DIFFERS, field.path(), "double / FLOAT");
        }
        ZoneId zone = type == DorisType.Plain.DATE
                ? ZoneOffset.UTC
                : scope.table().zone().normalized();
        return operand(field, scope.column(column.name()), type, column.type() instanceof DorisType.Array, zone);
    }

    /** Whether some row has a list there. */
    boolean isList(JsonPlace place) {
        boolean oneObject = place.steps().isEmpty() && !scope.object().isEmpty();
        return !oneObject
                && (out.listed.contains(place.path())
                        || out.anyRow(scope.from(), place.isList()).orElse(false));
    }

    static DorisType usualType(FieldKind kind) {
        return kind.isString()
                ? DorisType.Plain.STRING
                : kind.isDate()
                        ? new DorisType.DateTime(DorisType.DateTime.MAX_DIGITS)
                        : kind == FieldKind.IP
                                ? DorisType.Plain.IPV6
                                : kind == FieldKind.BOOLEAN
                                        ? DorisType.Plain.BOOLEAN
                                        : kind == FieldKind.UNSIGNED_LONG
                                                ? DorisType.Plain.LARGEINT
                                                : kind.isInteger() ? DorisType.Plain.BIGINT : DorisType.Plain.DOUBLE;
    }

    private Operand ofJson(SearchField field, JsonPlace place) {
        FieldKind kind = field.kind();
        DorisType type = usualType(kind);
        if (field.around().stream()
                .anyMatch(object -> object.keepsDots()
                        && place.path().indexOf('.', object.path().length() + 1) > 0)) {
            out.remark(QueryCode.QUERY_VALUES_MISREAD, field.path(), Rendering.text("misread.dots"));
        }
        List<JsonPlace> lists = Lists.filter(place.outer(), this::isList);
        boolean many = isList(place) || !lists.isEmpty();
        String texts = many ? place.texts(lists, scope.table().version()) : place.text();
        // A plain cast can use the path's index, but may give NULL for a number that was written as a text.
        boolean plain = !many
                && place.variant()
                && !kind.isDate()
                && kind != FieldKind.IP
                && !out.anyRow(scope.from(), kind.isString() ? Condition.FALSE : unread(texts, place.cast(type.sql())))
                        .orElse(false);
        Operand written =
                new Operand(field, texts, DorisType.Plain.STRING, many, ZoneOffset.UTC, same -> same, Optional.empty());
        if (kind.isDate()) {
            checkTimes(field, place, written);
        } else if (!plain
                && !kind.isString()
                && out.anyRow(scope.from(), written.any(text -> unread(text, read(text, type))))
                        .orElse(false)) {
            out.remark(QueryCode.QUERY_VALUES_MISREAD, field.path(), Rendering.text("misread.type"));
        } else if (!plain && field.way().type().equals("double")) {
            out.remark(QueryCode.QUERY_EDGE_DIFFERS, field.path(), Rendering.text("edge.digits"));
        }
        if (many) {
            out.need(Need.Kind.COLUMN, place.path());
        }
        String stored = plain
                ? place.cast(type.sql())
                : written.many() ? Operand.mapped(text -> read(text, type), texts) : read(texts, type);
        return operand(field, stored, type, many, ZoneOffset.UTC);
    }

    private static Condition unread(String text, String value) {
        return Condition.of(text, ">", "''").and(Condition.isNull(value));
    }

    /** Inside JSON a date is as it was written, and SQL can read only one spelling without the session's zone. */
    private void checkTimes(SearchField field, JsonPlace place, Operand written) {
        out.need(Need.Kind.COLUMN, place.path());
        Optional<Boolean> other = out.anyRow(scope.from(), written.any(text -> Condition.isNull(text)
                .not()
                .and(Condition.of(text, "REGEXP", Sql.literal(UTC_TIME)).not())));
        List<String> formats = DateReader.alternatives(field.way());
        if (other.orElse(false)
                || formats.get(0).startsWith("epoch_")
                || !formats.stream().allMatch(format -> format.matches(YEAR_FIRST))) {
            throw QueryCode.QUERY_FIELD_IN_OBJECT.refusal(field.path(), place.base());
        } else if (other.isEmpty()) {
            out.remark(QueryCode.QUERY_VALUES_MISREAD, field.path(), Rendering.text("misread.dates"));
        }
    }

    private static String read(String text, DorisType type) {
        String readable = type.isTime()
                ? "replace(" + text + ", 'Z', '')"
                : type.isAddress()
                        ? "IF(" + text + " LIKE '%:%', " + text + ", concat('::ffff:', " + text + "))"
                        : type.isInteger() ? "substring_index(" + text + ", '.', 1)" : text;
        return type.isString() ? text : "CAST(" + readable + " AS " + type.sql() + ")";
    }

    private Operand operand(SearchField field, String stored, DorisType type, boolean many, ZoneId zone) {
        Field way = field.way();
        UnaryOperator<String> indexed = same -> same;
        if (way.type().matches("float|half_float") && type != DorisType.Plain.FLOAT) {
            indexed = value -> "CAST(" + value + " AS FLOAT)";
        } else if (way.parameter("normalizer").isPresent()) {
            indexed = value -> "lower(" + value + ")";
        } else if (way.kind() == FieldKind.DATE
                && type instanceof DorisType.DateTime time
                && time.fractionDigits() > 3) {
            indexed = TimeSql::inMillis;
        }
        boolean scaledAlike = type instanceof DorisType.Decimal decimal
                && way.parameter("scaling_factor")
                        .map(Numbers::read)
                        .filter(factor -> factor.compareTo(BigDecimal.TEN.pow(decimal.scale())) == 0)
                        .isPresent();
        if (way.type().equals("half_float") || (way.kind() == FieldKind.SCALED_FLOAT && !scaledAlike)) {
            out.remark(QueryCode.QUERY_EDGE_DIFFERS, field.path(), way.type());
        }
        return new Operand(field, stored, type, many, zone, indexed, field.longest());
    }

    /** A point's latitude and longitude. */
    record Coordinates(String latitude, String longitude) {}

    Optional<Coordinates> point(String path) {
        return field(path).map(field -> {
            requireStored(field);
            refuseNullValue(field);
            JsonPlace place = scope.place(field.path())
                    .filter(any -> field.kind() == FieldKind.GEO_POINT)
                    .orElseThrow(() -> QueryCode.QUERY_FIELD_REFUSED.refusal(
                            path, field.way().type()));
            checkRescued(field.path());
            Coordinates point = new Coordinates(
                    place.member("lat").cast("DOUBLE"), place.member("lon").cast("DOUBLE"));
            // A point is brought to one spelling only in a column of its own.
            Condition other = Condition.of("char_length(" + place.json() + ")", ">", "2")
                    .and(Condition.isNull(point.latitude).or(Condition.isNull(point.longitude)));
            if (out.anyRow(scope.from(), other).orElse(!place.steps().isEmpty() || out.listed.contains(field.path()))) {
                out.need(Need.Kind.COLUMN, field.path());
                out.remark(QueryCode.QUERY_VALUES_MISREAD, path, Rendering.text("misread.points"));
            }
            return point;
        });
    }
}
