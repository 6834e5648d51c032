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
import io.es2doris.core.query.dsl.Aggregation;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** Finds where a scope holds a field, and says in what ways that differs from the index. */
record Operands(Rendering out, RowScope scope) {
    private static final String UTC_TIME = "^\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?Z?)?$";
    private static final String YEAR_FIRST = "[a-z]+(_[a-z]+)+|date|iso8601|(yyyy|uuuu)-MM-dd.*";
    /** The names under which the server indexes what it derives, as for search_as_you_type and join. */
    private static final String DERIVED =
            ".*\\._(\\dgram|index_prefix|index_phrase)|.*#.*|_(tsid|nested_path|ignored_source)";

    private static final Set<String> OWN_ORDER =
            Set.of("version", "icu_collation_keyword", "rank_feature", "semantic_text");

    /** None if the scope's searches find nothing under this name. */
    Optional<SearchField> field(String path) {
        Optional<SearchField> found = out.fields.find(path).or(() -> unmapped(path));
        found.filter(SearchField::disputed).ifPresent(field -> out.remark(QueryCode.QUERY_MAPPINGS_DIFFER.at(path)));
        found.filter(out.fields::isPruned).ifPresent(field -> misread(field, "misread.pruned"));
        return found.filter(field -> field.isSeenFrom(scope.path()));
    }

    /** No, until the rows have been asked. */
    boolean anyRow(Condition breach) {
        return out.anyRow(scope.from(), breach).orElse(false);
    }

    void misread(SearchField field, String reason) {
        out.remark(QueryCode.QUERY_VALUES_MISREAD.because(field.path(), reason));
    }

    /** @param use a query or an aggregation that its type cannot serve */
    static Refusal unfit(SearchField field, String use) {
        return QueryCode.QUERY_FIELD_REFUSED.refusalBecause(field.path(), "field.use", use, field.type());
    }

    /** The index may have mapped it since, and a template leaves that to the documents. */
    private Optional<SearchField> unmapped(String path) {
        Source source = out.fields.source();
        IndexMapping index = source.newest();
        List<Field> around = SearchFields.around(path, index);
        if (path.matches(DERIVED) || around.stream().anyMatch(outer -> outer.kind() == FieldKind.OPAQUE)) {
            out.remark(QueryCode.QUERY_PART_LEFT_OUT.because(path, "part.derived"));
            return Optional.empty();
        } else if (SearchFields.isDynamic(path, index)) {
            Optional<JsonPlace> place = scope.place(path).filter(any -> !path.contains("*"));
            boolean template = source.kind() == Source.Kind.FILE
                    && !around.isEmpty()
                    && around.get(around.size() - 1).children().isEmpty();
            Optional<Condition> held = place.map(JsonPlace::text)
                    .map(text -> Condition.of(text, "IN", "('{}')").not().and(Condition.isSet(text)));
            if (held.isPresent() && out.anyRow(scope.from(), held.get()).orElse(template)) {
                out.remark(QueryCode.QUERY_FIELD_GUESSED.at(path));
                return Optional.of(SearchField.of(path, "keyword", around, index));
            }
            checkRescued(path);
        }
        out.remark(QueryCode.QUERY_FIELD_UNMAPPED.at(path));
        return Optional.empty();
    }

    /** Refuses a field whose index holds other values than {@code _source} does. */
    void requireStored(SearchField field) {
        Field way = field.way();
        String path = field.stored().path();
        if (way.kind() == FieldKind.COMPUTED) {
            throw QueryCode.QUERY_SCRIPT_REFUSED.refusal(field.path());
        } else if (out.fields.isCopyTarget(path)) {
            throw QueryCode.QUERY_FIELD_REFUSED.refusalBecause(field.path(), "field.copyTo");
        } else if (SearchField.isUnsearched(way)) {
            throw QueryCode.QUERY_FIELD_REFUSED.refusalBecause(field.path(), "field.unindexed");
        } else if (out.root.table().skipped().stream().anyMatch(skipped -> Field.isWithin(path, skipped))) {
            throw notStored(path);
        }
    }

    Refusal notStored(String path) {
        out.need(path.equals("_id") ? Need.Kind.ID : Need.Kind.COLUMN, path.equals("_id") ? "" : path);
        return QueryCode.QUERY_FIELD_NOT_STORED.refusal(path);
    }

    void checkRescued(String path) {
        if (scope.table().has(Content.Meta.RESCUED) && !path.matches("_(id|index|routing|type)")) {
            Set<String> ways = new LinkedHashSet<>();
            for (int dot = (path + ".").indexOf('.'); dot >= 0; dot = (path + ".").indexOf('.', dot + 1)) {
                ways.add(path.substring(0, dot));
                // A child table may name a value by its path within the object.
                ways.add(StringUtils.removeStart(path.substring(0, dot), scope.path() + "."));
            }
            String paths = Lists.join(ways, TermPattern::quoted, "|");
            String rescued = "CAST(" + Sql.name(Content.Meta.RESCUED.columnName()) + " AS STRING)";
            Condition breach = Condition.of(rescued, "REGEXP", Sql.literal("\"(" + paths + ")\\\\?\":"));
            if (out.anyRow(scope.tableName(), breach).orElse(false)) {
                out.remark(QueryCode.QUERY_VALUES_RESCUED.at(path));
            }
        }
    }

    /** For sorting and aggregating, which see every value. */
    Optional<Operand> ofValues(String path) {
        return field(path).map(field -> {
            if (field.kind() == FieldKind.TEXT) {
                throw QueryCode.QUERY_FIELD_REFUSED.refusalBecause(path, "field.text");
            }
            refuseNullValue(field);
            field.way()
                    .parameter("normalizer")
                    .ifPresent(name -> out.remark(QueryCode.QUERY_CASE_DIFFERS.because(path, "case.normalizer", name)));
            return of(field);
        });
    }

    /** @param unmapped the type that a field is taken to have if no index maps it, and the request names none */
    Operand aggregated(Aggregation.Values values, String unmapped) {
        Operand operand = ofValues(values.field())
                .map(Operand::inMillis)
                .orElseGet(() -> out.absent(values.field(), values.type().orElse(unmapped)));
        ValueSql literals = new ValueSql(out, operand);
        values.missing().filter(literals::isRounded).ifPresent(any -> out.borderline(values.field(), "edge.missing"));
        return values.missing()
                .map(text -> operand.orElse(literals.literal(text, values.dates())))
                .orElse(operand);
    }

    static void refuseNullValue(SearchField field) {
        if (field.way().parameter("null_value").isPresent()) {
            throw QueryCode.QUERY_NULL_VALUE.refusal(field.path());
        }
    }

    static Refusal untranslated(SearchField field) {
        return QueryCode.QUERY_FIELD_REFUSED.refusalBecause(field.path(), "field.type", field.type());
    }

    Operand of(SearchField field) {
        requireStored(field);
        Field way = field.way();
        String path = field.stored().path();
        if (!way.kind().isScalar()
                || way.kind() == FieldKind.DIGESTED
                || way.kind() == FieldKind.BINARY
                || OWN_ORDER.contains(way.type())) {
            throw untranslated(field);
        }
        checkRescued(path);
        Optional<Column> column = scope.find(path).filter(found -> !found.type().isDocument());
        if (column.isEmpty()
                && path.equals("_index")
                && out.fields.source().members().size() == 1) {
            return operand(field, Sql.literal(field.index().name()), DorisType.Plain.STRING, false, ZoneOffset.UTC);
        }
        Operand operand = column.map(own -> ofColumn(field, own))
                .orElseGet(() -> ofJson(field, scope.place(path).orElseThrow(() -> notStored(path))));
        if (way.type().equals("constant_keyword") && anyRow(operand.exists().not())) {
            misread(field, "misread.constant");
        }
        if (way.parameter("normalizer").isPresent()
                && anyRow(operand.plainly(false).any(Operands::foldsToAscii))) {
            misread(field, "misread.folding");
        }
        operand.longest().ifPresent(limit -> {
            Condition wide = operand.plainly(false)
                    .any(text -> Condition.of("char_length(" + text + ")", ">", String.valueOf(limit / 2))
                            .and(Condition.of("char_length(" + text + ")", "<=", String.valueOf(limit)))
                            .and(Condition.of(text, "REGEXP", Sql.literal("[\\x{10000}-\\x{10FFFF}]"))));
            if (anyRow(wide)) {
                misread(field, "misread.length");
            }
        });
        return operand;
    }

    /** Whether it has a dotted capital I or a kelvin sign, which Lucene alone lowers to i and k. */
    static Condition foldsToAscii(String text) {
        return Condition.of(text, "REGEXP", Sql.literal("[\\x{130}\\x{212A}]"));
    }

    private Operand ofColumn(SearchField field, Column column) {
        DorisType type = column.type().scalar();
        if (!holds(type, field.kind())) {
            throw otherColumn(field, type);
        } else if (type instanceof DorisType.DateTime && scope.table().readsLocalTimes()) {
            misread(field, "misread.localTimes");
        } else if (type == DorisType.Plain.FLOAT && field.type().equals("double")) {
            out.borderline(field.path(), "edge.float");
        }
        ZoneId zone = type == DorisType.Plain.DATE
                ? ZoneOffset.UTC
                : scope.table().zone().normalized();
        String name = scope.column(column.name());
        String stored = column.content() == Content.Meta.ROUTING ? "NULLIF(" + name + ", '')" : name;
        return operand(field, stored, type, column.type() instanceof DorisType.Array, zone);
    }

    private static boolean holds(DorisType type, FieldKind kind) {
        return switch (kind) {
            case DATE, DATE_NANOS -> type.isTime();
            case IP -> type.isAddress();
            case BOOLEAN -> type == DorisType.Plain.BOOLEAN;
            case FLOATING, SCALED_FLOAT -> type.isInteger() || type.isFloating() || type instanceof DorisType.Decimal;
            default -> kind.isString() ? type.isString() : type.isInteger();
        };
    }

    static Refusal otherColumn(SearchField field, DorisType type) {
        return QueryCode.QUERY_FIELD_REFUSED.refusalBecause(field.path(), "field.column", field.type(), type.sql());
    }

    /** Whether some row has a list there. */
    boolean isList(JsonPlace place) {
        boolean oneObject = place.steps().isEmpty() && !scope.object().isEmpty();
        return !oneObject && (out.listed.contains(place.path()) || anyRow(place.isList()));
    }

    private Operand ofJson(SearchField field, JsonPlace place) {
        FieldKind kind = field.kind();
        DorisType type = Operand.usualType(kind);
        if (field.around().stream()
                .anyMatch(object -> object.keepsDots()
                        && place.path().indexOf('.', object.path().length() + 1) > 0)) {
            misread(field, "misread.dots");
        }
        List<JsonPlace> lists = Lists.filter(place.outer(), this::isList);
        boolean many = isList(place) || !lists.isEmpty();
        String texts = many ? place.texts(lists, scope.table().version()) : place.text();
        // A plain cast can use the path's index, but may give NULL for a number that was written as a text.
        boolean plain = !many
                && place.variant()
                && !kind.isDate()
                && kind != FieldKind.IP
                && (kind.isString() || !anyRow(unread(texts, place.cast(type.sql()), kind)));
        Operand written = new Operand(field, texts, DorisType.Plain.STRING, many, ZoneOffset.UTC);
        if (kind.isDate()) {
            checkTimes(field, place, written);
        } else if (!plain && !kind.isString() && anyRow(written.any(text -> unread(text, read(text, type), kind)))) {
            misread(field, "misread.type");
        } else if (!plain && field.type().equals("double")) {
            out.borderline(field.path(), "edge.digits");
        }
        if (many) {
            out.need(Need.Kind.COLUMN, place.path());
        }
        UnaryOperator<String> typed = text -> read(text, type);
        String stored = plain ? place.cast(type.sql()) : many ? Lambda.map(typed, texts) : typed.apply(texts);
        return operand(field, stored, type, many, ZoneOffset.UTC);
    }

    /** To the index an empty text is no value, but as a boolean it is false. */
    private static Condition unread(String text, String value, FieldKind kind) {
        return Condition.of(text, kind == FieldKind.BOOLEAN ? ">=" : ">", "''").and(Condition.isNull(value));
    }

    /** Inside JSON a date is as it was written, and SQL can read only one spelling without the session's zone. */
    private void checkTimes(SearchField field, JsonPlace place, Operand written) {
        out.need(Need.Kind.COLUMN, place.path());
        Condition unlike = written.any(text -> Condition.isSet(text)
                .and(Condition.of(text, "REGEXP", Sql.literal(UTC_TIME)).not()));
        Optional<Boolean> other = out.anyRow(scope.from(), unlike);
        List<String> formats = DateReader.alternatives(field.way());
        if (other.orElse(false)
                || formats.get(0).startsWith("epoch_")
                || !formats.stream().allMatch(format -> format.matches(YEAR_FIRST))) {
            throw QueryCode.QUERY_FIELD_IN_OBJECT.refusal(field.path(), place.base());
        } else if (other.isEmpty()) {
            misread(field, "misread.dates");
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
            out.borderline(field.path(), "edge.rounded", way.type());
        }
        return new Operand(field, stored, type, many, zone, indexed, field.longest());
    }

    /** A point's latitude and longitude. */
    record Coordinates(String latitude, String longitude) {
        static final Coordinates NONE = new Coordinates("NULL", "NULL");

        Condition exists() {
            return Condition.isSet(latitude);
        }
    }

    Optional<Coordinates> point(String path) {
        return field(path).map(field -> {
            requireStored(field);
            refuseNullValue(field);
            JsonPlace place = scope.place(field.path())
                    .filter(any -> field.kind() == FieldKind.GEO_POINT)
                    .orElseThrow(() -> QueryCode.QUERY_FIELD_REFUSED.refusalBecause(path, "field.point", field.type()));
            checkRescued(field.path());
            Coordinates point = new Coordinates(
                    place.member("lat").cast("DOUBLE"), place.member("lon").cast("DOUBLE"));
            // A point is brought to one spelling only in a column of its own.
            Condition other = Condition.of("char_length(" + place.json() + ")", ">", "2")
                    .and(Condition.isNull(point.latitude).or(Condition.isNull(point.longitude)));
            if (out.anyRow(scope.from(), other).orElse(!place.steps().isEmpty() || out.listed.contains(field.path()))) {
                out.need(Need.Kind.COLUMN, field.path());
                misread(field, "misread.points");
            }
            return point;
        });
    }
}
