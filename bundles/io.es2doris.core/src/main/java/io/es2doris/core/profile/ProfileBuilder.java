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
import java.util.stream.Stream;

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
    long documents;
    long bytes;
    private int largest;
    private long routed;

    /** What aggregations have found, by path, where the documents seen are only a sample. */
    final Map<String, FieldStatistics> statistics = new HashMap<>();

    Count routedInAll = Count.UNKNOWN;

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

    /** The fields that have had a value. */
    Set<String> seen() {
        return walker.root
                .tree()
                .filter(node -> node.values.readable.documents > 0)
                .map(node -> node.path)
                .collect(Collectors.toSet());
    }

    /** @param exact whether every document was seen */
    Profile profile(OptionalLong all, OptionalLong size, boolean exact, List<Diagnostic> diagnostics) {
        Map<String, FieldProfile> fields = new HashMap<>();
        Stream<FieldNode> nodes = walker.root.tree();
        nodes.filter(node -> node.isField() && (documents > 0 || statistics.containsKey(node.path)))
                .forEach(node -> {
                    FieldStatistics found = statistics.getOrDefault(node.path, new FieldStatistics(false));
                    fields.put(node.path, node.values.profile(documents, exact, found, all.orElse(0)));
                });
        Map<String, Long> unmapped = new HashMap<>();
        walker.unmapped.forEach((path, count) -> unmapped.put(path, count.documents));
        Count withRouting = routedInAll.exact() ? routedInAll : new Count(routed, exact);
        boolean several = indices.size() > 1;
        return new Profile(all, size, documents, largest, withRouting, several, fields, unmapped, shown, diagnostics);
    }
}
