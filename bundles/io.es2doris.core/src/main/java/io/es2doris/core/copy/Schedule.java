package io.es2doris.core.copy;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes tables one after another, except that small ones go first and side by side, since their time goes on waiting for
 * some 15 replies each. They share the job's readers and loaders, so the servers see no more at once than for one table.
 */
final class Schedule {
    @FunctionalInterface
    interface Work {
        void on(TableCopier table, Progress progress) throws MigrationException;
    }

    private static final long MOST_DOCUMENTS = 100_000;
    private static final long MOST_BYTES = 16 << 20;

    /** Bytes on disk say little of a source that compresses well, and it is in memory several times over. */
    private static final int LARGEST_DOCUMENT = 256 << 10;

    /** What one table's copy and verification hold, at the least and at the most. */
    private static final long LEAST_HEAP = 32 << 20;

    private static final long MOST_HEAP = 80 << 20;
    private static final int HEAP_PER_SOURCE_BYTE = 10;

    private final RunContext context;
    private final Set<TableCopier> small = new HashSet<>();
    private long heapPerTable = LEAST_HEAP;

    Schedule(RunContext context) {
        this.context = context;
    }

    void add(TableCopier table, Profile profile) {
        if (isSmall(profile)) {
            small.add(table);
            long sources = profile.documents().orElseThrow() * profile.largestSampled();
            heapPerTable = Math.max(heapPerTable, Math.min(MOST_HEAP, LEAST_HEAP + HEAP_PER_SOURCE_BYTE * sources));
        }
    }

    /** One, wherever the order of the tables can matter or a step needs the whole heap. */
    private int atOnce() throws MigrationException {
        Job job = context.job();
        boolean inOrder = !context.source().isLive()
                || job.has(CopyKeys.SQL_BEFORE)
                || job.has(CopyKeys.SQL_AFTER)
                || Stream.of(JobKeys.FAIL_FAST, CutoverKeys.ADD_COLUMNS).anyMatch(job::isOn);
        long affordable = Math.max(1, Runtime.getRuntime().maxMemory() / heapPerTable);
        // Loading is the lesser part of a small table's turn. One loader keeps them in order.
        int loadable = 2 * job.value(CopyKeys.LOADERS) - 1;
        return inOrder ? 1 : (int) Math.min(affordable, Math.min(CopyKeys.readers(job), loadable));
    }

    private static boolean isSmall(Profile profile) {
        return profile.documents().orElse(Long.MAX_VALUE) <= MOST_DOCUMENTS
                && profile.bytes().orElse(Long.MAX_VALUE) <= MOST_BYTES
                && profile.sampled() >= Math.min(1, profile.documents().orElse(0))
                && profile.largestSampled() <= LARGEST_DOCUMENT;
    }

    /** The work sees to cancellation itself. Its first failure stops the other tables. */
    void run(List<TableCopier> tables, Work work, Progress progress) throws MigrationException {
        List<TableCopier> sharing = Lists.filter(tables, small::contains);
        int atOnce = Math.min(atOnce(), sharing.size());
        List<TableCopier> others = new ArrayList<>(tables);
        if (atOnce > 1) {
            others.removeAll(small);
            progress.begin(Step.COPY_SMALL, "", sharing.size());
            context.source().expect(Lists.map(sharing, table -> table.plan().source()));
            try (TaskGroup tasks = new TaskGroup(Progress.NONE)) {
                Progress together = Progress.of(() -> progress.isCancelled() || tasks.isCancelled(), progress::report);
                tasks.forEach("table", atOnce, sharing, table -> {
                    table.shareAmong(atOnce);
                    try {
                        work.on(table, together.forTable(table.plan().name()));
                    } finally {
                        table.shareAmong(1);
                    }
                    progress.advance(1);
                });
            } finally {
                context.source().expect(List.of());
            }
        }
        int turn = tables.size() - others.size();
        for (TableCopier table : others) {
            Progress own = progress.forTable(table.plan().name());
            own.report(new Event.Turn(++turn, tables.size()));
            work.on(table, own);
        }
    }
}
