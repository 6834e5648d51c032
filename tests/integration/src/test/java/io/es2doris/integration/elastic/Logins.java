package io.es2doris.integration.elastic;

import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.net.Route;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.cluster.Clusters;
import io.es2doris.testkit.Login;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;

/** Jobs that reach the test servers. */
final class Logins {
    private Logins() {}

    static Job to(String url) throws MigrationException {
        return Job.EMPTY.with(SourceKeys.URL, url);
    }

    static Job as(Login login, SearchServer server) throws MigrationException {
        Job job = to(server.url());
        return server.url().startsWith("https")
                ? job.with(SourceKeys.CA_CERT, server.caFile().toString())
                        .with(SourceKeys.USER, login.user())
                        .with(SourceKeys.PASSWORD, login.password())
                : job;
    }

    static Cluster open(Job job) throws MigrationException {
        return Clusters.open(job, Route.DIRECT, RetryPolicy.BRIEF, Progress.NONE);
    }

    static Cluster open(SearchServer server) throws MigrationException {
        return open(as(SearchServer.ADMIN, server));
    }

    /** A create-index body in the server's own dialect. */
    static String body(SearchServers server, String settings, String mapping) {
        boolean typed = server == SearchServers.ELASTICSEARCH_5 || server == SearchServers.ELASTICSEARCH_6;
        return "{\"settings\": %s, \"mappings\": %s}"
                .formatted(settings, typed ? "{\"doc\": " + mapping + "}" : mapping);
    }
}
