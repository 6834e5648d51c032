package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.FileCatalog;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The index templates of a cluster: legacy ones, and composable ones with their components. */
public final class ClusterTemplates {
    private ClusterTemplates() {}

    public static Catalog catalog(Cluster cluster, Progress progress) throws MigrationException {
        progress.begin(Step.READ_TEMPLATES, "", Progress.UNKNOWN);
        StringJoiner replies = new StringJoiner("\n");
        for (String endpoint : List.of("_template", "_index_template", "_component_template")) {
            try {
                JsonNode reply = cluster.ask(Request.get(endpoint), progress);
                if (!(endpoint.equals("_template") ? reply : reply.path(endpoint.substring(1) + "s")).isEmpty()) {
                    replies.add(reply.toString());
                }
            } catch (ClusterException e) {
                // Before 7.8 these are taken for the names of indices.
                if (endpoint.equals("_template") || !Set.of(400, 404, 405).contains(e.status())) {
                    throw e;
                }
            }
        }
        if (replies.length() == 0) {
            throw ClusterCode.CLUSTER_WITHOUT_TEMPLATES.failure(cluster.address());
        }
        return FileCatalog.ofText(cluster.address(), replies.toString());
    }
}
