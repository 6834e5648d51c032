package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What a cluster, a file or a folder offers to convert. */
public interface Catalog {
    /**
     * @param hidden a system, hidden or backing index, or a component that a template uses: offered only on request
     * @param indices the concrete indices behind it; itself for an index
     * @param closed whether all of those are closed
     */
    record Entry(
            String name,
            Source.Kind kind,
            OptionalLong documents,
            OptionalLong bytes,
            boolean hidden,
            List<String> indices,
            boolean closed) {
        public Entry {
            indices = List.copyOf(indices);
        }

        public Entry(
                String name,
                Source.Kind kind,
                OptionalLong documents,
                OptionalLong bytes,
                boolean hidden,
                List<String> indices) {
            this(name, kind, documents, bytes, hidden, indices, false);
        }
    }

    /** One bad entry does not stop the others: it is among the diagnostics, with its name as the field. */
    record Contents(List<Source> sources, List<Diagnostic> diagnostics) {
        public Contents {
            sources = List.copyOf(sources);
            diagnostics = List.copyOf(diagnostics);
        }
    }

    /** The entries, hidden ones too, that any of the names or patterns matches, sorted by name. */
    List<Entry> list(List<String> patterns, Progress progress) throws MigrationException;

    Contents read(List<Entry> entries, Progress progress) throws MigrationException;

    /** The ILM or ISM policy that manages an index, if it has one and this catalog can tell. */
    default Optional<Lifecycle> lifecycle(IndexMapping index, Progress progress) throws MigrationException {
        return Optional.empty();
    }

    /** The processors of an ingest pipeline: none if there is no such pipeline, and empty if this catalog cannot tell. */
    default Optional<JsonNode> processors(String pipeline, Progress progress) throws MigrationException {
        return Optional.empty();
    }

    /** What opening it found: a file that is no mapping, certificate checks that are off. */
    List<Diagnostic> diagnostics();
}
