package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.export.Export;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Survey;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** An export that is made, and is written once the user has accepted what the other tool would damage. */
public final class PendingExport {
    private final Export export;
    private final Set<Diagnostic> onView;

    PendingExport(Job job, Survey survey, ChosenDoris destination, ExportKeys.Kind kind) throws MigrationException {
        // The consent is asked for each time, by the confirmations, and so never becomes part of the job.
        export = Migration.of(job.with(ExportKeys.ACCEPT_LOSS, true)).export(kind, survey, destination.server());
        onView = Set.copyOf(Plan.of(job, survey, destination.server()).allDiagnostics());
    }

    public String fileName() {
        return export.fileName();
    }

    public List<Confirmation> confirmations() {
        return export.losses().isEmpty()
                ? List.of()
                : List.of(Confirmation.of("loss", RunReport.paragraphs(export.losses())));
    }

    /** The report repeats nothing that the preview shows, except the errors that kept a table out. */
    public FileReport save(Path file) throws MigrationException {
        List<String> written = export.save(file).stream().map(Path::toString).toList();
        return FileReport.of(
                "saved",
                Texts.list(written, 3),
                export.diagnostics().stream()
                        .filter(found -> found.isError() || !onView.contains(found))
                        .toList());
    }
}
