package io.es2doris.core.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.ServerVersion;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.SourceKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/**
 * A job's mappings and documents, while they are open. Documents are always those under the job's query, time range and
 * part, and the filters of their aliases. The defaults are those of a source that has mappings alone.
 */
public interface DocumentSource extends AutoCloseable {
    Catalog catalog();

    /** One line that tells the user what answered. */
    default String description() {
        return "";
    }

    /** What the documents of one table hold. */
    default Profile profile(Source source, Progress progress) throws MigrationException {
        return Profile.NONE;
    }

    /** Tells this source from another of the same name. It is stored. */
    default String address() throws MigrationException {
        throw SourceCode.COPY_NEEDS_DOCUMENTS.failure("");
    }

    /** Whether it may be the source that had another address, provided that its indices prove to be the same. */
    default boolean mayHaveMovedFrom(String address) {
        return false;
    }

    /** Fails if a document could belong to more than one of so many tables. */
    default void requireDivisible(int tables, Progress progress) throws MigrationException {}

    /** Says which sources are about to take short turns, and in what order; none, once they have had them. */
    default void expect(List<Source> sources) {}

    /** Gives the intake what lies beyond its position. Returns how many newer documents there were at the end. */
    default long read(ReadRequest request, Intake intake) throws MigrationException {
        throw SourceCode.COPY_NEEDS_DOCUMENTS.failure("");
    }

    /** @param copied the indices that a copy has read, so that what only repeats them is left out as it left it */
    default DocumentSet documents(Source source, Map<String, IndexLife> copied, int readers) throws MigrationException {
        throw SourceCode.COPY_NEEDS_DOCUMENTS.failure("");
    }

    /**
     * Whether it takes writes, and so holds one version of each document, which may change or go after it is read.
     * Otherwise it is a fixed sequence, read in order, in which a later document can replace an earlier one.
     */
    default boolean isLive() {
        return false;
    }

    /** Of a live source. The flags say whether a routing and a type are part of a document's identity. */
    default Lookup lookup(Source source, boolean routed, boolean typed) throws MigrationException {
        throw SourceCode.COPY_NEEDS_DOCUMENTS.failure("");
    }

    /**
     * The definitions of the aliases of these indices, or of these names: by alias, then by index; none that is
     * hidden.
     */
    default Map<String, SortedMap<String, JsonNode>> aliases(Set<String> names, Progress progress)
            throws MigrationException {
        throw JobCode.COPY_OPTION_NEEDS.failure(CutoverKeys.VIEWS.toString(), SourceKeys.URL);
    }

    /** The whole reply of a live source to a search of these indices, as the user wrote it. */
    default JsonNode search(List<String> names, JsonNode body, Progress progress) throws MigrationException {
        throw SourceCode.COPY_NEEDS_DOCUMENTS.failure("");
    }

    /** Of the server that gives the mappings, if it shows it. */
    default Optional<ServerVersion> version() {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
