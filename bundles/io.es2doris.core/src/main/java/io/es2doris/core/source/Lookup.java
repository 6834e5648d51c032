package io.es2doris.core.source;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** Asks a live source which of a table's documents it has, and in which version, without reading them. */
public interface Lookup {
    enum Fate {
        DELETED,
        /** It exists, but the alias's filter or the job's query no longer takes it. */
        FILTERED_OUT,
        /** It has a write that searches do not show yet. */
        UNSETTLED,
        /** Its whole index has left the source. */
        RETIRED
    }

    /** For each of the ids that a search finds, texts that change with every write to its documents. */
    Map<String, Set<String>> versions(Collection<String> ids, Progress progress) throws MigrationException;

    /** What became of those documents of one index that the source does not show. */
    Map<Identity, Fate> absent(String index, Collection<Identity> documents, Progress progress)
            throws MigrationException;

    /** In an index that was made anew, or in its namesake on another cluster, every document would seem deleted. */
    void requireSameIndices(String table, Position read, Progress progress) throws MigrationException;
}
