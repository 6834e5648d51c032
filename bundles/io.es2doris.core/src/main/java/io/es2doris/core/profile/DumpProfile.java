package io.es2doris.core.profile;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.DumpLines;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.mapping.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Looks at every document of a source in a dump, so all that it finds is exact. */
public final class DumpProfile {
    private static final int LINES_BETWEEN_REPORTS = 256;

    private DumpProfile() {}

    /**
     * @param dump just the source's own documents
     * @param sampleSize the most documents to keep for showing
     */
    public static Profile of(String name, DumpLines dump, Source source, int sampleSize, Progress progress)
            throws MigrationException {
        ProfileBuilder builder = new ProfileBuilder(source, sampleSize);
        progress.begin(Step.PROFILE, source.name(), dump.size());
        long lines = 0;
        long reported = 0;
        long bad = 0;
        String firstProblem = "";
        for (DumpReader.Line line = dump.next(); line != null; line = dump.next()) {
            if (line instanceof DumpReader.Line.Read read) {
                builder.add(read.document());
            } else if (line instanceof DumpReader.Line.Bad unreadable && bad++ == 0) {
                Diagnostic problem = unreadable.problem();
                firstProblem = (problem.field().equals(name) ? "" : problem.field() + ": ") + problem.cause();
            }
            if (lines++ % LINES_BETWEEN_REPORTS == 0) {
                progress.stopIfCancelled();
                progress.advance(dump.bytesRead() - reported);
                reported = dump.bytesRead();
            }
        }
        progress.advance(dump.bytesRead() - reported);
        List<Diagnostic> diagnostics = new ArrayList<>(dump.diagnostics());
        if (bad > 0) {
            diagnostics.add(ProfileCode.DUMP_LINES_SKIPPED.at(name, Texts.count(bad), firstProblem));
        }
        if (builder.documents == 0) {
            diagnostics.add(ProfileCode.DUMP_HAS_NO_DOCUMENTS.at(name, source.name()));
        }
        return builder.profile(OptionalLong.of(builder.documents), OptionalLong.of(builder.bytes), true, diagnostics);
    }
}
