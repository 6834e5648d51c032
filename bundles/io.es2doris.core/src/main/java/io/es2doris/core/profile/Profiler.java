package io.es2doris.core.profile;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.mapping.Source;

/** Finds out what a source's documents really hold. */
public final class Profiler {
    private Profiler() {}

    /** Fails only if it is cancelled, or if the cluster is lost. What the cluster refuses is among the diagnostics. */
    public static Profile ofCluster(Cluster cluster, Source source, int sampleSize, Progress progress)
            throws MigrationException {
        return new ClusterProfile(cluster, source, progress).take(sampleSize);
    }
}
