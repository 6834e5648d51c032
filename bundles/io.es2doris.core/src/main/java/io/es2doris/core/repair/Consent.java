package io.es2doris.core.repair;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.Repairs.Kind;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * How far a repair may go.
 *
 * @param deletes whether the rows of deleted documents are to go
 * @param present whether the user has just asked for that, and not once and for all
 * @param anyShare whether the user has agreed to lose more than a tenth of the table
 */
public record Consent(boolean deletes, boolean present, boolean anyShare) {
    private static final int TENTH = 10;
    /** So few of another writer's rows are a slip, and no sign that the table has been handed over. */
    private static final int FEW_OVERWRITTEN = 100;

    /** @param opening whether it is for the first round of a run, with the user at hand */
    public static Consent of(Job job, boolean opening) {
        boolean asked = job.isOn(CutoverKeys.DELETES);
        return new Consent(
                asked || job.isOn(CopyKeys.MIRROR_DELETES),
                asked && opening,
                job.isOn(CopyKeys.ACCEPT_REMOVAL) && opening);
    }

    /** For rows of the migration's own whose documents have gone. */
    public boolean coversDeleting(long count, long rows) {
        return deletes && (present || anyShare || count * TENTH <= rows);
    }

    /** The kinds that have been found and may be done. */
    public Set<Kind> allowed(Comparison.Outcome found) {
        Set<Kind> kinds = deletes ? EnumSet.allOf(Kind.class) : EnumSet.range(Kind.MEND, Kind.FLEETING);
        kinds.removeAll(withheld(found));
        kinds.removeIf(kind -> found.repairs().count(kind) == 0);
        return kinds;
    }

    private Set<Kind> withheld(Comparison.Outcome found) {
        Set<Kind> guarded = EnumSet.noneOf(Kind.class);
        if (found.repairs().count(Kind.OVERWRITE) > FEW_OVERWRITTEN) {
            guarded.add(Kind.OVERWRITE);
        }
        if (deletes) {
            guarded.addAll(present ? Set.of(Kind.LEFT_BEHIND) : Set.of(Kind.LEFT_BEHIND, Kind.DELETED));
        }
        return !anyShare && count(guarded, found) * TENTH > rows(found) ? guarded : Set.of();
    }

    /** The question to put to the user, if there is one. */
    public Optional<Diagnostic> question(Comparison.Outcome found) {
        long count = count(withheld(found), found);
        return count == 0
                ? Optional.empty()
                : Optional.of(RepairCode.REPAIR_NEEDS_CONSENT.at(
                        found.verification().table().toString(), Texts.count(count), Texts.count(rows(found))));
    }

    private static long count(Set<Kind> kinds, Comparison.Outcome found) {
        return kinds.stream().mapToLong(found.repairs()::count).sum();
    }

    private static long rows(Comparison.Outcome found) {
        return found.verification().rows() - found.verification().count(Tally.DOUBLED);
    }
}
