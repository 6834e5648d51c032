package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V3_0;

import io.es2doris.testkit.Rules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** Everything that the double knows. Whoever reads or changes it holds its lock. */
final class Cluster {
    /** Raised when a label belongs to a transaction that has not aborted. */
    static final class LabelTaken extends RuntimeException {
        private static final long serialVersionUID = 1;

        final Transaction.State state;

        LabelTaken(Transaction holder, boolean cloud) {
            super(("Label [%s] has already been used, relate to txn [%d], "
                            + (cloud ? "status=[TXN_STATUS_%s]" : "status [%s]."))
                    .formatted(holder.label, holder.id, holder.state()));
            this.state = holder.state();
        }
    }

    final DorisVersion version;
    final Map<String, Database> databases = new TreeMap<>();
    final Map<String, User> users = new ConcurrentHashMap<>();
    final Map<String, String> variables;
    final Set<String> tokenizers = new HashSet<>(Set.of("standard", "keyword"));
    final Set<String> analyzers = new HashSet<>();
    final List<Backend> backends = new CopyOnWriteArrayList<>();
    final List<String> statements = Collections.synchronizedList(new ArrayList<>());
    final List<LoadRequest> loads = Collections.synchronizedList(new ArrayList<>());
    final Rules<String, SqlFault> sqlFaults = new Rules<>();
    final Rules<LoadRequest, LoadFault> loadFaults = new Rules<>();
    final List<Predicate<Map<String, String>>> refusedRows = new CopyOnWriteArrayList<>();
    final Map<Predicate<Map<String, String>>, String> failingRows = new ConcurrentHashMap<>();
    final Map<Integer, Thread> connections = new ConcurrentHashMap<>();
    final Map<String, String> errorLogs = new ConcurrentHashMap<>();

    volatile int maxAutoPartitions = 2000;
    volatile Duration schemaChangeTime = Duration.ofMillis(300);
    volatile boolean lacksQuorum;
    /** 0 for the default of the version. */
    volatile int valueLimit;

    volatile int queryPort;
    volatile int httpPort;

    /** The port that the front end names for every back end; 0 for their own. */
    volatile int advertisedPort;

    private long lastId = 7000;

    Cluster(DorisVersion version) {
        this.version = version;
        this.variables = Variables.defaults(version);
    }

    Database database(String name) {
        if (!databases.containsKey(name)) {
            throw new SqlError(1049, "42000", V3_0, "Unknown database '" + name + "'");
        }
        return databases.get(name);
    }

    List<Backend> liveBackends() {
        return backends.stream().filter(Backend::isAlive).toList();
    }

    int advertisedPort(Backend backend) {
        return advertisedPort == 0 ? backend.port() : advertisedPort;
    }

    void checkReplicas(TableDefinition table) {
        SqlError.refuseIf(
                table.replicas() > liveBackends().size(),
                "replication num should be less than the number of available backends. replication num is %d, available backend num is %d",
                table.replicas(),
                liveBackends().size());
        String tag = table.properties()
                .getOrDefault("replication_allocation", "default")
                .replaceAll("tag\\.location\\.|:.*", "");
        SqlError.refuseIf(
                table.replicas()
                        > liveBackends().stream()
                                .filter(backend -> backend.tag.equals(tag) && backend.role.equals("mix"))
                                .count(),
                "Failed to find enough backend, please check the replication num,replication tag and storage medium");
    }

    void requireQuorum() {
        SqlError.refuseIf(
                lacksQuorum || liveBackends().isEmpty(),
                "tablet 10061 alive replica num 0 < load required replica num 1, alive backends: []");
    }

    synchronized long nextId() {
        return ++lastId;
    }

    synchronized Transaction begin(Database database, String label, Batch batch) {
        SqlError.refuseIf(
                !label.matches("[-_A-Za-z0-9:]{1,128}"),
                "Label format error. regex: ^[-_A-Za-z0-9:]{1,128}$, label: %s",
                label);
        Transaction holder = database.labels.get(label);
        if (holder != null && holder.state() != Transaction.State.ABORTED) {
            throw new LabelTaken(holder, variables.get("version_comment").contains("Cloud Mode"));
        }
        Transaction transaction = new Transaction(this, nextId(), label, batch);
        database.labels.put(label, transaction);
        return transaction;
    }

    synchronized List<Transaction> transactions() {
        return databases.values().stream()
                .flatMap(database -> database.labels.values().stream())
                .toList();
    }
}
