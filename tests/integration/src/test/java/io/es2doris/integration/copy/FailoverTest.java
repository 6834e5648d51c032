package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.compare.Tally;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.ThreeNodes;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replicas that lack what their primary has shown. */
@Timeout(180)
class FailoverTest {
    @AutoClose
    private static ThreeNodes cluster;

    @AutoClose
    private Rig<Doris> rig;

    private String index;

    @BeforeAll
    static void start() {
        cluster = new ThreeNodes();
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        cluster.complete();
        rig = new Rig<>(cluster.server(), Doris.open(), folder);
        index = rig.es.createIndex(
                "replicated",
                "{\"settings\": {\"number_of_replicas\": 1, \"refresh_interval\": \"1s\"}, \"mappings\": " + Rig.MAPPING
                        + "}");
        rig.es.get("/_cluster/health/" + index + "?wait_for_status=green&timeout=120s");
        Rig.write(rig.es, index, 1, 20);
    }

    @AfterEach
    void dropIndex() {
        rig.es.delete("/" + index);
    }

    /** Updates of the first five documents, which fail when they are sent to a promoted replica again. */
    private void updateFiveOnThePrimaryOnly() {
        String lines = IntStream.rangeClosed(1, 5)
                .mapToObj(n -> "{\"index\": {\"_id\": \"" + n + "\"}}\n" + Rig.document(-n) + "\n")
                .collect(Collectors.joining());
        cluster.onPrimaryOnly(
                ThreeNodes.Replication.WRITES, "/" + index + "/_bulk?wait_for_active_shards=2&timeout=1ms", lines);
        rig.es.refresh(index);
    }

    private void failOverAndWriteFiveMore() throws IOException {
        cluster.killPrimary(index);
        Rig.write(rig.es, index, 21, 25);
        assertEquals(
                24, rig.es.get("/" + index + "/_doc/25").path("_seq_no").asLong(), "The numbers are given out again");
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void followingTakesBackWhatAFailoverTookBack(Model model) throws Exception {
        // Without the statistics there is no telling what the replica has.
        rig.proxy.on("/_stats", HttpFault.reply(403, "{}")).always();
        try (Following following = new Following(rig.from(index, model).set(CopyKeys.VERIFY, model == Model.UNIQUE))) {
            updateFiveOnThePrimaryOnly();
            following.wholeRound();
            assertEquals(-5, rig.numbers().get(0));

            failOverAndWriteFiveMore();

            following.next(Event.Compared.class, found -> found.verdict() == Verdict.EQUAL && found.documents() == 25);
            assertEquals(Rig.upTo(25), rig.numbers());
            rig.es.put("/" + index + "/_doc/1?refresh", Rig.document(26));
            assertEquals(
                    model == Model.UNIQUE,
                    following.stop().tables().get(0).verdict().verdict() == Verdict.EQUAL);
        }
        rig.copy();
        assertEquals(Rig.upTo(26).subList(1, 26), rig.numbers());
    }

    /** The new writes have the count and the sum of the numbers of those that were read, and only another term. */
    @Test
    void aLaterRunFindsNumbersThatWereGivenOutAgain() throws IOException {
        rig.proxy.on("/_stats", HttpFault.reply(403, "{}")).always();
        String lines = IntStream.rangeClosed(101, 105)
                .mapToObj(n -> "{\"index\": {\"_id\": \"" + n + "\"}}\n" + Rig.document(n) + "\n")
                .collect(Collectors.joining());
        cluster.onPrimaryOnly(
                ThreeNodes.Replication.WRITES, "/" + index + "/_bulk?wait_for_active_shards=2&timeout=1ms", lines);
        rig.es.refresh(index);
        assertEquals(25, rig.from(index, Model.UNIQUE).endsAs(Verdict.EQUAL).rows());

        failOverAndWriteFiveMore();

        assertEquals(5, rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL).count(Tally.REMOVED));
        assertEquals(Rig.upTo(25), rig.numbers());
    }

    @Test
    void aWriteThatTheReplicaLacksIsNotCopied() throws IOException {
        rig.from(index, Model.UNIQUE).copy();
        updateFiveOnThePrimaryOnly();

        rig.endsAs(Verdict.BEHIND);
        assertEquals(Rig.upTo(20), rig.numbers());

        failOverAndWriteFiveMore();
        rig.endsAs(Verdict.EQUAL);
        assertEquals(Rig.upTo(25), rig.numbers());
    }

    @Test
    void aReplicaThatRefreshesLateRaisesNoAlarm() {
        rig.from(index, Model.UNIQUE).copy();
        rig.es.bulk(index, "{\"delete\": {\"_id\": \"20\"}}\n{\"index\": {\"_id\": \"1\"}}\n" + Rig.document(20));
        cluster.onPrimaryOnly(ThreeNodes.Replication.REFRESHES, "/" + index + "/_refresh", "");
        assertEquals(
                20,
                rig.es
                        .get("/" + index + "/_count?preference=_replica")
                        .path("count")
                        .asLong());

        rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL);

        assertEquals(Verdict.EQUAL, rig.verify().verdict());
        assertEquals(Rig.upTo(20).subList(1, 20), rig.numbers());
    }
}
