package io.es2doris.core.copy;

import io.es2doris.core.row.Rescue;
import io.es2doris.core.row.RescueTally;
import io.es2doris.core.state.Counts;
import java.util.HashMap;
import java.util.Map;

/** Counts of rescued values, between the converter's form and the journal's. */
public final class Rescues {
    private Rescues() {}

    /** Takes the converter's counts, which start again from nothing. */
    static Map<String, Map<String, Long>> stored(RescueTally counted) {
        Map<String, Map<String, Long>> byReason = new HashMap<>();
        counted.drain()
                .forEach((key, count) -> byReason.computeIfAbsent(key.reason().name(), any -> new HashMap<>())
                        .put(key.field(), count));
        return byReason;
    }

    public static RescueTally of(Counts tally) {
        RescueTally all = new RescueTally();
        tally.rescues()
                .forEach((reason, fields) -> fields.forEach((field, count) ->
                        all.add(Map.of(new Rescue.Key(field, Rescue.Reason.valueOf(reason)), count))));
        return all;
    }
}
