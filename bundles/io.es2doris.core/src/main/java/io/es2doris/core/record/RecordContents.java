package io.es2doris.core.record;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.RecordRow.Kind;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The record as it was read, less what is damaged or is about tables that have gone. */
final class RecordContents {
    private static final Set<Kind> SUMMARY = EnumSet.of(Kind.TABLE, Kind.VERDICT, Kind.JOB, Kind.LEASE, Kind.REBUILD);

    final Map<String, Long> tableIds;
    /** By key. */
    final Map<String, TableEntry> entries = new TreeMap<>();
    /** By the entry's key. */
    final Map<String, Check> verdicts = new HashMap<>();

    final Map<String, SharedJob> jobs = new HashMap<>();
    /** By table. */
    final Map<String, Rebuild> rebuilds = new TreeMap<>();
    /** The names under which it has known a table that has since been dropped or swapped out. */
    final Set<String> dropped = new HashSet<>();

    /** To be written over jobs of format 1, which hold a short hash of the cluster's secrets. */
    final List<RecordRow> upgrades = new ArrayList<>();

    final List<Lease> leases = new ArrayList<>();
    final List<Lease> lapsedLeases = new ArrayList<>();
    final List<Diagnostic> diagnostics = new ArrayList<>();

    private final TableRef name;

    RecordContents(TableRef name, Map<String, Long> tableIds) {
        this.name = name;
        this.tableIds = tableIds;
    }

    /** In two queries. It is empty if there is no record, or if this user may not read it. */
    static RecordContents read(RecordTable table, Progress progress) throws MigrationException {
        RecordContents contents = new RecordContents(table.name(), table.tableIds(progress));
        try {
            if (contents.exists()) {
                table.read(SUMMARY, progress).forEach(contents::add);
            }
        } catch (MigrationException e) {
            contents.diagnostics.add(refusal(table, e));
        }
        return contents;
    }

    /** For a user who has just written it. */
    static RecordContents require(RecordTable table, Progress progress) throws MigrationException {
        RecordContents contents = new RecordContents(table.name(), table.tableIds(progress));
        table.read(SUMMARY, progress).forEach(contents::add);
        return contents;
    }

    /** What a user loses who may not use the record. Any other failure is thrown. */
    static Diagnostic refusal(RecordTable table, MigrationException failure) throws MigrationException {
        if (!failure.is(DorisCode.DORIS_REFUSED, DorisCode.CONNECTION_READ_ONLY)) {
            throw failure;
        }
        return RecordCode.NOT_RECORDED.at(
                table.name().toString(), failure.diagnostic().cause());
    }

    boolean exists() {
        return tableIds.containsKey(RecordTable.NAME);
    }

    void add(RecordRow row) {
        switch (row.kind()) {
            case TABLE -> read(row, TableEntry.class).ifPresent(this::add);
            case VERDICT -> read(row, Check.class).ifPresent(check -> verdicts.put(row.name(), check));
            case JOB -> read(row, SharedJob.class).ifPresent(job -> add(job, row));
            case REBUILD -> read(row, Rebuild.class).ifPresent(rebuild -> rebuilds.put(row.name(), rebuild));
            case LEASE ->
                read(row, Lease.class)
                        .ifPresent(lease -> (lease.isInForce(row.age()) ? leases : lapsedLeases).add(lease));
            case JOURNAL, DAY, MAPPING, SEARCH -> {}
        }
    }

    private void add(SharedJob job, RecordRow stored) {
        jobs.put(job.name(), job);
        RecordRow current = Kind.JOB.row(stored.name(), job);
        if (!current.body().equals(stored.body())) {
            upgrades.add(current);
        }
    }

    private void add(TableEntry entry) {

        if (Objects.equals(tableIds.get(entry.table()), entry.tableId())) {
            entries.put(entry.key(), entry);
        } else {
            dropped.add(entry.table());
        }
    }

    private <T> Optional<T> read(RecordRow row, Class<T> type) {
        Optional<T> value = row.read(type);
        if (value.isEmpty()) {
            diagnostics.add(
                    RecordCode.RECORD_DAMAGED.at(name.toString(), row.kind().word(), Texts.oneLine(row.name())));
        }
        return value;
    }

    Optional<TableEntry> entry(String table, Part part) {
        return Optional.ofNullable(tableIds.get(table)).map(id -> entries.get(TableEntry.key(id, part)));
    }

    /** The table's entry, if that job is its migration's. */
    Optional<TableEntry> entry(TablePlan table, Job job) throws MigrationException {
        Optional<TableEntry> entry = entry(table.name(), CopyKeys.part(job));
        return entry.isPresent()
                        && entry.get().origin().isOf(job, table.source().name())
                ? entry
                : Optional.empty();
    }

    /** Of these leases, the one on each table; of several, that with the lowest id. */
    static Map<String, Lease> byTable(Stream<Lease> leases) {
        Map<String, Lease> byTable = new HashMap<>();
        leases.forEach(lease -> lease.tables()
                .forEach(table -> byTable.merge(table, lease, BinaryOperator.minBy(Comparator.comparing(Lease::run)))));
        return byTable;
    }

    /** By table, the other runs that keep this one from loading it. */
    Map<String, Lease> rivalsOf(String run, Part part) {
        return byTable(leases.stream().filter(lease -> !lease.run().equals(run) && lease.excludes(part)));
    }
}
