package io.es2doris.core.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.compare.Finding.Kind;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairingTest {
    private static Entry entry(int id, String value) {
        return new Entry("key" + id, String.valueOf(id), "", Map.of(3, value));
    }

    private static List<Finding> differences(Entry document, Entry row) {
        return document.equals(row) ? List.of() : List.of(new Finding(Kind.DIFFERING, row.id(), "", "f", "", ""));
    }

    /** Enough for all the rows, for a share of them, and for only a part of most shares. */
    @ParameterizedTest
    @ValueSource(longs = {100_000_000, 100_000, 25_000})
    void findsTheSameInAnyAmountOfMemory(long memory) throws MigrationException {
        Findings findings = new Findings();
        Matches matches = new Matches(new Matches.Rules(false, Set.of(), PairingTest::differences), findings);
        try (Pairing pairing = new Pairing(matches, memory)) {
            for (int id = 200; id < 3010; id++) {
                pairing.addRow(entry(id, id % 1000 == 7 ? "changed" : "杭州"));
            }
            for (int copy = 0; copy < 100; copy++) {
                pairing.addRow(entry(500, "杭州"));
            }
            for (int id = 0; id < 3000; id++) {
                pairing.addDocument(entry(id, "杭州"));
            }
            pairing.finish(Progress.NONE);
        }
        assertEquals(
                Map.of(Kind.MISSING, 200L, Kind.EXTRA, 10L, Kind.DOUBLED, 1L, Kind.DIFFERING, 2L), findings.counts());
        assertEquals(Findings.KEPT + 13, findings.list().size());
    }
}
