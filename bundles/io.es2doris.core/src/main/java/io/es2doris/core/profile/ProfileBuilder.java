package io.es2doris.core.profile;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Document;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** What the documents seen so far hold. Its size depends on the mapping, not on their number. */
final class ProfileBuilder {
    private static final int MOST_SHOWN = 20;
    private static final int LARGEST_SHOWN = 64 << 10;

    private final Map<String, IndexMapping> mappings = new HashMap<>();
    private final IndexMapping first;
    private final ProfileWalker walker;
    private final int mostShown;
    private final List<Document> shown = new ArrayList<>();
    private final Set<String> indices = new HashSet<>();
    private final Random random = new Random(0);
    private long documents;
    private long bytes;
    private int largest;
    private long routed;

    ProfileBuilder(Source source, int sampleSize) {
        source.mappings().forEach(mapping -> mappings.put(mapping.name(), mapping));
        first = source.members().get(0).mapping();
        walker = new ProfileWalker(source);
        mostShown = Math.min(MOST_SHOWN, sampleSize);
    }

    void add(Document document) {
        documents++;
        if (indices.size() < 2) {
            indices.add(document.index());
        }
        bytes += document.length();
        largest = Math.max(largest, document.length());
        routed += document.routing().isEmpty() ? 0 : 1;
        // One that cannot be read still counts, as lacking every field. The copy rejects it, and says why.
        if (walker.walk(document, mappings.getOrDefault(document.index(), first))) {
            keepByChance(document);
        }
    }

    /** Gives every document the same chance of being shown, wherever it stands. */
    private void keepByChance(Document document) {
        long place = shown.size() < mostShown ? shown.size() : random.nextLong(documents);
        if (place >= mostShown || (document.length() > LARGEST_SHOWN && !shown.isEmpty())) {
            return;
        }
        Document kept = document.detached();
        if (place == shown.size()) {
            shown.add(kept);
        } else {
            shown.set((int) place, kept);
        }
    }

    long documents() {
        return documents;
    }

    long bytes() {
        return bytes;
    }

    /** The fields that have had a value. */
    Set<String> seen() {
        return walker.root
                .tree()
                .filter(node -> node.values.wasSeen())
                .map(node -> node.path)
                .collect(Collectors.toSet());
    }

    /** @param exact whether every document was seen */
    Profile profile(OptionalLong all, OptionalLong size, boolean exact, List<Diagnostic> diagnostics) {
        Map<String, FieldProfile> fields = new HashMap<>();
        if (documents > 0) {
            walker.root
                    .tree()
                    .filter(FieldNode::isField)
                    .forEach(node -> fields.put(node.path, node.values.profile(documents, exact)));
        }
        Map<String, Long> unmapped = new HashMap<>();
        walker.unmapped.forEach((path, count) -> unmapped.put(path, count.documents()));
        return new Profile(
                all,
                size,
                documents,
                largest,
                new Count(routed, exact),
                indices.size() > 1,
                fields,
                unmapped,
                shown,
                diagnostics);
    }
}
