package io.es2doris.core.query.sql;

import java.util.List;
import java.util.Optional;

/** One key of an order. */
record SortKey(String value, boolean descending, boolean nullsFirst) {
    /** Of a value that is never NULL. */
    static SortKey of(String value, boolean descending) {
        return new SortKey(value, descending, !descending);
    }

    boolean isNullGreatest() {
        return nullsFirst == descending;
    }

    /** Left alone, Doris takes NULL for the least value. */
    String sql() {
        return value
                + (descending ? " DESC" : "")
                + (isNullGreatest() ? (nullsFirst ? " NULLS FIRST" : " NULLS LAST") : "");
    }

    /** The rows that come after one with these values, where none stands for NULL. */
    static Condition after(List<SortKey> keys, List<Optional<String>> literals) {
        Condition later = Condition.FALSE;
        for (int i = keys.size() - 1; i >= 0; i--) {
            SortKey key = keys.get(i);
            Condition absent = Condition.isNull(key.value);
            if (literals.get(i).isPresent()) {
                String literal = literals.get(i).get();
                later = Condition.of(key.value, key.descending ? "<" : ">", literal)
                        .or(key.nullsFirst ? Condition.FALSE : absent)
                        .or(Condition.of(key.value, "=", literal).and(later));
            } else {
                later = (key.nullsFirst ? absent.not() : Condition.FALSE).or(absent.and(later));
            }
        }
        return later;
    }
}
