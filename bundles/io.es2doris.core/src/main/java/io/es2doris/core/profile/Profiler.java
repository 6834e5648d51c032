package io.es2doris.core.profile;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.mapping.Source;
import java.nio.file.Path;
import java.util.Set;

/** Finds out what a source's documents really hold. */
public final class Profiler {

    private Profiler() {}

    /** Fails only if it is cancelled, or if the cluster is lost. What the cluster refuses is among the diagnostics. */
    public static Profile ofCluster(Cluster cluster, Source source, int sampleSize, Progress progress)
            throws MigrationException {
        return new ClusterProfile(cluster, source, progress).take(sampleSize);
    }

    /**
     * Looks at every document of the source in a dump, so all that it finds is exact.
     *
     * @param mappedIndices a hit that names one of these, and not one of the source's own, belongs to another table
     * @param sampleSize the most documents to keep for showing
     */
    public static Profile ofDump(Path dump, Source source, Set<String> mappedIndices, int sampleSize, Progress progress)
            throws MigrationException {
        return new DumpProfile(source, mappedIndices, sampleSize).take(dump, progress);
    }
}
