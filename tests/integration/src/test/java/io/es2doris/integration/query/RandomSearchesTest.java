package io.es2doris.integration.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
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

    @Test
    void noLambdaNamesAColumnWhereEveryPathHoldsLists(@TempDir Path folder) throws IOException, MigrationException {
        assertThrows(AssertionError.class, () -> Lambdas.assertNoneNamesAColumn("array_map(x -> pow(x, `n`), `ns`)"));
        Path mapping = Files.writeString(folder.resolve("random.json"), RandomSearches.DEFINITION);
        Job job = Job.EMPTY
                .with(SourceKeys.FILE, List.of(mapping.toString()))
                .with(JobKeys.DORIS_VERSION, List.of("2.1"))
                .with(CopyKeys.ENABLED, true);
        TablePlan plan =
                Migration.of(job).convert(Progress.NONE).plan().tables().get(0);
        Set<String> paths =
                plan.fields().stream().flatMap(Field::tree).map(Field::path).collect(Collectors.toSet());
        List<String> sent = new ArrayList<>();
        QueryRunner runner = new QueryRunner(new SearchedTable(plan, "", paths), scan -> {
            sent.add(scan);
            return List.of();
        });
        RandomSearches random = new RandomSearches(Long.getLong("seed", 1));
        for (int i = 0; i < 500; i++) {
            sent.addAll(runner.translate(Json.read("request", random.request())).sql());
        }
        assertTrue(sent.stream().mapToInt(Lambdas::assertNoneNamesAColumn).sum() > 500);
    }
}
