import java.util.Map;
import java.util.Set;
import org.elasticsearch.common.logging.LogConfigurator;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.env.Environment;
import org.elasticsearch.node.Node;
import org.elasticsearch.plugins.PluginsLoader;

/** One node on loopback, from the server's jars alone: Maven Central has no distribution of version 9. */
final class Start {
    public static void main(String[] homeAndPort) throws Exception {
        Settings settings = Settings.builder()
                .put("path.home", homeAndPort[0])
                .put("path.repo", homeAndPort[0] + "/snapshots")
                .put("node.name", "testkit")
                .put("network.host", "127.0.0.1")
                .put("http.port", homeAndPort[1])
                .put("transport.port", 0)
                .put("discovery.type", "single-node")
                .put("cluster.routing.allocation.disk.threshold_enabled", false)
                .build();
        LogConfigurator.setNodeName("testkit");
        LogConfigurator.setClusterName("testkit");
        LogConfigurator.configureESLogging();
        LogConfigurator.configureWithoutConfig(settings);
        Environment environment = new Environment(settings, null);
        var modules = PluginsLoader.loadModulesBundles(environment.modulesDir(), false);
        new Node(environment, PluginsLoader.createPluginsLoader(modules, Set.of(), Map.of(), false)).start();
        System.out.println("ELASTICSEARCH_9_URL=http://127.0.0.1:" + homeAndPort[1]);
        Thread.currentThread().join();
    }
}
