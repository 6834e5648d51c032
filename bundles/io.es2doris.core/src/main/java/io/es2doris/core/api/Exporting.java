package io.es2doris.core.api;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.export.Export;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.record.Migrations;
import io.es2doris.core.record.Resumption;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import java.util.List;
import java.util.Map;

/**
 * Exports a job's own source. If it names none, a feed or a retention is made of the record: for the columns that the copy
 * wrote, and the Doris that has them.
 */
public record Exporting(Migration migration, Map<String, String> environment) {
    public Export export(ExportKeys.Kind kind, Progress progress) throws MigrationException {
        Job job = migration.job();
        if (SourceKeys.hasSource(job) || !job.has(JobKeys.DATABASE) || !Export.followsCopy(kind)) {
            return migration.export(kind, progress);
        }
        List<Resumption> all = migration.resume(Resuming.picked(job), environment, progress);
        Resumption recorded = all.get(0);
        if (!all.stream().allMatch(other -> other.tables().equals(recorded.tables()))) {
            throw ExportCode.EXPORT_NEEDS_TABLE.failure(job.text(JobKeys.DATABASE));
        }
        return migration
                .with(recorded.job())
                .look(
                        (context, told) -> {
                            new Migrations(context, told).recallForSwap(recorded.tables(), told);
                            String version = context.server(told).version().toString();
                            return Export.of(
                                    context.with(context.job().with(JobKeys.DORIS_VERSION, List.of(version))),
                                    kind,
                                    told);
                        },
                        progress);
    }
}
