package io.es2doris.benchmarks;

import io.es2doris.testkit.ElasticsearchProcess;
import io.es2doris.testkit.SearchServer;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;

/** A real Elasticsearch 7.17 with indices of generated documents, which it keeps between runs. */
final class BenchCluster implements AutoCloseable {
    private static final int BULK_BYTES = 4 << 20;
    private static final String DEFINITION =
            """
            {"settings": {"number_of_shards": %d, "refresh_interval": -1, "translog.durability": "async",
                          "mapping.total_fields.limit": 2000},
             "mappings": {"properties": {%s}}}
            """;

    private final ElasticsearchProcess process;

    BenchCluster(Bench bench) throws IOException {
        process = ElasticsearchProcess.startPlain("2g", bench.folder("elasticsearch"));
        server().put("/_cluster/settings", "{\"persistent\": {\"cluster.max_shards_per_node\": 10000}}");
        server().get("/_cluster/health?wait_for_status=green&timeout=170s");
    }

    SearchServer server() {
        return process.server();
    }

    /** Loads the set unless an earlier run left it whole, and returns the bytes of its documents' sources. */
    long load(DataSet set) {
        SearchServer server = server();
        String mapping = "/" + set.index(0) + "/_mapping";
        long bytes = server.request("GET", mapping, "")
                .json()
                .findPath("source_bytes")
                .asLong();
        if (bytes > 0 && server.count(set.pattern()) == set.documents()) {
            return bytes;
        }
        System.err.println("Loading " + set.name() + "; later runs reuse it.");
        server.delete("/" + set.pattern() + "?ignore_unavailable=true");
        bytes = 0;
        for (int i = 0; i < set.indices(); i++) {
            bytes += load(set, i);
        }
        server.put(mapping, "{\"_meta\": {\"source_bytes\": " + bytes + "}}");
        return bytes;
    }

    private long load(DataSet set, int number) {
        String index = set.index(number);
        int count = set.documents() / set.indices();
        int first = number * count;
        server().createIndexNamed(
                        index, DEFINITION.formatted(set.shards(), set.kind().properties()));
        long bytes = write(set, index, count, i -> first + i);
        SplittableRandom random = new SplittableRandom(number);
        for (int left = set.updates(); left > 0; left -= count) {
            server().refresh(index);
            write(set, index, Math.min(left, count), i -> first + random.nextInt(count));
        }
        server().refresh(index);
        // This only waits for the merges that are due, which would take a core from whatever is measured first.
        server().post("/" + index + "/_forcemerge", "");
        server().refresh(index);
        server().post("/" + index + "/_flush", "");
        return bytes;
    }

    private long write(DataSet set, String index, int count, IntUnaryOperator numbers) {
        Deque<CompletableFuture<Void>> underWay = new ArrayDeque<>();
        StringBuilder lines = new StringBuilder();
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            int number = numbers.applyAsInt(i);
            String document = set.document(number);
            bytes += document.length();
            lines.append(set.updates() == 0 ? "{\"index\":{}}\n" : "{\"index\":{\"_id\":\"entry-" + number + "\"}}\n")
                    .append(document)
                    .append('\n');
            if (lines.length() >= BULK_BYTES || i == count - 1) {
                String bulk = lines.toString();
                lines.setLength(0);
                if (underWay.size() == set.writers()) {
                    underWay.remove().join();
                }
                underWay.add(
                        CompletableFuture.runAsync(() -> server().bulk(index, bulk), task -> new Thread(task).start()));
            }
        }
        underWay.forEach(CompletableFuture::join);
        return bytes;
    }

    @Override
    public void close() {
        process.close();
    }
}
