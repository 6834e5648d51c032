package io.es2doris.core.source;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.util.Collection;
import java.util.Map;

/** Asks a live source what became of documents that a reading did not bring. */
public interface Lookup {
    enum Fate {
        DELETED,
        /** It exists, but the alias's filter or the job's query no longer takes it. */
        FILTERED_OUT,
        /** It exists, in a version that is newer than the reading. */
        REWRITTEN,
        /** Its whole index has left the source. */
        RETIRED,
        /** No search shows it, and the cluster will not say for sure. */
        UNKNOWN
    }

    /** In an index that was made anew, or in its namesake on another cluster, every document would seem deleted. */
    void requireSameIndices(String table, Position read, Progress progress) throws MigrationException;

    /** @param documents all of this index */
    Map<Identity, Fate> fates(String index, Collection<Identity> documents, Progress progress)
            throws MigrationException;
}
