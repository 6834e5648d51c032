package io.es2doris.core.job;

import io.es2doris.core.copy.ClusterFeed;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.copy.DumpFeed;
import io.es2doris.core.copy.Feed;
import io.es2doris.core.copy.journal.IndexLife;
import io.es2doris.core.copy.read.ClusterDocuments;
import io.es2doris.core.copy.read.Documents;
import io.es2doris.core.copy.read.DumpDocuments;
import io.es2doris.core.copy.read.Subset;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** The documents that a job copies into a table. */
public final class CopySources {
    private CopySources() {}

    public static Subset subset(Job job) throws MigrationException {
        return new CopySettings(job).subset();
    }

    public static Documents documents(Job job, Origin origin, TablePlan table) throws MigrationException {
        return documents(job, origin, table, Map.of());
    }

    /** @param copied the indices that the table's journal knows, whose shrunk or restored copies do not count */
    static Documents documents(Job job, Origin origin, TablePlan table, Map<String, IndexLife> copied)
            throws MigrationException {
        Optional<Path> dump = job.get(SourceKeys.DOCS);
        return dump.isPresent()
                ? dump(dump.get(), origin, table)
                : new ClusterDocuments(
                        new CopySettings(job).searcher(cluster(origin)),
                        table.source(),
                        subset(job),
                        copied,
                        new CopySettings(job).readers());
    }

    static Feed feed(CopyRun run, TablePlan table, int passes, boolean firstOfJob, long start)
            throws MigrationException {
        Optional<Path> dump = run.job().get(SourceKeys.DOCS);
        return dump.isPresent()
                ? new DumpFeed(
                        dump(dump.get(), run.origin(), table), new CopySettings(run.job()).rateLimit(), firstOfJob)
                : new ClusterFeed(run.searcher(), passes, start);
    }

    /** Tells this source from another of the same name. */
    static String address(Job job, Origin origin) throws MigrationException {
        Optional<Path> dump = job.get(SourceKeys.DOCS);
        if (dump.isEmpty()) {
            return cluster(origin).address();
        }
        // Refuses a pipe, which this would drain.
        DumpReader.open(dump.get(), "").close();
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(dump.get()), new CRC32C())) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return size + " B, CRC32C " + Long.toHexString(in.getChecksum().getValue());
        } catch (IOException e) {
            throw TextFiles.unreadable(dump.get().toString(), e);
        }
    }

    /** A hit is the table's unless it names another index that there is a mapping for. */
    private static DumpDocuments dump(Path file, Origin origin, TablePlan table) throws MigrationException {
        Set<String> others = new HashSet<>(origin.mappedIndices(Progress.NONE));
        table.source().indices().forEach(others::remove);
        return new DumpDocuments(file, table.source().indices().get(0), others);
    }

    /** With several tables, a document that names none of their indices would go into all of them. */
    static void requireDumpIsDivisible(Job job, Origin origin, Plan plan, Progress progress) throws MigrationException {
        Optional<Path> file = job.get(SourceKeys.DOCS);
        if (file.isPresent() && plan.tables().size() > 1) {
            Documents.Sink refuse = document -> {
                throw JobCode.DOCS_NEED_ONE_TABLE.failure(
                        file.get().toString(), plan.tables().size());
            };
            new DumpDocuments(file.get(), "", origin.mappedIndices(progress)).readAll(refuse, progress);
        }
    }

    private static Cluster cluster(Origin origin) throws MigrationException {
        return origin.cluster().orElseThrow(() -> CopyCode.COPY_NEEDS_DOCUMENTS.failure(""));
    }
}
