package io.es2doris.testkit.doris;

import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.Expression.Row;
import io.es2doris.testkit.doris.Expression.Scope;
import io.es2doris.testkit.doris.Expression.Term;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The operators of SQL, with its three-valued logic. */
final class Operators {
    private Operators() {}

    /** @param decisive true for OR, false for AND */
    static Expression connective(List<Expression> operands, boolean decisive) {
        if (operands.size() == 1) {
            return operands.get(0);
        }
        return scope -> {
            List<Term> terms = bind(operands, scope);
            return new Term(ColumnType.BOOLEAN, row -> {
                Boolean outcome = !decisive;
                for (Term term : terms) {
                    Boolean truth = Comparisons.truth(term.at(row));
                    if (truth != null && truth == decisive) {
                        return decisive;
                    }
                    outcome = truth == null ? null : outcome;
                }
                return outcome;
            });
        };
    }

    static Expression not(Expression operand) {
        return test(operand, value -> value == null ? null : Boolean.FALSE.equals(Comparisons.truth(value)));
    }

    static Expression isNull(Expression operand) {
        return test(operand, Objects::isNull);
    }

    static Expression comparison(Expression left, String operator, Expression right) {
        IntPredicate holds =
                switch (operator) {
                    case "=", "<=>" -> order -> order == 0;
                    case "<" -> order -> order < 0;
                    case ">" -> order -> order > 0;
                    case "<=" -> order -> order <= 0;
                    case ">=" -> order -> order >= 0;
                    default -> order -> order != 0;
                };
        return scope -> {
            Term first = left.bind(scope);
            Term second = right.bind(scope);
            SqlError.refuseIf(
                    first.type().isComplex() && !second.type().isComplex(),
                    "comparison predicate could not contains complex type");
            SqlError.refuseIf(first.type().is(Kind.JSON), "comparison predicate could not contains json type");
            Casts casts = scope.session.casts();
            return new Term(ColumnType.BOOLEAN, row -> {
                Integer order = Comparisons.compare(first.at(row), second.at(row), casts);
                if (order == null) {
                    return operator.equals("<=>") ? first.at(row) == null && second.at(row) == null : null;
                }
                return holds.test(order);
            });
        };
    }

    /** Lists of strings are hashed, since a verification looks up thousands of ids at once. */
    static Expression in(Expression operand, List<Expression> candidates, boolean allStrings) {
        Expression oneByOne = connective(
                candidates.stream()
                        .map(candidate -> comparison(operand, "=", candidate))
                        .toList(),
                true);
        return scope -> {
            limitChildren(candidates);
            if (!allStrings || !operand.bind(scope).type().isText()) {
                return oneByOne.bind(scope);
            }
            Set<Object> values = bind(candidates, scope).stream()
                    .map(term -> term.at(Row.NONE))
                    .collect(Collectors.toSet());
            return test(operand, value -> value == null ? null : values.contains(value))
                    .bind(scope);
        };
    }

    static Expression like(Expression operand, String pattern) {
        StringBuilder regex = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '%' || c == '_') {
                regex.append(c == '%' ? ".*" : ".");
            } else {
                char literal = c == '\\' && i + 1 < pattern.length() ? pattern.charAt(++i) : c;
                regex.append(literal < 0x80 && !Character.isLetterOrDigit(literal) ? "\\" : "")
                        .append(literal);
            }
        }
        Pattern compiled = Pattern.compile(regex.toString(), Pattern.DOTALL);
        return test(
                operand,
                value -> value == null
                        ? null
                        : compiled.matcher(value.toString()).matches());
    }

    static Expression arithmetic(Expression left, String operator, Expression right) {
        return scope -> {
            Term first = left.bind(scope);
            Term second = right.bind(scope);
            boolean whole = first.type().isInteger() && second.type().isInteger() && !operator.equals("/");
            return new Term(whole ? ColumnType.BIGINT : ColumnType.DOUBLE, row -> {
                Object a = first.at(row);
                Object b = second.at(row);
                BigDecimal value = a == null || b == null ? null : calculate(exact(a), operator, exact(b));
                return value == null || whole ? value : (Object) value.doubleValue();
            });
        };
    }

    static Expression cast(Expression operand, ColumnType type) {
        return scope -> {
            Term term = operand.bind(scope);
            Casts casts = scope.session.casts();
            casts.checkPossible(term.type(), type);
            return new Term(type, row -> Batch.cut(casts.cast(term.at(row), type), type));
        };
    }

    static List<Term> bind(List<Expression> expressions, Scope scope) {
        return expressions.stream().map(expression -> expression.bind(scope)).toList();
    }

    static BigDecimal exact(Object value) {
        Number number = Comparisons.number(value);
        return number instanceof BigDecimal exact ? exact : new BigDecimal(number.doubleValue());
    }

    private static @Nullable BigDecimal calculate(BigDecimal left, String operator, BigDecimal right) {
        return switch (operator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" -> right.signum() == 0 ? null : left.divide(right, MathContext.DECIMAL128);
            default -> right.signum() == 0 ? null : left.remainder(right);
        };
    }

    private static Expression test(Expression operand, Function<@Nullable Object, @Nullable Boolean> test) {
        return scope -> {
            Term term = operand.bind(scope);
            return new Term(ColumnType.BOOLEAN, row -> test.apply(term.at(row)));
        };
    }

    static void limitChildren(List<Expression> children) {
        SqlError.refuseIf(children.size() > 10_000, "Exceeded the maximum children of an expression tree (10000).");
    }
}
