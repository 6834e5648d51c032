package io.es2doris.core.compare;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.RowStream;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/**
 * Reads a table through SQL, which shares nothing with the way its rows were loaded. Each query is one attempt.
 *
 * @param since the {@link System#nanoTime} before which all that it must show was committed
 * @param conditions that the rows of interest meet
 */
record StoredRows(
        Sessions sessions, TableRef table, TablePlan plan, Printing printing, long since, List<String> conditions) {
    private static final int IDS_PER_QUERY = 2500;

    @FunctionalInterface
    interface Sums {
        void accept(int bucket, long rows, long checksums);
    }

    static StoredRows of(RunContext context, TablePlan plan, Progress progress) throws MigrationException {
        Printing printing = Printing.of(context.sessions().version(progress));
        long part = CopyKeys.part(context.job()).ordinal();
        return new StoredRows(
                        context.sessions(), context.table(plan.name()), plan, printing, System.nanoTime(), List.of())
                .where(
                        part > 0 && plan.has(Content.Meta.BATCH)
                                ? DeleteRows.inBatches(part * BatchNumbers.PER_PART, (part + 1) * BatchNumbers.PER_PART)
                                : "");
    }

    /** @param condition empty for none */
    StoredRows where(String condition) {
        return condition.isEmpty()
                ? this
                : new StoredRows(sessions, table, plan, printing, since, Lists.concat(conditions, List.of(condition)));
    }

    private String from() {
        return " FROM " + table.sql() + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    private void query(String query, RowStream.Sink sink, Progress progress) throws MigrationException {
        sessions.once(
                session -> {
                    RowStream.read(session, query, sink, progress);
                    return true;
                },
                since,
                progress);
    }

    long count(Progress progress) throws MigrationException {
        return sums(List.of("COUNT(*)"), progress).get(0);
    }

    List<Long> sums(List<String> aggregates, Progress progress) throws MigrationException {
        List<Long> sums = new ArrayList<>();
        query(
                String.join(", ", aggregates) + from(),
                row -> {
                    for (int i = 1; i <= aggregates.size(); i++) {
                        sums.add(row.getLong(i));
                    }
                },
                progress);
        return sums;
    }

    SortedMap<String, Long> countByIndex(Progress progress) throws MigrationException {
        SortedMap<String, Long> counts = new TreeMap<>();
        query(
                Sql.name(Content.Meta.INDEX.columnName()) + ", COUNT(*)" + from() + " GROUP BY 1",
                row -> counts.put(Objects.requireNonNullElse(row.getString(1), ""), row.getLong(2)),
                progress);
        return counts;
    }

    void summarize(int buckets, Sums sink, Progress progress) throws MigrationException {
        query(
                RowChecksum.bucketSql(buckets) + ", COUNT(*), SUM(" + RowChecksum.sql(plan, printing) + ")" + from()
                        + " GROUP BY 1",
                row -> sink.accept(row.getInt(1), row.getLong(2), row.getLong(3)),
                progress);
    }

    /** With digests in place of their values. */
    void read(boolean checksums, TaskGroup.ItemTask<Entry> sink, Progress progress) throws MigrationException {
        read(new Entries(plan, printing, false), checksums, "", sink, progress);
    }

    void readValues(TaskGroup.ItemTask<Entry> sink, Progress progress) throws MigrationException {
        read(new Entries(plan, printing, true), false, "", sink, progress);
    }

    /** Any so many. */
    List<Entry> some(int most, Progress progress) throws MigrationException {
        List<Entry> rows = new ArrayList<>();
        read(new Entries(plan, printing, false), false, " LIMIT " + most, rows::add, progress);
        return rows;
    }

    /** With their values and checksums. */
    void find(Collection<String> ids, TaskGroup.ItemTask<Entry> sink, Progress progress) throws MigrationException {
        for (List<String> some : Lists.slices(ids, IDS_PER_QUERY)) {
            where(DeleteRows.idIn(some)).read(new Entries(plan, printing, true), true, "", sink, progress);
        }
    }

    private void read(
            Entries entries, boolean checksums, String limit, TaskGroup.ItemTask<Entry> sink, Progress progress)
            throws MigrationException {
        String checksum = checksums ? RowChecksum.sql(plan, printing) : "0";
        query(
                entries.selectList(any -> true) + ", " + checksum + from() + limit,
                row -> sink.run(entries.of(row)),
                progress);
    }

    /** Without their values. */
    void identities(TaskGroup.ItemTask<Entry> sink, Progress progress) throws MigrationException {
        Entries entries = new Entries(plan, printing, false);
        query(entries.selectList(any -> false) + ", 0" + from(), row -> sink.run(entries.of(row)), progress);
    }

    /** The digest of each row's key. */
    void keys(LongConsumer sink, Progress progress) throws MigrationException {
        Entries entries = new Entries(plan, printing, false);
        String keys = entries.selectList(column -> plan.layout().keys().contains(column.name()));
        query(keys + from(), row -> sink.accept(entries.keyOf(row)), progress);
    }
}
