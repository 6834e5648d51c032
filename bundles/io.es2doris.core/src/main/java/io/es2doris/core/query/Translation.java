package io.es2doris.core.query;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.query.sql.Need;
import io.es2doris.core.text.Lists;
import java.util.List;

/**
 * One request in SQL.
 *
 * @param sql the statements, without semicolons: the hits, the total, then each level of buckets. None if refused
 * @param diagnostics a warning for each way in which it is approximate, or the error for which it is refused
 */
public record Translation(List<String> sql, List<Diagnostic> diagnostics, List<Need> needs) {
    public Translation plus(List<Diagnostic> more) {
        return new Translation(sql, Lists.concat(diagnostics, more), needs);
    }

    public Fidelity fidelity() {
        return Fidelity.of(diagnostics);
    }
}
