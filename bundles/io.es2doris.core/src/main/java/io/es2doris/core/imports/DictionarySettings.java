package io.es2doris.core.imports;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.imports.dictionary.Dictionary;
import io.es2doris.core.imports.dictionary.DictionaryEdits;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Survey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** An edited data dictionary as a job's settings. */
public final class DictionarySettings {
    private DictionarySettings() {}

    /** The job with a setting for each name, type and comment in which the workbook differs from its plan. */
    public static Job apply(Job job, Survey survey, Path workbook, Consumer<Diagnostic> findings)
            throws MigrationException {
        return new Survey(List.of(), List.of(), edits(job, survey, workbook, findings)).edit(job);
    }

    /** The survey with the edits of the dictionary that the job names, if it names one. */
    public static Survey addTo(Survey survey, Job job) throws MigrationException {
        Optional<Path> workbook = job.get(ExportKeys.DICTIONARY);
        if (workbook.isEmpty()) {
            return survey;
        }
        List<Diagnostic> diagnostics = new ArrayList<>(survey.diagnostics());
        Job edits = edits(job, survey, workbook.get(), diagnostics::add);
        return new Survey(survey.items(), diagnostics, edits);
    }

    private static Job edits(Job job, Survey survey, Path workbook, Consumer<Diagnostic> findings)
            throws MigrationException {

        List<TablePlan> tables = Plan.of(job, survey, Optional.empty()).tables();
        return DictionaryEdits.between(tables, Dictionary.read(workbook, job), findings);
    }
}
