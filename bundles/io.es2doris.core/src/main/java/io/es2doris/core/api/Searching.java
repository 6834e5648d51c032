package io.es2doris.core.api;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.searches.QueriedTables;
import io.es2doris.core.searches.SearchReply;
import io.es2doris.core.searches.SearchResults;
import io.es2doris.core.searches.SearchRun;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.SourceKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Searches for a job's tables: those of its source or, if it names none, those that its database records. It keeps what
 * it learns of each table, and no connection. One thread uses it at a time.
 */
public final class Searching {
    private final Migration migration;
    private final Map<String, String> environment;
    private final QueriedTables tables;

    /** @param environment gives the secrets that a recorded job lacks */
    public Searching(Migration migration, Map<String, String> environment, Progress progress)
            throws MigrationException {
        this.migration = migration;
        this.environment = environment;
        boolean recorded =
                !SourceKeys.hasSource(migration.job()) && migration.job().has(JobKeys.DATABASE);
        tables = migration.look(
                (context, told) -> recorded
                        ? QueriedTables.recorded(context, this::replan, told)
                        : QueriedTables.planned(context, told),
                progress);
    }

    private TablePlan replan(String table, Progress progress) throws MigrationException {
        Migration fromSource = migration.with(
                sourceOf(table, progress).with(QueryKeys.RUN, true).with(SourceKeys.PROFILE, false));
        return fromSource.look(
                (context, told) -> QueriedTables.planned(context, told).only(context, told), progress);
    }

    private Job sourceOf(String table, Progress progress) throws MigrationException {
        return SourceKeys.hasSource(migration.job())
                ? migration.job()
                : migration.resume(List.of(table), environment, progress).get(0).job();
    }

    /** At once, but its labels take for granted what {@link #translate} looks up in the rows. */
    public SearchResults draft(RequestFile file, Progress progress) throws MigrationException {
        return migration.look((context, told) -> new SearchRun(context, tables, file, told).translate(false), progress);
    }

    public SearchResults translate(RequestFile file, Progress progress) throws MigrationException {
        return migration.look((context, told) -> new SearchRun(context, tables, file, told).translate(true), progress);
    }

    /** From Doris alone. */
    public SearchReply answer(RequestFile file, Progress progress) throws MigrationException {
        return migration.look((context, told) -> new SearchRun(context, tables, file, told).answer(), progress);
    }

    /** @param source a job that reaches the tables' cluster; without one, each table's own does */
    public SearchResults compare(RequestFile file, Optional<Job> source, Progress progress) throws MigrationException {
        Map<String, Sources> opened = new HashMap<>();
        try {
            return migration.look(
                    (context, told) -> new SearchRun(context, tables, file, told).compare(table -> {
                        Sources sources = opened.get(table);
                        if (sources == null) {
                            sources = new Sources(
                                    source.isPresent() ? source.get() : sourceOf(table, told),
                                    context.target().route(),
                                    context.sessions().retries(),
                                    told);
                            opened.put(table, sources);
                        }
                        return sources.get();
                    }),
                    progress);
        } finally {
            opened.values().forEach(Sources::close);
        }
    }
}
