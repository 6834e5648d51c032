package io.es2doris.testkit.doris;

import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.Expression.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads expressions, from the loosest operator down. */
final class ExpressionParser {
    private static final Set<String> KEYWORD_FUNCTIONS = Set.of("if", "database");

    private final Tokens tokens;
    private final Session session;

    ExpressionParser(Tokens tokens, Session session) {
        this.tokens = tokens;
        this.session = session;
    }

    Expression expression() {
        return connective("OR", () -> connective("AND", this::negation));
    }

    private Expression connective(String word, Supplier<Expression> operand) {
        List<Expression> operands = new ArrayList<>();
        do {
            operands.add(operand.get());
        } while (tokens.accept(word));
        return Operators.connective(operands, word.equals("OR"));
    }

    private Expression negation() {
        return tokens.accept("NOT") ? Operators.not(negation()) : predicate();
    }

    private Expression predicate() {
        Expression left = sum();
        if (tokens.sees(",") || tokens.sees(")")) {
            return left;
        }
        String operator = tokens.acceptAny("=", "<=>", "<>", "!=", "<=", ">=", "<", ">");
        if (!operator.isEmpty()) {
            return Operators.comparison(left, operator, sum());
        }
        if (tokens.accept("IS")) {
            boolean negated = tokens.accept("NOT");
            tokens.expect("NULL");
            Expression test = Operators.isNull(left);
            return negated ? Operators.not(test) : test;
        }
        return tokens.accept("NOT")
                ? Operators.not(membership(left).orElseThrow(tokens::syntaxError))
                : membership(left).orElse(left);
    }

    private Optional<Expression> membership(Expression left) {
        if (tokens.accept("LIKE")) {
            return Optional.of(Operators.like(left, tokens.string()));
        }
        if (tokens.accept("BETWEEN")) {
            Expression above = Operators.comparison(left, ">=", sum());
            tokens.expect("AND");
            return Optional.of(Operators.connective(List.of(above, Operators.comparison(left, "<=", sum())), false));
        }
        if (tokens.accept("IN")) {
            Set<Lexer.Sort> sorts = EnumSet.noneOf(Lexer.Sort.class);
            List<Expression> candidates = tokens.parenthesised(() -> {
                sorts.add(tokens.peek(0).sort());
                return sum();
            });
            return Optional.of(Operators.in(left, candidates, sorts.equals(Set.of(Lexer.Sort.STRING))));
        }
        return Optional.empty();
    }

    private Expression sum() {
        return arithmetic(() -> arithmetic(this::subscripted, "*", "/", "%"), "+", "-");
    }

    private Expression arithmetic(Supplier<Expression> operand, String... operators) {
        Expression left = operand.get();
        for (String operator = tokens.acceptAny(operators);
                !operator.isEmpty();
                operator = tokens.acceptAny(operators)) {
            left = Operators.arithmetic(left, operator, operand.get());
        }
        return left;
    }

    private Expression subscripted() {
        Expression value = primary();
        while (tokens.accept("[")) {
            value = Functions.call("element_at", List.of(value, expression()));
            tokens.expect("]");
        }
        return value;
    }

    private Expression primary() {
        Optional<Expression> literal = literal();
        if (literal.isPresent()) {
            return literal.get();
        }
        if (tokens.accept("(")) {
            Expression inner = expression();
            tokens.expect(")");
            return inner;
        }
        if (tokens.accept("@@")) {
            tokens.acceptAny("session .", "global .");
            String name = tokens.name();
            return scope -> variable(scope.session.variable(name));
        }
        if (tokens.accept("CAST (")) {
            Expression operand = expression();
            tokens.expect("AS");
            ColumnType type =
                    tokens.accept("CHAR )") ? ColumnType.STRING : closed(new TypeParser(tokens, session).type());
            return Operators.cast(operand, type);
        }
        if (tokens.sees("CASE WHEN")) {
            tokens.expect("CASE");
            return cases();
        }
        String word = tokens.peek(0).text().toLowerCase(Locale.ROOT);
        if (tokens.peek(1).text().equals("(") && (tokens.seesName() || KEYWORD_FUNCTIONS.contains(word))) {
            tokens.expect(word + " (");
            return call(word);
        }
        String name = tokens.name();
        String column = tokens.accept(".") ? tokens.name() : name;
        return scope -> scope.lookUp(column);
    }

    private Expression cases() {
        if (!tokens.accept("WHEN")) {
            Expression otherwise = tokens.accept("ELSE") ? expression() : constant(ColumnType.STRING, null);
            tokens.expect("END");
            return otherwise;
        }
        Expression condition = expression();
        tokens.expect("THEN");
        return Functions.call("if", List.of(condition, expression(), cases()));
    }

    private Expression call(String name) {
        if (Functions.AGGREGATES.contains(name)) {
            boolean distinct = tokens.accept("DISTINCT");
            boolean everyRow = name.equals("count") && tokens.accept("*");
            return closed(Functions.aggregate(
                    name, distinct, everyRow ? List.of(number("1")) : tokens.list(this::expression)));
        }
        if (name.equals("array_map") || name.equals("array_count")) {
            String parameter = tokens.name();
            tokens.expect("->");
            Expression body = expression();
            tokens.expect(",");
            Expression mapped = closed(Functions.map(parameter, body, expression()));
            return name.equals("array_map") ? mapped : Functions.countTrue(mapped);
        }
        return Functions.call(name, tokens.listUntil(")", this::expression));
    }

    private <T> T closed(T parsed) {
        tokens.expect(")");
        return parsed;
    }

    private Optional<Expression> literal() {
        if (tokens.sees(Lexer.Sort.STRING)) {
            return Optional.of(constant(ColumnType.VARCHAR, tokens.string()));
        }
        if (tokens.sees(Lexer.Sort.NUMBER)
                || (tokens.sees("-") && tokens.peek(1).sort() == Lexer.Sort.NUMBER)) {
            return Optional.of(number(tokens.acceptAny("-") + tokens.next().text()));
        }
        return Optional.ofNullable(
                switch (tokens.acceptAny("NULL", "TRUE", "FALSE", "[")) {
                    case "NULL" -> constant(ColumnType.STRING, null);
                    case "TRUE" -> constant(ColumnType.BOOLEAN, true);
                    case "FALSE" -> constant(ColumnType.BOOLEAN, false);
                    case "[" ->
                        Functions.call(
                                "array", tokens.listUntil("]", () -> literal().orElseThrow(tokens::syntaxError)));
                    default -> null;
                });
    }

    private static Expression number(String text) {
        BigDecimal number = new BigDecimal(text);
        if (Math.abs(number.scale()) > 38 || number.precision() - number.scale() > 39) {
            return constant(ColumnType.DOUBLE, number.doubleValue());
        }
        ColumnType whole = number.toBigInteger().bitLength() < 64 ? ColumnType.BIGINT : ColumnType.of(Kind.LARGEINT);
        return number.scale() > 0
                ? constant(ColumnType.of(Kind.DECIMAL, 38, number.scale()), number)
                : constant(whole, number.setScale(0));
    }

    private static Term variable(String value) {
        if (value.matches("true|false")) {
            return Term.constant(ColumnType.BOOLEAN, Boolean.valueOf(value));
        }
        return value.matches("\\d+")
                ? Term.constant(ColumnType.BIGINT, new BigDecimal(value))
                : Term.constant(ColumnType.STRING, value);
    }

    private static Expression constant(ColumnType type, @Nullable Object value) {
        return scope -> Term.constant(type, value);
    }
}
