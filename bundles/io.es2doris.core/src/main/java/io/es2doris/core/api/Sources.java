package io.es2doris.core.api;

import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Dump;
import io.es2doris.core.imports.ToolFiles;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.net.Route;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.source.cluster.ClusterSource;
import io.es2doris.core.source.files.DumpSource;
import io.es2doris.core.source.files.MappingFiles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens the kind of source that a job names, when it is first asked for, and only once. */
public final class Sources implements AutoCloseable {
    private final Job job;
    private final Route route;
    private final RetryPolicy retries;
    private final Progress progress;
    private @Nullable DocumentSource opened;

    public Sources(Job job, Route route, RetryPolicy retries, Progress progress) {
        this.job = job;
        this.route = route;
        this.retries = retries;
        this.progress = progress;
    }

    public synchronized DocumentSource get() throws MigrationException {
        if (opened == null) {
            Optional<Dump> dump = job.has(SourceKeys.DOCS) ? Optional.of(DumpSource.dump(job)) : Optional.empty();
            DocumentSource mappings = mappings();
            opened = dump.isPresent() ? new DumpSource(job, dump.get(), mappings, retries.clock()) : mappings;
        }
        return opened;
    }

    private DocumentSource mappings() throws MigrationException {
        if (SourceKeys.namesCluster(job)) {
            return new ClusterSource(job, route, retries, progress);
        }
        Optional<Catalog> ofOtherTool = ToolFiles.catalog(job);
        return new MappingFiles(ofOtherTool.isPresent() ? ofOtherTool.get() : MappingFiles.read(job, progress));
    }

    @Override
    public synchronized void close() {
        if (opened != null) {
            opened.close();
        }
    }
}
