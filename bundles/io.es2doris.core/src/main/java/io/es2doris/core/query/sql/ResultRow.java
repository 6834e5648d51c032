package io.es2doris.core.query.sql;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.text.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One row of a result, as Doris prints it. */
record ResultRow(Map<String, String> values) {
    static final ResultRow EMPTY = new ResultRow(Map.of());

    /** @param column as the SQL quotes it */
    Optional<String> text(String column) {
        return Optional.ofNullable(
                values.get(column.substring(1, column.length() - 1).replace("``", "`")));
    }

    long count(String column) {
        return text(column).map(number -> new BigDecimal(number).longValue()).orElse(0L);
    }

    /** None for NULL, and for what is not finite. */
    Optional<Double> number(String column) {
        return text(column).map(Numbers::read).map(Numbers::toDouble);
    }

    /** Two statements may print one time with more or fewer zeros. */
    List<Optional<String>> key(List<String> columns) {
        return Lists.map(columns, column -> text(column)
                .map(text -> text.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d)\\.0{1,6}$", "$1")));
    }
}
