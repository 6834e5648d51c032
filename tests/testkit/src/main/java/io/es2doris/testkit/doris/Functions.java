package io.es2doris.testkit.doris;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.Expression.Row;
import io.es2doris.testkit.doris.Expression.Scope;
import io.es2doris.testkit.doris.Expression.Term;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built-in functions that the double knows. */
final class Functions {
    static final Set<String> AGGREGATES = Set.of("count", "min", "max", "sum");

    private final Scope scope;
    private final List<Term> arguments;
    private final Casts casts;

    private Functions(Scope scope, List<Term> arguments) {
        this.scope = scope;
        this.arguments = arguments;
        this.casts = scope.session.casts();
    }

    static Expression call(String name, List<Expression> arguments) {
        Operators.limitChildren(arguments);
        return scope -> new Functions(scope, Operators.bind(arguments, scope)).scalar(name);
    }

    static Expression aggregate(String name, boolean distinct, List<Expression> arguments) {
        return scope -> {
            scope.aggregates = true;
            List<Term> terms = Operators.bind(arguments, new Scope(scope.session, scope.columns));
            SqlError.refuseIf(terms.size() > 1 && !distinct, "COUNT must have DISTINCT for multiple arguments");
            if (!name.equals("count")) {
                Select.sortable(terms.get(0));
            }
            ColumnType type =
                    name.equals("count") ? ColumnType.BIGINT : terms.get(0).type();
            ColumnType wide = !name.equals("sum") || type.is(Kind.DECIMAL, Kind.LARGEINT)
                    ? type
                    : type.isFloating() ? ColumnType.DOUBLE : ColumnType.BIGINT;
            return new Term(wide, row -> {
                Stream<List<Object>> tuples = row.group().stream()
                        .map(values -> terms.stream()
                                .map(term -> term.at(Row.of(values)))
                                .toList())
                        .filter(tuple -> !tuple.contains(null));
                Stream<Object> values = (distinct ? tuples.distinct() : tuples).map(tuple -> tuple.get(0));
                return switch (name) {
                    case "count" -> BigDecimal.valueOf(values.count());
                    case "min" -> values.min(Comparisons::nullsFirst).orElse(null);
                    case "max" -> values.max(Comparisons::nullsFirst).orElse(null);
                    default ->
                        scope.session
                                .casts()
                                .cast(
                                        values.map(Operators::exact)
                                                .reduce(BigDecimal::add)
                                                .orElse(null),
                                        wide);
                };
            });
        };
    }

    /** {@code array_map(parameter -> body, array)}. */
    static Expression map(String parameter, Expression body, Expression array) {
        return scope -> {
            Term source = array.bind(scope);
            Object[] current = new Object[1];
            Scope inner = new Scope(scope.session, scope.columns);
            inner.locals.put(parameter, same -> new Term(source.type().element(), row -> current[0]));
            Term mapped = body.bind(inner);
            return new Term(
                    ColumnType.arrayOf(mapped.type()),
                    row -> source.at(row) instanceof List<?> elements
                            ? elements.stream()
                                    .map(element -> {
                                        current[0] = element;
                                        return mapped.at(row);
                                    })
                                    .toList()
                            : null);
        };
    }

    static Expression countTrue(Expression array) {
        return scope -> {
            Term tests = array.bind(scope);
            return new Term(
                    ColumnType.BIGINT,
                    row -> BigDecimal.valueOf(
                            tests.at(row) instanceof List<?> results ? Collections.frequency(results, true) : 0));
        };
    }

    private Term scalar(String name) {
        Session session = scope.session;
        return switch (name) {
            case "version" -> Term.constant(ColumnType.STRING, session.variable("version"));
            case "database" -> Term.constant(ColumnType.STRING, session.database);
            case "user", "current_user" -> Term.constant(ColumnType.STRING, "'" + session.user.name() + "'@'%'");
            case "unix_timestamp" ->
                Term.constant(
                        ColumnType.BIGINT, BigDecimal.valueOf(Instant.now().getEpochSecond()));
            case "connection_id" -> Term.constant(ColumnType.BIGINT, BigDecimal.valueOf(session.id));
            case "rand", "random" ->
                new Term(ColumnType.DOUBLE, row -> ThreadLocalRandom.current().nextDouble());
            case "array" ->
                new Term(ColumnType.arrayOf(arguments.isEmpty() ? ColumnType.STRING : type(0)), this::values);
            case "coalesce", "ifnull" ->
                new Term(type(0), row -> values(row).stream()
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null));
            case "if" ->
                new Term(type(1), row -> arguments
                        .get(arguments.get(0).holdsFor(row) ? 1 : 2)
                        .at(row));
            case "size", "array_size", "cardinality" ->
                ofArray(
                        ColumnType.BIGINT,
                        values -> BigDecimal.valueOf(list(values.get(0)).size()));
            case "element_at" ->
                strict(
                        type(0).is(Kind.VARIANT) ? type(0) : type(0).element(),
                        values -> element(values.get(0), values.get(1)));
            case "array_contains" -> ofArray(ColumnType.BOOLEAN, values -> contains(values.get(0), values.get(1)));
            case "arrays_overlap" ->
                strict(ColumnType.BOOLEAN, values -> list(values.get(1)).stream()
                        .anyMatch(value -> contains(values.get(0), value)));
            case "array_concat" ->
                ofArray(type(0), values -> values.stream()
                        .flatMap(part -> list(part).stream())
                        .toList());
            case "array_join" -> ofArray(ColumnType.STRING, this::joined);
            case "concat" ->
                strict(
                        ColumnType.STRING,
                        values -> values.stream().map(this::text).collect(Collectors.joining()));
            case "length" -> ofText(ColumnType.of(Kind.INT), text -> BigDecimal.valueOf(text.getBytes(UTF_8).length));
            case "char_length" ->
                ofText(
                        ColumnType.of(Kind.INT),
                        text -> BigDecimal.valueOf(text.codePoints().count()));
            case "lower" -> ofText(ColumnType.STRING, text -> text.toLowerCase(Locale.ROOT));
            case "upper" -> ofText(ColumnType.STRING, text -> text.toUpperCase(Locale.ROOT));
            case "hex" ->
                ofText(ColumnType.STRING, text -> HexFormat.of().withUpperCase().formatHex(text.getBytes(UTF_8)));
            case "unhex" ->
                ofText(ColumnType.STRING, text -> new String(HexFormat.of().parseHex(text), UTF_8));
            case "to_base64" ->
                ofText(ColumnType.STRING, text -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
            case "json_quote" ->
                ofText(ColumnType.STRING, text -> TextNode.valueOf(text).toString());
            case "json_valid" -> ofText(ColumnType.BOOLEAN, text -> Document.json(text, casts.version()) != null);
            case "abs" ->
                strict(type(0), values -> Operators.exact(values.get(0)).abs());
            case "murmur_hash3_32" -> {
                arguments.forEach(argument -> SqlError.refuseIf(
                        argument.type().isComplex(), "No matching function with signature: (%s)", argument.type()));
                yield strict(ColumnType.of(Kind.INT), this::murmur);
            }
            default -> throw SqlError.notModelled("the function " + name);
        };
    }

    private ColumnType type(int argument) {
        return arguments.get(argument).type();
    }

    private List<Object> values(Row row) {
        return arguments.stream().map(argument -> argument.at(row)).toList();
    }

    /** A function that is null when any argument is. */
    private Term strict(ColumnType type, Function<List<Object>, @Nullable Object> function) {
        return new Term(type, row -> {
            List<Object> values = values(row);
            return values.contains(null) ? null : function.apply(values);
        });
    }

    private Term ofArray(ColumnType type, Function<List<Object>, Object> function) {
        SqlError.refuseIf(!type(0).is(Kind.ARRAY), "No matching function with signature: (%s)", type(0));
        return strict(type, function);
    }

    private Term ofText(ColumnType type, Function<String, Object> function) {
        SqlError.refuseIf(type(0).isComplex(), "No matching function with signature: (%s)", type(0));
        return strict(type, values -> function.apply(text(values.get(0))));
    }

    private String text(Object value) {
        return new ValueText(casts.version()).of(value);
    }

    private static List<?> list(Object value) {
        SqlError.refuseIf(
                !(value instanceof List), "Can not find the compatibility function signature: an array is needed");
        return (List<?>) value;
    }

    private boolean contains(Object array, @Nullable Object value) {
        return list(array).stream().anyMatch(element -> Objects.equals(Comparisons.compare(element, value, casts), 0));
    }

    /** Null elements are left out unless a third argument stands in for them. */
    private String joined(List<Object> values) {
        return list(values.get(0)).stream()
                .map(element -> element == null && values.size() > 2 ? values.get(2) : element)
                .filter(Objects::nonNull)
                .map(this::text)
                .collect(Collectors.joining(text(values.get(1))));
    }

    private static @Nullable Object element(Object container, Object key) {
        if (container instanceof Document document) {
            JsonNode member = document.tree().get(key.toString());
            return member == null ? null : new Document(member, true);
        }
        List<?> elements = list(container);
        int given = Comparisons.number(key).intValue();
        int position = given < 0 ? elements.size() + given : given - 1;
        return position >= 0 && position < elements.size() ? elements.get(position) : null;
    }

    /** Each argument is hashed with the hash so far for its seed. */
    private BigDecimal murmur(List<Object> values) {
        int hash = Murmur.DORIS_SEED;
        for (Object value : values) {
            byte[] bytes = text(value).getBytes(UTF_8);
            hash = Murmur.hash(bytes, 0, bytes.length, hash);
        }
        return BigDecimal.valueOf(hash);
    }
}
