package io.es2doris.core.profile;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.mapping.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** The profile of one source's documents in a dump. */
final class DumpProfile {
    private static final int LINES_BETWEEN_REPORTS = 256;

    private final Source source;
    private final Set<String> otherIndices;
    private final ProfileBuilder builder;

    DumpProfile(Source source, Set<String> otherIndices, int sampleSize) {
        this.source = source;
        this.otherIndices = new HashSet<>(otherIndices);
        source.indices().forEach(this.otherIndices::remove);
        builder = new ProfileBuilder(source, sampleSize);
    }

    Profile take(Path file, Progress progress) throws MigrationException {
        List<Diagnostic> diagnostics = new ArrayList<>();
        try (DumpReader dump = DumpReader.open(file, source.indices().get(0))) {
            progress.begin(Texts.beside(DumpProfile.class).get("profiling", source.name()), dump.size());
            long lines = 0;
            long reported = 0;
            long bad = 0;
            String firstProblem = "";
            for (DumpReader.Line line = dump.next(); line != null; line = dump.next()) {
                if (line instanceof DumpReader.Line.Read read) {
                    add(read.document());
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

        if (builder.documents() == 0) {
            diagnostics.add(ProfileCode.DUMP_HAS_NO_DOCUMENTS.at(file.toString(), source.name()));
        }
        return builder.profile(
                OptionalLong.of(builder.documents()), OptionalLong.of(builder.bytes()), true, diagnostics);
    }

    private void add(Document document) {
        if (!otherIndices.contains(document.index())) {
            builder.add(document);
        }
    }
}
