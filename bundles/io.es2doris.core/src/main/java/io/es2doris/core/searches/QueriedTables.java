package io.es2doris.core.searches;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.record.Migrations;
import io.es2doris.core.record.Overview;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The tables that a job's searches can be for. Each is read when a search first needs it. One thread uses it at a time. */
public final class QueriedTables {
    /** Plans a recorded table from its source. */
    @FunctionalInterface
    public interface Replanning {
        TablePlan of(String table, Progress progress) throws MigrationException;
    }

    @FunctionalInterface
    private interface Reading {
        QueriedTable of(String table, RunContext context, Progress progress) throws MigrationException;
    }

    final Routing routing;

    /** Of the record or the source. */
    final List<Diagnostic> diagnostics;

    private final Reading reading;
    private final Map<String, QueriedTable> read = new HashMap<>();

    private QueriedTables(Routing routing, List<Diagnostic> diagnostics, Reading reading) {
        this.routing = routing;
        this.diagnostics = diagnostics;
        this.reading = reading;
    }

    /** @param fromSource for a table whose mapping the record lacks */
    public static QueriedTables recorded(RunContext context, Replanning fromSource, Progress progress)
            throws MigrationException {
        String database = context.job().text(JobKeys.DATABASE);
        Optional<String> picked = context.job().get(JobKeys.TABLE_NAME);
        Overview all = new Migrations(context, progress).overview();
        if (all.of(database, picked.stream().toList()).tables().isEmpty()) {
            throw RecordCode.NOTHING_RECORDED.failure(database);
        }
        List<Routing.Holding> tables = Lists.map(
                all.tables(), status -> new Routing.Holding(status.table(), status.source(), status.indices()));
        return new QueriedTables(new Routing(tables, picked), all.diagnostics(), (table, later, told) -> {
            Optional<TablePlan> plan = new Migrations(later, told).plan(table, later.server(told), told);
            return QueriedTable.inDoris(plan.isPresent() ? plan.get() : fromSource.of(table, told), later, told);
        });
    }

    /** Of the job's source. Doris is asked only where the job says which, or needs its rows. */
    public static QueriedTables planned(RunContext given, Progress progress) throws MigrationException {
        Job job = given.job();
        boolean connects = job.isOn(QueryKeys.RUN)
                || job.isOn(QueryKeys.COMPARE)
                || (job.has(JobKeys.DATABASE) && (job.has(JobKeys.DORIS_HOST) || job.has(JobKeys.DORIS_PORT)));
        boolean copied =
                connects || job.has(SourceKeys.DOCS) || (SourceKeys.namesCluster(job) && !job.has(SourceKeys.TEMPLATE));
        RunContext context = copied ? given.with(job.with(CopyKeys.ENABLED, true)) : given;
        if (connects) {
            JobKeys.requireDatabase(job);
        }
        Plan plan =
                connects ? context.plan(progress) : Plan.of(context.job(), context.survey(progress), Optional.empty());
        List<Diagnostic> unread = Lists.filter(Severity.ERROR.among(plan.diagnostics()), error -> !plan.blockers()
                .contains(error));
        Map<String, TablePlan> byName =
                plan.tables().stream().collect(Collectors.toMap(TablePlan::name, table -> table));
        Optional<String> picked =
                byName.size() == 1 ? byName.keySet().stream().findFirst() : job.get(JobKeys.TABLE_NAME);
        if (byName.isEmpty() || picked.filter(name -> !byName.containsKey(name)).isPresent()) {
            MigrationException.throwAny(plan.diagnostics());
        }
        return new QueriedTables(
                new Routing(Lists.map(plan.tables(), Routing.Holding::of), picked), unread, (name, later, told) -> {
                    TablePlan table = Objects.requireNonNull(byName.get(name));
                    MigrationException.throwAny(table.diagnostics());
                    if (!connects) {
                        return new QueriedTable(
                                SearchedTable.of(table, plan.database()).with(plan.profile(table)), false);
                    }
                    return QueriedTable.inDoris(new Migrations(later, told).asCopied(table, told), later, told);
                });
    }

    /** Of the only table, or the one that the job picks. */
    public TablePlan only(RunContext context, Progress progress) throws MigrationException {
        return get(routing.picked().orElseThrow(), context, progress).plan();
    }

    QueriedTable get(String table, RunContext context, Progress progress) throws MigrationException {
        QueriedTable known = read.get(table);
        if (known == null) {
            known = reading.of(table, context, progress);
            read.put(table, known);
        }
        return known;
    }
}
