package io.es2doris.core.source;

import io.es2doris.core.diagnostic.Diagnostic;
import java.util.List;
import java.util.Map;

/**
 * What a source says of itself by other ways than those by which its documents are read.
 *
 * @param filled how many documents have a value, by the field's path
 * @param newer at most so many documents have been written since the shards were looked at
 * @param diagnostics an error says that searches do not show all the documents
 */
public record Testimony(Map<String, Long> filled, long newer, List<Diagnostic> diagnostics) {
    public static final Testimony NONE = new Testimony(Map.of(), 0, List.of());
}
