package io.es2doris.core.copy;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.reconcile.Reconcile;
import io.es2doris.core.reconcile.ReconcileCode;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.sink.BatchNumbers;
import io.es2doris.core.sink.RowSink;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.state.CopyTerms;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.state.Terms;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies one table, in rounds. It holds the table's journal while it is open. */
public final class TableCopier implements AutoCloseable {
    /** A full round goes back twice for what was written meanwhile. */
    public static final int PASSES = 3;

    private final RunContext context;
    private final Job job;
    private final RowSink sink;
    private final TableRef name;
    private final boolean first;
    private final boolean live;
    private final TableFindings findings;
    private Terms terms;
    private TablePlan plan;
    private CopiedTable.Status status = CopiedTable.Status.NOT_RUN;
    private @Nullable Journal journal;
    private @Nullable TableSink rows;
    private @Nullable Ledger ledger;
    private long loadedBefore;
    /** How many newer documents the source held when it was last read. */
    private long behind;
    /** The rejects that the verification no longer found at the source. Following may add others after it. */
    private long rejectsMended;

    private int sharers = 1;
    private boolean catchingUp;
    private Optional<Verification> verification = Optional.empty();
    private Duration elapsed = Duration.ZERO;

    /** @param first whether it is the first of the job's tables, or is copied by itself */
    public TableCopier(RunContext context, TablePlan plan, boolean first, Progress progress) throws MigrationException {
        this.context = context;
        this.plan = plan;
        this.first = first;
        job = context.job();
        sink = context.sink();
        live = context.source().isLive();
        name = sink.name(plan.name());
        terms = CopyTerms.of(job, context.source(), plan);
        findings = new TableFindings(name, sink.rejects(plan.name()), context.clock());
        findings.add(plan.diagnostics(), progress);
    }

    public TablePlan plan() {
        return plan;
    }

    boolean isDone() {
        return status == CopiedTable.Status.DONE;
    }

    /** How many tables divide the job's readers and loaders from now on; no more than there are of either. */
    void shareAmong(int tables) {
        sharers = tables;
    }

    private int readers() {
        return CopyKeys.readers(job) / sharers;
    }

    /** Before the table is created: settles its columns, and refuses what the journal cannot go on with. */
    public void admit(Progress progress) throws MigrationException {
        CopyRules.check(job, plan);
        if (plan.source().mappings().stream()
                .allMatch(mapping -> Diagnostic.any(mapping.diagnostics(), ClusterCode.INDEX_CLOSED))) {
            throw CopyCode.CLOSED_INDEX_NOT_COPIED.failure(plan.source().name());
        }
        boolean restart = job.isOn(CopyKeys.RESTART);
        Optional<Ledger> earlier = restart ? Optional.empty() : context.state().ledger(plan.name());
        if (earlier.isPresent() && goesOn(earlier.get(), progress)) {
            ledger = earlier.get();
            loadedBefore = ledger.tally().loaded();
            plan = CopyTerms.resume(context.source(), plan, ledger.terms(), terms);
            sink.requireRows(plan, ledger, progress);
            return;
        }
        if (!restart) {
            keepEmptyTable(earlier, progress);
            sink.requireNoOtherCopy(plan);
        }
        // Early, so that a refused restart keeps its journal, and a refused table its definition.
        if ((restart || sink.overwritesDefinitions()) && !job.has(CopyKeys.SQL_BEFORE)) {
            requireEmpty(progress);
        }
    }

    private boolean goesOn(Ledger earlier, Progress progress) throws MigrationException {
        return earlier.hasBatches() && !sink.startsOver(plan, progress);
    }

    /** A copy that found no documents binds the next to nothing, but its table is there and keeps its columns. */
    private void keepEmptyTable(Optional<Ledger> earlier, Progress progress) throws MigrationException {
        Optional<Terms> before = earlier.filter(Ledger::isComplete)
                .map(Ledger::terms)
                .filter(old ->
                        old.source().equals(terms.source()) && old.settings().equals(terms.settings()));
        if (before.isPresent() && !job.isOn(JobKeys.ALTER) && sink.exists(plan, progress)) {
            plan = TableShapes.pin(plan, before.get().table());
            terms = terms.with(before.get().table());
        }
    }

    private void requireEmpty(Progress progress) throws MigrationException {
        if (!job.isOn(CopyKeys.APPEND) && sink.holdsRows(plan, progress)) {
            throw CopyCode.TABLE_NOT_EMPTY.failure(name.toString());
        }
    }

    /** Takes the journal and tries the route. The prelude runs if nothing has been loaded yet. */
    public void open(TaskGroup.ItemTask<Journal> prelude, Progress progress) throws MigrationException {
        Journal opened = Journal.open(context.state().journal(plan.name()), job.isOn(CopyKeys.RESTART));
        journal = opened;
        if (!opened.isNew() && goesOn(opened.ledger(), progress)) {
            plan = CopyTerms.resume(context.source(), plan, opened.ledger().terms(), terms);
        } else {
            Random random = new SecureRandom();
            String id = HexFormat.of().toHexDigits(random.nextLong()).substring(4);
            opened.begin(new JournalEntry.Began(
                    id, BatchNumbers.first(CopyKeys.part(job).ordinal(), random), terms));
        }
        ledger = opened.ledger();
        loadedBefore = ledger.tally().loaded();
        findings.startFrom(ledger.tally());
        catchingUp = (ledger.hasBatches() || job.isOn(CopyKeys.FOLLOW)) && live;
        rows = sink.open(plan, progress);
        if (!ledger.hasBatches()) {
            prelude.run(opened);
            requireEmpty(progress);
            if (job.isOn(CopyKeys.APPEND)) {
                opened.append(new JournalEntry.Ran(Ledger.APPENDED));
            }
        }
        if (Reconcile.appliesTo(context) && reconcile().lacksMarks(opened.ledger())) {
            // First the batches that it spooled, whose rows have no marks either.
            inRound(nothing -> {}, progress);
            reconcile().markEarlierRows(opened, progress);
        }
    }

    /** Takes the source as it is now, with any new indices and fields; the columns stay. */
    public void refresh(TablePlan today) throws MigrationException {
        plan = TableShapes.pin(today, journal().ledger().terms().table());
        CopyRules.check(job, plan);
    }

    /** Copies what the journal has not seen, and returns how many documents that was. */
    public long round(int passes, Progress progress) throws MigrationException {
        long start = context.clock().nanos();
        Counts before = journal().ledger().tally();
        if (job.isOn(CutoverKeys.ADD_COLUMNS)) {
            addColumns(progress);
        }
        try {
            read(passes, progress);
        } finally {
            elapsed = elapsed.plus(context.clock().since(start));
        }
        findings.count(journal(), progress);
        journal().commit(new JournalEntry.Ran(Ledger.COMPLETE));
        Counts brought = journal().ledger().tally().minus(before);
        // Following would otherwise fill the log with a line for each idle table.
        if (brought.read() > 0 || !isDone()) {
            progress.report(new Event.RoundEnded(
                    brought.read(), brought.rejected(), behind, context.clock().since(start)));
        }
        status = CopiedTable.Status.DONE;
        return brought.read();
    }

    private void addColumns(Progress progress) throws MigrationException {
        // Batches that an earlier run spooled were written for the old columns.
        inRound(nothing -> {}, progress);
        TablePlan wider =
                new NewColumns(context, journal(), plan).add(found -> report(List.of(found), progress), progress);
        if (!wider.equals(plan)) {
            plan = wider;
            rows = sink.open(plan, progress);
        }
    }

    private void read(int passes, Progress progress) throws MigrationException {
        // First rounds share the run's start, so that many tables wait for a refresh once between them.
        long start = status == CopiedTable.Status.NOT_RUN
                ? context.start()
                : context.clock().nanos();
        boolean appendOnly = plan.layout().model() == Model.DUPLICATE;

        ReadRequest request = new ReadRequest(
                plan.source(), plan.name(), appendOnly, plan.has(Content.Meta.INDEX), readers(), passes, start, first);
        inRound(round -> behind = context.source().read(request, round), progress);
    }

    /** Once what an earlier run left has been finished. No thread outlives it. */
    private void inRound(TaskGroup.ItemTask<Intake> reading, Progress progress) throws MigrationException {
        Journal held = journal();
        TableSink table = Objects.requireNonNull(rows);
        ValueLimits limits = sink.limits(plan, progress);
        Supplier<RowSpooler> spoolers =
                () -> new RowSpooler(plan, limits, table.format(), held.marks(), findings::rescued);
        Batcher.Rules rules = new Batcher.Rules(
                job.value(CopyKeys.BATCH_ROWS), (long) job.value(CopyKeys.BATCH_MB) << 20, spoolers, context.clock());
        int loaders = job.value(CopyKeys.LOADERS) / sharers;
        try (TaskGroup tasks = new TaskGroup(progress)) {
            Loader loader = new Loader(held, table, loaders, tasks, batch -> findings.afterBatch(batch, held, tasks));
            loader.finishPending(plan.name());
            reading.run(new Round(held, table, loader, rules, tasks, found -> report(List.of(found), tasks)));
        }
    }

    public Reconcile reconcile() {
        return new Reconcile(context, plan);
    }

    public Comparison comparison() {
        return new Comparison(context, plan, Optional.of(journal().ledger()), readers());
    }

    /** Of a source that can delete documents. */
    public void removeDeleted(Progress progress) throws MigrationException {
        if (Reconcile.appliesTo(context)) {
            report(reconcile().removeAll(progress), progress);
        }
    }

    void verify(Progress progress) throws MigrationException {
        if (behind > 0 && !job.isOn(CopyKeys.FOLLOW)) {
            report(List.of(CopyCode.SOURCE_STILL_WRITTEN.at(name.toString(), Texts.count(behind))), progress);
        }
        if (sink.isReadable()) {
            report(job.isOn(CopyKeys.VERIFY) ? verdict(progress) : comparison().collapsed(progress), progress);
        }
    }

    private List<Diagnostic> verdict(Progress progress) throws MigrationException {
        Verification found = behind > 0
                ? comparison().unchangedDocuments(progress)
                : comparison().wholeSource(progress);
        if (behind == 0 && !found.passed()) {
            read(0, progress);
            found = behind > 0 ? comparison().unchangedDocuments(progress) : found;
        }
        verification = Optional.of(found);
        rejectsMended =
                live && found.rejected() == 0 ? journal().ledger().tally().rejected() : 0;
        List<Diagnostic> verdict = behind > 0
                ? CopyVerdict.ofUnchangedDocuments(found, plan)
                : CopyVerdict.ofWholeSource(found, plan, catchingUp);
        status = Severity.worstOf(verdict) == Severity.ERROR ? CopiedTable.Status.FAILED : status;
        progress.report(found.verdict(found.passed()));
        // After --deletes, the rows that are left over have been explained already.
        boolean explained =
                findings.has(ReconcileCode.RECONCILE_SHARED_TABLE) || findings.has(ReconcileCode.UNMARKED_ROWS_KEPT);
        return Lists.filter(verdict, said -> !explained || said.code() != CopyCode.DELETES_NOT_COPIED);
    }

    /** Whether it is done, and no verification has left that in doubt. */
    boolean isConfirmed() {
        return isDone()
                && verification.map(found -> found.passed() && behind == 0).orElse(true);
    }

    void report(List<Diagnostic> more, Progress progress) {
        findings.add(more, progress);
    }

    public void fail(Diagnostic cause, Progress progress) {
        status = cause.code() == GeneralCode.CANCELLED ? CopiedTable.Status.CANCELLED : CopiedTable.Status.FAILED;
        report(List.of(cause), progress);
        try {
            if (ledger != null && journal != null) {
                findings.count(journal, progress);
            }
        } catch (MigrationException e) {
            report(List.of(e.diagnostic()), progress);
        }
    }

    public CopiedTable result() {
        Counts counts = ledger == null ? Counts.ZERO : ledger.tally();
        boolean mended = isConfirmed() && counts.rejected() <= rejectsMended;
        return new CopiedTable(
                name,
                status,
                counts.read(),
                counts.loaded(),
                counts.rejected(),
                Math.max(0, counts.loaded() - loadedBefore),
                elapsed,
                counts.rescued().byField(),
                findings.rejectsFile(),
                verification,
                findings.all(counts, mended));
    }

    Journal journal() {
        return Objects.requireNonNull(journal, "an open table");
    }

    @Override
    public void close() {
        if (journal != null) {
            journal.close();
            journal = null;
        }
    }
}
