package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.export.Export;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.searches.SearchSettings;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.source.Listing;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Fills a draft with what its source and its Doris say. */
public record DraftReader(Draft draft) {
    private static final Texts TEXTS = Texts.beside(DraftReader.class);

    /** Says what answers at the address. */
    public String testSource(Progress progress) throws MigrationException {
        return TEXTS.get(
                "source.reached", reading(draft.settings().job(), progress).describeSource(progress));
    }

    private Migration reading(Job job, Progress progress) {
        progress.begin(Step.READ_SOURCE, "", Progress.UNKNOWN);
        return draft.migration(job);
    }

    /** Lists what the source offers, and asks the chosen Doris what it is. */
    public void list(Progress progress) throws MigrationException {
        Listing listing = reading(draft.settings().job(), progress).list(progress);
        if (listing.entries().isEmpty()) {
            MigrationException.throwAny(listing.diagnostics());
            throw SourceCode.NOTHING_MATCHED.failure("", "*");
        }
        inspectDoris(progress);
        draft.takeListing(listing);
        draft.target()
                .ifPresent(doris ->
                        draft.proposals.forTarget(doris, draft.remembered().choicesFor(doris)));
        if (draft.canCopy()) {
            draft.proposals.turnOn(CopyKeys.ENABLED);
        }
        draft.destination().migrationsFrom(draft.settings().job(), progress).forEach(draft::markMigrated);
        draft.remembered().rememberSource();
    }

    private void inspectDoris(Progress progress) throws MigrationException {
        draft.setDestination(
                draft.target().isEmpty()
                        ? ChosenDoris.NONE
                        : ChosenDoris.inspect(draft.migration(Job.EMPTY), progress));
        progress.stopIfCancelled();
    }

    /** Reads and profiles what is ticked, unless that has been done, and plans it. */
    public void survey(Progress progress) throws MigrationException {
        Job job = draft.ticked();
        if (draft.needsSurvey()) {
            Survey read = reading(job, progress).survey(progress);
            progress.stopIfCancelled();
            if (read.items().isEmpty()) {
                List<DiagnosticGroup> worstFirst = DiagnosticGroup.of(read.diagnostics());
                throw new MigrationException(worstFirst.get(0).first());
            }
            draft.takeSurvey(read, Lists.filter(List.of(ExportKeys.Kind.values()), kind -> Export.offers(job, kind)));
        }
        if (job.has(QueryKeys.SEARCHES)) {
            shapeBy(job.value(QueryKeys.SEARCHES), any -> {});
        }
        draft.setPreview(draft.planner().get());
    }

    /** The plan is of the whole job, but only what the searches add becomes a setting. */
    void shapeBy(Path searches, Consumer<Diagnostic> findings) throws MigrationException {
        Job whole = draft.job();
        RequestFile file = SearchSettings.read(searches, whole);
        file.diagnostics().forEach(findings);
        Job shaped = SearchSettings.apply(
                whole, file, draft.survey(), draft.destination().server(), findings);
        Settings settings = draft.settings();
        settings.replace(settings.job().without(QueryKeys.SEARCHES).overlay(shaped.only(key -> key.isIn("indices"))));
        settings.setEdited(true);
    }

    /** Plans for Finish, against Doris as it is now. */
    public void check(Progress progress) throws MigrationException {
        inspectDoris(progress);
        survey(progress);
        Preview checked = draft.lastPreview().compared(progress);
        progress.stopIfCancelled();
        draft.setPreview(checked);
        draft.target().filter(doris -> checked.blocker().isEmpty()).ifPresent(doris -> draft.remembered()
                .rememberTarget(doris, draft.proposals.choices()));
    }
}
