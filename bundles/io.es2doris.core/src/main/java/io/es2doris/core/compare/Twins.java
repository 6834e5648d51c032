package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How some rows of a table compare with the documents that have their ids, in whichever index.
 *
 * @param shared how many of them have such a document
 * @param equal how many have one with the same values too
 * @param holder the index that has most of those documents; empty if there is none
 * @param batch of one of the rows that are equal; {@link Entry#NONE} if there is none
 * @param ambiguous whether some id is in several indices, and so does not tell documents apart
 */
record Twins(int rows, int shared, int equal, String holder, long batch, boolean ambiguous) {
    private static final int SAMPLE = 200;

    static Twins of(StoredRows stored, DocumentSet documents, ValueLimits limits, Progress progress)
            throws MigrationException {
        List<Entry> rows = stored.some(SAMPLE, progress);
        RowConverter converter = new RowConverter(stored.plan(), limits);
        Entries entries = new Entries(stored.plan(), stored.printing(), false);
        Map<String, Set<String>> indices = new HashMap<>();
        Set<List<Object>> versions = new HashSet<>();
        documents.find(
                Lists.map(rows, row -> row.identity().id()),
                document -> {
                    indices.computeIfAbsent(document.id(), any -> new HashSet<>())
                            .add(document.index());
                    versions.add(List.of(
                            document.id(),
                            entries.of("", document, converter.convert(document))
                                    .digest()));
                },
                progress);
        String holder = indices.values().stream()
                .flatMap(Set::stream)
                .collect(Collectors.groupingBy(index -> index, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
        List<Entry> equal = Lists.filter(
                rows, row -> versions.contains(List.of(row.identity().id(), row.digest())));
        return new Twins(
                rows.size(),
                Lists.filter(rows, row -> indices.containsKey(row.identity().id()))
                        .size(),
                equal.size(),
                holder,
                equal.stream().mapToLong(Entry::batch).max().orElse(Entry.NONE),
                indices.values().stream().anyMatch(holders -> holders.size() > 1));
    }

    boolean areMostlyEqual() {
        return equal > 0 && 2 * equal >= shared;
    }
}
