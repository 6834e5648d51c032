package io.es2doris.core.copy;

import io.es2doris.core.copy.journal.Batch;
import io.es2doris.core.copy.journal.Entry;
import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.Pending;
import io.es2doris.core.copy.load.Destination;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.copy.pace.Crew;
import io.es2doris.core.copy.reconcile.RowMark;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** One run of documents into one table. Readers spool batches while loaders deliver the ones before. */
public final class Round {
    /** Spooled beyond those being loaded; readers then wait, which bounds the disk. */
    private static final int BATCHES_WAITING = 2;

    private static final int IDS_NAMED = 5;

    private final Journal journal;
    private final TablePlan plan;
    private final Destination destination;
    private final CopyOptions options;
    private final Progress progress;
    private final RowMark mark;
    private final Crew crew;
    private final Semaphore loaders;
    private final Semaphore spooled;
    private final Set<String> rescuedIds = ConcurrentHashMap.newKeySet();
    private final Set<Diagnostic> diagnostics = Collections.synchronizedSet(new LinkedHashSet<>());

    public Round(Journal journal, TablePlan plan, Destination destination, CopyOptions options, Progress progress) {
        this.journal = journal;
        this.plan = plan;
        this.destination = destination;
        this.options = options;
        this.progress = progress;
        mark = RowMark.of(plan);
        crew = new Crew(progress);
        loaders = new Semaphore(options.loaders(), true);
        spooled = new Semaphore(options.loaders() + BATCHES_WAITING, true);
    }

    /** Finishes what an earlier run left, then copies the feed. Returns what the feed does; no thread outlives it. */
    public long run(Feed feed) throws MigrationException {
        try (crew) {
            finishPending();
            return feed.pour(this);
        }
    }

    /** Before anything is read, so that no old row lands on a newer one. */
    private void finishPending() throws MigrationException {
        List<Pending> pending = journal.ledger().pending();
        if (!pending.isEmpty()) {
            progress.begin(Texts.beside(Round.class).get("step.pending", plan.name()), pending.size());
        }
        crew.forEach("loader", options.loaders(), pending, batch -> {
            long number = batch.batch().number();
            if (canDeliver(batch)) {
                deliver(number);
            } else {
                destination.withdraw(batch, crew);
                journal.spool().dropRejects(List.of(number));
                journal.commit(new Entry.Dropped(number));
                journal.spool().delete(number);
            }
            progress.advance(1);
        });
    }

    /** Not if a power cut took its files, or if it needs a Stream Load that can no longer be reached. */
    private boolean canDeliver(Pending pending) {
        Batch batch = pending.batch();
        boolean stranded = destination.form() == Destination.Form.TUPLES
                && pending.start() < batch.lines().bytes();
        return pending.start() == batch.bytes() || (!stranded && journal.spool().isIntact(batch));
    }

    void ship(Batch batch, Runnable whenSettled) throws MigrationException {
        journal.append(new Entry.Spooled(batch));
        Backoff.acquire(spooled, 1, crew);
        crew.start("loader", () -> {
            Backoff.acquire(loaders, 1, crew);
            deliver(batch.number());
            loaders.release();
            spooled.release();
            whenSettled.run();
        });
    }

    private void deliver(long batch) throws MigrationException {
        destination.deliver(batch, journal, crew);
        if (journal.ledger().pending(batch).batch().tally().rejected() > 0) {
            // Kept rejects outlive a crash, so the journal must know their batch by then.
            journal.sync();
            journal.spool().keepRejects(batch);
        }
        journal.append(new Entry.Settled(batch));
        journal.spool().delete(batch);
    }

    /** Takes back the settled batches of a scroll that did not reach its end. */
    void rewind(String slice) throws MigrationException {
        List<Long> batches = journal.ledger().batchesOf(slice);
        if (!batches.isEmpty()) {
            journal.sync();
            destination.remove(batches, crew);
            journal.spool().dropRejects(batches);
            journal.commit(new Entry.Rewound(slice));
        }
    }

    /** Before their rows are sent, so that a search for deleted documents can tell them from another writer's. */
    void mark(List<Document> documents) throws MigrationException {
        if (!plan.has(Content.Meta.BATCH) && destination.form() != Destination.Form.FILE_LINES) {
            journal.marks().add(documents.stream().mapToLong(mark::of).toArray());
        }
    }

    RowSpooler newSpooler() {
        return new RowSpooler(plan, options.limits(), destination.form(), this::nameRescued);
    }

    private void nameRescued(Document document) {
        if (rescuedIds.size() < IDS_NAMED) {
            rescuedIds.add(Texts.oneLine(document.id()));
        }
    }

    Meter meter(long units) {
        return new Meter(progress, plan.name(), units);
    }

    void begin(String step) {
        progress.begin(step, Progress.UNKNOWN);
    }

    void report(Diagnostic diagnostic) {
        diagnostics.add(diagnostic);
    }

    /** Notes and warnings, also after a failure. */
    public List<Diagnostic> diagnostics() {
        List<Diagnostic> all = new ArrayList<>(diagnostics);
        if (!rescuedIds.isEmpty()) {
            all.add(CopyCode.RESCUED_DOCUMENTS.at(plan.name(), String.join(", ", new TreeSet<>(rescuedIds))));
        }
        return all;
    }

    Destination destination() {
        return destination;
    }

    Journal journal() {
        return journal;
    }

    TablePlan plan() {
        return plan;
    }

    CopyOptions options() {
        return options;
    }

    Crew crew() {
        return crew;
    }
}
