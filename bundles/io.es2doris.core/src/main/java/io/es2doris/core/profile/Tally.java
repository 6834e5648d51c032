package io.es2doris.core.profile;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Document;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** What the documents seen so far hold. Its size depends on the mapping, not on their number. */
final class Tally {
    private static final int MOST_SHOWN = 20;
    private static final int LARGEST_SHOWN = 64 << 10;

    private final Map<String, IndexMapping> mappings = new HashMap<>();
    private final IndexMapping first;
    private final DocumentWalk walk;
    private final int mostShown;
    private final List<Document> shown = new ArrayList<>();
    private final Set<String> indices = new HashSet<>();
    private final Random random = new Random(0);
    private long documents;
    private long bytes;
    private int largest;
    private long routed;

    Tally(Source source, int sampleSize) {
        source.mappings().forEach(mapping -> mappings.put(mapping.name(), mapping));
        first = source.members().get(0).mapping();
        walk = new DocumentWalk(source);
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
        try {
            walk.walk(document, mappings.getOrDefault(document.index(), first));
            keepByChance(document);
        } catch (IOException unreadable) {
            // It still counts, as lacking whatever follows the fault. The copy rejects it, and says why.
        }
    }

    /** Gives every document the same chance of being shown, wherever it stands. */
    private void keepByChance(Document document) {
        long place = shown.size() < mostShown ? shown.size() : random.nextLong(documents);
        if (place >= mostShown || (document.length() > LARGEST_SHOWN && !shown.isEmpty())) {
            return;
        }
        // A slice would keep its whole page alive.
        byte[] own = Arrays.copyOfRange(document.bytes(), document.offset(), document.offset() + document.length());
        Document kept = new Document(
                document.index(),
                document.id(),
                document.routing(),
                document.type(),
                document.parent(),
                document.seqNo(),
                own,
                0,
                own.length);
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
        return walk.root
                .tree()
                .filter(node -> node.tally.wasSeen())
                .map(node -> node.path)
                .collect(Collectors.toSet());
    }

    /** @param exact whether every document was seen */
    Profile profile(OptionalLong all, OptionalLong size, boolean exact, List<Diagnostic> diagnostics) {
        Map<String, FieldProfile> fields = new HashMap<>();
        if (documents > 0) {
            walk.root
                    .tree()
                    .filter(MappedPath::isField)
                    .forEach(node -> fields.put(node.path, node.tally.profile(documents, exact)));
        }
        Map<String, Long> unmapped = new HashMap<>();
        walk.unmapped.forEach((path, count) -> unmapped.put(path, count.documents()));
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
