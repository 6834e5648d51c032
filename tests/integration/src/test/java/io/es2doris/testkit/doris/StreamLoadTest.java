package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V3_0;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.UncheckedIOException;
import java.net.ConnectException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StreamLoadTest {
    private static final String ROW = "{\"k\":1,\"seq\":5,\"v\":\"first\"}";

    @AutoClose
    private final DorisDouble doris = DorisDouble.start(V3_0);

    StreamLoadTest() {
        doris.execute(
                """
                CREATE TABLE t (k INT, seq BIGINT, v STRING) UNIQUE KEY(k) DISTRIBUTED BY HASH(k)
                PROPERTIES ('replication_num' = '1', 'function_column.sequence_col' = 'seq')""");
    }

    @Test
    void theFrontEndRedirectsInRotationWithThePassword() {
        doris.setLiveBackends(2);
        for (int port : doris.backendPorts()) {
            assertEquals(
                    "http://migrator:" + doris.password() + "@127.0.0.1:" + port + "/api/es2doris_test/t/_stream_load?",
                    Loads.send(doris, doris.httpPort(), ROW)
                            .headers()
                            .firstValue("Location")
                            .orElseThrow());
        }
        assertEquals(0, doris.count("t"));
    }

    @Test
    void aLabelIsTakenUntilItIsForgotten() {
        Loads.load(doris, ROW, "label", "a");
        assertEquals(
                "FINISHED",
                Loads.load(doris, ROW, "label", "a").path("ExistingJobStatus").asText());
        assertThrows(IllegalStateException.class, () -> doris.execute("INSERT INTO t WITH LABEL a VALUES (2, 1, '')"));
        doris.forgetLabels();
        assertEquals("UNKNOWN", Loads.state(doris, "a"));
        assertEquals(
                "Success", Loads.load(doris, ROW, "label", "a").path("Status").asText());
    }

    @Test
    void oneBadRowAbortsTheBatchAndFreesItsLabel() {
        assertEquals(
                "Fail",
                Loads.load(doris, ROW + "\n{\"k\":\"x\"}", "label", "a")
                        .path("Status")
                        .asText());
        assertEquals("ABORTED", Loads.state(doris, "a"));
        assertEquals(0, doris.count("t"));
        assertEquals(
                "Success", Loads.load(doris, ROW, "label", "a").path("Status").asText());
    }

    @Test
    void theHighestSequenceValueWinsEvenWhenItIsADelete() {
        Loads.load(doris, ROW + "\n{\"k\":1,\"seq\":4,\"v\":\"older\"}");
        assertEquals("first", doris.value("SELECT v FROM t"));
        Loads.load(doris, "{\"k\":1,\"seq\":6,\"__DORIS_DELETE_SIGN__\":1}", "hidden_columns", JsonRows.DELETE_SIGN);
        Loads.load(doris, ROW);
        assertEquals(0, doris.count("t"));
    }

    @Test
    void aLostReplyHidesACommit() {
        doris.onLoad(LoadFault.loseReply());
        assertThrows(UncheckedIOException.class, () -> Loads.load(doris, ROW, "label", "a"));
        assertEquals("VISIBLE", Loads.state(doris, "a"));
    }

    @Test
    void anOpenLoadHoldsItsLabelUntilItCommits() {
        doris.onLoad(LoadFault.leaveOpenThenAbort(LoadFault.UNTIL_TOLD));
        assertThrows(UncheckedIOException.class, () -> Loads.load(doris, ROW, "label", "a"));
        assertEquals(
                "RUNNING",
                Loads.load(doris, ROW, "label", "a").path("ExistingJobStatus").asText());
        doris.commitOpenLoads();
        assertEquals(1, doris.count("t"));
    }

    @Test
    void rowsOfAPublishTimeoutShowLater() {
        doris.onLoad(LoadFault.publishTimeout(LoadFault.UNTIL_TOLD));
        assertEquals(
                "Publish Timeout",
                Loads.load(doris, ROW, "label", "a").path("Status").asText());
        assertEquals("COMMITTED", Loads.state(doris, "a"));
        assertEquals(0, doris.count("t"));
        doris.publish();
        assertEquals(1, doris.count("t"));
    }

    @Test
    void aDeadBackEndLeavesItsLabelOpenAndCanReturn() {
        doris.onLoad(LoadFault.backendDies(LoadFault.UNTIL_TOLD));
        assertThrows(UncheckedIOException.class, () -> Loads.load(doris, ROW, "label", "a"));
        assertEquals("PREPARE", Loads.state(doris, "a"));
        assertEquals("false", doris.value("SELECT Alive FROM backends()"));
        doris.setLiveBackends(1);
        assertEquals("Success", Loads.load(doris, ROW).path("Status").asText());
    }

    @Test
    void stoppedHttpRefusesConnections() {
        doris.stopHttp();
        assertTrue(
                assertThrows(UncheckedIOException.class, () -> Loads.state(doris, "a"))
                                .getCause()
                        instanceof ConnectException);
        doris.startHttp();
        assertEquals("UNKNOWN", Loads.state(doris, "a"));
    }

    @Test
    void automaticPartitionsHaveACap() {
        doris.execute(
                "DROP TABLE t",
                """
                CREATE TABLE t (k DATE NOT NULL) AUTO PARTITION BY RANGE (date_trunc(k, 'month')) ()
                PROPERTIES ('replication_num' = '1')""");
        doris.setMaxAutoPartitions(1);
        assertEquals(
                "OK",
                Loads.load(doris, "{\"k\":\"2024-01-01\"}\n{\"k\":\"2024-01-31\"}")
                        .path("Message")
                        .asText());
        assertTrue(Loads.load(doris, "{\"k\":\"2024-02-01\"}")
                .path("Message")
                .asText()
                .contains("max_auto_partition_num"));
    }
}
