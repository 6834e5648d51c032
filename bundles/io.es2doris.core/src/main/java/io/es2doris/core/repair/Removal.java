package io.es2doris.core.repair;

import io.es2doris.core.compare.Entry;
import io.es2doris.core.compare.EntryFile;
import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.source.Identity;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Deletes just the rows that it is given, and no version of them that has arrived since. */
public final class Removal implements AutoCloseable {
    private static final int IDS_PER_STATEMENT = 1000;
    /** Each is a term of an OR, and Doris 2.1 plans those by recursion. */
    private static final int VERSIONS_PER_STATEMENT = 200;

    private static final int ROWS_AT_ONCE = 20_000;

    private final RunContext context;
    private final TablePlan plan;
    private final TableRef table;
    private final Progress progress;
    /** Of indices that have left the source. They wait, since all of one can go by a single statement. */
    private final Map<String, EntryFile> departed = new TreeMap<>();

    private final Map<String, Long> departedCounts = new HashMap<>();
    private long removed;

    public Removal(RunContext context, TablePlan plan, Progress progress) {
        this.context = context;
        this.plan = plan;
        this.progress = progress;
        table = context.table(plan.name());
    }

    /** All the rows of these groups. */
    public void removeAll(EntryFile groups) throws MigrationException {
        while (!groups.isEmpty()) {
            remove(groups.take(ROWS_AT_ONCE).stream().flatMap(List::stream).toList());
        }
    }

    void remove(List<Entry> rows) throws MigrationException {
        Set<String> live = Set.copyOf(plan.source().indices());
        List<Entry> now = new ArrayList<>();
        for (Entry row : rows) {
            String index = row.identity().index();
            if (plan.has(Meta.INDEX) && context.source().isLive() && !live.contains(index)) {
                departed.computeIfAbsent(index, any -> new EntryFile()).add(List.of(row));
                departedCounts.merge(index, 1L, Long::sum);
            } else {
                now.add(row);
            }
        }
        delete(now);
    }

    /** Returns how many rows have gone in all. */
    public long finish() throws MigrationException {
        for (Map.Entry<String, EntryFile> index : departed.entrySet()) {
            String where = " WHERE " + Sql.name(Meta.INDEX.columnName()) + " = " + Sql.literal(index.getKey());
            long count = departedCounts.getOrDefault(index.getKey(), 0L);
            if (context.sessions().count(table, where, progress) == count) {
                run(DeleteRows.ofIndex(table, index.getKey()), count);
                continue;
            }
            while (!index.getValue().isEmpty()) {
                delete(Lists.map(index.getValue().take(ROWS_AT_ONCE), group -> group.get(0)));
            }
        }
        return removed;
    }

    private void delete(List<Entry> rows) throws MigrationException {
        Map<Boolean, List<Entry>> versioned = rows.stream()
                .collect(Collectors.partitioningBy(row -> row.batch() == Entry.NONE && row.number() != Entry.NONE));
        for (List<Entry> some : Lists.slices(versioned.getOrDefault(true, List.of()), VERSIONS_PER_STATEMENT)) {
            run(DeleteRows.versions(table, Lists.map(some, row -> values(row, Meta.ID, Meta.SEQ_NO))), some.size());
        }
        Collection<List<Entry>> alike = versioned.getOrDefault(false, List.of()).stream()
                .collect(Collectors.groupingBy(row -> List.of(values(row), BatchNumbers.journal(row.batch()))))
                .values();
        for (List<Entry> group : alike) {
            for (List<Entry> some : Lists.slices(group, IDS_PER_STATEMENT)) {
                LongSummaryStatistics batches =
                        some.stream().mapToLong(Entry::batch).summaryStatistics();
                String statement = DeleteRows.withIds(table, values(some.get(0)), Lists.map(some, row -> row.identity()
                        .id()));
                run(
                        batches.getMin() == Entry.NONE
                                ? statement
                                : statement + " AND " + DeleteRows.inBatches(batches.getMin(), batches.getMax() + 1),
                        some.size());
            }
        }
    }

    /** Of its index, routing and type, and of these further columns, those that the table has. */
    private Map<Meta, String> values(Entry row, Meta... more) {
        Identity identity = row.identity();
        Map<Meta, String> values = new HashMap<>(
                Map.of(Meta.INDEX, identity.index(), Meta.ROUTING, identity.routing(), Meta.TYPE, identity.type()));
        Stream.of(more)
                .forEach(meta -> values.put(meta, meta == Meta.ID ? identity.id() : String.valueOf(row.number())));
        values.keySet().removeIf(meta -> !plan.has(meta));
        return values;
    }

    private void run(String statement, long rows) throws MigrationException {
        context.sink().guard().requireHeld(plan, progress);
        context.sessions().delete(statement, progress);
        removed += rows;
    }

    @Override
    public void close() throws MigrationException {
        for (EntryFile file : departed.values()) {
            file.close();
        }
    }
}
