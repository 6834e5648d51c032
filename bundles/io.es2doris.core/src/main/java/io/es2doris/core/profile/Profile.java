package io.es2doris.core.profile;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Document;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What one source holds.
 *
 * @param bytes the size of its primary shards, or of a dump's documents
 * @param sampled how many documents the sample had
 * @param largestSampled the bytes of the sample's largest source
 * @param routed documents with a custom routing value
 * @param severalIndices whether the documents seen name more than one index
 * @param fields by path; objects too
 * @param unmapped sampled documents by each topmost path that no mapping knows
 * @param sample a few of the sampled documents, to show
 * @param diagnostics statistics that were refused
 */
public record Profile(
        OptionalLong documents,
        OptionalLong bytes,
        long sampled,
        int largestSampled,
        Count routed,
        boolean severalIndices,
        Map<String, FieldProfile> fields,
        Map<String, Long> unmapped,
        List<Document> sample,
        List<Diagnostic> diagnostics) {
    private static final OptionalLong UNCOUNTED = OptionalLong.empty();
    public static final Profile NONE =
            new Profile(UNCOUNTED, UNCOUNTED, 0, 0, Count.UNKNOWN, false, Map.of(), Map.of(), List.of(), List.of());

    public Profile {
        fields = Map.copyOf(fields);
        unmapped = Map.copyOf(unmapped);
        sample = List.copyOf(sample);
        diagnostics = List.copyOf(diagnostics);
    }

    public FieldProfile field(String path) {
        return fields.getOrDefault(path, FieldProfile.UNKNOWN);
    }

    public boolean sampledEverything() {
        return documents.isPresent() && sampled > 0 && sampled >= documents.getAsLong();
    }
}
