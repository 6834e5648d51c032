package io.es2doris.core.query.dsl;

import java.util.List;

/** The arithmetic of a {@code bucket_script} or a {@code bucket_selector}. */
public sealed interface Formula {
    /** @param whole whether Painless takes it for an integer */
    record Constant(double value, boolean whole) implements Formula {}

    record Variable(String name) implements Formula {}

    /** @param operator as the script writes it, with "?" for a choice, or the name of one of Math's functions */
    record Call(String operator, List<Formula> operands) implements Formula {}
}
