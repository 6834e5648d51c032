package io.es2doris.core.compare;

import io.es2doris.core.compare.Finding.Kind;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Verifies one table. Each method throws if either side cannot be read in full; the session may then need to
 * reconnect.
 */
public record Verifier(
        DorisSession session, TablePlan plan, String database, DocumentSet documents, VerifyOptions options) {
    /** Past this many documents, a difference in the counts is not worth reading the source again unasked. */
    private static final long MOST_PAIRED_UNASKED = 10_000_000;

    private StoredRows stored() {
        Set<String> retired = plan.has(Content.Meta.INDEX) ? options.retired() : Set.of();
        return new StoredRows(session, new TableRef(database, plan.name()), retired);
    }

    /**
     * Exact counts, then a sample or everything value by value. If the counts disagree, it pairs every document with its
     * row, to name those at fault or to find that rejects and shared keys explain the difference. It also does so
     * among other rows, which could hide a missing one from the count.
     */
    public Verification run(Progress progress) throws MigrationException {
        return verify(false, new Findings(), progress);
    }

    /** For a source that is being written: pairs every document whatever the counts, and tells every faulty id. */
    public Verification survey(Consumer<String> faultyIds, Progress progress) throws MigrationException {
        return verify(true, telling(faultyIds), progress);
    }

    /** Compares what both sides now have under these ids. Where ids may share a row, that takes another survey. */
    public Verification recheck(Collection<String> ids, Consumer<String> faultyIds, Progress progress)
            throws MigrationException {
        if (mayCollapse(plan)) {
            return survey(faultyIds, progress);
        }
        Findings findings = telling(faultyIds);
        if (!ids.isEmpty()) {
            comparer(KnownRejects.of(options), progress).ids(ids, findings);
        }
        return result(findings, new ArrayList<>(), dropOtherRows(findings));
    }

    private Findings telling(Consumer<String> faultyIds) {
        return new Findings(finding -> {
            if (finding.kind() != Kind.EXTRA || !options.otherRows()) {
                faultyIds.accept(finding.id());
            }
        });
    }

    private Comparer comparer(KnownRejects rejects, Progress progress) throws MigrationException {
        if (!plan.has(Content.Meta.ID)) {
            throw VerifyCode.VERIFY_NEEDS_ID.failure(plan.name());
        }
        return new Comparer(plan, stored(), documents, options, rejects.refused(), progress);
    }

    private Verification verify(boolean alwaysPair, Findings findings, Progress progress) throws MigrationException {
        progress.begin(Step.COUNT, plan.name(), Progress.UNKNOWN);
        KnownRejects rejects = KnownRejects.of(options);
        Comparer comparer = comparer(rejects, progress);
        long counted = documents.count(progress);
        long rows = stored().count();
        long expected = counted - rejects.documents();
        boolean unexplained = options.otherRows() ? rows < expected || mayCollapse(plan) : rows != expected;
        boolean affordable = Math.max(counted, rows) <= MOST_PAIRED_UNASKED || mayCollapse(plan);
        boolean everything =
                options.sample() == VerifyOptions.EVERYTHING || Math.max(counted, rows) <= options.sample();

        List<Diagnostic> diagnostics = new ArrayList<>();
        if (everything || alwaysPair || ((unexplained || options.otherRows()) && affordable)) {
            comparer.all(everything, counted, rows, findings);
            if (findings.documents != counted) {
                diagnostics.add(VerifyCode.VERIFY_SOURCE_CHANGED.at(
                        plan.name(), Texts.count(counted), Texts.count(findings.documents)));
            }
            if (!everything) {
                comparer.sample(EnumSet.of(Kind.DIFFERING), findings);
            }
            return result(findings, diagnostics, dropOtherRows(findings));
        }
        findings.documents = counted;
        findings.rows = rows;
        findings.rejected = rejects.documents();
        if (unexplained) {
            diagnostics.add(VerifyCode.VERIFY_COUNTS_DIFFER.at(plan.name(), Texts.count(expected), Texts.count(rows)));
        }
        comparer.sample(EnumSet.of(Kind.MISSING, Kind.DOUBLED, Kind.DIFFERING), findings);
        return result(findings, diagnostics, options.otherRows() ? rows - expected : 0);
    }

    /** Whether different documents can share a row, so that counts alone cannot be judged. */
    public static boolean mayCollapse(TablePlan plan) {
        return plan.layout().model() == Model.UNIQUE && !plan.layout().keys().contains(Content.Meta.ID.columnName());
    }

    private long dropOtherRows(Findings findings) {
        return options.otherRows() ? findings.drop(Kind.EXTRA) : 0;
    }

    private Verification result(Findings findings, List<Diagnostic> diagnostics, long otherRows) {
        diagnostics.addAll(findings.diagnostics(plan.name()));
        if (findings.collapsed > 0) {
            diagnostics.add(VerifyCode.VERIFY_COLLAPSED.at(
                    plan.name(),
                    Texts.count(findings.collapsed),
                    String.join(", ", plan.layout().keys())));
        }
        if (findings.rejected > 0) {
            diagnostics.add(VerifyCode.VERIFY_REJECTED.at(plan.name(), Texts.count(findings.rejected)));
        }
        if (otherRows > 0) {
            diagnostics.add(VerifyCode.VERIFY_OTHER_ROWS.at(plan.name(), Texts.count(otherRows)));
        }
        return new Verification(
                new TableRef(database, plan.name()),
                findings.documents,
                findings.rejected,
                findings.collapsed,
                findings.rows,
                findings.compared,
                findings.counts(),
                findings.list(),
                diagnostics);
    }
}
