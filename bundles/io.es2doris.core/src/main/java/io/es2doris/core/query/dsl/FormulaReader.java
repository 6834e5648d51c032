package io.es2doris.core.query.dsl;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.text.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a script that is one arithmetic expression, and refuses any other. */
final class FormulaReader {
    private static final Pattern TOKEN =
            Pattern.compile("\\d+(?:\\.\\d*)?(?:[eE][+-]?\\d{1,2})?[dDL]?|[\\w.]+|[<>=!]=|&&|\\|\\||\\S");
    /** From the loosest binding. */
    private static final List<String> LEVELS = List.of("||", "&&", "== !=", "< <= > >=", "+ -", "* / %");

    private static final Map<String, Integer> FUNCTIONS = Map.of(
            "abs", 1, "sqrt", 1, "floor", 1, "ceil", 1, "round", 1, "log10", 1, "exp", 1, "min", 2, "max", 2, "pow", 2);
    private static final Formula NULL = new Formula.Variable("null");

    private final Clause source;
    private final Set<String> variables;
    private final JsonNode constants;
    private final boolean allDoubles;
    private final Deque<String> tokens;

    /** @param script what holds the source, with its language and its constants */
    FormulaReader(Clause source, Clause script, Set<String> variables) {
        this.source = source;
        this.variables = variables;
        constants = script.at("params").json();
        allDoubles = script.at("lang").text("").equals("expression");
        Limit.PATTERN.check(source.path(), source.text().length());
        tokens = TOKEN.matcher(source.text())
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    Formula read() {
        take("return");
        Formula formula = choice();
        take(";");
        require(tokens.isEmpty() && !formula.equals(NULL));
        return formula;
    }

    private Formula choice() {
        Formula test = binary(0);
        if (!take("?")) {
            return test;
        }
        Formula chosen = choice();
        require(take(":"));
        return call("?", test, chosen, choice());
    }

    private Formula binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        Formula left = binary(level + 1);
        while (!tokens.isEmpty() && Lists.words(LEVELS.get(level)).contains(tokens.element())) {
            String operator = tokens.remove();
            Formula right = binary(level + 1);
            // A script never sees null: a bucket with a gap is skipped, or has a zero.
            left = right.equals(NULL) && operator.matches("[=!]=")
                    ? call(operator, new Formula.Constant(0, true), new Formula.Constant(1, true))
                    : call(operator, left, right);
        }
        return left;
    }

    private Formula unary() {
        require(!tokens.isEmpty());
        String token = tokens.remove();
        String name = token.replaceFirst("^(params|Math)\\.", "");
        if (token.equals("-") || token.equals("!")) {
            return call(token, unary());
        } else if (token.equals("(")) {
            Formula inner = choice();
            require(take(")"));
            return inner;
        } else if (token.matches("(?!0\\d)\\d[\\d.]*([eE][+-]?\\d+)?[dDL]?")
                && Numbers.read(token.replace("L", "")) != null) {
            return new Formula.Constant(
                    Double.parseDouble(token.replace("L", "")), !allDoubles && token.matches("\\d+L?"));
        } else if (FUNCTIONS.containsKey(name) && take("(")) {
            Formula first = choice();
            Formula call = take(",") ? call(name, first, choice()) : call(name, first);
            require(take(")") && ((Formula.Call) call).operands().size() == FUNCTIONS.get(name));
            return call;
        } else if (variables.contains(name) || token.equals("null")) {
            return new Formula.Variable(name);
        }
        require(constants.path(name).isNumber());
        return new Formula.Constant(
                constants.path(name).asDouble(),
                !allDoubles && constants.path(name).isIntegralNumber());
    }

    /** Painless cuts the quotient of two integers and wraps their product round, which is seldom meant. */
    private Formula call(String operator, Formula... operands) {
        Formula call = new Formula.Call(operator, List.of(operands));
        boolean cut = operator.equals("/") && Stream.of(operands).allMatch(FormulaReader::isWhole);
        boolean wraps = wholeProduct(call) > Integer.MAX_VALUE && !source.text().matches("(?s).*\\dL.*");
        require(!List.of(operands).contains(NULL) && !cut && !wraps);
        return call;
    }

    /** 0 unless it is made of whole constants alone. */
    private static double wholeProduct(Formula formula) {
        if (formula instanceof Formula.Call call && call.operator().equals("*")) {
            return wholeProduct(call.operands().get(0))
                    * wholeProduct(call.operands().get(1));
        }
        return formula instanceof Formula.Constant constant && constant.whole() ? constant.value() : 0;
    }

    private static boolean isWhole(Formula formula) {
        if (formula instanceof Formula.Call call) {
            Stream<Formula> results =
                    call.operands().stream().skip(call.operator().equals("?") ? 1 : 0);
            return call.operator().equals("round")
                    || (call.operator().matches("[-+*%?]") && results.allMatch(FormulaReader::isWhole));
        }
        return formula instanceof Formula.Constant constant && constant.whole();
    }

    private boolean take(String token) {
        return token.equals(tokens.peek()) && tokens.poll() != null;
    }

    private void require(boolean understood) {
        if (!understood) {
            throw QueryCode.QUERY_SCRIPT_REFUSED.refusal(source.path());
        }
    }
}
