package io.es2doris.core.source;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.Precedent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * All that was read for a job. Plans are made from it without more I/O.
 *
 * @param diagnostics sources that were skipped or could not be read, and what else reading found
 * @param edits the settings that the job's edited dictionary stands for
 */
public record Survey(List<Item> items, List<Diagnostic> diagnostics, Job edits) {
    public record Item(Source source, Profile profile, Precedent precedent) {
        public Item(Source source, Profile profile) {
            this(source, profile, Precedent.NONE);
        }
    }

    public Survey {
        items = List.copyOf(items);
        diagnostics = List.copyOf(diagnostics);
    }

    public Survey(List<Item> items, List<Diagnostic> diagnostics) {
        this(items, diagnostics, Job.EMPTY);
    }

    /** Reads, groups and profiles what the job chooses. It fails only if there is nothing to report on. */
    public static Survey of(DocumentSource from, Job job, KnownTables tables, Progress progress)
            throws MigrationException {
        Catalog catalog = from.catalog();
        Selection selection = new Selection(job);
        List<Diagnostic> diagnostics = new ArrayList<>(catalog.diagnostics());
        diagnostics.replaceAll(selection::unlessExcluded);
        List<Diagnostic> unchosen = new ArrayList<>();
        List<Catalog.Entry> entries = selection.choose(catalog.list(selection.patterns(), progress), unchosen::add);
        if (selection.namesEach() && Severity.worstOf(unchosen) != Severity.ERROR) {
            // Everything asked for was found, so a folder's other files do not matter.
            diagnostics.removeIf(Diagnostic::isError);
        }
        diagnostics.addAll(unchosen);
        if (entries.isEmpty() && Severity.worstOf(diagnostics) != Severity.ERROR) {
            diagnostics.add(SourceCode.NOTHING_MATCHED.at("", String.join(",", selection.patterns())));
        }
        Catalog.Contents contents = catalog.read(entries, progress);
        diagnostics.addAll(contents.diagnostics());
        List<Source> grouped = Families.group(job, contents.sources(), diagnostics::add);
        List<Source> sources = JobKeys.chosen(job, tables.join(grouped, diagnostics::add, progress));
        Map<String, Profile> profiles = job.isOn(SourceKeys.PROFILE) ? profile(from, sources, progress) : Map.of();
        List<Item> items = new ArrayList<>();
        for (Source source : sources) {
            progress.stopIfCancelled();
            items.add(
                    new Item(source, profiles.getOrDefault(source.name(), Profile.NONE), tables.of(source, progress)));
        }
        return new Survey(items, diagnostics);
    }

    private static Map<String, Profile> profile(DocumentSource from, List<Source> sources, Progress progress)
            throws MigrationException {
        Map<String, Profile> profiles = new ConcurrentHashMap<>();
        int threads = from.isLive() ? TaskGroup.threadsFor(sources.size()) : 1;
        if (threads == 1) {
            for (Source source : sources) {
                progress.stopIfCancelled();
                profiles.put(source.name(), from.profile(source, progress));
            }
            return profiles;
        }
        progress.begin(Step.PROFILE_MANY, "", sources.size());
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.forEach("profile", threads, sources, source -> {
                profiles.put(source.name(), from.profile(source, tasks.withoutSteps()));
                progress.advance(1);
            });
        }
        return profiles;
    }

    /**
     * The job with the dictionary's edits. A table that it renames no longer takes the name that the job gives its
     * only table.
     */
    public Job edit(Job job) {
        boolean renames = edits.keys().stream()
                .anyMatch(key -> key.equals(TableKeys.NAME.forIndex(key.path().get(1))));
        return (renames ? job.without(JobKeys.TABLE_NAME) : job).overlay(edits);
    }
}
