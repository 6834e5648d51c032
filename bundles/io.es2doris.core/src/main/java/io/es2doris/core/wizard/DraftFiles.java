package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.export.Export;
import io.es2doris.core.schema.SearchNote;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Saves a draft, exports it for other tools, and reads files into its settings. */
public record DraftFiles(Draft draft) {
    public void saveJob(Path file) throws MigrationException {
        JobFile.save(draft.job(), file);
        draft.saved();
    }

    /** With the proposals that a look at the ticked indices brings. */
    public void saveTask(String label, Progress progress) throws MigrationException {
        new DraftReader(draft).survey(progress);
        draft.host().tasks().orElseThrow().save(draft.requireTarget(), label, draft.job());
        draft.saved();
    }

    /** @param pipeline the user's own, for Logstash */
    public PendingExport export(ExportKeys.Kind format, Optional<Path> pipeline, Progress progress)
            throws MigrationException {
        // The consent is asked for each time, by the confirmations, and so never becomes part of the job.
        Job job = draft.job().with(ExportKeys.ACCEPT_LOSS, true);
        Migration accepting = draft.migration(
                pipeline.isPresent()
                        ? job.with(ExportKeys.LOGSTASH_FILE, pipeline.get().toString())
                        : job);
        // These ask the cluster for its pipelines and policies, and follow the table that a copy has made.
        Export export = Export.followsCopy(format)
                ? accepting.export(format, progress)
                : accepting.export(format, draft.survey(), draft.destination().server());
        return new PendingExport(export, draft.planner().get().plan());
    }

    /** Takes the names, types and comments of an edited dictionary as settings. */
    public FileReport importDictionary(Path workbook, Progress progress) throws MigrationException {
        List<Diagnostic> findings = new ArrayList<>();
        Settings settings = draft.settings();
        settings.replace(draft.migration(settings.job()).withDictionary(workbook, draft.survey(), findings::add));
        new DraftReader(draft).survey(progress);
        return FileReport.of("dictionary", workbook, findings);
    }

    /** Gives the tables the indexes and columns that the searches in a file need. */
    public FileReport importSearches(Path file, Progress progress) throws MigrationException {
        List<Diagnostic> findings = new ArrayList<>();
        DraftReader reader = new DraftReader(draft);
        reader.shapeBy(file, findings::add);
        reader.survey(progress);
        List<Diagnostic> asked =
                Lists.filter(draft.lastPreview().plan().allDiagnostics(), found -> found.code() instanceof SearchNote);
        return FileReport.of(asked.isEmpty() ? "searchesNeedNothing" : "searches", file, Lists.concat(asked, findings));
    }
}
