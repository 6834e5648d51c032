package io.es2doris.integration.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a real Doris, no random request that is called exact may differ. {@code -Dsearches} and {@code -Dseed} draw others. */
class RandomSearchesTest {
    @Test
    void whatIsCalledExactIsEqual(@TempDir Path state) throws MigrationException {
        long seed = Long.getLong("seed", 1);
        int count = Integer.getInteger("searches", 300);
        RandomSearches random = new RandomSearches(seed);
        try (Doris doris = SearchedCopy.realDoris();
                SearchedCopy copy = new SearchedCopy(
                        SearchedCopy.fullestServer(),
                        RandomSearches.DEFINITION,
                        Stream.generate(random::document).limit(80).toList())) {
            if (seed % 2 == 0) {
                copy.set(TableKeys.TIME_ZONE, "Asia/Shanghai").set(TableKeys.CHILD_TABLES, "items");
            }
            QueryRunner runner = new QueryRunner(copy.copy(doris, state), copy::query);
            Outcomes outcomes = new Outcomes();

            for (int i = 0; i < count; i++) {
                outcomes.compare("request " + i, Json.read("request", random.request()), runner, copy);
            }

            System.out.println("Seed " + seed + ": " + outcomes.counts);
            assertEquals(List.of(), outcomes.faults);
            assertTrue(outcomes.count("exact, equal") > count / 2, outcomes.counts::toString);
        }
    }
}
