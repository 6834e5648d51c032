package io.es2doris.core.copy;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/**
 * Catches up round after round. The lag counts from when the last whole round began, or from an earlier moment if there
 * are writes since then that searches do not show yet.
 */
final class Follower {
    @FunctionalInterface
    interface CatchUp {
        /** Returns how many documents it brought. */
        long to(Plan today, Progress progress) throws MigrationException;
    }

    /** What Ctrl-C allows, with some to spare. */
    private static final Duration TIME_TO_CONCLUDE = Duration.ofSeconds(10);

    private final RunContext context;
    private final Supplier<List<TableCopier>> tables;
    private final Progress progress;
    private volatile long upToDateAt;
    /** What kept the last round from being complete. */
    private volatile List<Diagnostic> obstacles = List.of();

    Follower(RunContext context, Supplier<List<TableCopier>> tables, Progress progress) {
        this.context = context;
        this.tables = tables;
        this.progress = progress;
        upToDateAt = context.start();
    }

    /** Until it is stopped, or no table is left. Returns what stood in its way at the end. */
    List<Diagnostic> run(CatchUp catchUp) {
        progress.begin(Step.FOLLOW, "", Progress.UNKNOWN);
        try {
            for (round(catchUp); !tables.get().isEmpty(); round(catchUp)) {
                context.clock().sleep(context.job().seconds(CopyKeys.FOLLOW_INTERVAL), progress);
            }
        } catch (MigrationException e) {
            // Being stopped is how following ends.
            obstacles = e.is(GeneralCode.CANCELLED) ? obstacles : Lists.concat(List.of(e.diagnostic()), obstacles);
        }
        long stopped = context.clock().nanos();
        Progress briefly = Progress.of(
                () -> !obstacles.isEmpty() || context.clock().hasPassed(TIME_TO_CONCLUDE, stopped), progress::report);
        tables.get().forEach(table -> new TableVerifier(table)
                .afterFollowing(briefly.forTable(table.plan().name()).withoutSteps()));
        return obstacles;
    }

    private void round(CatchUp catchUp) throws MigrationException {
        long start = context.clock().nanos();
        Progress quiet = progress.withoutSteps();
        // Listing is tried again for as long as the policy says, and the lag grows meanwhile.
        Progress listing = Progress.of(quiet::isCancelled, (table, event) -> {
            quiet.report(table, event);
            if (event instanceof Event.Retrying retry) {
                heldUpBy(List.of(retry.cause()));
            }
        });
        try {
            Plan today = context.unprofiled().planForSink(listing);
            obstacles = Severity.ERROR.among(today.diagnostics());
            long count = catchUp.to(today, quiet);
            upToDateAt = obstacles.isEmpty() ? start : upToDateAt;
            Duration lag = tables.get().stream()
                    .map(table -> table.watch.lag())
                    .reduce(context.clock().since(upToDateAt), BinaryOperator.maxBy(Comparator.naturalOrder()));
            progress.report(new Event.CaughtUp(count, lag));
            heldUpBy(obstacles);
        } catch (MigrationException e) {
            if (!mayPass(e)) {
                throw e;
            }
            heldUpBy(List.of(e.diagnostic()));
        }
    }

    private void heldUpBy(List<Diagnostic> errors) {
        obstacles = errors;
        if (!errors.isEmpty()) {
            progress.report(new Event.Lagging(errors.get(0), context.clock().since(upToDateAt)));
        }
    }

    /** Retention can delete an index in the middle of a round. */
    static boolean mayPass(MigrationException fault) {
        return fault.is(ClusterCode.INDEX_GONE) || (fault instanceof ClusterException failed && failed.isTransient());
    }
}
