package io.es2doris.core.profile;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.mapping.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Finds out what a source's documents really hold. */
public final class Profiler {

    private static final int LINES_BETWEEN_REPORTS = 256;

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
    public static Profile ofDump(Path file, Source source, Set<String> mappedIndices, int sampleSize, Progress progress)
            throws MigrationException {
        ProfileBuilder builder = new ProfileBuilder(source, sampleSize);
        Set<String> own = Set.copyOf(source.indices());
        List<Diagnostic> diagnostics = new ArrayList<>();
        try (DumpReader dump = DumpReader.open(file, source.indices().get(0))) {
            progress.begin(Step.PROFILE, source.name(), dump.size());
            long lines = 0;
            long reported = 0;
            long bad = 0;
            String firstProblem = "";
            for (DumpReader.Line line = dump.next(); line != null; line = dump.next()) {
                if (line instanceof DumpReader.Line.Read read) {
                    String index = read.document().index();
                    if (own.contains(index) || !mappedIndices.contains(index)) {
                        builder.add(read.document());
                    }
                } else if (line instanceof DumpReader.Line.Bad unreadable && bad++ == 0) {
                    firstProblem = unreadable.problem().cause();
                }
                if (lines++ % LINES_BETWEEN_REPORTS == 0) {
                    progress.stopIfCancelled();
                    progress.advance(dump.bytesRead() - reported);
                    reported = dump.bytesRead();
                }
            }
            progress.advance(dump.bytesRead() - reported);
            diagnostics.addAll(dump.diagnostics());
            if (bad > 0) {
                diagnostics.add(ProfileCode.DUMP_LINES_SKIPPED.at(file.toString(), Texts.count(bad), firstProblem));
            }
        }

        if (builder.documents == 0) {
            diagnostics.add(ProfileCode.DUMP_HAS_NO_DOCUMENTS.at(file.toString(), source.name()));
        }
        return builder.profile(OptionalLong.of(builder.documents), OptionalLong.of(builder.bytes), true, diagnostics);
    }
}
