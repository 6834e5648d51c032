package io.es2doris.core.source.cluster;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reads what a cluster's source holds beyond the position's checkpoints, which at first is everything. */
record ClusterRead(Searcher searcher, Job job, Subset subset, ReadRequest request, Intake intake) {
    private static final Duration REFRESH_TIME = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(65);

    long run() throws MigrationException {
        intake.tasks().begin(Step.LOOK, request.source().name(), Progress.UNKNOWN);
        int passes = request.passes();
        Lineage lineage = new Lineage(searcher, subset, request, intake);
        IndexSet family = lineage.check();
        Map<Boolean, List<SearchTarget>> shards =
                family.shardsIn(subset.part()).stream().collect(Collectors.partitioningBy(SearchTarget::isSequenced));
        List<SearchTarget> sequenced = shards.getOrDefault(true, List.of());
        if (passes > 0) {
            awaitRefresh(family, false);
            new ScrollPass(searcher, job, subset, request, intake).run(shards.getOrDefault(false, List.of()));
        }
        List<Backlog> backlogs = survey(sequenced);
        for (int pass = 0; pass < passes && (pass == 0 || !backlogs.isEmpty()); pass++) {
            if (pass > 0) {
                lineage.check();
            }
            if (!backlogs.isEmpty()) {
                read(backlogs);
            }
            boolean waited = pass == 0 && awaitRefresh(family, true);
            backlogs = waited || !backlogs.isEmpty() ? survey(sequenced) : backlogs;
        }
        lineage.check();
        return backlogs.stream().mapToLong(Backlog::documents).sum();
    }

    /**
     * Waits until all that was written before the start is searchable, or warns where that would take too long. A
     * round of one pass leaves it to the next. Returns whether it waited.
     */
    private boolean awaitRefresh(IndexSet family, boolean sequenced) throws MigrationException {
        Duration elapsed = searcher.clock().since(request.start());
        List<Index> unsure = family.indices().stream()
                .filter(index -> request.passes() > 1 && index.member().sequenced() == sequenced)
                .filter(index -> index.refreshInterval().plus(REFRESH_TIME).compareTo(elapsed) > 0)
                .toList();
        Duration wait = Duration.ZERO;
        Map<String, Checkpoint> read = intake.position().checkpoints();
        for (Index index : new Refreshes(searcher).suspects(unsure, subset.part(), read, intake.tasks())) {
            Duration left = index.refreshInterval().plus(REFRESH_TIME).minus(elapsed);
            if (left.compareTo(LONGEST_WAIT) > 0) {
                intake.report(SourceCode.WRITES_NOT_SEARCHABLE.at(index.name(), index.name()));
            } else if (left.compareTo(wait) > 0) {
                wait = left;
            }
        }
        if (!wait.isZero()) {
            intake.tasks().report(new Event.AwaitingRefresh(wait));
            searcher.clock().sleep(wait, intake.tasks());
        }
        return !wait.isZero();
    }

    /** In the order of the shards, without those that have nothing new. */
    private List<Backlog> survey(List<SearchTarget> all) throws MigrationException {
        List<SearchTarget> shards =
                HighestNumbers.withoutIdle(searcher, all, intake.position().checkpoints(), intake.tasks());
        Map<SearchTarget, Backlog> found = new ConcurrentHashMap<>();
        intake.tasks().forEach("reader", request.readers(), shards, shard -> found.put(shard, survey(shard)));
        return shards.stream()
                .map(found::get)
                .filter(backlog -> backlog != null && !backlog.numbers().isEmpty())
                .toList();
    }

    private Backlog survey(SearchTarget shard) throws MigrationException {
        Checkpoint checkpoint = intake.position().checkpoint(shard.key());
        boolean duplicate = request.appendOnly();
        Backlog backlog = Backlog.of(searcher, shard, subset, checkpoint, duplicate, intake.tasks());
        if (backlog.surplus() > 0 && duplicate) {
            throw SourceCode.LATE_WRITES_UNPLACED.failure(shard.index(), Texts.count(backlog.surplus()));
        } else if (backlog.surplus() > 0) {
            intake.correct(shard.key(), Checkpoint.START);
            return survey(shard);
        } else if (backlog.surplus() < 0 && !duplicate) {
            // Otherwise these updates would hide as many late writes from the next count.
            intake.correct(shard.key(), checkpoint.holding(checkpoint.documents() + backlog.surplus()));
        }
        return backlog;
    }

    /**
     * An update shows as a copied document that has gone, and a new one past its first version whose id is in the
     * table.
     */
    private void read(List<Backlog> backlogs) throws MigrationException {
        Set<String> shrunken = backlogs.stream()
                .filter(backlog -> backlog.surplus() < 0 && request.appendOnly())
                .map(backlog -> backlog.shard().key())
                .collect(Collectors.toSet());
        WindowReader reader = new WindowReader(searcher, subset, backlogs, shrunken);
        TaskGroup tasks = intake.tasks();
        tasks.begin(
                Step.COPY,
                request.table(),
                backlogs.stream().mapToLong(Backlog::documents).sum());
        try (Intake.Pages pages = intake.open("")) {
            WindowReader.Sink sink = (window, documents, rewritten) -> {
                if (rewritten && !documents.isEmpty() && intake.mayHoldAny(documents)) {
                    throw SourceCode.UPDATE_REACHED_DUPLICATE.failure(
                            documents.get(0).index());
                }
                pages.add(Optional.of(window), documents, List.of());
                tasks.report(new Event.Worked(documents.size(), documents.size()));
            };
            tasks.together("reader", request.readers(), () -> reader.read(sink, tasks));
            pages.flush();
        }
    }
}
