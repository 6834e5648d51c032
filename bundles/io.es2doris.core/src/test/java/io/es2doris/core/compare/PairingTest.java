package io.es2doris.core.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.source.Identity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairingTest {
    private static Entry entry(Entry.Role role, int id, long order) {
        Identity identity = new Identity("索引" + id % 3, "id" + id, id % 5 == 0 ? "r" : "", "");
        return new Entry(
                role, identity, "s" + id % 2, order, Entry.NONE, id, -order, id % 7 == 0 ? Map.of(3, "杭州") : Map.of());
    }

    /** Enough for all the entries, for a file of them, and for only a part of most files. */
    @ParameterizedTest
    @ValueSource(longs = {100_000_000, 100_000, 10_000})
    void givesTheSameGroupsInAnyAmountOfMemory(long memory) throws MigrationException {
        Random random = new Random(memory);
        List<Entry> entries = LongStream.range(0, 6000)
                .mapToObj(order -> entry(
                        random.nextBoolean() ? Entry.Role.ROW : Entry.Role.DOCUMENT,
                        order % 50 == 0 ? 500 : random.nextInt(3000),
                        order))
                .toList();
        Map<Identity, List<Entry>> groups = new HashMap<>();

        try (Pairing pairing = new Pairing(Entry::identity, memory)) {
            for (Entry entry : entries) {
                pairing.add(entry);
            }
            pairing.finish(group -> assertNull(groups.put(group.get(0).identity(), group)), Progress.NONE);
        }

        assertEquals(entries.stream().collect(Collectors.groupingBy(Entry::identity)), groups);
    }
}
