package io.es2doris.core.copy;

import io.es2doris.core.compare.ChildComparison;
import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.Entry;
import io.es2doris.core.compare.EntryFile;
import io.es2doris.core.compare.NestedObjects;
import io.es2doris.core.compare.Repairs;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.repair.Removal;
import io.es2doris.core.repair.RepairCode;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Brings a child table up to its parent table, whose journal the caller holds. It never reads the source, so whatever
 * happens to the parent's rows, and whenever a run is killed, comparing the two tables sets the child right.
 */
final class ChildCopier implements AutoCloseable {
    private static final int ATTEMPTS = 3;

    @FunctionalInterface
    private interface Feed {
        void into(TaskGroup.ItemTask<List<Document>> pages, Progress progress) throws MigrationException;
    }

    private final ChildComparison comparison;
    private final RunContext context;
    private final TablePlan table;
    private final Ledger parent;
    private final Progress progress;
    private final Journal journal;
    private long reloaded;
    private long removed;

    ChildCopier(Comparison ofParent, Child child, Progress progress) throws MigrationException {
        comparison = new ChildComparison(ofParent, child);
        context = ofParent.context();
        table = child.table();
        parent = ofParent.ledger().orElseThrow();
        // The rows that a run is said to have loaded are the parent's.
        this.progress = Progress.of(progress::isCancelled, (name, event) -> {
            if (!(event instanceof Event.Loaded)) {
                progress.report(name, event);
            }
        });
        journal = Journal.open(comparison.folder(), false);
    }

    /** Follows the rows that the parent has been given since the last time. */
    void catchUp() throws MigrationException {
        finishPending();
        Optional<Long> reached = journal.ledger().mark(comparison.mark());
        if (!reached.equals(Optional.of(parent.nextBatch()))) {
            if (reached.isPresent() || !fillIfEmpty()) {
                try (Comparison.Outcome outcome =
                        reached.isPresent() && comparison.parent().table().has(Content.Meta.BATCH)
                                ? comparison.since(reached.get(), progress)
                                : comparison.run(Optional.of(journal), progress)) {
                    mend(outcome.repairs());
                }
            }
            noteReached();
        }
    }

    /** Compares all of it, mends what differs, and compares again. */
    Verification prove() throws MigrationException {
        finishPending();
        fillIfEmpty();
        for (int attempt = 1; ; attempt++) {
            try (Comparison.Outcome outcome = comparison.run(Optional.of(journal), progress)) {
                if (attempt > ATTEMPTS || !mend(outcome.repairs())) {
                    noteReached();
                    Verification found = outcome.verification();
                    Diagnostic repair =
                            RepairCode.TABLE_REPAIRED.at(table.name(), Texts.count(reloaded), Texts.count(removed));
                    return attempt == 1
                            ? found
                            : found.with(Map.of(), Lists.concat(found.diagnostics(), List.of(repair)));
                }
            }
        }
    }

    /** The values that its rows have rescued. */
    Counts rescues() {
        return new Counts(0, 0, 0, journal.ledger().tally().rescues());
    }

    /** Before anything is compared, so that no old row lands afterwards. */
    void finishPending() throws MigrationException {
        if (journal.isNew()) {
            journal.begin(JournalEntry.Began.of(
                    CopyKeys.part(context.job()), parent.terms().with(TableShapes.of(table))));
        } else if (!journal.ledger().pending().isEmpty()) {
            load((pages, reading) -> {});
        }
    }

    private void noteReached() throws MigrationException {
        journal.append(new JournalEntry.Scrolled(comparison.mark(), parent.nextBatch()));
    }

    /** In one pass over the parent. If that breaks off, a comparison finds the rest. */
    private boolean fillIfEmpty() throws MigrationException {
        if (comparison.hasRows(progress)) {
            return false;
        }
        progress.begin(Step.FILL_CHILD, table.name(), Progress.UNKNOWN);
        try {
            load(new NestedObjects(comparison.parent(), comparison.child(), progress)::readAll);
            return true;
        } catch (MigrationException e) {
            if (Sessions.judge(e) == Fault.LASTING) {
                throw e;
            }
            finishPending();
            return false;
        }
    }

    /** The new rows come first, so that readers never miss an object. Returns whether there was anything to do. */
    private boolean mend(Repairs repairs) throws MigrationException {
        NestedObjects objects = new NestedObjects(comparison.parent(), comparison.child(), progress);
        EntryFile stale = repairs.groups(Repairs.Kind.DELETED);
        if (repairs.count(Repairs.Kind.MEND) > 0) {
            load((pages, reading) -> {
                for (EntryFile groups = repairs.groups(Repairs.Kind.MEND); !groups.isEmpty(); ) {
                    List<Entry> group = groups.take(1).get(0);
                    for (Entry row : Lists.filter(group, entry -> !entry.isRow())) {
                        List<Document> documents = objects.of(row).documents();
                        pages.run(documents);
                        reloaded += documents.size();
                    }
                    stale.add(Lists.filter(group, Entry::isRow));
                }
            });
        }
        try (Removal removal = new Removal(context, table, progress)) {
            removal.removeAll(stale);
            removed += removal.finish();
        }
        return repairs.count(Repairs.Kind.MEND) + repairs.count(Repairs.Kind.DELETED) > 0;
    }

    private void load(Feed feed) throws MigrationException {
        TableSink sink = context.sink().open(table, progress);
        ValueLimits limits = context.sink().limits(table, progress);
        Batcher.Rules rules = Batcher.Rules.of(
                context, () -> new RowSpooler(table, limits, sink.format(), journal, Optional.empty(), any -> {}));
        try (TaskGroup tasks = new TaskGroup(progress)) {
            Loader loader = new Loader(journal, sink, context.job().value(CopyKeys.LOADERS), tasks, any -> {});
            loader.finishPending(table.name());
            try (Batcher pages = new Batcher(journal, loader, rules, "", tasks)) {
                feed.into(documents -> pages.add(Optional.empty(), documents, List.of()), tasks);
                pages.flush();
            }
        }
    }

    @Override
    public void close() {
        journal.close();
    }
}
