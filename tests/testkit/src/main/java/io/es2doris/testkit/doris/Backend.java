package io.es2doris.testkit.doris;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Locale;

/** A back end's HTTP port. */
final class Backend {
    final Listener listener = HttpCall.listener(this::answer);

    volatile String tag = "default";
    volatile String role = "mix";

    private final Cluster cluster;
    private volatile boolean alive = true;
    private final int port;

    Backend(Cluster cluster) {
        this.cluster = cluster;
        this.port = listener.start().port();
    }

    int port() {
        return port;
    }

    boolean isAlive() {
        return alive;
    }

    void setAlive(boolean alive) {
        this.alive = alive;
        if (alive) {
            listener.start();
        } else {
            listener.stop();
        }
    }

    private void answer(HttpCall call) throws IOException, InterruptedException {
        switch (call.action()) {
            case "_stream_load" -> new StreamLoad(cluster, this, call).run();
            case "_stream_load_2pc" -> call.reply(secondPhase(call).toPrettyString());
            case "_load_error_log" ->
                call.reply(
                        "200 OK",
                        "Content-Type: text/plain",
                        cluster.errorLogs.getOrDefault(call.parameter("file"), ""));
            case "health" -> call.reply("{\"status\": \"OK\",\"msg\": \"OK\"}");
            default -> call.reply("404 Not Found", "Content-Type: text/plain", "Not Found");
        }
    }

    private ObjectNode secondPhase(HttpCall call) {
        ObjectNode reply = Document.JSON.createObjectNode();
        String operation = call.header("txn_operation");
        Transaction transaction = cluster.transactions().stream()
                .filter(candidate -> call.header("txn_id").equals(String.valueOf(candidate.id))
                        || call.header("label").equals(candidate.label))
                .findFirst()
                .orElse(null);
        if (transaction == null) {
            return reply.put("status", "ANALYSIS_ERROR").put("msg", SqlError.PREFIX + "transaction not found");
        }
        if (transaction.state() != Transaction.State.PRECOMMITTED) {
            String state = transaction.state().name().toLowerCase(Locale.ROOT);
            return reply.put("status", "ANALYSIS_ERROR")
                    .put("msg", SqlError.PREFIX + "transaction [" + transaction.id + "] is already " + state);
        }
        if (operation.equals("commit")) {
            transaction.commit();
        } else {
            transaction.abort();
        }
        return reply.put("status", "Success")
                .put("msg", "transaction [" + transaction.id + "] " + operation + " successfully.");
    }
}
