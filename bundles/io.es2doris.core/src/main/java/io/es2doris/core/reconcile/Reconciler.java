package io.es2doris.core.reconcile;

import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.RowStream;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.source.Identity;
import io.es2doris.core.source.Lookup;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Marks;
import io.es2doris.core.state.RowMark;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One search for the rows that a copy loaded and whose documents have gone; {@link #remove} then deletes just those. Ids
 * wait on disk. Without a sequence column, nothing may load the table meanwhile.
 */
final class Reconciler implements AutoCloseable {
    private static final int ROWS_IN_MEMORY = 20_000;
    private static final int IDS_PER_STATEMENT = 1000;
    /** Each is a term of an OR, and Doris 2.1 plans those by recursion. */
    private static final int VERSIONS_PER_STATEMENT = 200;

    private static final int NAMES_SHOWN = 5;

    private final RunContext context;
    private final TableRef table;
    private final TablePlan plan;
    private final Lookup lookup;

    private final String onlyIndex;
    private final List<Content.Meta> columns;
    private final Spill doomed = new Spill();
    private final Set<String> examples = new LinkedHashSet<>();
    private final Map<String, Long> retired = new TreeMap<>();
    private final Set<String> otherExamples = new LinkedHashSet<>();
    private Ledger ledger;
    private long others;
    private long rows;
    private long gone;
    private long filteredOut;

    private long removed;

    /** The copy's journal may be in use. */
    Reconciler(RunContext context, TablePlan plan, Lookup lookup) throws MigrationException {
        this.context = context;
        this.plan = plan;
        this.lookup = lookup;

        ledger = ledger(context, plan);
        onlyIndex = ledger.indices().keySet().stream().findFirst().orElse("");
        table = context.table(plan.name());
        columns = Stream.of(
                        Content.Meta.ID,
                        Content.Meta.INDEX,
                        Content.Meta.ROUTING,
                        Content.Meta.TYPE,
                        Content.Meta.SEQ_NO,
                        Content.Meta.BATCH)
                .filter(plan::has)
                .toList();
    }

    static Ledger ledger(RunContext context, TablePlan table) throws MigrationException {
        return context.state()
                .ledger(table.name())
                .orElseThrow(() -> ReconcileCode.RECONCILE_NEEDS_JOURNAL.failure(table.name()));
    }

    /**
     * For a journal from before marks were kept: marks the rows that are a version which the source still shows. A
     * number that was read proves nothing of the others, since another writer's row can carry one that an update freed.
     */
    void markEarlierRows(Marks marks, Progress progress) throws MigrationException {
        RowMark mark = RowMark.of(plan);
        try (Spill listed = new Spill()) {
            progress.begin(Step.LIST_ROWS, plan.name(), Progress.UNKNOWN);
            list("", listed, progress);
            while (!listed.isEmpty()) {
                List<StoredRow> some = StoredRow.take(listed, ROWS_IN_MEMORY);
                marks.add(current(some, progress).stream()
                        .mapToLong(row -> row.mark(mark))
                        .toArray());
            }
        }
    }

    private List<StoredRow> current(List<StoredRow> some, Progress progress) throws MigrationException {
        Map<String, Set<String>> versions = lookup.versions(
                some.stream()
                        .map(row -> row.document().id())
                        .filter(id -> !id.isEmpty())
                        .distinct()
                        .toList(),
                progress);
        return Lists.filter(some, row -> versions.getOrDefault(row.document().id(), Set.of()).stream()
                .anyMatch(version -> plan.has(Content.Meta.SEQ_NO)
                        ? version.equals(row.document() + row.seqNo())
                        : version.startsWith(row.document().toString())));
    }

    void findAll(Progress progress) throws MigrationException {
        try (Spill listed = new Spill()) {
            progress.begin(Step.LIST_ROWS, plan.name(), Progress.UNKNOWN);
            list("", listed, progress);
            progress.begin(Step.LOOK_UP, plan.name(), rows);
            check(listed, id -> {}, progress);
        }
    }

    /** Returns the ids of rows that rightly stay though no search shows their documents. */
    Set<String> findAmong(Collection<String> ids, Progress progress) throws MigrationException {
        Set<String> staying = new HashSet<>();
        try (Spill listed = new Spill()) {
            for (List<String> some : Lists.slices(ids, IDS_PER_STATEMENT)) {
                list(" WHERE " + DeleteRows.idIn(some), listed, progress);
            }
            check(listed, staying::add, progress);
        }
        return staying;
    }

    private void list(String condition, Spill listed, Progress progress) throws MigrationException {
        String names = Sql.names(Lists.map(columns, Content.Meta::columnName));

        String query = names + " FROM " + table.sql() + condition;
        RowStream.Sink sink = result -> {
            row(result).addTo(listed);
            rows++;
        };
        Sessions.Work<Boolean> read = session -> {
            RowStream.read(session, query, sink, progress);
            return true;
        };
        context.sessions().once(read, progress);
    }

    private StoredRow row(ResultSet result) throws SQLException {
        return new StoredRow(
                new Identity(
                        columns.contains(Content.Meta.INDEX) ? text(result, Content.Meta.INDEX) : onlyIndex,
                        text(result, Content.Meta.ID),
                        text(result, Content.Meta.ROUTING),
                        text(result, Content.Meta.TYPE)),
                text(result, Content.Meta.SEQ_NO),
                text(result, Content.Meta.BATCH));
    }

    private String text(ResultSet result, Content.Meta column) throws SQLException {
        int place = columns.indexOf(column);
        return place < 0 ? "" : Objects.requireNonNullElse(result.getString(place + 1), "");
    }

    private void check(Spill listed, Consumer<String> staying, Progress progress) throws MigrationException {
        OwnRows own = new OwnRows(plan);
        try (Spill deleted = new Spill();
                Spill filtered = new Spill()) {
            while (!listed.isEmpty()) {
                Map<String, List<StoredRow>> byIndex = StoredRow.take(listed, ROWS_IN_MEMORY).stream()
                        .collect(Collectors.groupingBy(row -> row.document().index()));
                for (Map.Entry<String, List<StoredRow>> index : byIndex.entrySet()) {
                    Map<Identity, Lookup.Fate> fates = lookup.absent(
                            index.getKey(),
                            index.getValue().stream()
                                    .filter(this::mayBeOwn)
                                    .map(StoredRow::document)
                                    .distinct()
                                    .toList(),
                            progress);
                    for (StoredRow row : index.getValue()) {
                        Lookup.Fate fate = fates.get(row.document());
                        if (!mayBeOwn(row)) {
                            leave(row);
                        } else if (fate == Lookup.Fate.DELETED || fate == Lookup.Fate.FILTERED_OUT) {
                            own.ask(row);
                            row.addTo(fate == Lookup.Fate.DELETED ? deleted : filtered);
                        } else if (fate != null) {
                            keep(row, fate, staying);
                        }
                    }
                    progress.advance(index.getValue().size());
                }
            }
            ledger = ledger(context, plan);
            Predicate<StoredRow> isOwn =
                    own.answer(ledger, new Marks(context.state().journal(plan.name())), progress);
            gone += doom(deleted, isOwn);
            filteredOut += doom(filtered, isOwn);
        }
    }

    /** The cluster cannot be asked about a row that lacks what every document has. */
    private boolean mayBeOwn(StoredRow row) {
        return !row.document().id().isEmpty()
                && !(plan.has(Content.Meta.SEQ_NO) && row.seqNo().isEmpty())
                && !(plan.has(Content.Meta.BATCH) && row.batch().isEmpty());
    }

    private void keep(StoredRow row, Lookup.Fate fate, Consumer<String> staying) {
        if (fate == Lookup.Fate.RETIRED
                && !ledger.indices().containsKey(row.document().index())) {
            leave(row);
            return;
        } else if (fate == Lookup.Fate.RETIRED) {
            retired.merge(row.document().index(), 1L, Long::sum);
        }
        staying.accept(row.document().id());
    }

    /** Returns how many were the copy's own. */
    private long doom(Spill absent, Predicate<StoredRow> isOwn) throws MigrationException {
        long count = 0;
        while (!absent.isEmpty()) {
            for (StoredRow row : StoredRow.take(absent, ROWS_IN_MEMORY)) {
                if (isOwn.test(row)) {
                    row.addTo(doomed);
                    name(row, examples);
                    count++;
                } else {
                    leave(row);
                }
            }
        }
        return count;
    }

    private void leave(StoredRow row) {
        others++;
        name(row, otherExamples);
    }

    private static void name(StoredRow row, Set<String> names) {
        if (names.size() < NAMES_SHOWN) {
            names.add(Texts.oneLine(row.document().id()));
        }
    }

    /** Deletes the rows that were found. */
    void remove(Progress progress) throws MigrationException {
        if (!doomed.isEmpty()) {
            long due = result().deleted();
            progress.begin(Step.REMOVE, plan.name(), due);
        }
        while (!doomed.isEmpty()) {
            List<StoredRow> some = StoredRow.take(doomed, ROWS_IN_MEMORY);
            if (plan.has(Content.Meta.SEQ_NO)) {
                for (List<StoredRow> slice : Lists.slices(some, VERSIONS_PER_STATEMENT)) {
                    List<Map<Content.Meta, String>> versions = Lists.map(slice, row -> row.values(columns));
                    delete(DeleteRows.versions(table, versions), slice.size(), progress);
                }
            } else {
                removeByIds(some, progress);
            }
        }
    }

    private void removeByIds(List<StoredRow> some, Progress progress) throws MigrationException {
        List<Content.Meta> besideId = columns.subList(1, columns.size());
        // Another writer's row may have the same id.
        String own =
                plan.has(Content.Meta.BATCH) ? DeleteRows.andInBatches(ledger.firstBatch(), ledger.nextBatch()) : "";
        Map<Map<Content.Meta, String>, List<String>> groups = some.stream()
                .collect(Collectors.groupingBy(
                        row -> row.values(besideId),
                        Collectors.mapping(row -> row.document().id(), Collectors.toList())));
        for (Map.Entry<Map<Content.Meta, String>, List<String>> group : groups.entrySet()) {
            for (List<String> ids : Lists.slices(group.getValue(), IDS_PER_STATEMENT)) {
                delete(DeleteRows.withIds(table, group.getKey(), ids) + own, ids.size(), progress);
            }
        }
    }

    private void delete(String statement, int count, Progress progress) throws MigrationException {
        context.sessions().delete(statement, progress);
        removed += count;
        progress.advance(count);
    }

    /** So far. */
    Reconciliation result() {
        List<Diagnostic> diagnostics = new ArrayList<>();
        long due = gone + filteredOut - removed;
        if (due > 0) {
            diagnostics.add(ReconcileCode.ROWS_OUTLIVE_DOCUMENTS.at(
                    table.toString(), Texts.count(due), String.join(", ", examples)));
        }
        if (others > 0) {
            boolean unmarked = ledger.hasRun(Ledger.UNMARKED) && !plan.has(Content.Meta.BATCH);
            diagnostics.add((unmarked ? ReconcileCode.UNMARKED_ROWS_KEPT : ReconcileCode.RECONCILE_SHARED_TABLE)
                    .at(table.toString(), Texts.count(others), String.join(", ", otherExamples)));
        }
        List<String> keys = plan.layout().keys();
        if (removed > 0 && plan.layout().model() == Model.UNIQUE && !keys.contains(Content.Meta.ID.columnName())) {
            diagnostics.add(ReconcileCode.SHARED_ROWS_REMOVED.at(table.toString(), String.join(", ", keys)));
        }
        if (!retired.isEmpty()) {
            long kept = retired.values().stream().mapToLong(Long::longValue).sum();
            diagnostics.add(ReconcileCode.RETIRED_ROWS_KEPT.at(
                    table.toString(), Texts.count(kept), Texts.list(retired.keySet(), NAMES_SHOWN)));
        }
        return new Reconciliation(table, rows, gone, filteredOut, removed, diagnostics);
    }

    @Override
    public void close() throws MigrationException {
        doomed.close();
    }
}
