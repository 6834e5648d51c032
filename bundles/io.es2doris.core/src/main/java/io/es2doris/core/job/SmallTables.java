package io.es2doris.core.job;

import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.copy.pace.Crew;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.profile.Profile;
import java.util.List;
import java.util.stream.Stream;

/**
 * Copies small tables side by side, since their time goes on waiting for some 25 replies each. They share the job's
 * readers and loaders, so the servers see no more at once than for one large table.
 */
record SmallTables(Job job) {
    @FunctionalInterface
    interface Work {
        void run(CopyTable table, Progress progress);
    }

    private static final long MOST_DOCUMENTS = 100_000;
    private static final long MOST_BYTES = 16 << 20;

    /** Bytes on disk say little of a source that compresses well, and it is in memory several times over. */
    private static final int LARGEST_DOCUMENT = 256 << 10;

    /** What one table's verification may hold. */
    private static final long HEAP_PER_TABLE = 80 << 20;

    /** One, wherever the order of the tables can matter or a step needs the whole heap. */
    int atOnce() {
        boolean inOrder = Stream.<Key<?>>of(CopyKeys.SQL_BEFORE, CopyKeys.SQL_AFTER, SourceKeys.DOCS)
                        .anyMatch(job::has)
                || Stream.of(JobKeys.FAIL_FAST, CutoverKeys.DELETES, CutoverKeys.ADD_COLUMNS)
                        .anyMatch(job::isOn);
        CopySettings settings = new CopySettings(job);
        long affordable = Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_PER_TABLE);
        return inOrder ? 1 : (int) Math.min(affordable, Math.min(settings.readers(), settings.loaders()));
    }

    /** Those of the tables that are to go side by side, which is none or several. */
    List<CopyTable> among(List<CopyTable> tables, Plan plan) {
        List<CopyTable> small = tables.stream()
                .filter(table -> isSmall(plan.profile(table.plan())))
                .toList();
        return small.size() > 1 && atOnce() > 1 ? small : List.of();
    }

    private static boolean isSmall(Profile profile) {
        return profile.documents().orElse(Long.MAX_VALUE) <= MOST_DOCUMENTS
                && profile.bytes().orElse(Long.MAX_VALUE) <= MOST_BYTES
                && profile.sampled() >= Math.min(1, profile.documents().orElse(0))
                && profile.largestSampled() <= LARGEST_DOCUMENT;
    }

    /** The work sees to cancellation itself. This throws only if the thread is interrupted. */
    void copy(List<CopyTable> tables, Work work, Progress progress) throws MigrationException {
        int atOnce = Math.min(atOnce(), tables.size());
        progress.begin(Texts.beside(CopyCode.class).get("step.small", Texts.count(tables.size())), tables.size());
        try (Crew crew = new Crew(Progress.NONE)) {

            crew.forEach("table", atOnce, tables, table -> {
                table.shareAmong(atOnce);
                work.run(table, new StepsAsDetail(progress, crew, table.plan().name()));
                table.shareAmong(1);
                progress.advance(1);
            });
        }
    }

    private record StepsAsDetail(Progress whole, Crew crew, String table) implements Progress {
        @Override
        public boolean isCancelled() {
            return whole.isCancelled() || crew.isCancelled();
        }

        @Override
        public void begin(String step, long total) {
            whole.detail(step);
        }

        @Override
        public void detail(String text) {
            whole.detail(table + ": " + text);
        }
    }
}
