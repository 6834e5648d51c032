package io.es2doris.core.cutover;

import io.es2doris.core.cutover.RebuiltTable.Status;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.run.RunContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One live name in one Doris: the record of its rebuilds, and the swaps that keep that record true. */
record LiveTable(RunContext context, String table) {
    /** Those in which the table may have been live. */
    private static final Set<Build.Phase> SWAPPED_ONCE = EnumSet.range(Build.Phase.SWAPPING, Build.Phase.SWAPPED_BACK);

    /** Once the statement may have been sent, a cancel waits until the names and journals are in order. */
    private static final Progress TO_THE_END = Progress.NONE;

    TableRef name() {
        return context.table(table);
    }

    Builds builds() throws MigrationException {
        return new Builds(Build.folderBeside(context.state().journal(table)), table);
    }

    Swap swap(Build build) {
        return new Swap(context, build);
    }

    /** Looks at the tables, and brings up to date a record that a crash or a lost reply left behind. */
    Build recover(Builds builds, Build build, Progress progress) throws MigrationException {
        return switch (build.phase()) {
            case BUILDING, SWAPPING ->
                builds.save(build, swap(build).settle(progress) ? Build.Phase.SWAPPED : Build.Phase.BUILDING);
            case SWAPPING_BACK ->
                builds.save(build, swap(build).settle(progress) ? Build.Phase.DONE : Build.Phase.SWAPPED_BACK);
            case SWAPPED -> swap(build).isLive(progress) ? build : builds.save(build, Build.Phase.DONE);
            case ABANDONED, DONE, SWAPPED_BACK -> build;
        };
    }

    Build swapIn(Builds builds, Build build, Progress progress) throws MigrationException {
        return move(builds, build, Build.Phase.SWAPPING, progress);
    }

    private Build move(Builds builds, Build build, Build.Phase phase, Progress progress) throws MigrationException {
        progress.stopIfCancelled();
        progress.begin(Step.SWAP, table, Progress.UNKNOWN);
        Build moving = builds.save(build, phase);
        try {
            if (phase == Build.Phase.SWAPPING) {
                swap(build).in(TO_THE_END);
            } else {
                swap(build).back(TO_THE_END);
            }
        } catch (MigrationException e) {
            if (!e.is(CutoverCode.SWAP_IN_DOUBT)) {
                recover(builds, moving, TO_THE_END);
            }
            throw e;
        }
        try {
            return recover(builds, moving, TO_THE_END);
        } catch (MigrationException e) {
            throw CutoverCode.SWAP_UNSETTLED
                    .failure(name().toString(), e.diagnostic().cause())
                    .causedBy(e);
        }
    }

    /** Asked twice, it does not go forward again. */
    RebuiltTable swapBack(Progress progress) {
        try (Builds builds = builds()) {
            Build build = lastSwapped(builds, progress);
            if (build.phase() != Build.Phase.SWAPPED_BACK) {
                if (!swap(build).isLive(progress)
                        || swap(build).describe(build.kept(), progress).isEmpty()) {
                    throw CutoverCode.NOTHING_TO_SWAP_BACK.failure(name().toString());
                }
                move(builds, build, Build.Phase.SWAPPING_BACK, progress);
            }
            TableRef rebuilt = context.table(build.staging());
            return result(
                    Status.SWAPPED_BACK, Optional.of(rebuilt), CutoverCode.SWAPPED_BACK.at(name().toString(), rebuilt));
        } catch (MigrationException e) {
            return result(statusAfter(e, Status.SWAPPED_BACK), Optional.empty(), e.diagnostic());
        }
    }

    private RebuiltTable result(Status status, Optional<TableRef> kept, Diagnostic what) {
        return new RebuiltTable(name(), status, kept, Optional.empty(), List.of(what));
    }

    private Build lastSwapped(Builds builds, Progress progress) throws MigrationException {
        Optional<Build> last = builds.latest(any -> true);
        if (last.isPresent()) {
            recover(builds, last.get(), progress);
        }
        Build swapped = builds.latest(build -> SWAPPED_ONCE.contains(build.phase()))
                .orElseThrow(() -> CutoverCode.NOTHING_TO_SWAP_BACK.failure(name().toString()));
        return recover(builds, swapped, progress);
    }

    /** @param moved what it is if the tables did change places */
    static Status statusAfter(MigrationException failure, Status moved) {
        return failure.is(CutoverCode.SWAP_IN_DOUBT)
                ? Status.IN_DOUBT
                : failure.is(CutoverCode.SWAP_UNSETTLED) ? moved : Status.NOT_SWAPPED;
    }
}
