package io.es2doris.core.state;

import io.es2doris.core.row.Rescue;
import io.es2doris.core.row.RescueTally;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * What became of some documents.
 *
 * @param rescues rescued values, by reason and then by field
 */
public record Counts(long read, long loaded, long rejected, Map<String, Map<String, Long>> rescues) {
    public static final Counts ZERO = new Counts(0, 0, 0, Map.of());

    /** Unmapped keys can be endless; past this many for one reason, they are counted together. */
    private static final int MAX_FIELDS = 200;

    private static final String OTHER_FIELDS = "*";

    /** Of documents that have been converted. It takes the converter's counts, which start again from nothing. */
    public static Counts ofRead(long read, long rejected, RescueTally counted) {
        Map<String, Map<String, Long>> byReason = new HashMap<>();
        counted.drain()
                .forEach((key, count) -> byReason.computeIfAbsent(key.reason().name(), any -> new HashMap<>())
                        .put(key.field(), count));
        return new Counts(read, 0, rejected, byReason);
    }

    public RescueTally rescued() {
        RescueTally all = new RescueTally();
        rescues.forEach((reason, fields) -> fields.forEach(
                (field, count) -> all.add(Map.of(new Rescue.Key(field, Rescue.Reason.valueOf(reason)), count))));
        return all;
    }

    public Counts plus(Counts other) {
        return add(other, 1);
    }

    public Counts minus(Counts other) {
        return add(other, -1);
    }

    private Counts add(Counts other, int sign) {
        Map<String, Map<String, Long>> sums = new TreeMap<>();
        rescues.forEach((reason, fields) -> sums.put(reason, new TreeMap<>(fields)));
        other.rescues.forEach((reason, fields) -> {
            Map<String, Long> sum = sums.computeIfAbsent(reason, any -> new TreeMap<>());
            fields.forEach((field, count) -> {
                boolean named = sum.containsKey(field) || (sign > 0 && sum.size() < MAX_FIELDS);
                sum.merge(named ? field : OTHER_FIELDS, sign * count, Long::sum);
            });
            sum.values().removeIf(count -> count <= 0);
        });
        sums.values().removeIf(Map::isEmpty);
        return new Counts(
                read + sign * other.read, loaded + sign * other.loaded, rejected + sign * other.rejected, sums);
    }
}
