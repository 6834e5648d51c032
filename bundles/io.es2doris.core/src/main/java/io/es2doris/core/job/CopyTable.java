package io.es2doris.core.job;

import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.copy.CopyOptions;
import io.es2doris.core.copy.Feed;
import io.es2doris.core.copy.Rescues;
import io.es2doris.core.copy.Round;
import io.es2doris.core.copy.TableCopy;
import io.es2doris.core.copy.TableShapes;
import io.es2doris.core.copy.journal.Entry;
import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.Ledger;
import io.es2doris.core.copy.journal.Tally;
import io.es2doris.core.copy.journal.Terms;
import io.es2doris.core.copy.load.BatchNumbers;
import io.es2doris.core.copy.load.Destination;
import io.es2doris.core.copy.load.Directory;
import io.es2doris.core.copy.load.Sessions;
import io.es2doris.core.copy.reconcile.ReconcileCode;
import io.es2doris.core.copy.verify.Verification;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.plan.TablePlan;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One table of a run: it holds the journal while it is open, and copies in rounds. */
final class CopyTable implements AutoCloseable {
    private final CopyRun run;
    private final Job job;
    private final TableRef name;

    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
    private Terms terms;
    private TablePlan plan;
    private TableCopy.Status status = TableCopy.Status.NOT_RUN;
    private @Nullable Journal journal;
    private @Nullable Destination destination;
    private @Nullable Ledger ledger;
    private Optional<Path> rejectsFile = Optional.empty();
    private long rejectsCollected = -1;
    private long loadedBefore;
    private long behind;
    private int sharers = 1;
    private boolean catchingUp;
    private Optional<Verification> verification = Optional.empty();
    private Duration elapsed = Duration.ZERO;

    CopyTable(CopyRun run, TablePlan plan) throws MigrationException {
        this.run = run;
        this.plan = plan;
        job = run.job();
        name = new TableRef(job.has(CopyKeys.TO_DIR) ? "" : job.text(JobKeys.DATABASE), plan.name());
        terms = CopyPlans.terms(job, run.origin(), plan);
        diagnostics.addAll(plan.diagnostics());
    }

    TablePlan plan() {
        return plan;
    }

    TableCopy.Status status() {
        return status;
    }

    /** How many tables divide the job's readers and loaders from now on. */
    void shareAmong(int tables) {
        sharers = tables;
    }

    private CopyOptions options() throws MigrationException {
        return new CopySettings(job).options(plan, sharers);
    }

    /** Before the table is created: settles its columns, and refuses what the journal cannot go on with. */
    void admit(Progress progress) throws MigrationException {
        new CopySettings(job).check(plan);
        if (plan.source().mappings().stream().allMatch(mapping -> mapping.diagnostics().stream()
                .anyMatch(found -> found.code() == ClusterCode.INDEX_CLOSED))) {
            throw JobCode.CLOSED_INDEX_NOT_COPIED.failure(plan.source().name());
        }
        boolean restart = job.isOn(CopyKeys.RESTART);
        Optional<Ledger> earlier =
                restart ? Optional.empty() : Journal.peek(folder()).filter(Ledger::hasBatches);
        if (earlier.isPresent() && !isEmptiedFolder(earlier.get(), progress)) {
            ledger = earlier.get();
            loadedBefore = ledger.tally().loaded();
            plan = CopyPlans.resume(job, plan, ledger.terms(), terms);
            if (loadedBefore > 0 && !run.target().holdsRows(plan, 0, progress)) {
                throw CopyCode.TARGET_CHANGED.failure(name.toString(), Texts.count(loadedBefore));
            }
            requireFiles(ledger, progress);
            return;
        }
        if (!restart) {
            keepEmptyTable(progress);
        }
        Optional<String> other = restart ? Optional.empty() : run.state().unfinishedElsewhere(plan);
        if (other.isPresent()) {
            throw CopyCode.COPY_UNFINISHED_ELSEWHERE.failure(name.toString(), other.get());
        }
        // Early, so that a refused restart keeps its journal, and a refused folder its DDL.
        if ((restart || job.has(CopyKeys.TO_DIR)) && !job.has(CopyKeys.SQL_BEFORE)) {
            requireEmpty(progress);
        }
    }

    private void requireFiles(Ledger earlier, Progress progress) throws MigrationException {
        Optional<Path> files = job.get(CopyKeys.TO_DIR);
        long rows = files.isEmpty()
                ? loadedBefore
                : new Directory(files.get(), plan.name()).rows(earlier.firstBatch(), progress);
        if (rows < loadedBefore) {
            throw CopyCode.FILES_MISSING.failure(name.toString(), Texts.count(loadedBefore), Texts.count(rows));
        }
    }

    /** A copy that found no documents binds the next to nothing, but its table is there and keeps its columns. */
    private void keepEmptyTable(Progress progress) throws MigrationException {
        Optional<Terms> before = Journal.peek(folder())
                .filter(known -> known.hasRun(Ledger.COMPLETE))
                .map(Ledger::terms)
                .filter(old ->
                        old.source().equals(terms.source()) && old.settings().equals(terms.settings()));
        if (before.isPresent()
                && !job.isOn(JobKeys.ALTER)
                && run.target() instanceof CopyToDoris doris
                && doris.exists(plan, progress)) {
            plan = TableShapes.pin(plan, before.get().table());
            terms = new Terms(
                    terms.source(),
                    terms.address(),
                    terms.subset(),
                    terms.settings(),
                    before.get().table());
        }
    }

    /** Files, unlike rows, are taken away as a matter of course; the same command then writes them again. */
    private boolean isEmptiedFolder(Ledger earlier, Progress progress) throws MigrationException {
        return job.has(CopyKeys.TO_DIR)
                && earlier.hasBatches()
                && !run.target().holdsRows(plan, new CopySettings(job).part(), progress);
    }

    private void requireEmpty(Progress progress) throws MigrationException {
        if (!job.isOn(CopyKeys.APPEND) && run.target().holdsRows(plan, new CopySettings(job).part(), progress)) {
            throw CopyCode.TABLE_NOT_EMPTY.failure(name.toString());
        }
    }

    private Path folder() {
        return run.state().journal(plan.name());
    }

    /** Takes the journal, tries the route, and runs the user's statements. */
    void open(boolean firstOfJob, Progress progress) throws MigrationException {
        Journal opened = Journal.open(folder(), job.isOn(CopyKeys.RESTART));
        journal = opened;
        if (opened.isNew() || !opened.ledger().hasBatches() || isEmptiedFolder(opened.ledger(), progress)) {
            Random random = new SecureRandom();
            String id = HexFormat.of().toHexDigits(random.nextLong()).substring(4);
            opened.begin(new Entry.Began(id, BatchNumbers.first(new CopySettings(job).part(), random), terms));
            run.state().label(plan.name());
        } else {
            plan = CopyPlans.resume(job, plan, opened.ledger().terms(), terms);
        }
        ledger = opened.ledger();
        loadedBefore = ledger.tally().loaded();
        catchingUp = (ledger.hasBatches() || job.isOn(CopyKeys.FOLLOW)) && !job.has(SourceKeys.DOCS);
        destination = run.target().destination(plan, progress);
        if (!ledger.hasBatches()) {
            run.sql().run(CopyKeys.SQL_BEFORE, name, firstOfJob, opened, progress);
            requireEmpty(progress);
            if (job.isOn(CopyKeys.APPEND)) {
                opened.append(new Entry.Ran(CopyPlans.APPENDED));
            }
        }
        Optional<Sessions> sessions = run.target().sessions();
        if (sessions.isPresent() && !job.has(SourceKeys.DOCS) && Reconcile.lacksMarks(plan, opened.ledger())) {
            // First the batches that it spooled, whose rows have no marks either.
            newRound(progress).run(nothing -> 0);
            new Reconcile(job, run.origin(), sessions.get()).markEarlierRows(plan, opened, folder(), progress);
        }
    }

    /** Takes the source as it is now, with any new indices and fields; the columns stay. */
    void refresh(TablePlan today) throws MigrationException {
        plan = TableShapes.pin(today, journal().ledger().terms().table());
        new CopySettings(job).check(plan);
    }

    /** Copies what the journal has not seen, and returns how many documents that was. */
    long round(int passes, Progress progress) throws MigrationException {
        long start = System.nanoTime();
        long readBefore = journal().ledger().tally().read();
        if (job.isOn(CutoverKeys.ADD_COLUMNS)) {
            addColumns(progress);
        }
        Round round = newRound(progress);
        try {
            behind = round.run(feed(passes));
        } finally {
            // Following would otherwise add such a note in every round.
            boolean named = diagnostics.stream().anyMatch(found -> found.code() == CopyCode.RESCUED_DOCUMENTS);
            round.diagnostics().stream()
                    .filter(found -> !named || found.code() != CopyCode.RESCUED_DOCUMENTS)
                    .forEach(diagnostics::add);
            elapsed = elapsed.plusNanos(System.nanoTime() - start);
        }
        collectRejects();
        journal().commit(new Entry.Ran(Ledger.COMPLETE));
        status = TableCopy.Status.DONE;
        return journal().ledger().tally().read() - readBefore;
    }

    private void addColumns(Progress progress) throws MigrationException {
        // Batches that an earlier run spooled were written for the old columns.
        newRound(progress).run(nothing -> 0);
        TablePlan wider = new NewColumns(run, journal(), plan).add(diagnostics::add, progress);
        if (!wider.equals(plan)) {
            plan = wider;
            destination = run.target().destination(plan, progress);
        }
    }

    /** On request. A dump deletes nothing. */
    void removeDeleted(Progress progress) throws MigrationException {
        Optional<Sessions> sessions = run.target().sessions();
        if (job.isOn(CutoverKeys.DELETES) && sessions.isPresent() && !job.has(SourceKeys.DOCS)) {
            diagnostics.addAll(new Reconcile(job, run.origin(), sessions.get())
                    .whole(plan, folder(), counted -> {}, progress)
                    .remarks());
        }
    }

    private Round newRound(Progress progress) throws MigrationException {
        return new Round(journal(), plan, Objects.requireNonNull(destination), options(), progress);
    }

    private void collectRejects() throws MigrationException {
        long rejected = journal().ledger().tally().rejected();
        if (rejected != rejectsCollected || !journal().ledger().pending().isEmpty()) {
            rejectsFile = journal().spool().collectRejects(run.state().rejects(plan.name()));
            rejectsCollected = rejected;
        }
    }

    void verify(Progress progress) throws MigrationException {
        if (behind > 0 && !job.isOn(CopyKeys.FOLLOW)) {
            diagnostics.add(CopyCode.SOURCE_STILL_WRITTEN.at(name.toString(), Texts.count(behind)));
        }
        Optional<Sessions> sessions = run.target().sessions();
        if (sessions.isEmpty()) {
            return;
        }
        CopyCheck check = new CopyCheck(
                run,
                sessions.get(),
                plan,
                journal().ledger(),
                rejectsFile,
                options().readers());
        if (!job.get(CopyKeys.VERIFY).orElse(true)) {
            check.collapsed(progress).ifPresent(diagnostics::add);
            return;
        }
        Verification found = behind > 0 ? check.unchangedDocuments(progress) : check.wholeSource(progress);
        if (behind == 0 && !found.passed() && !job.has(SourceKeys.DOCS)) {
            behind = newRound(progress).run(feed(0));
            found = behind > 0 ? check.unchangedDocuments(progress) : found;
        }
        verification = Optional.of(found);
        List<Diagnostic> verdict = behind > 0
                ? CopyVerdict.ofUnchangedDocuments(found, plan)
                : CopyVerdict.ofWholeSource(found, plan, catchingUp);
        // After --deletes, the rows that are left over have been explained already.
        boolean explained = diagnostics.stream()
                .map(Diagnostic::code)
                .anyMatch(code ->
                        code == ReconcileCode.RECONCILE_SHARED_TABLE || code == ReconcileCode.UNMARKED_ROWS_KEPT);
        verdict.stream()
                .filter(said -> !explained || said.code() != CopyCode.DELETES_NOT_COPIED)
                .forEach(diagnostics::add);
        status = Severity.worstOf(verdict) == Severity.ERROR ? TableCopy.Status.FAILED : status;
    }

    private Feed feed(int passes) throws MigrationException {
        // First rounds share the run's start, so that many tables wait for a refresh once between them.
        long start = status == TableCopy.Status.NOT_RUN ? run.start() : System.nanoTime();
        return CopySources.feed(run, plan, passes, run.isFirst(this), start);
    }

    /** Whether it is done, and no verification has left that in doubt. */
    boolean isConfirmed() {
        return status == TableCopy.Status.DONE
                && verification.map(found -> found.passed() && behind == 0).orElse(true);
    }

    void runSqlAfter(boolean lastOfJob, Progress progress) throws MigrationException {
        if (isConfirmed()) {
            run.sql().run(CopyKeys.SQL_AFTER, name, lastOfJob, journal(), progress);
        }
    }

    void report(List<Diagnostic> more) {
        diagnostics.addAll(more);
    }

    void fail(Diagnostic cause) {
        status = cause.code() == GeneralCode.CANCELLED ? TableCopy.Status.CANCELLED : TableCopy.Status.FAILED;
        diagnostics.add(cause);
        try {
            if (ledger != null && journal != null) {
                collectRejects();
            }
        } catch (MigrationException e) {
            diagnostics.add(e.diagnostic());
        }
    }

    TableCopy result() {
        Tally tally = ledger == null ? Tally.ZERO : ledger.tally();
        List<Diagnostic> all = new ArrayList<>(diagnostics);
        all.addAll(Rescues.of(tally).diagnostics());
        if (tally.rejected() > 0) {
            boolean superseded = !job.has(SourceKeys.DOCS)
                    && isConfirmed()
                    && verification.filter(found -> found.rejected() == 0).isPresent();
            all.add((superseded ? CopyCode.REJECTS_SUPERSEDED : CopyCode.DOCUMENTS_REJECTED)
                    .at(
                            name.toString(),
                            Texts.count(tally.rejected()),
                            run.state().rejects(plan.name())));
        }
        return new TableCopy(
                name,
                status,
                tally.read(),
                tally.loaded(),
                tally.rejected(),
                Math.max(0, tally.loaded() - loadedBefore),
                elapsed,
                Rescues.of(tally).byField(),
                rejectsFile,
                verification,
                all);
    }

    private Journal journal() {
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
