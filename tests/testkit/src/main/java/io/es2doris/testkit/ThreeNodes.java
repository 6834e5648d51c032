package io.es2doris.testkit;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.opensearch.common.settings.Settings;

/** A real OpenSearch cluster inside the test JVM: a manager that takes the requests, and two nodes with the data. */
public final class ThreeNodes implements AutoCloseable {
    /** What a primary sends its replica. */
    public enum Replication {
        WRITES("indices:data/write/bulk[s][r]"),
        REFRESHES("indices:admin/refresh[s][r]");

        private final String action;

        Replication(String action) {
            this.action = action;
        }
    }

    private final EmbeddedOpenSearch manager;
    private final SearchServer server;
    private final Map<String, EmbeddedOpenSearch> dataNodes = new HashMap<>();
    private int started;

    public ThreeNodes() {
        manager = EmbeddedOpenSearch.start(node("manager", "cluster_manager")
                .put("cluster.initial_cluster_manager_nodes", "manager")
                .putList("discovery.seed_hosts")
                .build());
        server = manager.server();
        complete();
    }

    private static Settings.Builder node(String name, String role) {
        return Settings.builder()
                .put("cluster.name", "three")
                .put("node.name", name)
                .putList("node.roles", role);
    }

    public SearchServer server() {
        return server;
    }

    /** Starts a node in place of each that was killed. */
    public void complete() {
        while (dataNodes.size() < 2) {
            String name = "data" + ++started;
            dataNodes.put(
                    name,
                    EmbeddedOpenSearch.start(node(name, "data")
                            .putList("discovery.seed_hosts", manager.transportAddress())
                            .build()));
        }
        server.get("/_cluster/health?wait_for_nodes=3&timeout=120s");
    }

    /** Sends a request that its primary carries out and cannot pass on, so that it is never answered. */
    public void onPrimaryOnly(Replication kind, String path, String body) {
        int before = HeldRequests.HELD.get();
        HeldRequests.ACTIONS.add(kind.action);
        Thread caller = new Thread(new FutureTask<>(() -> server.request("POST", path, body)));
        caller.setDaemon(true);
        caller.start();
        while (HeldRequests.HELD.get() == before && caller.isAlive()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        HeldRequests.ACTIONS.remove(kind.action);
    }

    /** Ends the node that has the primary of the index's only shard, and waits until the replica has taken over. */
    public void killPrimary(String index) throws IOException {
        String name = server.get("/_cat/shards/" + index + "?format=json")
                .valueStream()
                .filter(copy -> copy.path("prirep").asText().equals("p"))
                .findFirst()
                .orElseThrow()
                .path("node")
                .asText();
        Objects.requireNonNull(dataNodes.remove(name)).close();
        server.get("/_cluster/health/" + index + "?wait_for_nodes=2&wait_for_status=yellow&timeout=120s");
    }

    @Override
    public void close() throws IOException {
        for (EmbeddedOpenSearch node : dataNodes.values()) {
            node.close();
        }
        manager.close();
    }
}
