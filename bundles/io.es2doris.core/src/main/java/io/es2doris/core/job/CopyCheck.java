package io.es2doris.core.job;

import io.es2doris.core.copy.journal.Ledger;
import io.es2doris.core.copy.load.Sessions;
import io.es2doris.core.copy.read.ClusterDocuments;
import io.es2doris.core.copy.read.Documents;
import io.es2doris.core.copy.verify.Verification;
import io.es2doris.core.copy.verify.Verifier;
import io.es2doris.core.copy.verify.VerifyCode;
import io.es2doris.core.copy.verify.VerifyOptions;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Model;
import io.es2doris.core.plan.TablePlan;
import java.nio.file.Path;
import java.util.Optional;

/** Compares one table with its source, once its copy has read to the end. */
record CopyCheck(
        CopyRun run, Sessions sessions, TablePlan table, Ledger ledger, Optional<Path> rejectsFile, int readers) {
    Verification wholeSource(Progress progress) throws MigrationException {
        return verify(documents(), false, progress);
    }

    /** For a source that is being written. The rows of documents that have changed since are passed over. */
    Verification unchangedDocuments(Progress progress) throws MigrationException {
        Documents all = documents();
        return verify(
                all instanceof ClusterDocuments live ? live.unchangedSince(ledger.checkpoints()) : all, true, progress);
    }

    /** What a copy owes the user even without a verification. */
    Optional<Diagnostic> collapsed(Progress progress) throws MigrationException {
        boolean dump = run.job().has(SourceKeys.DOCS);
        if (table.layout().model() != Model.UNIQUE || !(dump || Verifier.mayCollapse(table))) {
            return Optional.empty();
        }
        long documents = dump
                ? ledger.tally().loaded()
                : documents().count(progress) - ledger.tally().rejected();
        String count = "SELECT COUNT(*) FROM " + new TableRef(database(), table.name()).sql();
        long rows = Long.parseLong(
                repeatable(session -> session.firstColumn(count), progress).get(0));
        return rows >= documents
                ? Optional.empty()
                : Optional.of(VerifyCode.VERIFY_COLLAPSED.at(
                        table.name(),
                        Texts.count(documents - rows),
                        String.join(", ", table.layout().keys())));
    }

    private Verification verify(Documents documents, boolean otherRows, Progress progress) throws MigrationException {
        VerifyOptions asked = Verify.options(run.job(), table)
                .withRejects(ledger.tally().rejected(), rejectsFile)
                .withRetired(CopyPlans.retired(table, ledger));
        VerifyOptions options =
                asked.withOtherRows(otherRows || asked.otherRows() || ledger.hasRun(CopyPlans.APPENDED));
        return repeatable(
                session -> new Verifier(session, table, database(), documents, options).run(progress), progress);
    }

    private Documents documents() throws MigrationException {
        return run.job().has(SourceKeys.DOCS)
                ? CopySources.documents(run.job(), run.origin(), table)
                : new ClusterDocuments(
                        run.searcher(), table.source(), CopySources.subset(run.job()), ledger.indices(), readers);
    }

    private String database() {
        return run.job().text(JobKeys.DATABASE);
    }

    private <T> T repeatable(Sessions.Work<T> work, Progress progress) throws MigrationException {
        return sessions.repeatable(work, new CopySettings(run.job()).patience(), progress);
    }
}
