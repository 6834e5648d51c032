package io.es2doris.core.query.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Field;
import java.util.List;

/**
 * One search.
 *
 * @param name its file and line, or its title
 * @param indices the names and patterns that it is sent to; none if it does not say
 * @param ofShard whether its index is only that of the shard which logged it, and others may have been asked too
 * @param diagnostics what reading it found
 */
public record NamedRequest(
        String name, List<String> indices, boolean ofShard, Body body, List<Diagnostic> diagnostics) {
    /** What Kibana sends depends on the index's fields. */
    @FunctionalInterface
    public interface Body {
        /** Fails if the request could not be read. The caller must not change what it gets. */
        ObjectNode against(List<Field> fields) throws MigrationException;
    }

    static NamedRequest of(String name, List<String> indices, Body body) {
        return new NamedRequest(name, indices, false, body, List.of());
    }

    NamedRequest noting(List<Diagnostic> found) {
        return new NamedRequest(name, indices, ofShard, body, found);
    }

    static NamedRequest unreadable(String name, List<String> indices, Diagnostic why) {
        return of(name, indices, fields -> {
            throw new MigrationException(why.about(""));
        });
    }
}
