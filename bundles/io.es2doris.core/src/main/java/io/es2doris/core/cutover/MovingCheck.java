package io.es2doris.core.cutover;

import io.es2doris.core.compare.Verification;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.copy.TableCopier;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.reconcile.Spill;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Verifies a table whose source is being written. A difference is at first only a suspicion. It is real if it outlasts
 * catching up while its document does not change; a document that does change has a newer version on its way, which
 * replaces the row.
 */
final class MovingCheck {
    /**
     * @param survey the first look, whose differences were suspicions
     * @param rewritten documents that changed while they were looked at again
     * @param differences the errors that name the real ones; none if the table has passed
     */
    record Verdict(Verification survey, long rewritten, List<Diagnostic> differences) {}

    private static final int SUSPECTS_IN_MEMORY = 50_000;
    private static final int IDS_PER_QUERY = 1000;
    /** A document can come and go between two looks, and so seem unchanged; hardly three times running. */
    private static final int ROUNDS = 3;

    private final TableCopier copy;
    /** Brings the table what searches show now. */
    private final TaskGroup.ItemTask<Progress> catchUp;

    private long rewritten;

    MovingCheck(TableCopier copy, TaskGroup.ItemTask<Progress> catchUp) {
        this.copy = copy;
        this.catchUp = catchUp;
    }

    Verdict run(boolean live, Progress progress) throws MigrationException {
        if (!live) {
            Verification found = copy.comparison().wholeSource(progress);
            return new Verdict(found, 0, Severity.ERROR.among(found.diagnostics()));
        }
        try (Spill suspects = new Spill()) {
            Verification survey = copy.comparison().survey(suspects::add, progress);
            List<Diagnostic> differences = List.of();
            if (!suspects.isEmpty()) {
                progress.begin(Step.RECHECK, survey.table().table(), Progress.UNKNOWN);
            }
            while (!suspects.isEmpty() && differences.isEmpty()) {
                differences = examine(new HashSet<>(suspects.take(SUSPECTS_IN_MEMORY)), progress.withoutSteps());
            }
            return new Verdict(survey, rewritten, differences);
        }
    }

    private List<Diagnostic> examine(Set<String> suspects, Progress progress) throws MigrationException {
        Set<String> left = suspects;
        for (int round = 1; ; round++) {
            Map<String, Set<String>> before = copy.reconcile().lookup().versions(left, progress);
            catchUp.run(progress);
            left.removeAll(copy.reconcile().removeAmong(left, progress));
            Set<String> faulty = new HashSet<>();
            List<Diagnostic> named = new ArrayList<>();
            for (List<String> ids : Lists.slices(left, IDS_PER_QUERY)) {
                List<Diagnostic> errors = Severity.ERROR.among(
                        copy.comparison().recheck(ids, faulty::add, progress).diagnostics());
                if (named.isEmpty()) {
                    named.addAll(errors);
                }
            }
            Map<String, Set<String>> after = copy.reconcile().lookup().versions(faulty, progress);
            left = faulty.stream()
                    .filter(id -> Objects.equals(before.get(id), after.get(id)))
                    .collect(Collectors.toCollection(HashSet::new));
            rewritten += faulty.size() - left.size();
            if (left.isEmpty()) {
                return List.of();
            } else if (round == ROUNDS) {
                return named;
            }
        }
    }
}
