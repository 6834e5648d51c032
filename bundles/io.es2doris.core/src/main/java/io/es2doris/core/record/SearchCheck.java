package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.query.Fidelity;
import java.util.List;

/**
 * How one shape of search last compared.
 *
 * @param count of the requests of that shape
 * @param at in epoch milliseconds
 * @param reasons why it differs or is not exact
 */
public record SearchCheck(
        String name,
        long count,
        Fidelity fidelity,
        Verdict verdict,
        long at,
        long clusterMillis,
        long dorisMillis,
        List<Reason> reasons) {
    /** @param cause may quote documents and the values searched for */
    public record Reason(String code, String field, String cause) {}
}
