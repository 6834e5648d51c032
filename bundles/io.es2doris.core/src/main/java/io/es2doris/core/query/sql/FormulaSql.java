package io.es2doris.core.query.sql;

import io.es2doris.core.query.dsl.Formula;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A script's arithmetic in SQL, where NULL stands for what is not a number.
 *
 * @param variables a DOUBLE for each
 */
record FormulaSql(Rendering out, String clause, Map<String, String> variables) {
    String number(Formula formula) {
        if (formula instanceof Formula.Constant constant) {
            return ValueSql.ofDouble(constant.value());
        } else if (formula instanceof Formula.Variable variable) {
            return Objects.requireNonNull(variables.get(variable.name()));
        }
        Formula.Call call = (Formula.Call) formula;
        String operator = call.operator();
        if (operator.equals("?")) {
            return "IF(" + condition(call.operands().get(0)).sql() + ", "
                    + number(call.operands().get(1)) + ", "
                    + number(call.operands().get(2)) + ")";
        }
        List<String> operands = new ArrayList<>(Lists.map(call.operands(), this::operand));
        // Doris would work out bare numbers as DECIMALs.
        if (call.operands().stream().allMatch(Formula.Constant.class::isInstance)) {
            operands.set(0, "CAST(" + operands.get(0) + " AS DOUBLE)");
        }
        return switch (operator) {
            case "+", "-", "*", "/", "%" ->
                operands.size() == 1 ? "-(" + operands.get(0) + ")" : String.join(" " + operator + " ", operands);
            case "round" -> "floor(" + operands.get(0) + " + 0.5)";
            case "min", "max" -> (operator.equals("min") ? "LEAST(" : "GREATEST(") + String.join(", ", operands) + ")";
            case "abs", "sqrt", "floor", "ceil", "log10", "exp", "pow" ->
                operator + "(" + String.join(", ", operands) + ")";
            default -> throw QueryCode.QUERY_SCRIPT_REFUSED.refusal(clause);
        };
    }

    private String operand(Formula formula) {
        return formula instanceof Formula.Call call && call.operator().matches("[-+*/%]")
                ? "(" + number(formula) + ")"
                : number(formula);
    }

    /** Whether it may be infinite, which compares as a number does; in SQL it is NULL. */
    private static boolean mayBeInfinite(Formula formula) {
        return formula instanceof Formula.Call call
                && ((call.operator().matches("/|log10")
                                && !(call.operands().get(call.operands().size() - 1) instanceof Formula.Constant))
                        || call.operands().stream().anyMatch(FormulaSql::mayBeInfinite));
    }

    Condition condition(Formula formula) {
        if (!(formula instanceof Formula.Call call) || !call.operator().matches("&&|\\|\\||!|[=!]=|[<>]=?")) {
            throw QueryCode.QUERY_SCRIPT_REFUSED.refusal(clause);
        } else if (call.operator().matches("&&|\\|\\||!")) {
            List<Condition> parts = Lists.map(call.operands(), this::condition);
            return call.operator().equals("!")
                    ? parts.get(0).not()
                    : call.operator().equals("&&") ? Condition.all(parts) : Condition.any(parts);
        } else if (mayBeInfinite(call)) {
            out.borderline(clause, "edge.division");
        }
        String sql =
                Lists.join(call.operands(), this::number, " " + call.operator().replaceFirst("[=!]=", "=") + " ");
        Condition test = Condition.of(sql);
        return call.operator().equals("!=") ? test.not() : test;
    }
}
