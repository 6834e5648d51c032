package io.es2doris.core.copy;

import io.es2doris.core.compare.Verification;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.repair.Consent;
import io.es2doris.core.repair.Repair;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.VerifyKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides when, and how far, a table that is being copied is compared with its source, and has what differs mended. */
public final class TableVerifier {
    private final TableCopier table;
    private final Job job;
    private final TableFindings findings;
    private final boolean readable;

    public TableVerifier(TableCopier table) {
        this.table = table;
        job = table.job;
        findings = table.findings;
        readable = table.context.sink().isReadable();
    }

    private boolean isInDoubt() {
        return table.journal().ledger().repairs().inDoubt();
    }

    private boolean compares() {
        return readable && (CopyRules.verifies(job) || isInDoubt());
    }

    private String name() {
        return table.context.sink().name(table.plan().name()).toString();
    }

    /** Compares, as far as the job says and the sink allows. */
    void afterFirstRound(Progress progress) throws MigrationException {
        if (compares()) {
            prove(true, progress);
            return;
        }
        if (table.behind() > 0 && !job.isOn(CopyKeys.FOLLOW)) {
            findings.add(List.of(CopyCode.SOURCE_STILL_WRITTEN.at(name(), Texts.count(table.behind()))), progress);
        }
        if (readable) {
            findings.add(table.comparison(false).collapsed(progress), progress);
        }
    }

    /**
     * Compares if that is due.
     *
     * @param tables how many are being followed
     */
    void afterLaterRound(int tables, Progress progress) throws MigrationException {
        if (compares() && table.watch.isDue(isInDoubt(), Consent.of(job, false).deletes(), tables)) {
            prove(false, progress);
        }
    }

    /** The last verdict is old by now, so there is a new one or none. */
    void afterFollowing(Progress progress) {
        findings.forgetVerdict();
        try {
            if (readable && CopyRules.verifies(job)) {
                table.round(TableCopier.PASSES, progress);
                prove(false, progress);
            }
        } catch (MigrationException noTime) {
            findings.add(List.of(CopyCode.VERDICT_OUTDATED.at(name())), progress);
        }
    }

    /** @param opening whether it is the first of its run */
    public Verification prove(boolean opening, Progress progress) throws MigrationException {
        long start = table.context.clock().nanos();
        findings.forgetVerdict();
        Optional<Integer> size = VerifyKeys.sample(job).filter(any -> !CopyRules.needsProof(job) && !isInDoubt());
        Optional<Verification> sampled =
                size.isPresent() ? table.comparison(opening).sample(size.get(), progress) : Optional.empty();
        Verification found = sampled.isPresent() ? sampled.get() : proveChildren(repair(opening, progress), progress);
        table.watch.compared(start);
        findings.verdict(found, progress);
        return found;
    }

    private Verification repair(boolean opening, Progress progress) throws MigrationException {
        Repair.Loading loading = (reading, quiet) -> {
            table.inRound(reading, quiet);
            findings.count(table.journal(), quiet);
        };
        return new Repair(table.comparison(opening), Consent.of(job, opening), loading, progress).run();
    }

    /** Brings the children to the table as it is now, and returns the verification with theirs. */
    public Verification proveChildren(Verification own, Progress progress) throws MigrationException {
        List<Verification> children = new ArrayList<>();
        table.forEachChild(copier -> children.add(copier.prove()), progress);
        return children.stream().reduce(own, Verification::plus);
    }

    /** Whether the user's later statements may run. */
    boolean isSound() {
        return table.hasCaughtUp()
                && findings.verification()
                        .filter(found -> found.verdict().isSound())
                        .isPresent();
    }
}
