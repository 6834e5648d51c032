package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.api.Migration;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisVersion;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a real back end has got wrong before, from the first copy to the swap back. It needs no fault, so any Doris can judge it. */
@Timeout(600)
class WholeMigrationTest {
    private static final int COUNT = 200;
    private static final String MAPPING =
            """
            {"mappings": {"properties": {
              "n": {"type": "long"}, "real": {"type": "double"}, "reals": {"type": "double"}, "single": {"type": "float"},
              "money": {"type": "scaled_float", "scaling_factor": 100}, "where": {"type": "geo_point"}, "tags": {"type": "keyword"},
              "user": {"dynamic": false, "properties": {"active": {"type": "boolean"}, "score": {"type": "double"}}},
              "raw": {"type": "object", "enabled": false},
              "items": {"type": "nested", "properties": {"sold": {"type": "boolean"}}}}, "dynamic": false}}""";

    @TempDir
    Path folder;

    private static double real(int n) {
        return new Random(n * 7919L).nextDouble() * Math.pow(10, n % 9 - 2);
    }

    private static String document(int n) {
        return """
                {"n": %1$d, "real": %2$s, "reals": [%2$s, 0.30000000000000004], "single": %3$s, "money": 92233720368547758.07,\
                 "where": {"lat": %4$s, "lon": 1.4559974924812313}, "tags": ["a", "b"], "items": [{"sold": true}, {"sold": false}],\
                 "user": {"active": %5$b, "score": %2$s, "loose": %6$s, "mixed": [true, 2]}}"""
                .formatted(n, real(n), (float) real(n), real(n) % 90, n % 2 == 0, n % 2 == 0 ? "true" : "1.5");
    }

    private Rig<Doris> rig(DorisVersion version, String route, List<String> documents) {
        Rig<Doris> rig = new Rig<>(SearchServers.openSearch(), Doris.open(version), folder);
        String index = rig.es.createIndex("whole", MAPPING);
        rig.es.index(index, documents);
        return rig.set(SourceKeys.INDEX, index).set(CopyKeys.ROUTE, route).set(VerifyKeys.EVERYTHING, true);
    }

    @ParameterizedTest
    @CsvSource({
        "V2_1, stream_load, UNIQUE",
        "V2_1, insert, DUPLICATE",
        "V4, stream_load, DUPLICATE",
        "V4, insert, UNIQUE"
    })
    void numbersAndBooleansArriveAndTheTableIsKeptCurrentAndRebuilt(DorisVersion version, String route, Model model)
            throws MigrationException {
        try (Rig<Doris> rig = rig(
                version,
                route,
                IntStream.rangeClosed(1, COUNT)
                        .mapToObj(WholeMigrationTest::document)
                        .toList())) {
            assertEquals(
                    COUNT,
                    rig.set(TableKeys.MODEL, model)
                            .copiesExactly(COUNT)
                            .verification()
                            .orElseThrow()
                            .documents());
            // Doris compares, so that no printing stands between.
            String exact = IntStream.rangeClosed(1, COUNT)
                    .mapToObj(n -> "CAST('" + real(n) + "' AS DOUBLE)")
                    .collect(Collectors.joining(", "));
            assertEquals(
                    String.valueOf(COUNT),
                    rig.doris.value("SELECT COUNT(*) FROM copied WHERE `real` IN (" + exact + ")"));
            assertEquals(
                    0,
                    new BigDecimal("92233720368547758.07")
                            .compareTo(new BigDecimal(rig.doris.value("SELECT MAX(money) FROM copied"))));

            String index = rig.job.list(SourceKeys.INDEX).get(0);
            rig.es.delete("/" + index + "/_doc/1");
            rig.es.put("/" + index + "/_mapping", "{\"properties\": {\"client\": {\"type\": \"ip\"}}}");
            rig.es.put("/" + index + "/_doc/new?refresh", "{\"n\": 1, \"client\": [\"10.0.0.1\", \"::1\"]}");
            rig.set(CutoverKeys.DELETES, true)
                    .set(CutoverKeys.ADD_COLUMNS, true)
                    .copy();
            assertEquals(Rig.upTo(COUNT), rig.numbers());
            assertEquals(List.of("2"), rig.doris.column("SELECT size(client) FROM copied WHERE n = 1"));

            rig.unset(CutoverKeys.DELETES).unset(CutoverKeys.ADD_COLUMNS).set(TableKeys.COLUMN_TYPE.of("n"), "INT");
            Migration migration = Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state);
            CutoverCase.only(migration.cutover(Progress.NONE), RebuiltTable.Status.SWAPPED);
            assertEquals(Rig.upTo(COUNT), rig.numbers());
            CutoverCase.only(migration.swapBack(Progress.NONE), RebuiltTable.Status.SWAPPED_BACK);
            assertEquals(Rig.upTo(COUNT), rig.numbers());
        }
    }

    @ParameterizedTest
    @CsvSource({"V2_1, stream_load", "V2_1, insert", "V4, stream_load", "V4, insert"})
    void documentsThatUsedToBlockATableHaveRows(DorisVersion version, String route) {
        List<String> odd = List.of(
                "{\"n\": 1, \"unmapped\": [" + "1.5,".repeat(120_000) + "1.5]}",
                "{\"n\": 2, \"user\": {\"" + "k".repeat(230) + "\": \"x\", \"" + "_".repeat(70) + "\": \"y\"}}",
                "{\"n\": 3, \"tags\": [" + "\"a\",".repeat(10_000) + "\"5\\\" disk\"]}",
                "{\"n\": 4, \"" + "k".repeat(100) + "\": [-0, 0e5]}",
                "{\"n\": 5, \"raw\": \"text\", \"user\": {\"app\": \"a\", \"app.name\": \"b\"}}",
                "{\"n\": 6, \"raw\": {\"a\": 1}, \"user\": {\"app.name\": \"c\"}}",
                "{\"n\": 7, \"user\": {\"list\": [" + "{\"w\":1.5},".repeat(70_000) + "{}]}}");
        try (Rig<Doris> rig = rig(version, route, odd)) {
            assertEquals(
                    odd.size(),
                    rig.copiesExactly(odd.size()).verification().orElseThrow().documents());
            assertEquals("{\"a\":1}", rig.doris.value("SELECT CAST(raw AS STRING) FROM copied WHERE n = 6"));
            assertEquals("10001", rig.doris.value("SELECT size(tags) FROM copied WHERE n = 3"));
        }
    }
}
