package io.es2doris.core.signoff;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.Migrations;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What only the clusters can tell a report. Each of their jobs adds its share. */
public final class ClusterFacts {
    /** By address. */
    final Map<String, List<Catalog.Entry>> indices = new TreeMap<>();
    /** By table, of its event time. */
    final Map<String, SortedMap<LocalDate, DayCount>> days = new TreeMap<>();

    final List<Diagnostic> failures = new ArrayList<>();

    /** @param context of a recorded job */
    public ClusterFacts add(String address, RunContext context, Progress progress) throws MigrationException {
        if (!indices.containsKey(address)) {
            indices.put(address, context.source().catalog().list(List.of("*"), progress));
        }
        List<TablePlan> tables = context.unprofiled().plan(progress).tables();
        new Migrations(context, progress).recall(tables, progress);
        for (TablePlan planned : tables) {
            TablePlan table = context.state().asCopied(planned);
            Optional<Column> time = eventTime(table);
            // The cluster would count a time without a zone under another day.
            boolean alike = !context.job().forIndex(table.source().name()).has(TableKeys.SOURCE_TIME_ZONE);
            if (time.isPresent() && alike && !days.containsKey(table.name())) {
                days.put(table.name(), count(context, table, time.get(), progress));
            }
        }
        return this;
    }

    /** The report is still written, and says what it lacks. */
    public void lack(String address, Diagnostic cause) {
        failures.add(RecordCode.REPORT_LACKS_CLUSTER.at(address, cause.message()));
    }

    public List<Diagnostic> failures() {
        return List.copyOf(failures);
    }

    /** The date that it is partitioned by, else its first. */
    private static Optional<Column> eventTime(TablePlan table) {
        Stream<Column> partition = table.layout().partition().flatMap(by -> table.column(by.column())).stream();
        return Stream.concat(partition, table.columns().stream())
                .filter(column -> column.type().isTime()
                        && column.field()
                                .filter(field ->
                                        field.type().matches("date(_nanos)?") && !field.has("doc_values", "false"))
                                .isPresent())
                .findFirst();
    }

    private static SortedMap<LocalDate, DayCount> count(
            RunContext context, TablePlan table, Column time, Progress progress) throws MigrationException {
        SortedMap<LocalDate, DayCount> days = new TreeMap<>();
        Comparison.reading(context, table, progress)
                .documents()
                .countByDay(time.path(), progress)
                .forEach((day, documents) -> days.put(day, new DayCount(documents, 0)));
        ZoneId zone = table.zone().normalized();
        String utc = zone.equals(ZoneOffset.UTC) || time.type() == DorisType.Plain.DATE
                ? Sql.name(time.name())
                : "CONVERT_TZ(" + Sql.name(time.name()) + ", " + Sql.literal(zone.getId()) + ", '+00:00')";
        String query = "SELECT CAST(" + utc + " AS DATE) AS `d`, COUNT(*) AS `n` FROM "
                + context.table(table.name()).sql() + " GROUP BY 1";
        context.sessions().repeatable(session -> session.query(query), progress).stream()
                .filter(row -> row.containsKey("d"))
                .forEach(row -> days.merge(
                        LocalDate.parse(row.getOrDefault("d", "")),
                        new DayCount(0, Long.parseLong(row.getOrDefault("n", "0"))),
                        DayCount::plus));
        return days;
    }
}
