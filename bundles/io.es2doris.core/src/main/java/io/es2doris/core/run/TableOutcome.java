package io.es2doris.core.run;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import java.util.List;

/** What a verb made of one table. */
public interface TableOutcome {
    TableRef table();

    List<Diagnostic> diagnostics();

    default boolean isDone() {
        return Severity.worstOf(diagnostics()) != Severity.ERROR;
    }

    /** Plain text, in whole lines. */
    String report();
}
