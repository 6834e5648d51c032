package io.es2doris.testkit;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.opensearch.common.settings.Settings;
import org.opensearch.http.HttpServerTransport;
import org.opensearch.index.mapper.MapperExtrasPlugin;
import org.opensearch.join.ParentJoinPlugin;
import org.opensearch.node.InternalSettingsPreparer;
import org.opensearch.node.Node;
import org.opensearch.node.NodeValidationException;
import org.opensearch.search.pipeline.common.SearchPipelineCommonModulePlugin;
import org.opensearch.transport.Netty4Plugin;
import org.opensearch.transport.TransportService;

/** OpenSearch inside the test JVM. */
final class EmbeddedOpenSearch extends Node {
    private EmbeddedOpenSearch(Settings settings) {
        super(
                InternalSettingsPreparer.prepareEnvironment(settings, Map.of(), null, () -> "testkit"),
                List.of(
                        Netty4Plugin.class,
                        MapperExtrasPlugin.class,
                        ParentJoinPlugin.class,
                        SearchPipelineCommonModulePlugin.class,
                        HeldRequests.class),
                true);
    }

    static SearchServer launch() {
        return start(Settings.builder().put("discovery.type", "single-node").build())
                .server();
    }

    /** On loopback ports of its own. It ends with the JVM. */
    static EmbeddedOpenSearch start(Settings own) {
        System.setProperty("opensearch.set.netty.runtime.available.processors", "false");
        Path home = Folders.temporary("opensearch");
        Settings settings = Settings.builder()
                .put("path.home", home.toString())
                .put("path.repo", home.resolve("snapshots").toString())
                .put("network.host", "127.0.0.1")
                .put("http.port", 0)
                .put("transport.port", 0)
                .put(own)
                .put("cluster.routing.allocation.disk.threshold_enabled", false)
                // The heap is shared with the tests, whose garbage would trip the breaker.
                .put("indices.breaker.total.use_real_memory", false)
                .build();
        EmbeddedOpenSearch node = new EmbeddedOpenSearch(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> node.closeAndDelete(home)));
        try {
            node.start();
        } catch (NodeValidationException e) {
            throw new IllegalStateException("OpenSearch did not start.", e);
        }
        return node;
    }

    String transportAddress() {
        return injector()
                .getInstance(TransportService.class)
                .boundAddress()
                .publishAddress()
                .toString();
    }

    SearchServer server() {
        int port = injector()
                .getInstance(HttpServerTransport.class)
                .boundAddress()
                .publishAddress()
                .getPort();
        SearchServer server = new SearchServer(URI.create("http://127.0.0.1:" + port), false, null);
        server.get("/_cluster/health?wait_for_status=yellow&timeout=120s");
        return server;
    }

    private void closeAndDelete(Path home) {
        try {
            close();
        } catch (IOException e) {
            System.err.println("OpenSearch did not stop cleanly: " + e);
        }
        Folders.delete(home);
    }
}
