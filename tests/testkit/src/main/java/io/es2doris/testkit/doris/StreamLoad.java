package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V4;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.testkit.Login;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** One Stream Load on a back end, in the order in which Doris works. */
final class StreamLoad {
    private static final String FROM_FRONTEND = "[ANALYSIS_ERROR]TStatus: " + SqlError.PREFIX;
    private static final int MAX_ERROR_LINES = 50;
    private static final List<String> NOT_MODELLED =
            List.of("jsonpaths", "json_root", "where", "partitions", "delete", "partial_columns");

    final Backend backend;

    private final Cluster cluster;
    private final HttpCall call;
    private final LoadRequest request;
    private @Nullable Transaction transaction;
    private long bytes;
    private long loaded;

    StreamLoad(Cluster cluster, Backend backend, HttpCall call) {
        this.cluster = cluster;
        this.backend = backend;
        this.call = call;
        String label = call.header("label").isEmpty() ? UUID.randomUUID().toString() : call.header("label");
        this.request =
                new LoadRequest(call.target().database(), call.target().table(), label, backend.port(), call.headers);
    }

    Transaction transaction() {
        return Objects.requireNonNull(transaction);
    }

    void run() throws IOException, InterruptedException {
        cluster.loads.add(request);
        ObjectNode reply;
        try {
            load(cluster.loadFaults.fire(request).orElse(LoadFault.NONE));
            reply = transaction().state() == Transaction.State.COMMITTED
                    ? reply(
                            "Publish Timeout",
                            "",
                            "[PUBLISH_TIMEOUT]TStatus: transaction commit successfully, BUT data will be visible later")
                    : reply("Success", "", "OK");
        } catch (Cluster.LabelTaken e) {
            String existing =
                    switch (e.state) {
                        case PREPARE -> "RUNNING";
                        case PRECOMMITTED -> "PRECOMMITTED";
                        default -> "FINISHED";
                    };
            reply = reply(
                    "Label Already Exists",
                    existing,
                    "[LABEL_ALREADY_EXISTS]TStatus: " + SqlError.PREFIX + e.getMessage());
        } catch (SqlError e) {
            // 2.1 counts the good rows of a load that stored none.
            loaded = cluster.version == V2_1 ? loaded : 0;
            reply = reply("Fail", "", (e.getMessage().startsWith("[") ? "" : "[INTERNAL_ERROR]") + e.getMessage());
        } finally {
            if (transaction != null && !transaction.leftOpen && transaction.state() == Transaction.State.PREPARE) {
                transaction.abort();
            }
        }
        call.reply(reply.toPrettyString().replace("\" : ", "\": "));
    }

    private void load(LoadFault fault) throws IOException, InterruptedException {
        checkHeaders();
        fault.reach(LoadFault.Stage.HEADERS, this);
        Casts casts = new Casts(cluster.version, zone());
        Batch batch = begin(casts);
        JsonRows rows = new JsonRows(call, batch, casts);

        InputStream body = call.body();

        byte[] firstHalf = body.readNBytes((int) Math.max(1, call.declaredLength() / 2));
        fault.reach(LoadFault.Stage.UPLOAD, this);
        read(new SequenceInputStream(new ByteArrayInputStream(firstHalf), body), rows);
        loaded = batch.loaded();

        double allowed = Double.parseDouble(call.headers.getOrDefault("max_filter_ratio", "0"));
        SqlError.refuseIf(
                batch.filtered.size() > allowed * (loaded + batch.filtered.size()),
                "[DATA_QUALITY_ERROR]too many filtered rows");
        synchronized (cluster) {
            batch.checkVariantPaths();
        }
        fault.reach(LoadFault.Stage.BEFORE_COMMIT, this);
        if (call.isOn("two_phase_commit")) {
            transaction().precommit();
        } else {
            transaction().commit();
        }
        SqlError.refuseIf(
                transaction().state() == Transaction.State.ABORTED,
                "%stransaction [%d] is already aborted",
                FROM_FRONTEND,
                transaction().id);
        fault.reach(LoadFault.Stage.AFTER_COMMIT, this);
    }

    private void checkHeaders() {
        String groupCommit = call.header("group_commit");
        if (!groupCommit.isEmpty() && !groupCommit.equals("off_mode")) {
            SqlError.refuseIf(
                    !call.header("label").isEmpty(),
                    "[INVALID_ARGUMENT]label and group_commit can't be set at the same time");
            throw SqlError.notModelled("group commit");
        }
        SqlError.refuseIf(call.login().isEmpty(), "[NOT_AUTHORIZED]no valid Basic authorization");
        boolean json = call.header("format").equalsIgnoreCase("json");
        String compression = call.header("compress_type");
        SqlError.refuseIf(
                json && !compression.isEmpty() && cluster.version != V4,
                "[DATA_QUALITY_ERROR]unknown data format, format=json");
        if (!json || !compression.matches("(?i)gz|")) {
            throw SqlError.notModelled("loads other than JSON, plain or as gz");
        }
        boolean hasLength = call.headers.containsKey("Content-Length");
        SqlError.refuseIf(
                cluster.version == V4 && hasLength == call.headers.containsKey("Transfer-Encoding"),
                "[INVALID_ARGUMENT]please set one of content_length and transfer-encoding");
        for (String header : NOT_MODELLED) {
            if (!call.header(header).matches("|false")) {
                throw SqlError.notModelled("the load header " + header);
            }
        }
    }

    private ZoneId zone() {
        try {
            synchronized (cluster) {
                return ZoneId.of(call.headers.getOrDefault("timezone", cluster.variables.get("time_zone")));
            }
        } catch (DateTimeException e) {
            throw new SqlError(FROM_FRONTEND + "Unknown or incorrect time zone: '" + call.header("timezone") + "'");
        }
    }

    private Batch begin(Casts casts) {
        Login login = call.login().orElseThrow();
        User user = cluster.users.get(login.user());
        String denied = "[NOT_AUTHORIZED]TStatus: " + SqlError.PREFIX;
        SqlError.refuseIf(
                user == null || !user.password().equals(login.password()),
                "%s%s",
                denied,
                User.refusal(login.user(), true));
        SqlError.refuseIf(
                !user.may(Privilege.LOAD),
                "%sAccess denied; you need (at least one of) the (LOAD) privilege(s) for this operation",
                denied);
        synchronized (cluster) {
            try {
                SqlError.refuseIf(
                        !cluster.databases.containsKey(request.database()),
                        "unknown database, database=%s",
                        request.database());
                Database database = cluster.database(request.database());
                String table = new Session(cluster, user, 0).stored(request.table());
                SqlError.refuseIf(!database.has(table), "unknown table, tableName=%s", table);
                cluster.requireQuorum();
                transaction =
                        cluster.begin(database, request.label(), new Batch(cluster, database.table(table), casts));
                return transaction.batch;
            } catch (SqlError e) {
                throw new SqlError(FROM_FRONTEND + e.getMessage());
            }
        }
    }

    private void read(InputStream body, JsonRows rows) throws IOException {
        InputStream plain = call.header("compress_type").isEmpty() ? body : new GZIPInputStream(body, 1 << 16);
        byte[] content = plain.readAllBytes();
        bytes = content.length;
        rows.read(content);
    }

    private ObjectNode reply(String status, String existingStatus, String message) {
        List<String> filtered = transaction == null ? List.of() : transaction.batch.filtered;
        ObjectNode reply = Document.JSON
                .createObjectNode()
                .put("TxnId", transaction == null ? -1 : transaction.id)
                .put("Label", request.label())
                .put("Comment", call.header("comment"))
                .put("TwoPhaseCommit", String.valueOf(call.isOn("two_phase_commit")))
                .put("Status", status);
        if (!existingStatus.isEmpty()) {
            reply.put("ExistingJobStatus", existingStatus);
        }
        reply.put("Message", message)
                .put(
                        "NumberTotalRows",
                        filtered.size()
                                + (status.equals("Fail") && transaction != null ? transaction.batch.loaded() : loaded))
                .put("NumberLoadedRows", loaded)
                .put("NumberFilteredRows", filtered.size())
                .put("NumberUnselectedRows", 0)
                .put("LoadBytes", bytes);
        Stream.of("Load", "BeginTxn", "StreamLoadPut", "ReadData", "WriteData", "ReceiveData", "CommitAndPublish")
                .forEach(timer -> reply.put(timer + "TimeMs", 0));
        if (!filtered.isEmpty()) {
            String file = "__shard_0/error_log_insert_stmt_" + transaction().id;
            cluster.errorLogs.put(
                    file, filtered.stream().limit(MAX_ERROR_LINES).collect(Collectors.joining("\n", "", "\n")));
            reply.put(
                    "ErrorURL",
                    "http://" + Listener.HOST + ":" + cluster.advertisedPort(backend) + "/api/_load_error_log?file="
                            + file);
            if (cluster.version == V4) {
                reply.put("FirstErrorMsg", filtered.get(0).replaceFirst("Reason: ", ""));
            }
        }
        return reply;
    }
}
