package io.es2doris.core.row;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts rescued values by field and reason. For one thread at a time. */
public final class RescueTally {
    /** Stands for every field past the first {@link #MAX_KEYS}: unmapped keys can be as many as the documents. */
    public static final String OTHER_FIELDS = "*";

    static final int MAX_KEYS = 1000;
    private static final int MAX_FIELD_LENGTH = 300;

    private final Map<Rescue.Key, Long> counts = new HashMap<>();

    void count(Rescue.Key key, long values) {
        boolean named = counts.containsKey(key)
                || (counts.size() < MAX_KEYS && key.field().length() <= MAX_FIELD_LENGTH);
        counts.merge(named ? key : new Rescue.Key(OTHER_FIELDS, key.reason()), values, Long::sum);
    }

    public void add(Map<Rescue.Key, Long> more) {
        more.forEach(this::count);
    }

    public Map<Rescue.Key, Long> counts() {
        return Map.copyOf(counts);
    }

    /** The counts so far, which then start again from nothing. */
    public Map<Rescue.Key, Long> drain() {
        Map<Rescue.Key, Long> drained = counts();
        counts.clear();

        return drained;
    }

    public Map<String, Long> byField() {
        Map<String, Long> sums = new TreeMap<>();
        counts.forEach((key, count) -> sums.merge(key.field(), count, Long::sum));
        return sums;
    }

    /** One for each field and reason, saying what to change; the most frequent first. */
    public List<Diagnostic> diagnostics() {
        Comparator<Rescue.Key> order = Comparator.comparing(key -> -counts.getOrDefault(key, 0L));
        return counts.keySet().stream()
                .sorted(order.thenComparing(Rescue.Key::field).thenComparing(Rescue.Key::reason))
                .map(key -> RowCode.valueOf("RESCUED_" + key.reason())
                        .at(key.field(), Texts.count(counts.getOrDefault(key, 0L))))
                .toList();
    }
}
