package io.es2doris.core.export;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.hive.HiveDdl;
import io.es2doris.core.export.hive.HiveTables;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Survey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A job's tables as Hive has them. */
public final class ExportHive {
    private ExportHive() {}

    public static boolean isAsked(Job job) {
        return job.value(JobKeys.DIALECT) == JobKeys.Dialect.HIVE;
    }

    /** A plan whose scripts are Hive DDL. */
    public static Plan plan(Job job, Survey survey) throws MigrationException {
        // Hive has rules of its own for a database's name, and takes any letter in a column's.
        Plan plan =
                Plan.of(job.without(JobKeys.DATABASE).with(TableKeys.UNICODE_NAMES, true), survey, Optional.empty());
        String database = job.text(JobKeys.DATABASE);
        List<TablePlan> tables = HiveTables.adapt(plan.tables(), database);
        Map<String, Profile> profiles = new HashMap<>();
        IntStream.range(0, tables.size())
                .forEach(i -> profiles.put(
                        tables.get(i).name(), plan.profile(plan.tables().get(i))));
        boolean drops = job.isOn(ExportKeys.HIVE_DROP);
        return new Plan(
                database,
                tables,
                plan.diagnostics(),
                plan.blockers(),
                profiles,
                (table, in) -> HiveDdl.script(table, in, drops));
    }
}
