package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.export.Export;
import io.es2doris.core.schema.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An export that is made, and is written once the user has accepted what the other tool would damage. */
public record PendingExport(Export export, Plan onView) {

    public List<Confirmation> confirmations() {
        return export.losses().isEmpty()
                ? List.of()
                : List.of(Confirmation.of("loss", Notice.paragraphs(export.losses())));
    }

    /** The report repeats nothing that the preview shows, except the errors that kept a table out. */
    public FileReport save(Path file) throws MigrationException {
        List<String> written = export.save(file).stream().map(Path::toString).toList();
        Set<Diagnostic> seen = Set.copyOf(onView.allDiagnostics());
        Stream<Diagnostic> news =
                export.diagnostics().stream().filter(found -> found.isError() || !seen.contains(found));
        return FileReport.of("saved", Texts.list(written, 3), news.toList());
    }
}
