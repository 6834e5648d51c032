package io.es2doris.core.source;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.types.Precedent;
import java.util.List;
import java.util.function.Consumer;

/** Knows the tables that sources have already, and so which of them may be joined. */
public interface KnownTables {
    default List<Source> join(List<Source> sources, Consumer<Diagnostic> findings, Progress progress)
            throws MigrationException {
        return sources;
    }

    default Precedent of(Source source, Progress progress) throws MigrationException {
        return Precedent.NONE;
    }
}
