package io.es2doris.core.job;

import io.es2doris.core.copy.TableCopy;
import io.es2doris.core.copy.cutover.MovingCheck;
import io.es2doris.core.copy.journal.IndexLife;
import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.Ledger;
import io.es2doris.core.copy.load.Sessions;
import io.es2doris.core.copy.reconcile.Reconciliation;
import io.es2doris.core.copy.verify.Verification;
import io.es2doris.core.copy.verify.Verifier;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.plan.TablePlan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The copy into a rebuilt table, under its staging name or its live one. It holds the journal while it is open. */
final class CutoverCopy implements MovingCheck.Subject, AutoCloseable {
    private static final int PASSES = 3;

    private final CopyRun run;
    private final Job job;
    private final Sessions sessions;
    private final CopyTable table;

    CutoverCopy(CopyRun run, TablePlan plan) throws MigrationException {
        this.run = run;
        job = run.job();
        sessions = run.target().sessions().orElseThrow();
        table = new CopyTable(run, plan);
    }

    /** Creates the table if it is missing. */
    void open(Plan plan, Progress progress) throws MigrationException {
        table.admit(progress);
        TableResult creation = run.target()
                .create(plan.withTables(List.of(table.plan())), progress)
                .get(0);
        if (!creation.isReady()) {
            throw new MigrationException(creation.diagnostics().get(0));
        }
        table.open(false, progress);
        run.state().label(table.plan().name());
    }

    TablePlan plan() {
        return table.plan();
    }

    TableCopy result() {
        return table.result();
    }

    void fail(Diagnostic cause) {
        table.fail(cause);
    }

    /** Takes what searches show now. */
    @Override
    public void catchUp(Progress progress) throws MigrationException {
        round(1, progress);
    }

    /** Also goes back for what was written meanwhile, or was not yet searchable. */
    void catchUpFully(Progress progress) throws MigrationException {
        round(PASSES, progress);
    }

    /** A cluster is listed again first, for the indices and fields that are new. */
    private void round(int passes, Progress progress) throws MigrationException {
        if (!job.has(SourceKeys.DOCS)) {
            Plan today = run.plan(job.with(SourceKeys.PROFILE, false), progress::isCancelled);
            String source = plan().source().name();
            TablePlan planned = today.tables().stream()
                    .filter(other -> other.source().name().equals(source))
                    .findFirst()
                    .orElseThrow(() -> JobCode.NOTHING_MATCHED.failure("", source));
            table.refresh(planned.named(plan().name()));
        }
        table.round(passes, progress);
    }

    /** A dump stands still, so whatever differs from it is real. */
    MovingCheck.Verdict verify(Progress progress) throws MigrationException {
        if (!job.has(SourceKeys.DOCS)) {
            return new MovingCheck(this).run(progress);
        }
        Verification found = repeatable(session -> verifier(session).run(progress), progress);
        return new MovingCheck.Verdict(found, 0, MovingCheck.errors(found));
    }

    @Override
    public Verification survey(Consumer<String> faultyIds, Progress progress) throws MigrationException {
        return repeatable(session -> verifier(session).survey(faultyIds, progress), progress);
    }

    @Override
    public Verification recheck(List<String> ids, Consumer<String> faultyIds, Progress progress)
            throws MigrationException {
        return repeatable(session -> verifier(session).recheck(ids, faultyIds, progress), progress);
    }

    private Verification repeatable(Sessions.Work<Verification> work, Progress progress) throws MigrationException {
        return sessions.repeatable(work, new CopySettings(job).patience(), progress);
    }

    private Verifier verifier(DorisSession session) throws MigrationException {
        Map<String, IndexLife> copied =
                Journal.peek(journal()).map(Ledger::indices).orElse(Map.of());
        TableCopy copy = table.result();

        return new Verifier(
                session,
                plan(),
                job.text(JobKeys.DATABASE),
                CopySources.documents(job, run.origin(), plan(), copied),
                Verify.options(job, plan()).withRejects(copy.rejected(), copy.rejectsFile()));
    }

    @Override
    public Set<String> reconcile(Set<String> ids, Progress progress) throws MigrationException {
        return reconcile().removeAmong(ids, plan(), journal(), progress);
    }

    @Override
    public Map<String, Set<String>> versions(Set<String> ids, Progress progress) throws MigrationException {
        return reconcile().lookup(plan()).versions(ids, progress);
    }

    Reconciliation removeDeleted(Progress progress) throws MigrationException {
        return new Reconcile(job.with(CutoverKeys.DELETES, true), run.origin(), sessions)
                .whole(plan(), journal(), counted -> {}, progress);
    }

    private Reconcile reconcile() throws MigrationException {
        return new Reconcile(job, run.origin(), sessions);
    }

    private Path journal() {
        return run.state().journal(plan().name());
    }

    @Override
    public void close() {
        table.close();
    }
}
