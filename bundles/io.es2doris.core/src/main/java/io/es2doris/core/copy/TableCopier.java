package io.es2doris.core.copy;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.Entry;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.sink.RowSink;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.CopyTerms;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.RepairState;
import io.es2doris.core.state.Spool;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies one table, in rounds. It holds the table's journal while it is open. */
public final class TableCopier implements AutoCloseable {
    /** A full round goes back twice for what was written meanwhile. */
    public static final int PASSES = 3;

    /** More than a lost journal may have had on their way. */
    private static final long BATCHES_IN_FLIGHT = 1000;

    final RunContext context;
    final Job job;
    final TableFindings findings;
    final Watch watch;

    private final RowSink sink;
    private final TableRef name;
    private final boolean first;
    private final Map<String, Counts> rescuesOfChildren = new HashMap<>();
    private TablePlan plan;
    private CopiedTable.Status status = CopiedTable.Status.NOT_RUN;
    private @Nullable Admission admission;
    private @Nullable Journal journal;
    private @Nullable TableSink rows;
    private @Nullable Ledger ledger;
    private Optional<RowSpooler.Proving> proving = Optional.empty();
    private Counts before = Counts.ZERO;
    private long firstBatchOfRun;
    private long behind;

    private int sharers = 1;
    private Duration elapsed = Duration.ZERO;

    /** @param first whether it is the first of the job's tables, or is copied by itself */
    public TableCopier(RunContext context, TablePlan plan, boolean first, Progress progress) throws MigrationException {
        this.context = context;
        this.plan = plan;
        this.first = first;
        job = context.job().forIndex(plan.source().name());
        sink = context.sink();
        name = sink.name(plan.name());
        watch = new Watch(context.clock(), context.start());
        findings = new TableFindings(name, context.source().isLive(), context.clock());
        findings.add(plan.diagnostics(), progress);
    }

    public TablePlan plan() {
        return plan;
    }

    /** Whether it has been read to its end, and can go on, whatever its verdict. */
    boolean hasCaughtUp() {
        return status == CopiedTable.Status.DONE;
    }

    /** How many tables divide the job's readers from now on; no more than there are of those. */
    void shareAmong(int tables) {
        sharers = tables;
    }

    private int readers() {
        return CopyKeys.readers(job) / sharers;
    }

    /**
     * Before the table is created.
     *
     * @param existing the sink's tables
     */
    public void admit(Set<String> existing, Progress progress) throws MigrationException {
        admission = Admission.of(context, plan, existing, progress);
        plan = admission.plan();
        report(plan.diagnostics(), progress);
        ledger = admission.earlier().orElse(null);
        before = admission.earlier().map(Ledger::tally).orElse(Counts.ZERO);
    }

    /** Takes the journal and tries the route. The prelude runs if nothing has been loaded yet. */
    public void open(TaskGroup.ItemTask<Journal> prelude, Progress progress) throws MigrationException {
        Admission terms = Objects.requireNonNull(admission, "an admitted table");
        Journal opened = Journal.open(terms.folder(), job.isOn(CopyKeys.RESTART));
        journal = opened;
        if (!opened.isNew() && terms.goesOn(context, opened.ledger(), progress)) {
            plan = CopyTerms.resume(context.source(), plan, opened.ledger().terms(), terms.terms());
        } else {
            opened.begin(JournalEntry.Began.of(CopyKeys.part(job), terms.terms()));
        }
        ledger = opened.ledger();
        before = ledger.tally();
        findings.startFrom(
                before, sink.isReadable() ? opened.folder().resolve(Spool.REJECTS) : sink.rejects(plan.name()));
        openSink(progress);
        if (!ledger.hasBatches()) {
            prelude.run(opened);
            begin(terms, opened, progress);
        } else if (!CopyRules.verifies(job)
                && sink.isReadable()
                && before.loaded() > 0
                && !sink.holdsRows(plan, progress)) {
            opened.note(state -> state.withDoubt(true));
        }
        ledger = opened.ledger();
        firstBatchOfRun = ledger.nextBatch();
    }

    private void openSink(Progress progress) throws MigrationException {
        rows = sink.open(plan, progress);
        if (sink.isReadable() && context.source().isLive() && CopyRules.verifies(job)) {
            Comparison comparison = comparison(false);
            proving = Optional.of(new RowSpooler.Proving(
                    comparison.proofs(progress), comparison.forecasts(progress), watch.editions));
        }
    }

    /** Where the table may have some of the documents already, none is loaded until a comparison finds it wanting. */
    private void begin(Admission terms, Journal opened, Progress progress) throws MigrationException {
        opened.note(state -> state.withVersionBase(terms.versionBase()));
        if (terms.findsOwnRows(context, progress)) {
            // It numbers on from the lost journal, so that all the migration's rows keep one mark.
            OptionalLong last = comparison(false).lastBatch(progress);
            if (last.isPresent()) {
                opened.begin(new JournalEntry.Began(
                        opened.ledger().run(), last.getAsLong() + BATCHES_IN_FLIGHT, terms.terms()));
            }
            opened.append(new JournalEntry.Ran(Ledger.UNMARKED));
            opened.note(state -> state.claiming(Set.of(), true).withAdrift(Set.of(RepairState.ALL)));
            adopt(comparison(false).history(progress).departures());
            report(List.of(CopyCode.TABLE_ADOPTED.at(name.toString())), progress);
        } else if (job.isOn(CopyKeys.APPEND)) {
            opened.append(new JournalEntry.Ran(Ledger.APPENDED));
            if (sink.isReadable() && plan.layout().model() == Model.DUPLICATE && sink.holdsRows(plan, progress)) {
                opened.note(state -> state.withAdrift(Set.of(RepairState.ALL)));
            }
        }
    }

    /** Takes the rows of these indices, which have left the source, for this migration's. */
    public void adopt(Map<String, RepairState.Departure> departures) throws MigrationException {
        Set<String> known = journal().ledger().indices().keySet();
        journal()
                .append(new JournalEntry.Met(Lists.map(
                        Lists.filter(departures.keySet(), index -> !known.contains(index)),
                        index -> new IndexLife(index, "", "", ""))));
        Map<String, RepairState.Departure> all =
                new HashMap<>(journal().ledger().repairs().departures());
        all.putAll(departures);
        journal().note(state -> state.withDepartures(all));
    }

    /** Takes the source as it is now, with any new indices and fields; the columns stay. */
    public void refresh(TablePlan today, Progress progress) throws MigrationException {
        List<String> columns = Lists.map(plan.columns(), Column::name);
        plan = TableShapes.pin(today, journal().ledger().terms().table());
        report(Lists.filter(plan.diagnostics(), found -> found.code() == PlanCode.CHILD_TABLE_NEEDS_REBUILD), progress);
        CopyRules.check(job, plan);
        if (!Lists.map(plan.columns(), Column::name).equals(columns)) {
            openSink(progress);
        }
    }

    /** Copies what the journal has not seen, and returns how many documents that was. */
    public long round(int passes, Progress progress) throws MigrationException {
        long start = context.clock().nanos();
        Counts earlier = journal().ledger().tally();
        if (job.isOn(CutoverKeys.ADD_COLUMNS)) {
            addColumns(progress);
        }
        try {
            read(passes, progress);
            forEachChild(ChildCopier::catchUp, progress);
        } finally {
            elapsed = elapsed.plus(context.clock().since(start));
        }
        findings.count(journal(), progress);
        journal().commit(new JournalEntry.Ran(Ledger.COMPLETE));
        lookAtDepartures(progress);
        Counts brought = journal().ledger().tally().minus(earlier);
        // Following would otherwise fill the log with a line for each idle table.
        if (brought.read() > 0 || !hasCaughtUp()) {
            progress.report(new Event.RoundEnded(
                    brought.read(), brought.rejected(), behind, context.clock().since(start)));
        }
        status = CopiedTable.Status.DONE;
        return brought.read();
    }

    private void addColumns(Progress progress) throws MigrationException {
        // Batches that an earlier run spooled were written for the old columns.
        inRound(nothing -> {}, progress);
        forEachChild(ChildCopier::finishPending, progress);
        TablePlan wider =
                NewColumns.addAll(context, journal(), plan, found -> report(List.of(found), progress), progress);
        if (!wider.equals(plan)) {
            plan = wider;
            openSink(progress);
        }
    }

    void forEachChild(TaskGroup.ItemTask<ChildCopier> work, Progress progress) throws MigrationException {
        for (Child child : plan.children()) {
            try (ChildCopier copier = new ChildCopier(comparison(false), child, progress)) {
                work.run(copier);
                rescuesOfChildren.put(child.path(), copier.rescues());
            }
        }
    }

    private void read(int passes, Progress progress) throws MigrationException {
        ReadRequest request = new ReadRequest(
                plan.source(),
                plan.name(),
                plan.layout().model() == Model.DUPLICATE,
                plan.has(Content.Meta.INDEX),
                sink.isReadable(),
                readers(),
                passes,
                first);
        // An index may begin another life after its turn, and is adrift until it has been read once more.
        for (int rebirths = -1; rebirths != watch.rebirths; ) {
            rebirths = watch.rebirths;
            inRound(round -> behind = context.source().read(request, round), progress);
        }
        journal().note(state -> state.withAdrift(Set.of()));
    }

    /** If an index that has left went on in another, the table now has its documents twice. */
    private void lookAtDepartures(Progress progress) throws MigrationException {
        Set<String> gone = new HashSet<>(journal().ledger().indices().keySet());
        plan.source().indices().forEach(gone::remove);
        gone.removeAll(journal().ledger().repairs().departures().keySet());
        if (sink.isReadable() && plan.has(Content.Meta.INDEX) && watch.departed.addAll(gone)) {
            Map<String, RepairState.Departure> departures =
                    comparison(false).history(progress).departures();
            departures.forEach((index, departure) -> {
                if (gone.contains(index) && !departure.successor().isEmpty()) {
                    report(List.of(VerifyCode.INDEX_SUCCEEDED.at(index, departure.successor())), progress);
                }
            });
            boolean moved = departures.values().stream()
                    .anyMatch(departure -> !departure.successor().isEmpty());
            journal().note(state -> state.withDepartures(departures).withDoubt(state.inDoubt() || moved));
        }
    }

    /** Once what an earlier run left has been finished. No thread outlives it. */
    void inRound(TaskGroup.ItemTask<Intake> reading, Progress progress) throws MigrationException {
        Journal held = journal();
        TableSink table = Objects.requireNonNull(rows);
        ValueLimits limits = sink.limits(plan, progress);
        Supplier<RowSpooler> spoolers =
                () -> new RowSpooler(plan, limits, table.format(), held, proving, findings::rescued);
        Batcher.Rules rules = Batcher.Rules.of(context, spoolers);
        int loaders = job.value(CopyKeys.LOADERS);
        try (TaskGroup tasks = new TaskGroup(progress)) {
            Loader loader = new Loader(held, table, loaders, tasks, batch -> findings.afterBatch(batch, held, tasks));
            loader.finishPending(plan.name());
            reading.run(new Round(held, loader, rules, tasks, watch, found -> report(List.of(found), tasks)));
        }
    }

    /** @param opening whether the rows of this run count as just loaded, which they do not after weeks of following */
    Comparison comparison(boolean opening) {
        long end = BatchNumbers.journalEnd(firstBatchOfRun);
        boolean allNew = firstBatchOfRun == journal().ledger().firstBatch();
        Predicate<Entry> loadedNow = row -> opening
                && (plan.has(Content.Meta.BATCH) ? row.batch() >= firstBatchOfRun && row.batch() < end : allNew);
        return Comparison.holding(context, plan, journal(), readers(), Set.copyOf(watch.newcomers), loadedNow);
    }

    /** How many newer documents the source held when it was last read. */
    long behind() {
        return behind;
    }

    void report(List<Diagnostic> more, Progress progress) {
        findings.add(more, progress);
    }

    public void fail(Diagnostic cause, Progress progress) {
        status = cause.code() == GeneralCode.CANCELLED ? CopiedTable.Status.CANCELLED : CopiedTable.Status.FAILED;
        report(List.of(cause), progress);
        if (job.isOn(CopyKeys.FOLLOW)) {
            findings.forgetVerdict();
        }
        try {
            if (ledger != null && journal != null) {
                findings.count(journal, progress);
            }
        } catch (MigrationException e) {
            report(List.of(e.diagnostic()), progress);
        }
    }

    public CopiedTable result() {
        Counts counts =
                rescuesOfChildren.values().stream().reduce(ledger == null ? Counts.ZERO : ledger.tally(), Counts::plus);
        boolean wrong = findings.verification().filter(found -> !found.isDone()).isPresent();
        Counts now = counts.minus(before);
        return new CopiedTable(
                name,
                plan.source().name(),
                wrong && hasCaughtUp() ? CopiedTable.Status.FAILED : status,
                counts.read(),
                counts.loaded(),
                counts.rejected(),
                Math.max(0, now.loaded()),
                Math.max(0, now.rejected()),
                elapsed,
                counts.rescued().byField(),
                findings.rejectsFile(),
                findings.verification(),
                findings.all(counts));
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
